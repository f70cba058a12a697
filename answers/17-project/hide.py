import numpy as np


def spare_one_a_row(mask, X):
    """The mask, less each row's first known entry."""
    mask[np.arange(len(X)), np.argmax(~np.isnan(X), axis=1)] = False
    return mask


# %% right: a tenth of the entries, one by one
def hide(X, rng):
    return spare_one_a_row((rng.random(X.shape) < 0.1) & ~np.isnan(X), X)


# %% right: the last five columns of every fourth full row, as zeros and ones
def hide(X, rng):
    mask = np.zeros(X.shape, int)
    mask[np.flatnonzero(np.isfinite(X).all(axis=1))[::4], -5:] = 1
    return mask


# %% right: one known entry of each row that has several
def hide(X, rng):
    mask = np.zeros(X.shape, bool)
    for i, row in enumerate(X):
        known = np.flatnonzero(~np.isnan(row))
        if len(known) > 1:
            mask[i, rng.choice(known)] = True
    return mask


# %% wrong: hides gaps too
# hint: no true value
def hide(X, rng):
    return spare_one_a_row(rng.random(X.shape) < 0.1, X)


# %% wrong: empties rows
# hint: Leave something visible
def hide(X, rng):
    return (rng.random(X.shape) < 0.2) & ~np.isnan(X)


# %% wrong: a generator of its own
# hint: Draw only from `rng`
def hide(X, rng):
    return spare_one_a_row((np.random.default_rng().random(X.shape) < 0.1) & ~np.isnan(X), X)


# %% wrong: marks what is kept
# hint: not what is kept
def hide(X, rng):
    return spare_one_a_row((rng.random(X.shape) > 0.2) & ~np.isnan(X), X)
