import numpy as np
from sklearn.decomposition import PCA


# %% right: one correlation at a time
def loadings(X, k):
    Xs = (X - X.mean(axis=0)) / X.std(axis=0)
    scores = PCA(k).fit_transform(Xs)
    return [[np.corrcoef(x, z)[0, 1] for z in scores.T] for x in X.T]


# %% right: the correlation matrix
def loadings(X, k):
    w, V = np.linalg.eigh(np.corrcoef(X.T))
    return -V[:, ::-1][:, :k] * np.sqrt(w[::-1][:k])


# %% right: sample deviations throughout
def loadings(X, k):
    model = PCA(k).fit(X / X.std(axis=0, ddof=1))
    return model.components_.T * np.sqrt(model.explained_variance_)


# %% wrong: the directions
# hint: unit directions
def loadings(X, k):
    Xs = (X - X.mean(axis=0)) / X.std(axis=0)
    model = PCA(k).fit(Xs)
    return model.components_.T


# %% wrong: mixes the divisors
# hint: mix n and n - 1
def loadings(X, k):
    Xs = (X - X.mean(axis=0)) / X.std(axis=0)
    model = PCA(k).fit(Xs)
    return model.components_.T * np.sqrt(model.explained_variance_)


# %% wrong: covariances
# hint: Those are covariances
def loadings(X, k):
    Xs = (X - X.mean(axis=0)) / X.std(axis=0)
    model = PCA(k).fit(Xs)
    return Xs.T @ model.transform(Xs) / len(X)


# %% wrong: times the variances
# hint: where a deviation should
def loadings(X, k):
    Xs = (X - X.mean(axis=0)) / X.std(axis=0)
    model = PCA(k).fit(Xs)
    return model.components_.T * model.explained_variance_


# %% wrong: unscaled PCA
# hint: did you standardise before the PCA
def loadings(X, k):
    p = X.shape[1]
    return np.corrcoef(X.T, PCA(k).fit_transform(X).T)[:p, p:]


# %% wrong: absolute values
# hint: Keep the signs
def loadings(X, k):
    Xs = (X - X.mean(axis=0)) / X.std(axis=0)
    U, s, Vt = np.linalg.svd(Xs, full_matrices=False)
    return np.abs(Vt[:k].T * s[:k] / np.sqrt(len(X)))


# %% wrong: squares
# hint: not their squares
def loadings(X, k):
    Xs = (X - X.mean(axis=0)) / X.std(axis=0)
    U, s, Vt = np.linalg.svd(Xs, full_matrices=False)
    return (Vt[:k].T * s[:k] / np.sqrt(len(X))) ** 2


# %% wrong: transposed
# hint: transposed
def loadings(X, k):
    Xs = (X - X.mean(axis=0)) / X.std(axis=0)
    U, s, Vt = np.linalg.svd(Xs, full_matrices=False)
    return (Vt[:k].T * s[:k] / np.sqrt(len(X))).T


# %% wrong: ascending
# hint: Largest first
def loadings(X, k):
    w, V = np.linalg.eigh(np.corrcoef(X.T))
    return V[:, -k:] * np.sqrt(w[-k:])


# %% wrong: rounded
# hint: return it at full precision
def loadings(X, k):
    Xs = (X - X.mean(axis=0)) / X.std(axis=0)
    U, s, Vt = np.linalg.svd(Xs, full_matrices=False)
    return np.round(Vt[:k].T * s[:k] / np.sqrt(len(X)), 3)


# %% wrong: squeezes one column
# hint: k columns
def loadings(X, k):
    Xs = (X - X.mean(axis=0)) / X.std(axis=0)
    U, s, Vt = np.linalg.svd(Xs, full_matrices=False)
    return np.squeeze(Vt[:k].T * s[:k] / np.sqrt(len(X)))
