import numpy as np
import scipy.linalg


# %% right: a full diagonal matrix, filled in a loop
def pseudoinverse(A, rtol=1e-10):
    U, s, Vt = scipy.linalg.svd(A)
    S = np.zeros(A.T.shape)
    for j, value in enumerate(s):
        if value > rtol * max(s):
            S[j, j] = 1 / value
    return (Vt.T @ S @ U.T).tolist()


# %% right: inverts all, and then masks
def pseudoinverse(matrix, tol=1e-10):
    U, s, Vt = np.linalg.svd(matrix, full_matrices=False)
    return Vt.T @ np.diag(np.where(s <= tol * s.max(), 0, 1 / s)) @ U.T


# %% right: counts the rank
def pseudoinverse(A, rtol=1e-10):
    r = np.linalg.matrix_rank(A, tol=rtol * np.linalg.norm(A, 2))
    U, s, Vt = np.linalg.svd(A.T)
    return U[:, :r] / s[:r] @ Vt[:r]


# %% wrong: an absolute cut-off
# hint: inverts 3 of the singular values, but 2
def pseudoinverse(A, rtol=1e-10):
    U, s, Vt = np.linalg.svd(A, full_matrices=False)
    keep = s > rtol
    return Vt[keep].T / s[keep] @ U[:, keep].T


# %% wrong: relative to the Frobenius norm
# hint: inverts 3 of the singular values, but 4
def pseudoinverse(A, rtol=1e-10):
    U, s, Vt = np.linalg.svd(A, full_matrices=False)
    keep = s > rtol * np.linalg.norm(A)
    return Vt[keep].T / s[keep] @ U[:, keep].T


# %% wrong: ignores rtol
# hint: inverts 4 of the singular values, but 2
def pseudoinverse(A, rtol=1e-10):
    U, s, Vt = np.linalg.svd(A, full_matrices=False)
    keep = s > 1e-10 * s[0]
    return Vt[keep].T / s[keep] @ U[:, keep].T


# %% wrong: no cut-off
# hint: only rounding error
def pseudoinverse(A, rtol=1e-10):
    U, s, Vt = np.linalg.svd(A, full_matrices=False)
    keep = s > 0
    return Vt[keep].T / s[keep] @ U[:, keep].T


# %% wrong: keeps zeros of the zero matrix
# hint: equal to the cut-off
def pseudoinverse(A, rtol=1e-10):
    U, s, Vt = np.linalg.svd(A, full_matrices=False)
    keep = s >= rtol * s[0]
    return Vt[keep].T / s[keep] @ U[:, keep].T


# %% wrong: compares squares
# hint: inverts 1 of the singular values, but 2
def pseudoinverse(A, rtol=1e-10):
    U, s, Vt = np.linalg.svd(A, full_matrices=False)
    keep = s**2 > rtol * s[0] ** 2
    return Vt[keep].T / s[keep] @ U[:, keep].T


# %% wrong: does not invert
# hint: not inverted
def pseudoinverse(A, rtol=1e-10):
    U, s, Vt = np.linalg.svd(A, full_matrices=False)
    keep = s > rtol * s[0]
    return Vt[keep].T * s[keep] @ U[:, keep].T


# %% wrong: inverts the squares
# hint: not by their squares
def pseudoinverse(A, rtol=1e-10):
    U, s, Vt = np.linalg.svd(A, full_matrices=False)
    keep = s > rtol * s[0]
    return Vt[keep].T / s[keep] ** 2 @ U[:, keep].T


# %% wrong: takes Vt for V
# hint: V transposed
def pseudoinverse(A, rtol=1e-10):
    U, s, Vt = np.linalg.svd(A, full_matrices=False)
    keep = s > rtol * s[0]
    return Vt[:, keep] / s[keep] @ U[:, keep].T


# %% wrong: transposed
# hint: transposed
def pseudoinverse(A, rtol=1e-10):
    U, s, Vt = np.linalg.svd(A, full_matrices=False)
    keep = s > rtol * s[0]
    return U[:, keep] / s[keep] @ Vt[keep]


# %% wrong: leaves the small ones as they are
# hint: stay as they were
def pseudoinverse(A, rtol=1e-10):
    U, s, Vt = np.linalg.svd(A, full_matrices=False)
    keep = s > rtol * s[0]
    s[keep] = 1 / s[keep]
    return Vt.T * s @ U.T


# %% wrong: another default
# hint: rtol (1e-10 here)
def pseudoinverse(A, rtol=1e-5):
    U, s, Vt = np.linalg.svd(A, full_matrices=False)
    keep = s > rtol * s[0]
    return Vt[keep].T / s[keep] @ U[:, keep].T


# %% wrong: the normal equations
# hint: and no others
def pseudoinverse(A, rtol=1e-10):
    return np.linalg.inv(A.T @ A) @ A.T


# %% wrong: the library
# hint: rules that call out
def pseudoinverse(A, rtol=1e-10):
    return np.linalg.pinv(A, rtol)


# %% wrong: library least squares
# hint: rules that call out
def pseudoinverse(A, rtol=1e-10):
    return scipy.linalg.lstsq(A, np.eye(len(A)), rtol)[0]


# %% right: rounded to single precision
def pseudoinverse(A, rtol=1e-10):
    U, s, Vt = np.linalg.svd(A, full_matrices=False)
    rank = np.count_nonzero(s > rtol * s.max())
    return (Vt[:rank].T @ (U[:, :rank] / s[:rank]).T).astype(np.float32)
