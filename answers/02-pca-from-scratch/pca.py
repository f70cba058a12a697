import numpy as np
import scipy.linalg


# %% right: SciPy, clipped variances and a sign convention
def pca(X):
    w, V = scipy.linalg.eigh(np.cov(X, rowvar=False))
    order = np.argsort(-w)
    V = V[:, order]
    V = V * np.sign(V[np.abs(V).argmax(axis=0), np.arange(len(w))])
    return [(X - X.mean(axis=0)) @ V, V, np.clip(w[order], 0, None)]


# %% right: negates the covariance, and measures the scores
def pca(data):
    V = np.linalg.eigh(-np.cov(data.T))[1]
    scores = data @ V - data.mean(axis=0) @ V
    return scores.tolist(), V.tolist(), scores.var(axis=0, ddof=1).tolist()


# %% right: Jacobi rotations
def pca(X):
    C = np.cov(X.T)
    V = np.eye(len(C))
    for _ in range(8):
        for i, j in zip(*np.triu_indices(len(C), 1), strict=True):
            t = np.arctan(2 * C[i, j] / (C[i, i] - C[j, j] or 1e-30)) / 2
            G = np.eye(len(C))
            G[[i, i, j, j], [i, j, i, j]] = np.cos(t), -np.sin(t), np.sin(t), np.cos(t)
            C, V = G.T @ C @ G, V @ G
    order = np.argsort(np.diag(C))[::-1]
    return (X - X.mean(axis=0)) @ V[:, order], V[:, order], np.diag(C)[order]


# %% wrong: leaves eigh's order
# hint: smallest first
def pca(X):
    Xc = X - X.mean(axis=0)
    w, V = np.linalg.eigh(np.cov(X.T))
    return Xc @ V, V, w


# %% wrong: reverses the variances alone
# hint: not the columns of V
def pca(X):
    Xc = X - X.mean(axis=0)
    w, V = np.linalg.eigh(np.cov(X.T))
    return Xc @ V, V, w[::-1]


# %% wrong: reverses the rows of V
# hint: not its rows
def pca(X):
    Xc = X - X.mean(axis=0)
    w, V = np.linalg.eigh(np.cov(X.T))
    return Xc @ V[::-1], V[::-1], w[::-1]


# %% wrong: directions in rows
# hint: columns of V
def pca(X):
    Xc = X - X.mean(axis=0)
    w, V = np.linalg.eigh(np.cov(X.T))
    w, V = w[::-1], V[:, ::-1]
    return Xc @ V, V.T, w


# %% wrong: scores of the uncentred data
# hint: centred data
def pca(X):
    w, V = np.linalg.eigh(np.cov(X.T))
    w, V = w[::-1], V[:, ::-1]
    return X @ V, V, w


# %% wrong: scores from the transpose
# hint: not by its transpose
def pca(X):
    Xc = X - X.mean(axis=0)
    w, V = np.linalg.eigh(np.cov(X.T))
    w, V = w[::-1], V[:, ::-1]
    return Xc @ V.T, V, w


# %% wrong: scores before sorting
# hint: scores last
def pca(X):
    Xc = X - X.mean(axis=0)
    w, V = np.linalg.eigh(np.cov(X.T))
    return Xc @ V, V[:, ::-1], w[::-1]


# %% wrong: an uncentred covariance
# hint: Centre X
def pca(X):
    w, V = np.linalg.eigh(X.T @ X / (len(X) - 1))
    w, V = w[::-1], V[:, ::-1]
    return (X - X.mean(axis=0)) @ V, V, w


# %% wrong: the correlation matrix
# hint: do not rescale
def pca(X):
    w, V = np.linalg.eigh(np.corrcoef(X.T))
    w, V = w[::-1], V[:, ::-1]
    return (X - X.mean(axis=0)) @ V, V, w


# %% wrong: divides by n
# hint: instead of n - 1
def pca(X):
    w, V = np.linalg.eigh(np.cov(X.T, bias=True))
    w, V = w[::-1], V[:, ::-1]
    return (X - X.mean(axis=0)) @ V, V, w


# %% wrong: shares for variances
# hint: not their shares
def pca(X):
    Xc = X - X.mean(axis=0)
    w, V = np.linalg.eigh(np.cov(X.T))
    w, V = w[::-1], V[:, ::-1]
    return Xc @ V, V, w / w.sum()


# %% wrong: eig, with the imaginary parts dropped
# hint: `eig` does not
def pca(X):
    w, V = np.linalg.eig(np.cov(X.T))
    order = np.argsort(-w.real)
    V = V.real[:, order]
    return (X - X.mean(axis=0)) @ V, V, w.real[order]


# %% wrong: drops components of no variance
# hint: Keep all p
def pca(X):
    Xc = X - X.mean(axis=0)
    w, V = np.linalg.eigh(np.cov(X.T))
    w, V = w[::-1], V[:, ::-1]
    keep = w > 1e-12
    return Xc @ V[:, keep], V[:, keep], w[keep]


# %% wrong: returns V first
# hint: The shapes fit another order
def pca(X):
    Xc = X - X.mean(axis=0)
    w, V = np.linalg.eigh(np.cov(X.T))
    w, V = w[::-1], V[:, ::-1]
    return V, Xc @ V, w


# %% wrong: the SVD of the covariance
# hint: svd
def pca(X):
    V, w, _ = scipy.linalg.svd(np.cov(X.T))
    return (X - X.mean(axis=0)) @ V, V, w


# %% wrong: sets small variances to zero
# hint: however small
def pca(X):
    values, vectors = np.linalg.eigh(np.cov(X.T))
    values[values < 1e-10] = 0
    return (X - X.mean(axis=0)) @ vectors[:, ::-1], vectors[:, ::-1], values[::-1]


# %% wrong: finds each column by its eigenvalue
# hint: sort by position
def pca(X):
    values, vectors = np.linalg.eigh(np.cov(X.T))
    variances = sorted(values, reverse=True)
    V = vectors[:, [list(values).index(value) for value in variances]]
    return (X - X.mean(axis=0)) @ V, V, variances


# %% wrong: returns the variances second
# hint: another order
def pca(X):
    w, V = np.linalg.eigh(np.cov(X.T))
    return (X - X.mean(axis=0)) @ V[:, ::-1], w[::-1], V[:, ::-1]


# %% wrong: eig, which is complex on a wide table
# hint: `eigh`
def pca(X):
    w, V = np.linalg.eig(np.cov(X.T))
    order = np.argsort(-w)
    return (X - X.mean(axis=0)) @ V[:, order], V[:, order], w[order]


# %% wrong: scales the directions by the deviations
# hint: directions of length 1
def pca(X):
    w, V = np.linalg.eigh(np.cov(X.T))
    w, V = w[::-1], V[:, ::-1]
    return (X - X.mean(axis=0)) @ V, V * np.sqrt(np.abs(w)), w


# %% wrong: the covariance of the rows, from np.cov
# hint: rowvar=False
def pca(X):
    centred = X - X.mean(axis=0)
    values, vectors = np.linalg.eigh(np.cov(X))
    variances, V = values[::-1], vectors[:, ::-1]
    return centred @ V, V, variances
