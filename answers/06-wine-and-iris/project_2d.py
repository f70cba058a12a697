import numpy as np
from sklearn.decomposition import PCA
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler


# %% right: the SVD, with other signs
def project_2d(X):
    Xs = (X - X.mean(axis=0)) / X.std(axis=0)
    U, s, Vt = np.linalg.svd(Xs, full_matrices=False)
    return -U[:, :2] * s[:2], list(s[:2] ** 2 / np.sum(s**2))


# %% right: the correlation matrix
def project_2d(X):
    Xs = (X - X.mean(axis=0)) / X.std(axis=0)
    w, V = np.linalg.eigh(np.corrcoef(X.T))
    return Xs @ V[:, [-1, -2]], w[[-1, -2]] / len(w)


# %% right: a pipeline
def project_2d(X):
    steps = make_pipeline(StandardScaler(), PCA()).fit(X)
    return [steps.transform(X)[:, :2], steps[-1].explained_variance_ratio_[:2]]


# %% wrong: does not standardise
# hint: Did you standardise
def project_2d(X):
    model = PCA(2)
    return model.fit_transform(X), model.explained_variance_ratio_


# %% wrong: sample deviation
# hint: not by n - 1
def project_2d(X):
    model = PCA(2)
    return model.fit_transform(X / X.std(axis=0, ddof=1)), model.explained_variance_ratio_


# %% wrong: scales by the range
# hint: by its standard deviation
def project_2d(X):
    model = PCA(2)
    return model.fit_transform(X / np.ptp(X, axis=0)), model.explained_variance_ratio_


# %% wrong: whitens
# hint: Do not rescale
def project_2d(X):
    Xs = (X - X.mean(axis=0)) / X.std(axis=0)
    model = PCA(2, whiten=True)
    return model.fit_transform(Xs), model.explained_variance_ratio_


# %% wrong: the last two of eigh, unreversed
# hint: Largest first
def project_2d(X):
    Xs = (X - X.mean(axis=0)) / X.std(axis=0)
    w, V = np.linalg.eigh(np.cov(Xs.T))
    return Xs @ V[:, -2:], w[-2:] / w.sum()


# %% wrong: the first two of eigh
# hint: Largest first
def project_2d(X):
    Xs = (X - X.mean(axis=0)) / X.std(axis=0)
    w, V = np.linalg.eigh(np.cov(Xs.T))
    return Xs @ V[:, :2], w[:2] / w.sum()


# %% wrong: projects the raw table
# hint: centred data
def project_2d(X):
    Xs = (X - X.mean(axis=0)) / X.std(axis=0)
    U, s, Vt = np.linalg.svd(Xs, full_matrices=False)
    return X @ Vt[:2].T, s[:2] ** 2 / np.sum(s**2)


# %% wrong: shares of the two alone
# hint: not of these two
def project_2d(X):
    Xs = (X - X.mean(axis=0)) / X.std(axis=0)
    U, s, Vt = np.linalg.svd(Xs, full_matrices=False)
    return Xs @ Vt[:2].T, s[:2] ** 2 / np.sum(s[:2] ** 2)


# %% wrong: eigenvalues for ratios
# hint: Those are variances
def project_2d(X):
    Xs = (X - X.mean(axis=0)) / X.std(axis=0)
    w, V = np.linalg.eigh(np.cov(Xs.T))
    return Xs @ V[:, [-1, -2]], w[[-1, -2]]


# %% wrong: sample variances over p
# hint: one divisor
def project_2d(X):
    Xs = (X - X.mean(axis=0)) / X.std(axis=0)
    w, V = np.linalg.eigh(np.cov(Xs.T))
    return Xs @ V[:, [-1, -2]], w[[-1, -2]] / len(w)


# %% wrong: shares of the singular values
# hint: Square singular values
def project_2d(X):
    Xs = (X - X.mean(axis=0)) / X.std(axis=0)
    U, s, Vt = np.linalg.svd(Xs, full_matrices=False)
    return Xs @ Vt[:2].T, s[:2] / s.sum()


# %% wrong: a running total
# hint: running total
def project_2d(X):
    Xs = (X - X.mean(axis=0)) / X.std(axis=0)
    U, s, Vt = np.linalg.svd(Xs, full_matrices=False)
    return Xs @ Vt[:2].T, np.cumsum(s[:2] ** 2 / np.sum(s**2))


# %% wrong: every ratio
# hint: first two ratios
def project_2d(X):
    Xs = (X - X.mean(axis=0)) / X.std(axis=0)
    U, s, Vt = np.linalg.svd(Xs, full_matrices=False)
    return Xs @ Vt[:2].T, s**2 / np.sum(s**2)


# %% wrong: a guard of 1e-8
# hint: in any units
def project_2d(X):
    model = PCA(n_components=2, svd_solver="full")
    scores = model.fit_transform((X - X.mean(axis=0)) / (X.std(axis=0) + 1e-8))
    return scores, model.explained_variance_ratio_
