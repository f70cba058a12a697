import numpy as np
from sklearn.decomposition import PCA


# %% right: scikit-learn
def approximate(X, q):
    model = PCA(n_components=q)
    return model.inverse_transform(model.fit_transform(X))


# %% right: a sum of outer products
def approximate(X, q):
    mean = X.mean(axis=0)
    U, s, Vt = np.linalg.svd(X - mean, full_matrices=False)
    return mean + sum(s[j] * np.outer(U[:, j], Vt[j]) for j in range(q))


# %% right: takes away the weak components
def approximate(data, k):
    weak = np.linalg.eigh(np.cov(data.T))[1][:, : data.shape[1] - k]
    return data - (data - data.mean(axis=0)) @ weak @ weak.T


# %% wrong: leaves the mean out
# hint: add the mean back
def approximate(X, q):
    mean = X.mean(axis=0)
    U, s, Vt = np.linalg.svd(X - mean, full_matrices=False)
    return U[:, :q] * s[:q] @ Vt[:q]


# %% wrong: never centres
# hint: subtract each column's mean
def approximate(X, q):
    U, s, Vt = np.linalg.svd(X, full_matrices=False)
    return U[:, :q] * s[:q] @ Vt[:q]


# %% wrong: projects the uncentred rows
# hint: subtract each column's mean
def approximate(X, q):
    mean = X.mean(axis=0)
    U, s, Vt = np.linalg.svd(X - mean, full_matrices=False)
    return mean + X @ Vt[:q].T @ Vt[:q]


# %% wrong: the weakest components
# hint: weakest
def approximate(X, q):
    mean = X.mean(axis=0)
    V = np.linalg.eigh(np.cov(X.T))[1][:, :q]
    return mean + (X - mean) @ V @ V.T


# %% wrong: one too many
# hint: too many
def approximate(X, q):
    mean = X.mean(axis=0)
    U, s, Vt = np.linalg.svd(X - mean, full_matrices=False)
    return mean + (X - mean) @ Vt[: q + 1].T @ Vt[: q + 1]


# %% wrong: one too few
# hint: too few
def approximate(X, q):
    mean = X.mean(axis=0)
    U, s, Vt = np.linalg.svd(X - mean, full_matrices=False)
    return mean + (X - mean) @ Vt[: q - 1].T @ Vt[: q - 1]


# %% wrong: the last kept component alone
# hint: not just one
def approximate(X, q):
    mean = X.mean(axis=0)
    U, s, Vt = np.linalg.svd(X - mean, full_matrices=False)
    return mean + s[q - 1] * np.outer(U[:, q - 1], Vt[q - 1])


# %% wrong: returns the scores
# hint: Those are scores
def approximate(X, q):
    mean = X.mean(axis=0)
    U, s, Vt = np.linalg.svd(X - mean, full_matrices=False)
    return U[:, :q] * s[:q]


# %% wrong: columns of the transpose
# hint: columns of V
def approximate(X, q):
    mean = X.mean(axis=0)
    U, s, Vt = np.linalg.svd(X - mean, full_matrices=False)
    return mean + (X - mean) @ Vt[:, :q] @ Vt[:, :q].T


# %% wrong: components of the standardised data
# hint: do not rescale
def approximate(X, q):
    mean, spread = X.mean(axis=0), X.std(axis=0)
    U, s, Vt = np.linalg.svd((X - mean) / spread, full_matrices=False)
    return mean + (U[:, :q] * s[:q] @ Vt[:q]) * spread


# %% wrong: the covariance of the rows, from np.cov
# hint: rowvar=False
def approximate(X, q):
    mean = X.mean(axis=0)
    centred = X - mean
    vectors = np.linalg.eigh(np.cov(centred))[1]
    kept = vectors[:, ::-1][:, :q]
    return mean + centred @ kept @ kept.T
