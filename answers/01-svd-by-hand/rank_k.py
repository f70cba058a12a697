import numpy as np
import scipy.linalg


# %% right: a sum of outer products
def rank_k(A, k):
    U, s, Vt = scipy.linalg.svd(A)
    return sum(s[j] * np.outer(U[:, j], Vt[j]) for j in range(k))


# %% right: projects on eigenvectors
def rank_k(A, k):
    V = np.linalg.eigh(A.T @ A)[1][:, -k:]
    return A @ V @ V.T


# %% right: zeroes the tail, of the transpose
def rank_k(A, k):
    V, s, Ut = np.linalg.svd(A.T, full_matrices=False)
    s[k:] = 0
    return (V * s @ Ut).T.tolist()


# %% wrong: one too many
# hint: too many
def rank_k(A, k):
    U, s, Vt = np.linalg.svd(A, full_matrices=False)
    return U[:, : k + 1] * s[: k + 1] @ Vt[: k + 1]


# %% wrong: one too few
# hint: too few
def rank_k(A, k):
    U, s, Vt = np.linalg.svd(A)
    return U[:, : k - 1] * s[: k - 1] @ Vt[: k - 1]


# %% wrong: only the last layer
# hint: not just one
def rank_k(A, k):
    U, s, Vt = np.linalg.svd(A)
    return s[k - 1] * np.outer(U[:, k - 1], Vt[k - 1])


# %% wrong: the weakest
# hint: weakest
def rank_k(A, k):
    V = np.linalg.eigh(A.T @ A)[1][:, :k]
    return A @ V @ V.T


# %% wrong: no weights
# hint: Weight each layer
def rank_k(A, k):
    U, _, Vt = np.linalg.svd(A)
    return U[:, :k] @ Vt[:k]


# %% wrong: columns of the transpose
# hint: rows of V.T
def rank_k(A, k):
    U, s, Vt = np.linalg.svd(A)
    return U[:, :k] * s[:k] @ Vt[:, :k].T


# %% wrong: centres first
# hint: Do not centre
def rank_k(A, k):
    U, s, Vt = np.linalg.svd(A - A.mean(axis=0))
    return U[:, :k] * s[:k] @ Vt[:k] + A.mean(axis=0)


# %% wrong: rounds
# hint: Any rounding would show on small entries
def rank_k(A, k):
    U, s, Vt = np.linalg.svd(A)
    return (U[:, :k] * s[:k] @ Vt[:k]).round(6)


# %% wrong: keeps the whole of a tie
# hint: Exactly k layers stay
def rank_k(A, k):
    U, s, Vt = np.linalg.svd(A, full_matrices=False)
    return U * (s * (s > s[k - 1] * (1 - 1e-9))) @ Vt
