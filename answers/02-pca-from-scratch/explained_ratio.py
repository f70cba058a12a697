import math

import numpy as np


# %% right: a list
def explained_ratio(values):
    total = math.fsum(values)
    return [value / total for value in values]


# %% right: steps of the running total
def explained_ratio(variances):
    running = np.cumsum(variances)
    return np.diff(running / running[-1], prepend=0)


# %% right: clips, then divides a copy in place
def explained_ratio(variances):
    shares = np.clip(variances, 0, None)
    shares /= np.linalg.norm(shares, 1)
    return shares


# %% wrong: cumulative
# hint: running total
def explained_ratio(variances):
    return np.cumsum(variances) / variances.sum()


# %% wrong: percentages
# hint: not percentages
def explained_ratio(variances):
    return 100 * variances / variances.sum()


# %% wrong: relative to the largest
# hint: not by the largest
def explained_ratio(variances):
    return variances / variances.max()


# %% wrong: squares them
# hint: do not square
def explained_ratio(variances):
    return variances**2 / np.sum(variances**2)


# %% wrong: shares of the deviations
# hint: Those are shares of the standard deviations
def explained_ratio(variances):
    return np.sqrt(variances) / np.sqrt(variances).sum()


# %% wrong: sorts
# hint: Keep the order
def explained_ratio(variances):
    return np.sort(variances)[::-1] / variances.sum()


# %% wrong: drops zeros
# hint: zeros included
def explained_ratio(variances):
    return variances[variances > 0] / variances.sum()


# %% wrong: pads the total
# hint: Add no constant
def explained_ratio(variances):
    return variances / (variances.sum() + 1e-8)


# %% wrong: divides in place
# hint: changed its argument
def explained_ratio(variances):
    variances /= variances.sum()
    return variances


# %% wrong: pads the total very slightly
# hint: Add no constant
def explained_ratio(variances):
    return variances / (np.sum(variances) + 1e-12)
