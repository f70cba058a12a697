import numpy as np


def lowered(A, tau):
    U, s, Vt = np.linalg.svd(A, full_matrices=False)
    return U @ np.diag(np.maximum(s - tau, 0)) @ Vt


# %% right: fills one copy again and again
def soft_impute(X, tau, steps):
    gaps, filled, L = np.isnan(X), X.copy(), np.zeros_like(X)
    for _ in range(steps):
        filled[gaps] = L[gaps]
        L = lowered(filled, tau)
    return L


# %% right: a gradient step, as lists
def soft_impute(X, tau, steps):
    L = np.zeros(X.shape)
    for _ in range(steps):
        L = lowered(L + np.nan_to_num(X - L), tau)
    return L.tolist()


# %% wrong: puts the known entries back
# hint: put back
def soft_impute(X, tau, steps):
    L = np.zeros(X.shape)
    for _ in range(steps):
        L = lowered(np.where(np.isnan(X), L, X), tau)
    return np.where(np.isnan(X), L, X)


# %% wrong: a round too few
# hint: too few
def soft_impute(X, tau, steps):
    L = np.zeros(X.shape)
    for _ in range(steps - 1):
        L = lowered(np.where(np.isnan(X), L, X), tau)
    return L


# %% wrong: a round too many
# hint: too many
def soft_impute(X, tau, steps):
    L = np.zeros(X.shape)
    for _ in range(steps + 1):
        L = lowered(np.where(np.isnan(X), L, X), tau)
    return L


# %% wrong: always fills with zeros
# hint: first round's result
def soft_impute(X, tau, steps):
    L = np.zeros(X.shape)
    for _ in range(steps):
        L = lowered(np.nan_to_num(X), tau)
    return L


# %% wrong: takes zeros for gaps
# hint: 0 is a known value
def soft_impute(X, tau, steps):
    L = np.zeros(X.shape)
    for _ in range(steps):
        L = lowered(np.where(np.nan_to_num(X) == 0, L, X), tau)
    return L


# %% wrong: starts from means
# hint: not from means
def soft_impute(X, tau, steps):
    L = np.zeros(X.shape) + np.nanmean(X, axis=0)
    for _ in range(steps):
        L = lowered(np.where(np.isnan(X), L, X), tau)
    return L


# %% wrong: forgets the known entries
# hint: start again from the known
def soft_impute(X, tau, steps):
    L = np.nan_to_num(X)
    for _ in range(steps):
        L = lowered(L, tau)
    return L


# %% wrong: starts from the table
# hint: still all zeros
def soft_impute(X, tau, steps):
    L = np.nan_to_num(X)
    for _ in range(steps):
        L = lowered(np.where(np.isnan(X), L, X), tau)
    return L


# %% wrong: fills the caller's table
# hint: changed its argument
def soft_impute(X, tau, steps):
    gaps, L = np.isnan(X), np.zeros(X.shape)
    for _ in range(steps):
        X[gaps] = L[gaps]
        L = lowered(X, tau)
    return L
