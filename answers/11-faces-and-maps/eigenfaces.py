import numpy as np
import scipy.linalg


# %% right: SciPy, on the Gram matrix over n - 1
def eigenfaces(X, k):
    n, centred = len(X), X - X.mean(axis=0)
    values, U = scipy.linalg.eigh(centred @ centred.T / (n - 1), subset_by_index=[n - k, n - 1])
    V = np.fliplr(X.T @ U)
    return X.mean(axis=0).tolist(), (-V / np.linalg.norm(V, axis=0)).tolist(), list(values[::-1])


# %% right: a QR factorisation first
def eigenfaces(X, k):
    Q, R = np.linalg.qr((X - X.mean(axis=0)).T)
    V = Q @ np.linalg.eigh(R @ R.T)[1][:, : -k - 1 : -1]
    return X.mean(axis=0), V, np.var(X @ V, axis=0, ddof=1)


# %% right: the general eigensolver, sorted
def eigenfaces(X, k):
    centred = X - X.mean(axis=0)
    values, U = np.linalg.eig(centred @ centred.T)
    order = np.argsort(-values.real)[:k]
    V = np.linalg.qr(centred.T @ U[:, order].real)[0]
    return X.mean(axis=0), V, values[order].real / (len(X) - 1)


# %% wrong: the covariance
# hint: nothing p x p
def eigenfaces(X, k):
    values, V = np.linalg.eigh(np.cov(X.T))
    return X.mean(axis=0), V[:, ::-1][:, :k], values[::-1][:k]


# %% wrong: divides by n
# hint: instead of n - 1
def eigenfaces(X, k):
    mean = X.mean(axis=0)
    centred = X - mean
    values, U = np.linalg.eigh(centred @ centred.T)
    values, U = values[::-1][:k], U[:, ::-1][:, :k]
    return mean, centred.T @ U / np.sqrt(values), values / len(X)


# %% wrong: raw eigenvalues
# hint: divide them by n - 1
def eigenfaces(X, k):
    mean = X.mean(axis=0)
    centred = X - mean
    values, U = np.linalg.eigh(centred @ centred.T)
    values, U = values[::-1][:k], U[:, ::-1][:, :k]
    return mean, centred.T @ U / np.sqrt(values), values


# %% wrong: does not centre
# hint: Centre X
def eigenfaces(X, k):
    mean = X.mean(axis=0)
    centred = X
    values, U = np.linalg.eigh(centred @ centred.T)
    values, U = values[::-1][:k], U[:, ::-1][:, :k]
    return mean, centred.T @ U / np.sqrt(values), values / (len(X) - 1)


# %% wrong: does not normalise
# hint: still has length
def eigenfaces(X, k):
    mean = X.mean(axis=0)
    centred = X - mean
    values, U = np.linalg.eigh(centred @ centred.T)
    values, U = values[::-1][:k], U[:, ::-1][:, :k]
    return mean, centred.T @ U, values / (len(X) - 1)


# %% wrong: divides by the eigenvalues
# hint: roots of the eigenvalues
def eigenfaces(X, k):
    mean = X.mean(axis=0)
    centred = X - mean
    values, U = np.linalg.eigh(centred @ centred.T)
    values, U = values[::-1][:k], U[:, ::-1][:, :k]
    return mean, centred.T @ U / values, values / (len(X) - 1)


# %% wrong: divides by the deviations
# hint: not by the deviation
def eigenfaces(X, k):
    mean = X.mean(axis=0)
    centred = X - mean
    values, U = np.linalg.eigh(centred @ centred.T)
    values, U = values[::-1][:k], U[:, ::-1][:, :k]
    return mean, centred.T @ U / np.sqrt(values / (len(X) - 1)), values / (len(X) - 1)


# %% wrong: the recipes
# hint: turn them into pictures
def eigenfaces(X, k):
    mean = X.mean(axis=0)
    centred = X - mean
    values, U = np.linalg.eigh(centred @ centred.T)
    values, U = values[::-1][:k], U[:, ::-1][:, :k]
    return mean, U, values / (len(X) - 1)


# %% wrong: the smallest
# hint: smallest eigenvalues
def eigenfaces(X, k):
    mean = X.mean(axis=0)
    centred = X - mean
    values, U = np.linalg.eigh(centred @ centred.T)
    values, U = np.abs(values[:k]) + 1e-30, U[:, :k]
    return mean, centred.T @ U / np.sqrt(values), values / (len(X) - 1)


# %% wrong: the covariance of the rows
# hint: not the Gram matrix
def eigenfaces(X, k):
    mean = X.mean(axis=0)
    centred = X - mean
    values, U = np.linalg.eigh(np.cov(X) * (len(X) - 1))
    values, U = values[::-1][:k], U[:, ::-1][:, :k]
    return mean, centred.T @ U / np.sqrt(values), values / (len(X) - 1)


# %% wrong: the library
# hint: rules that call out
def eigenfaces(X, k):
    _, s, Vt = np.linalg.svd(X - X.mean(axis=0), full_matrices=False)
    return X.mean(axis=0), Vt[:k].T, s[:k] ** 2 / (len(X) - 1)


# %% wrong: reverses the rows of eigh's result
# hint: Reverse the columns
def eigenfaces(X, k):
    mean = X.mean(axis=0)
    C = X - mean
    w, U = np.linalg.eigh(C @ C.T)
    w, U = w[::-1][:k], U[::-1][:, :k]
    return mean, C.T @ U / np.sqrt(w), w / (len(X) - 1)
