import numpy as np
import scipy.linalg


# %% right: SciPy's full SVD, cut down and flipped
def pca_svd(X):
    Xc = X - X.mean(axis=0)
    _, s, Vt = scipy.linalg.svd(Xc, lapack_driver="gesvd")
    V = -Vt[: len(s)].T
    return Xc @ V, V, s**2 / (len(X) - 1)


# %% right: the SVD of the scaled transpose
def pca_svd(data):
    Xc = data - data.mean(axis=0)
    V, s, _ = np.linalg.svd(Xc.T / np.sqrt(len(data) - 1), full_matrices=False)
    return [Xc @ V, V, list(s * s)]


# %% right: QR first, and variances from the scores
def pca_svd(X):
    Xc = X - X.mean(axis=0)
    V = np.linalg.svd(np.linalg.qr(Xc, mode="r"), full_matrices=False)[2].T
    return Xc @ V, V, (Xc @ V).var(axis=0, ddof=1)


# %% wrong: does not centre
# hint: each column's own mean
def pca_svd(X):
    U, s, Vt = np.linalg.svd(X, full_matrices=False)
    return U * s, Vt.T, s**2 / (len(X) - 1)


# %% wrong: returns the transpose
# hint: transpose of V
def pca_svd(X):
    Xc = X - X.mean(axis=0)
    U, s, Vt = np.linalg.svd(Xc, full_matrices=False)
    return U * s, Vt, s**2 / (len(X) - 1)


# %% wrong: singular values for variances
# hint: square of its singular value
def pca_svd(X):
    Xc = X - X.mean(axis=0)
    U, s, Vt = np.linalg.svd(Xc, full_matrices=False)
    return U * s, Vt.T, s / (len(X) - 1)


# %% wrong: divides by n
# hint: instead of n - 1
def pca_svd(X):
    Xc = X - X.mean(axis=0)
    U, s, Vt = np.linalg.svd(Xc, full_matrices=False)
    return U * s, Vt.T, s**2 / len(X)


# %% wrong: divides by the count of components
# hint: number of rows
def pca_svd(X):
    Xc = X - X.mean(axis=0)
    U, s, Vt = np.linalg.svd(Xc, full_matrices=False)
    return U * s, Vt.T, s**2 / (len(s) - 1)


# %% wrong: U for the scores
# hint: U alone
def pca_svd(X):
    Xc = X - X.mean(axis=0)
    U, s, Vt = np.linalg.svd(Xc, full_matrices=False)
    return U, Vt.T, s**2 / (len(X) - 1)


# %% wrong: scores of the uncentred data
# hint: centred data
def pca_svd(X):
    Xc = X - X.mean(axis=0)
    U, s, Vt = np.linalg.svd(Xc, full_matrices=False)
    return X @ Vt.T, Vt.T, s**2 / (len(X) - 1)


# %% wrong: flips V but not the scores
# hint: If you flip a direction
def pca_svd(X):
    Xc = X - X.mean(axis=0)
    U, s, Vt = np.linalg.svd(Xc, full_matrices=False)
    return U * s, -Vt.T, s**2 / (len(X) - 1)


# %% wrong: the full V
# hint: thin SVD
def pca_svd(X):
    Xc = X - X.mean(axis=0)
    _, s, Vt = np.linalg.svd(Xc)
    return Xc @ Vt.T, Vt.T, s**2 / (len(X) - 1)


# %% wrong: keeps only the rank
# hint: min(n, p)
def pca_svd(X):
    Xc = X - X.mean(axis=0)
    U, s, Vt = np.linalg.svd(Xc, full_matrices=False)
    r = np.linalg.matrix_rank(Xc, tol=1e-9)
    return (U * s)[:, :r], Vt[:r].T, s[:r] ** 2 / (len(X) - 1)


# %% wrong: an eigensolver
# hint: eigh
def pca_svd(X):
    Xc = X - X.mean(axis=0)
    w, V = np.linalg.eigh(np.cov(X.T))
    r = min(X.shape)
    V = V[:, ::-1][:, :r]
    return Xc @ V, V, w[::-1][:r]


# %% wrong: the SVD of the covariance, cut to size
# hint: once the covariance is formed
def pca_svd(X):
    V, variances, _ = np.linalg.svd(np.cov(X.T))
    r = min(X.shape)
    return (X - X.mean(axis=0)) @ V[:, :r], V[:, :r], variances[:r]


# %% wrong: directions from the covariance, and variances from the scores
# hint: once the covariance is formed
def pca_svd(X):
    V = np.linalg.svd(np.cov(X.T))[0][:, : min(X.shape)]
    scores = (X - X.mean(axis=0)) @ V
    return scores, V, scores.var(axis=0, ddof=1)
