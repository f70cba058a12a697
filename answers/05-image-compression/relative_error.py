import math

import numpy as np


# %% right: one minus the share kept
def relative_error(s, k):
    return np.sqrt(1 - np.cumsum(s**2 / np.sum(s**2))[k - 1])


# %% right: with hypot
def relative_error(s, k):
    return math.hypot(*s[k:]) / math.hypot(*s)


# %% right: from diagonal matrices
def relative_error(s, k):
    kept = np.where(np.arange(len(s)) < k, s, 0)
    return np.linalg.norm(np.diag(s) - np.diag(kept), "fro") / np.linalg.norm(np.diag(s), "fro")


# %% wrong: no root
# hint: take the root
def relative_error(s, k):
    return np.sum(s[k:] ** 2) / np.sum(s**2)


# %% wrong: no squares
# hint: Square the singular values
def relative_error(s, k):
    return s[k:].sum() / s.sum()


# %% wrong: absolute
# hint: whole matrix
def relative_error(s, k):
    return np.linalg.norm(s[k:])


# %% wrong: relative to what is kept
# hint: not just the kept
def relative_error(s, k):
    return np.linalg.norm(s[k:]) / np.linalg.norm(s[:k])


# %% wrong: starts early
# hint: kept layer
def relative_error(s, k):
    return np.linalg.norm(s[k - 1 :]) / np.linalg.norm(s)


# %% wrong: starts late
# hint: missed the first
def relative_error(s, k):
    return np.linalg.norm(s[k + 1 :]) / np.linalg.norm(s)


# %% wrong: the spectral norm
# hint: not just the largest
def relative_error(s, k):
    return s[k] / s[0]


# %% wrong: subtracts norms
# hint: norms do not
def relative_error(s, k):
    return 1 - np.linalg.norm(s[:k]) / np.linalg.norm(s)


# %% wrong: slices from the end
# hint: nothing is left out
def relative_error(s, k):
    return np.linalg.norm(s[-(len(s) - k) :]) / np.linalg.norm(s)


# %% wrong: a constant for safety
# hint: is there a guard term such as `+ 1e-5`
def relative_error(s, k):
    return np.sqrt(np.sum(s[k:] ** 2) / (np.sum(s**2) + 1e-12))
