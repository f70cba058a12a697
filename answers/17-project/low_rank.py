import numpy as np


def fill_and_truncate(visible, mean, k):
    gaps, L = np.isnan(visible), np.zeros(visible.shape)
    for _ in range(3):
        U, s, Vt = np.linalg.svd(np.where(gaps, L, visible - mean), full_matrices=False)
        L = U[:, :k] * s[:k] @ Vt[:k]
    return L


# %% right: fills and truncates in turn, at a fixed rank
def low_rank(X, hidden, k=4):
    visible = np.where(hidden, np.nan, X)
    mean = np.nanmean(visible, axis=0)
    return mean + fill_and_truncate(visible, mean, k)


# %% right: soft-impute on logarithms, with a threshold in proportion to the data
def low_rank(X, hidden, k=None):
    visible = np.log(np.where(hidden, np.nan, X))
    mean, L = np.nanmean(visible, axis=0), np.zeros(X.shape)
    for _ in range(3):
        U, s, Vt = np.linalg.svd(np.where(np.isnan(visible), L, visible - mean), False)
        L = U * np.maximum(s - s[0] / 50, 0) @ Vt
    return np.exp(L + mean)


# %% wrong: centres before hiding
# hint: before you take a mean
def low_rank(X, hidden, k=3):
    mean = np.nanmean(X, axis=0)
    return mean + fill_and_truncate(np.where(hidden, np.nan, X), mean, k)


# %% wrong: chooses the rank on the hidden entries
# hint: or choose a setting
def low_rank(X, hidden, k=None):
    visible = np.where(hidden, np.nan, X)
    mean = np.nanmean(visible, axis=0)
    estimates = [mean + fill_and_truncate(visible, mean, k) for k in (1, 3, 6)]
    return min(estimates, key=lambda L: np.sum((L - X)[hidden] ** 2))


# %% wrong: does not add the mean back
# hint: add back any mean
def low_rank(X, hidden, k=3):
    visible = np.where(hidden, np.nan, X)
    return fill_and_truncate(visible, np.nanmean(visible, axis=0), k)


# %% wrong: keeps every component, and so its first filling
# hint: find the patterns
def low_rank(X, hidden, k=None):
    visible = np.where(hidden, np.nan, X)
    mean = np.nanmean(visible, axis=0)
    return mean + fill_and_truncate(visible, mean, min(X.shape))
