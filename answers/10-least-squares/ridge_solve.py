import numpy as np
import scipy.linalg


# %% right: the normal equations
def ridge_solve(A, b, alpha):
    return scipy.linalg.solve(A.T @ A + alpha * np.eye(A.shape[1]), A.T @ b, assume_a="pos")


# %% right: an explicit inverse
def ridge_solve(A, b, alpha):
    return np.linalg.inv(A.T @ A + alpha * np.eye(A.shape[1])) @ A.T @ b


# %% right: an inverse, applied last
def ridge_solve(A, b, alpha):
    return np.linalg.inv(A.T @ A + alpha * np.eye(A.shape[1])) @ (A.T @ b)


# %% right: the dual form
def ridge_solve(A, b, alpha):
    return (A.T @ np.linalg.solve(A @ A.T + alpha * np.eye(len(A)), b)).tolist()


# %% right: augmented least squares
def ridge_solve(A, b, alpha):
    n = A.shape[1]
    return scipy.linalg.lstsq(np.vstack([A, alpha**0.5 * np.eye(n)]), np.r_[b, np.zeros(n)])[0]


# %% right: a damped iterative solver
def ridge_solve(A, b, alpha):
    from scipy.sparse.linalg import lsqr

    return lsqr(A, b, damp=alpha**0.5, atol=1e-14, btol=1e-14, conlim=0, iter_lim=10000)[0]


# %% wrong: squares alpha
# hint: alpha squared
def ridge_solve(A, b, alpha):
    U, s, Vt = np.linalg.svd(A, full_matrices=False)
    return (s / (s**2 + alpha**2) * (b @ U)) @ Vt


# %% wrong: ignores alpha
# hint: no effect
def ridge_solve(A, b, alpha):
    U, s, Vt = np.linalg.svd(A, full_matrices=False)
    return (s / (s**2) * (b @ U)) @ Vt


# %% wrong: scales alpha by the rows
# hint: not a mean
def ridge_solve(A, b, alpha):
    U, s, Vt = np.linalg.svd(A, full_matrices=False)
    return (s / (s**2 + len(A) * alpha) * (b @ U)) @ Vt


# %% wrong: does not square
# hint: squared singular values
def ridge_solve(A, b, alpha):
    U, s, Vt = np.linalg.svd(A, full_matrices=False)
    return (1 / (s + alpha) * (b @ U)) @ Vt


# %% wrong: the filter alone
# hint: filter alone
def ridge_solve(A, b, alpha):
    U, s, Vt = np.linalg.svd(A, full_matrices=False)
    return (s**2 / (s**2 + alpha) * (b @ U)) @ Vt


# %% wrong: divides by a zero
# hint: singular value is 0
def ridge_solve(A, b, alpha):
    U, s, Vt = np.linalg.svd(A, full_matrices=False)
    return (s**2 / (s**2 + alpha) / s * (b @ U)) @ Vt


# %% wrong: centres
# hint: no intercept
def ridge_solve(A, b, alpha):
    U, s, Vt = np.linalg.svd(A - A.mean(axis=0), full_matrices=False)
    return (s / (s**2 + alpha) * (b @ U)) @ Vt


# %% wrong: takes Vt for V
# hint: rows of Vt
def ridge_solve(A, b, alpha):
    U, s, Vt = np.linalg.svd(A, full_matrices=False)
    return (s / (s**2 + alpha) * (b @ U)) @ Vt.T


# %% wrong: adds alpha everywhere
# hint: diagonal alone
def ridge_solve(A, b, alpha):
    return np.linalg.solve(A.T @ A + alpha, A.T @ b)


# %% wrong: the library
# hint: rules that call out
def ridge_solve(A, b, alpha):
    from sklearn.linear_model import Ridge

    return Ridge(alpha, fit_intercept=False).fit(A, b).coef_
