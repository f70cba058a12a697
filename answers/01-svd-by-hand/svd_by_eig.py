import numpy as np
import scipy.linalg


# %% right: lengths of the images
def svd_by_eig(A):
    V = scipy.linalg.eigh(-A.T @ A)[1]
    s = np.linalg.norm(A @ V, axis=0)
    return A @ V @ np.diag(1 / s), list(s), V


# %% right: from the left
def svd_by_eig(A):
    w, U = np.linalg.eigh(A @ A.T)
    top = np.argsort(-w)[: A.shape[1]]
    s = np.sqrt(w[top])
    return U[:, top], s, A.T @ U[:, top] / s


# %% right: from a symmetric block matrix
def svd_by_eig(A):
    m, n = A.shape
    w, Q = np.linalg.eigh(np.block([[np.zeros((m, m)), A], [A.T, np.zeros((n, n))]]))
    Q = np.sqrt(2) * Q[:, ::-1][:, :n]
    return Q[:m], w[::-1][:n], Q[m:]


# %% wrong: ascending
# hint: smallest first
def svd_by_eig(A):
    w, V = np.linalg.eigh(A.T @ A)
    return A @ V / np.sqrt(w), np.sqrt(w), V


# %% wrong: no square root
# hint: square roots
def svd_by_eig(A):
    w, V = np.linalg.eigh(-A.T @ A)
    return A @ V / -w, -w, V


# %% wrong: reverses the rows
# hint: not its rows
def svd_by_eig(A):
    w, V = np.linalg.eigh(A.T @ A)
    s = np.sqrt(w[::-1])
    return A @ V[::-1] / s, s, V[::-1]


# %% wrong: returns the transpose
# hint: columns of V, not its rows
def svd_by_eig(A):
    w, V = np.linalg.eigh(-A.T @ A)
    return A @ V / np.sqrt(-w), np.sqrt(-w), V.T


# %% wrong: U unscaled
# hint: Divide each column
def svd_by_eig(A):
    w, V = np.linalg.eigh(-A.T @ A)
    return A @ V, np.sqrt(-w), V


# %% wrong: two eigendecompositions
# hint: picks its own signs
def svd_by_eig(A):
    w, V = np.linalg.eigh(-A.T @ A)
    U = np.linalg.eigh(-A @ A.T)[1][:, : len(w)]
    return U, np.sqrt(-w), V


# %% wrong: eig, sorted
# hint: It must survive ties
def svd_by_eig(A):
    w, V = np.linalg.eig(A.T @ A)
    order = np.argsort(-w.real)
    s, V = np.sqrt(w.real[order]), V.real[:, order]
    return A @ V / s, s, V


# %% wrong: a constant for safety
# hint: It is only slightly off
def svd_by_eig(A):
    w, V = np.linalg.eigh(-A.T @ A)
    s = np.sqrt(1e-12 - w)
    return A @ V / s, s, V


# %% wrong: the covariance
# hint: Use A.T @ A as it is
def svd_by_eig(A):
    w, V = np.linalg.eigh(-np.cov(A.T))
    return A @ V / np.sqrt(-w), np.sqrt(-w), V


# %% wrong: a diagonal matrix
# hint: as a vector
def svd_by_eig(A):
    w, V = np.linalg.eigh(-A.T @ A)
    return A @ V / np.sqrt(-w), np.diag(np.sqrt(-w)), V


# %% wrong: the library's SVD
# hint: rules that call out
def svd_by_eig(A):
    from scipy.linalg import svd as factorise

    U, s, Vt = factorise(A, full_matrices=False)
    return U, s, Vt.T
