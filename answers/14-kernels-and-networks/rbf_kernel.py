import numpy as np
from scipy.spatial.distance import cdist


# %% right: SciPy's distances
def rbf_kernel(A, B, gamma):
    return np.exp(-gamma * cdist(A, B, "sqeuclidean"))


# %% right: the square multiplied out
def rbf_kernel(A, B, gamma):
    return np.exp(gamma * (2 * A @ B.T - (A**2).sum(axis=1)[:, None] - (B**2).sum(axis=1)))


# %% right: loops
def rbf_kernel(A, B, gamma):
    return [[float(np.exp(-gamma * (a - b) @ (a - b))) for b in B] for a in A]


# %% wrong: plain distances
# hint: Square the distance
def rbf_kernel(A, B, gamma):
    squared = np.sum((A[:, None, :] - B[None, :, :]) ** 2, axis=2)
    return np.exp(-gamma * np.sqrt(squared))


# %% wrong: no minus
# hint: must be negative
def rbf_kernel(A, B, gamma):
    squared = np.sum((A[:, None, :] - B[None, :, :]) ** 2, axis=2)
    return np.exp(gamma * squared)


# %% wrong: divides by gamma
# hint: do not divide
def rbf_kernel(A, B, gamma):
    squared = np.sum((A[:, None, :] - B[None, :, :]) ** 2, axis=2)
    return np.exp(-squared / gamma)


# %% wrong: gamma as a deviation
# hint: not a deviation
def rbf_kernel(A, B, gamma):
    squared = np.sum((A[:, None, :] - B[None, :, :]) ** 2, axis=2)
    return np.exp(-squared / (2 * gamma**2))


# %% wrong: averages
# hint: do not average
def rbf_kernel(A, B, gamma):
    squared = np.mean((A[:, None, :] - B[None, :, :]) ** 2, axis=2)
    return np.exp(-gamma * squared)


# %% wrong: no exponential
# hint: apply `np.exp`
def rbf_kernel(A, B, gamma):
    squared = np.sum((A[:, None, :] - B[None, :, :]) ** 2, axis=2)
    return -gamma * squared


# %% wrong: transposed
# hint: transposed
def rbf_kernel(A, B, gamma):
    squared = np.sum((A[:, None, :] - B[None, :, :]) ** 2, axis=2)
    return np.exp(-gamma * squared).T


# %% wrong: the library
# hint: rules that call out
def rbf_kernel(A, B, gamma):
    from sklearn.metrics import pairwise

    return pairwise.rbf_kernel(A, B, gamma=gamma)


# %% wrong: squares the sum
# hint: before you add
def rbf_kernel(A, B, gamma):
    return np.exp(-gamma * (A[:, None] - B[None]).sum(axis=2) ** 2)
