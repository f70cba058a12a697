import numpy as np
import scipy.linalg


# %% right: SciPy's singular values
def condition_number(A):
    values = scipy.linalg.svdvals(A)
    return float(max(values) / min(values))


# %% right: the norms of the matrix and its pseudoinverse
def condition_number(A):
    return np.linalg.norm(A, 2) * np.linalg.norm(np.linalg.pinv(A), 2)


# %% right: two norms
def condition_number(A):
    return np.linalg.norm(A, 2) / np.linalg.norm(A, -2)


# %% wrong: upside down
# hint: upside down
def condition_number(A):
    s = np.linalg.svd(A, compute_uv=False)
    return s[-1] / s[0]


# %% wrong: squared
# hint: That is the square
def condition_number(A):
    s = np.linalg.svd(A, compute_uv=False)
    return (s[0] / s[-1]) ** 2


# %% wrong: the second
# hint: not the last
def condition_number(A):
    s = np.linalg.svd(A, compute_uv=False)
    return s[0] / s[1]


# %% wrong: a guard term
# hint: guard term
def condition_number(A):
    s = np.linalg.svd(A, compute_uv=False)
    return s[0] / (s[-1] + 1e-12)


# %% wrong: eigenvalues
# hint: ratio of eigenvalues
def condition_number(A):
    s = np.sort(np.abs(np.linalg.eigvals(A)))[::-1]
    return s[0] / s[-1]


# %% wrong: through the smaller Gram matrix
# hint: Six digits must survive
def condition_number(A):
    s = np.sqrt(np.linalg.eigvalsh(min(A.T @ A, A @ A.T, key=len)))[::-1]
    return s[0] / s[-1]


# %% wrong: a zero eigenvalue of a wide matrix
# hint: only min(m, n)
def condition_number(A):
    s = np.sqrt(np.linalg.svd(A.T @ A, compute_uv=False))
    return s[0] / s[-1]


# %% wrong: Frobenius norms
# hint: Frobenius
def condition_number(A):
    return np.linalg.norm(A) * np.linalg.norm(np.linalg.pinv(A))


# %% wrong: the library
# hint: rules that call out
def condition_number(A):
    return np.linalg.cond(A)
