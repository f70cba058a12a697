import numpy as np
import scipy.linalg


# %% right: SciPy's full factors, flipped
def compress(gray, k):
    U, s, Vt = scipy.linalg.svd(gray)
    return [-U[:, :k], list(s[:k]), -Vt[:k, :]]


# %% right: from eigenvectors
def compress(gray, k):
    U = np.linalg.eigh(gray @ gray.T)[1][:, ::-1][:, :k]
    V, R = np.linalg.qr(gray.T @ U)
    return U, np.abs(np.diag(R)), (V * np.where(np.diag(R) < 0, -1, 1)).T


# %% right: of the transpose
def compress(gray, k):
    V, s, Ut = np.linalg.svd(gray.T, full_matrices=False)
    return Ut[:k].T, s[:k], V[:, :k].T


# %% wrong: cuts nothing
# hint: keep only the first k layers
def compress(gray, k):
    return np.linalg.svd(gray, full_matrices=False)


# %% wrong: a diagonal matrix
# hint: as a vector
def compress(gray, k):
    U, s, Vt = np.linalg.svd(gray)
    return U[:, :k], np.diag(s[:k]), Vt[:k]


# %% wrong: V instead of its transpose
# hint: That is V
def compress(gray, k):
    U, s, Vt = np.linalg.svd(gray)
    return U[:, :k], s[:k], Vt[:k].T


# %% wrong: columns of Vt
# hint: first k rows
def compress(gray, k):
    U, s, Vt = np.linalg.svd(gray)
    return U[:, :k], s[:k], Vt[:, :k].T


# %% wrong: centres
# hint: Do not centre the picture
def compress(gray, k):
    U, s, Vt = np.linalg.svd(gray - gray.mean(axis=0))
    return U[:, :k], s[:k], Vt[:k]


# %% wrong: rescales
# hint: own scale
def compress(gray, k):
    U, s, Vt = np.linalg.svd(gray / 255)
    return U[:, :k], s[:k], Vt[:k]


# %% wrong: folds s into U
# hint: The strengths belong in s
def compress(gray, k):
    U, s, Vt = np.linalg.svd(gray)
    return U[:, :k] * s[:k], s[:k], Vt[:k]


# %% wrong: tidies the signs of U alone
# hint: The signs of U's columns and Vt's rows must
def compress(gray, k):
    U, s, Vt = np.linalg.svd(gray)
    return (U * np.sign(U[0]))[:, :k], s[:k], Vt[:k]


# %% wrong: ascending
# hint: largest first
def compress(gray, k):
    U, s, Vt = np.linalg.svd(gray)
    return U[:, :k][:, ::-1], s[:k][::-1], Vt[:k][::-1]


# %% wrong: stops short of full rank
# hint: up to min(h, w)
def compress(gray, k):
    U, s, Vt = np.linalg.svd(gray)
    k = min(k, len(s) - 1)
    return U[:, :k], s[:k], Vt[:k]


# %% wrong: stops at the picture's rank
# hint: even those of strength zero
def compress(gray, k):
    U, s, Vt = np.linalg.svd(gray, full_matrices=False)
    k = min(k, np.linalg.matrix_rank(gray))
    return U[:, :k], s[:k], Vt[:k]
