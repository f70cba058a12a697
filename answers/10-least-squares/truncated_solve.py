import numpy as np


# %% right: term by term
def truncated_solve(A, b, k):
    U, s, Vt = np.linalg.svd(A)
    return list(sum(U[:, j] @ b / s[j] * Vt[j] for j in range(k)))


# %% right: the pseudoinverse of the truncated matrix
def truncated_solve(A, b, k):
    U, s, Vt = np.linalg.svd(A, full_matrices=False)
    return np.linalg.pinv(U[:, :k] * s[:k] @ Vt[:k]) @ b


# %% right: least squares on the leading eigenvectors
def truncated_solve(A, b, k):
    V = np.linalg.eigh(A.T @ A)[1][:, -k:]
    return V @ np.linalg.lstsq(A @ V, b, rcond=None)[0]


# %% wrong: ignores k
# hint: stop after k
def truncated_solve(A, b, k):
    U, s, Vt = np.linalg.svd(A, full_matrices=False)
    return (b @ U[:, :] / s[:]) @ Vt[:]


# %% wrong: one too many
# hint: too many
def truncated_solve(A, b, k):
    U, s, Vt = np.linalg.svd(A, full_matrices=False)
    return (b @ U[:, : k + 1] / s[: k + 1]) @ Vt[: k + 1]


# %% wrong: one too few
# hint: too few
def truncated_solve(A, b, k):
    U, s, Vt = np.linalg.svd(A, full_matrices=False)
    return (b @ U[:, : k - 1] / s[: k - 1]) @ Vt[: k - 1]


# %% wrong: the last ones
# hint: last k
def truncated_solve(A, b, k):
    U, s, Vt = np.linalg.svd(A, full_matrices=False)
    return (b @ U[:, -k:] / s[-k:]) @ Vt[-k:]


# %% wrong: multiplies
# hint: multiplies by
def truncated_solve(A, b, k):
    U, s, Vt = np.linalg.svd(A, full_matrices=False)
    return (b @ U[:, :k] * s[:k]) @ Vt[:k]


# %% wrong: divides by squares
# hint: not by their squares
def truncated_solve(A, b, k):
    U, s, Vt = np.linalg.svd(A, full_matrices=False)
    return (b @ U[:, :k] / s[:k] ** 2) @ Vt[:k]


# %% wrong: columns of Vt
# hint: rows of Vt
def truncated_solve(A, b, k):
    U, s, Vt = np.linalg.svd(A, full_matrices=False)
    return (b @ U[:, :k] / s[:k]) @ Vt[:, :k].T


# %% wrong: stops at the weights
# hint: not k entries
def truncated_solve(A, b, k):
    U, s, Vt = np.linalg.svd(A, full_matrices=False)
    return b @ U[:, :k] / s[:k]


# %% wrong: centres
# hint: Do not centre A
def truncated_solve(A, b, k):
    U, s, Vt = np.linalg.svd(A - A.mean(axis=0), full_matrices=False)
    return (b @ U[:, :k] / s[:k]) @ Vt[:k]


# %% wrong: a guard term
# hint: guard term
def truncated_solve(A, b, k):
    U, s, Vt = np.linalg.svd(A, full_matrices=False)
    return (b @ U[:, :k] / (s[:k] + 1e-12)) @ Vt[:k]


# %% wrong: divides by every singular value, and masks afterwards
# hint: before you divide
def truncated_solve(A, b, k):
    U, s, Vt = np.linalg.svd(A, full_matrices=False)
    return (b @ U / s * (np.arange(len(s)) < k)) @ Vt


# %% right: divides by every singular value, and cuts afterwards
def truncated_solve(A, b, k):
    U, s, Vt = np.linalg.svd(A, full_matrices=False)
    with np.errstate(all="ignore"):
        return (b @ U / s)[:k] @ Vt[:k]
