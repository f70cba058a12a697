import numpy as np
import scipy.linalg


# %% right: an SVD, with the other sign
def kernel_pca(K, k):
    J = np.eye(len(K)) - 1 / len(K)
    U, s, _ = np.linalg.svd(J @ K @ J)
    return (-U * np.sqrt(s))[:, :k].tolist()


# %% right: projects the centred kernel
def kernel_pca(K, k):
    n = len(K)
    centred = (np.eye(n) - 1 / n) @ (K - K.mean(axis=1, keepdims=True))
    values, U = scipy.linalg.eigh(centred, subset_by_index=[n - k, n - 1])
    return np.fliplr(centred @ U / values**0.5)


# %% right: no overall mean, which moves only the smallest eigenvalue
def kernel_pca(K, k):
    centred = K - K.mean(axis=0) - K.mean(axis=1, keepdims=True)
    values, U = np.linalg.eigh(centred)
    return U[:, ::-1][:, :k] * np.sqrt(values[::-1][:k])


# %% wrong: does not centre
# hint: Centre K first
def kernel_pca(K, k):

    values, U = np.linalg.eigh(K)
    return U[:, ::-1][:, :k] * np.sqrt(values[::-1][:k])


# %% wrong: centres one side
# hint: on both sides
def kernel_pca(K, k):
    centred = K - K.mean(axis=0)
    values, U = np.linalg.eigh(centred)
    return U[:, ::-1][:, :k] * np.sqrt(values[::-1][:k])


# %% wrong: unit eigenvectors
# hint: unit eigenvectors
def kernel_pca(K, k):
    centred = K - K.mean(axis=0) - K.mean(axis=1, keepdims=True) + K.mean()
    values, U = np.linalg.eigh(centred)
    return U[:, ::-1][:, :k]


# %% wrong: no root
# hint: not by the eigenvalues
def kernel_pca(K, k):
    centred = K - K.mean(axis=0) - K.mean(axis=1, keepdims=True) + K.mean()
    values, U = np.linalg.eigh(centred)
    return U[:, ::-1][:, :k] * values[::-1][:k]


# %% wrong: divides by the roots
# hint: do not divide
def kernel_pca(K, k):
    centred = K - K.mean(axis=0) - K.mean(axis=1, keepdims=True) + K.mean()
    values, U = np.linalg.eigh(centred)
    return U[:, ::-1][:, :k] / np.sqrt(values[::-1][:k])


# %% wrong: divides by n
# hint: by n.
def kernel_pca(K, k):
    centred = K - K.mean(axis=0) - K.mean(axis=1, keepdims=True) + K.mean()
    values, U = np.linalg.eigh(centred / len(K))
    return U[:, ::-1][:, :k] * np.sqrt(values[::-1][:k])


# %% wrong: smallest first
# hint: reverse them
def kernel_pca(K, k):
    centred = K - K.mean(axis=0) - K.mean(axis=1, keepdims=True) + K.mean()
    values, U = np.linalg.eigh(centred)
    return U[:, -k:] * np.sqrt(values[-k:])


# %% wrong: rows for eigenvectors
# hint: is a column
def kernel_pca(K, k):
    centred = K - K.mean(axis=0) - K.mean(axis=1, keepdims=True) + K.mean()
    values, U = np.linalg.eigh(centred)
    return U[::-1][:k].T * np.sqrt(values[::-1][:k])


# %% wrong: the library
# hint: rules that call out
def kernel_pca(K, k):
    from sklearn.decomposition import KernelPCA

    return KernelPCA(k, kernel="precomputed").fit_transform(K)


# %% wrong: reverses the eigenvalues alone
# hint: opposite orders
def kernel_pca(K, k):
    J = np.eye(len(K)) - 1 / len(K)
    w, U = np.linalg.eigh(J @ K @ J)
    w, U = w[::-1][:k], U[:, :k]
    return U * np.sqrt(w)
