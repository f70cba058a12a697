import numpy as np
import pandas as pd


# %% right: the column means
def baseline(X, hidden):
    return np.tile(np.nanmean(np.where(hidden, np.nan, X), axis=0), (len(X), 1))


# %% right: straight lines, as a DataFrame
def baseline(X, hidden):
    return pd.DataFrame(X).mask(hidden).interpolate(axis=1, limit_direction="both")


# %% right: the row's median, with NaN where nothing is hidden
def baseline(X, hidden):
    medians = np.nanmedian(np.where(hidden, np.nan, X), axis=1, keepdims=True)
    return np.where(hidden, medians, np.nan)


# %% wrong: takes the means before hiding
# hint: before you take a mean
def baseline(X, hidden):
    return np.where(hidden, np.nanmean(X, axis=0), X)


# %% wrong: fills the gaps, and forgets the mask
# hint: come back as they went in
def baseline(X, hidden):
    return np.where(np.isnan(X), np.nanmean(X, axis=0), X)


# %% wrong: zeros
# hint: The guesses lie near 0
def baseline(X, hidden):
    return np.where(hidden, 0, X)


# %% wrong: adds unseeded noise
# hint: seed your random draws
def baseline(X, hidden):
    means = np.nanmean(np.where(hidden, np.nan, X), axis=0)
    return means + np.random.default_rng().normal(scale=1e-3, size=X.shape)
