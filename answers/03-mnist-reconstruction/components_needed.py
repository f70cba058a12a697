import numpy as np


# %% right: a loop that stops
def components_needed(variances, fraction):
    total, held = sum(variances), 0.0
    for count, variance in enumerate(variances, 1):
        held += variance
        if held >= fraction * total:
            return count


# %% right: a binary search
def components_needed(variances, fraction):
    return np.searchsorted(np.cumsum(variances / variances.sum()), fraction) + 1


# %% right: drops a tail that is small enough
def components_needed(variances, fraction):
    tails = np.cumsum(variances[::-1]) / variances.sum()
    return len(variances) - np.count_nonzero(tails <= 1 - fraction)


# %% wrong: an index
# hint: That is an index
def components_needed(variances, fraction):
    return np.argmax(np.cumsum(variances) / variances.sum() >= fraction)


# %% wrong: one too many
# hint: one more than you need
def components_needed(variances, fraction):
    return np.argmax(np.cumsum(variances) / variances.sum() >= fraction) + 2


# %% wrong: takes the variances for shares
# hint: divide by their total
def components_needed(variances, fraction):
    return np.argmax(np.cumsum(variances) >= fraction) + 1


# %% wrong: squares them
# hint: do not square
def components_needed(variances, fraction):
    return np.argmax(np.cumsum(variances**2) / np.sum(variances**2) >= fraction) + 1


# %% wrong: takes their roots
# hint: square roots
def components_needed(variances, fraction):
    return np.argmax(np.cumsum(variances**0.5) / np.sum(variances**0.5) >= fraction) + 1


# %% wrong: the nearest share
# hint: nearest
def components_needed(variances, fraction):
    return np.argmin(np.abs(np.cumsum(variances) / variances.sum() - fraction)) + 1


# %% wrong: smallest first
# hint: from the largest
def components_needed(variances, fraction):
    return np.argmax(np.cumsum(np.sort(variances)) / variances.sum() >= fraction) + 1


# %% wrong: counts the totals that are enough
# hint: not those after
def components_needed(variances, fraction):
    return np.sum(np.cumsum(variances) / variances.sum() >= fraction)


# %% wrong: always 90%
# hint: depend on `fraction`
def components_needed(variances, fraction):
    return np.argmax(np.cumsum(variances) / variances.sum() >= 0.9) + 1


# %% wrong: rounds the shares
# hint: The share must reach the fraction
def components_needed(variances, fraction):
    return np.argmax(np.round(np.cumsum(variances) / variances.sum(), 3) >= fraction) + 1


# %% wrong: never tries all of them
# hint: all of the components
def components_needed(variances, fraction):
    for k in range(1, len(variances)):
        if variances[:k].sum() >= fraction * variances.sum():
            return k
    return len(variances) - 1


# %% wrong: normalises in place
# hint: changed its argument
def components_needed(variances, fraction):
    variances /= variances.sum()
    return np.argmax(np.cumsum(variances) >= fraction) + 1
