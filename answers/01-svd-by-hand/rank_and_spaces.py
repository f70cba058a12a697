import numpy as np
import scipy.linalg


# %% right: the library's rank, and other bases
def rank_and_spaces(A, tol=1e-10):
    r = np.linalg.matrix_rank(A, tol)
    U, _, Vt = scipy.linalg.svd(A)
    return [r, -U[:, :r][:, ::-1], Vt.T[:, r:][:, ::-1]]


# %% right: pivoted QR
def rank_and_spaces(A, tol=1e-10):
    r = sum(value > tol for value in scipy.linalg.svdvals(A))
    left = scipy.linalg.qr(A, pivoting=True)[0]
    right = scipy.linalg.qr(A.T, pivoting=True)[0]
    return r, left[:, :r], right[:, r:]


# %% right: SciPy's spaces, as lists
def rank_and_spaces(A, tol=1e-10):
    relative = tol / (np.linalg.norm(A, 2) or 1)
    columns = scipy.linalg.orth(A, relative)
    return columns.shape[1], columns.tolist(), scipy.linalg.null_space(A, relative).tolist()


# %% wrong: the thin SVD
# hint: thin SVD
def rank_and_spaces(A, tol=1e-10):
    U, s, Vt = np.linalg.svd(A, full_matrices=False)
    r = np.sum(s > tol)
    return r, U[:, :r], Vt[r:].T


# %% wrong: counts every value that is not zero
# hint: above tol
def rank_and_spaces(A, tol=1e-10):
    U, s, Vt = np.linalg.svd(A)
    r = np.count_nonzero(s)
    return r, U[:, :r], Vt[r:].T


# %% wrong: a relative tolerance
# hint: tol itself
def rank_and_spaces(A, tol=1e-10):
    U, s, Vt = np.linalg.svd(A)
    r = np.sum(s > tol * s[0])
    return r, U[:, :r], Vt[r:].T


# %% wrong: ignores tol
# hint: tol that is passed
def rank_and_spaces(A, tol=1e-10):
    U, s, Vt = np.linalg.svd(A)
    r = np.sum(s > 1e-10)
    return r, U[:, :r], Vt[r:].T


# %% wrong: compares the squares
# hint: tol itself
def rank_and_spaces(A, tol=1e-10):
    U, s, Vt = np.linalg.svd(A)
    r = np.sum(s**2 > tol)
    return r, U[:, :r], Vt[r:].T


# %% wrong: columns of the transpose
# hint: the vectors are its rows
def rank_and_spaces(A, tol=1e-10):
    U, s, Vt = np.linalg.svd(A)
    r = np.sum(s > tol)
    return r, U[:, :r], Vt[:, r:]


# %% wrong: the null basis in rows
# hint: transposed
def rank_and_spaces(A, tol=1e-10):
    U, s, Vt = np.linalg.svd(A)
    r = np.sum(s > tol)
    return r, U[:, :r], Vt[r:]


# %% wrong: slices from the end
# hint: no columns
def rank_and_spaces(A, tol=1e-10):
    U, s, Vt = np.linalg.svd(A)
    r = np.sum(s > tol)
    return r, U[:, :r], Vt[-(A.shape[1] - r) :].T


# %% wrong: the row space
# hint: first columns of U
def rank_and_spaces(A, tol=1e-10):
    _, s, Vt = np.linalg.svd(A)
    r = np.sum(s > tol)
    return r, Vt[:r].T, Vt[r:].T


# %% wrong: QR of the first columns
# hint: need not be independent
def rank_and_spaces(A, tol=1e-10):
    _, s, Vt = np.linalg.svd(A)
    r = np.sum(s > tol)
    return r, np.linalg.qr(A)[0][:, :r], Vt[r:].T
