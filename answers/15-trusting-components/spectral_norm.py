import numpy as np


# %% right: the library's norm
def spectral_norm(A):
    return np.linalg.norm(A, 2)


# %% right: from the Gram matrix
def spectral_norm(A):
    return np.sqrt(max(np.linalg.eigvalsh(A.T @ A)[-1], 0))


# %% right: by power iteration
def spectral_norm(A):
    x = np.random.default_rng(0).normal(size=A.shape[1])
    for _ in range(100):
        x = A.T @ (A @ x)
        if not x.any():
            return 0.0
        x /= np.linalg.norm(x)
    return np.linalg.norm(A @ x)


# %% wrong: the default norm
# hint: Frobenius
def spectral_norm(A):
    return np.linalg.norm(A)


# %% wrong: an eigenvalue
# hint: an eigenvalue
def spectral_norm(A):
    return np.abs(np.linalg.eigvals(A)).max()


# %% wrong: takes A for symmetric
# hint: an eigenvalue
def spectral_norm(A):
    return np.abs(np.linalg.eigvalsh(A)).max()


# %% wrong: no root
# hint: take the root
def spectral_norm(A):
    return np.linalg.eigvalsh(A.T @ A)[-1]


# %% wrong: the smallest
# hint: smallest
def spectral_norm(A):
    return np.linalg.svd(A)[1][-1]


# %% wrong: the longest column
# hint: longest row or column
def spectral_norm(A):
    return np.linalg.norm(A, axis=0).max()


# %% wrong: sums of sizes
# hint: Euclidean
def spectral_norm(A):
    return np.linalg.norm(A, 1)


# %% wrong: centres
# hint: Do not centre
def spectral_norm(A):
    return np.linalg.norm(A - A.mean(axis=0), 2)
