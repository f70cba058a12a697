import numpy as np
import scipy.linalg


# %% right: SciPy
def svd_factors(A):
    U, s, Vt = scipy.linalg.svd(A, lapack_driver="gesvd")
    return [U, scipy.linalg.diagsvd(s, *A.shape), Vt.T]


# %% right: of the transpose, with every sign flipped
def svd_factors(A):
    V, s, Ut = np.linalg.svd(A.T)
    return -Ut.T, np.eye(A.shape[0], len(s)) * s @ np.eye(len(s), A.shape[1]), -V


# %% right: the middle factor from the other two
def svd_factors(A):
    U, _, Vt = np.linalg.svd(A)
    return U, U.T @ A @ Vt.T, Vt.T


# %% wrong: returns the transpose of V
# hint: transpose of V
def svd_factors(A):
    U, s, Vt = np.linalg.svd(A)
    return U, scipy.linalg.diagsvd(s, *A.shape), Vt


# %% wrong: the vector of singular values
# hint: not a vector
def svd_factors(A):
    U, s, Vt = np.linalg.svd(A)
    return U, s, Vt.T


# %% wrong: a square S
# hint: pad it
def svd_factors(A):
    U, s, Vt = np.linalg.svd(A)
    return U, np.diag(s), Vt.T


# %% wrong: thin factors
# hint: not the thin ones
def svd_factors(A):
    U, s, Vt = np.linalg.svd(A, full_matrices=False)
    return U, np.diag(s), Vt.T


# %% wrong: squares
# hint: not their squares
def svd_factors(A):
    U, s, Vt = np.linalg.svd(A)
    return U, scipy.linalg.diagsvd(s**2, *A.shape), Vt.T


# %% wrong: flips a column of U alone
# hint: in sign
def svd_factors(A):
    U, s, Vt = np.linalg.svd(A)
    U[:, 0] *= -1
    return U, scipy.linalg.diagsvd(s, *A.shape), Vt.T


# %% wrong: swaps U and V
# hint: swap U and V
def svd_factors(A):
    U, s, Vt = np.linalg.svd(A)
    return Vt.T, scipy.linalg.diagsvd(s, *A.shape), U


# %% wrong: rounds S
# hint: Do not round
def svd_factors(A):
    U, s, Vt = np.linalg.svd(A)
    return U, scipy.linalg.diagsvd(s.round(6), *A.shape), Vt.T


# %% wrong: sets small singular values to zero
# hint: small entries to zero
def svd_factors(A):
    U, s, Vt = np.linalg.svd(A)
    S = np.zeros(A.shape)
    np.fill_diagonal(S, np.where(s > 1e-8, s, 0))
    return U, S, Vt.T
