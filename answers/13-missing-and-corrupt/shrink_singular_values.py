import numpy as np


# %% right: a sum of the surviving layers
def shrink_singular_values(A, tau):
    U, s, Vt = np.linalg.svd(A, full_matrices=False)
    layers = ((s[j] - tau) * np.outer(U[:, j], Vt[j]) for j in np.flatnonzero(s > tau))
    return sum(layers, np.zeros(A.shape)).tolist()


# %% right: a filter from the Gram matrix
def shrink_singular_values(A, tau):
    values, U = np.linalg.eigh(A @ A.T)
    s = np.sqrt(values.clip(1e-300))
    return U * (1 - tau / s).clip(0) @ U.T @ A


# %% wrong: a hard threshold
# hint: survive must shrink
def shrink_singular_values(A, tau):
    U, s, Vt = np.linalg.svd(A, full_matrices=False)
    return U * (s * (s > tau)) @ Vt


# %% wrong: overshoots
# hint: overshoot
def shrink_singular_values(A, tau):
    U, s, Vt = np.linalg.svd(A, full_matrices=False)
    return U * (s - tau) @ Vt


# %% wrong: the entries
# hint: not the entries
def shrink_singular_values(A, tau):
    return np.sign(A) * np.maximum(np.abs(A) - tau, 0)


# %% wrong: transposes Vt
# hint: already transposed
def shrink_singular_values(A, tau):
    U, s, Vt = np.linalg.svd(A, full_matrices=False)
    return U * np.maximum(s - tau, 0) @ Vt.T


# %% wrong: only the values
# hint: whole matrix
def shrink_singular_values(A, tau):
    return np.maximum(np.linalg.svd(A, compute_uv=False) - tau, 0)


# %% wrong: a relative threshold
# hint: not a share
def shrink_singular_values(A, tau):
    U, s, Vt = np.linalg.svd(A, full_matrices=False)
    return U * np.maximum(s - tau * s[0], 0) @ Vt


# %% wrong: centres
# hint: Do not centre
def shrink_singular_values(A, tau):
    U, s, Vt = np.linalg.svd(A - A.mean(axis=0), full_matrices=False)
    return U * np.maximum(s - tau, 0) @ Vt + A.mean(axis=0)


# %% wrong: full factors
# hint: it stopped with
def shrink_singular_values(A, tau):
    U, s, Vt = np.linalg.svd(A)
    return U @ np.diag(np.maximum(s - tau, 0)) @ Vt


# %% wrong: scales each layer by a ratio, which is 0 / 0 at a singular value of 0
# hint: do not divide
def shrink_singular_values(A, tau):
    U, s, Vt = np.linalg.svd(A, full_matrices=False)
    return U * (np.maximum(s - tau, 0) / s) @ U.T @ A
