import numpy as np


def ridge(x, V, known, penalty):
    return np.linalg.pinv(V[known].T @ V[known] + penalty) @ V[known].T @ x[known]


# %% right: all rows at once
def als_step(X, V, alpha):
    grams = np.einsum("ij,ja,jb->iab", np.isfinite(X), V, V) + alpha * np.eye(V.shape[1])
    return np.linalg.solve(grams, (np.nan_to_num(X) @ V)[..., None])[..., 0]


# %% right: least squares with extra rows
def als_step(X, V, alpha):
    k, rows = V.shape[1], []
    for x in X:
        A = np.vstack([V[np.isfinite(x)], np.sqrt(alpha) * np.eye(k)])
        rows.append(np.linalg.lstsq(A, np.r_[x[np.isfinite(x)], np.zeros(k)], rcond=None)[0])
    return rows


# %% right: single precision
def als_step(X, V, alpha):
    U = [ridge(x, V, x == x, alpha * np.eye(V.shape[1])) for x in X]
    return np.array(U, np.float32)


# %% wrong: gaps as zeros
# hint: A gap is not a 0
def als_step(X, V, alpha):
    return np.nan_to_num(X) @ V @ np.linalg.inv(V.T @ V + alpha * np.eye(V.shape[1]))


# %% wrong: zeros as gaps
# hint: 0 is a known value
def als_step(X, V, alpha):
    return [ridge(x, V, np.nan_to_num(x) != 0, alpha * np.eye(V.shape[1])) for x in X]


# %% wrong: no penalty
# hint: left out
def als_step(X, V, alpha):
    return [ridge(x, V, ~np.isnan(x), 0) for x in X]


# %% wrong: alpha everywhere
# hint: diagonal only
def als_step(X, V, alpha):
    return [ridge(x, V, ~np.isnan(x), alpha) for x in X]


# %% wrong: alpha squared
# hint: not its square
def als_step(X, V, alpha):
    return [ridge(x, V, ~np.isnan(x), alpha**2 * np.eye(V.shape[1])) for x in X]


# %% wrong: a penalty for each entry
# hint: must not grow
def als_step(X, V, alpha):
    return [ridge(x, V, ~np.isnan(x), alpha * np.sum(x == x) * np.eye(V.shape[1])) for x in X]


# %% wrong: multiplies by the mask
# hint: NaN times 0
def als_step(X, V, alpha):
    return (X * np.isfinite(X)) @ V @ np.linalg.inv(V.T @ V + alpha * np.eye(V.shape[1]))


# %% wrong: skips short rows
# hint: few known entries
def als_step(X, V, alpha):
    U = np.array([ridge(x, V, x == x, alpha * np.eye(V.shape[1])) for x in X])
    return U * (np.isfinite(X).sum(axis=1, keepdims=True) >= V.shape[1])
