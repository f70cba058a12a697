import numpy as np


def of_own_batch(X, batches, summary=np.mean, axis=0):
    return np.array([summary(X[batches == label], axis=axis) for label in batches])


# %% right: pandas
def remove_batches(X, batches):
    import pandas as pd

    frame = pd.DataFrame(X)
    return frame - frame.groupby(batches).transform("mean") + frame.mean()


# %% right: least squares on indicators
def remove_batches(X, batches):
    design = (batches[:, None] == np.unique(batches)).astype(float)
    return (X - design @ np.linalg.lstsq(design, X, rcond=None)[0] + X.mean(axis=0)).tolist()


# %% wrong: centres on 0
# hint: add the mean
def remove_batches(X, batches):
    return X - of_own_batch(X, batches)


# %% wrong: the mean of the means
# hint: Every row counts
def remove_batches(X, batches):
    means = of_own_batch(X, batches)
    return X - means + np.unique(means, axis=0).mean(axis=0)


# %% wrong: the wrong way
# hint: moves away
def remove_batches(X, batches):
    return X + of_own_batch(X, batches) - X.mean(axis=0)


# %% wrong: onto the first batch
# hint: onto one of them
def remove_batches(X, batches):
    return X - of_own_batch(X, batches) + of_own_batch(X, batches)[0]


# %% wrong: one mean for all columns
# hint: axis=0
def remove_batches(X, batches):
    return X - of_own_batch(X, batches, axis=None)[:, None] + X.mean()


# %% wrong: sorted by batch
# hint: own order
def remove_batches(X, batches):
    return (X - of_own_batch(X, batches) + X.mean(axis=0))[np.argsort(batches)]


# %% wrong: medians
# hint: not medians
def remove_batches(X, batches):
    return X - of_own_batch(X, batches, np.median) + X.mean(axis=0)


# %% wrong: scales too
# hint: no scaling
def remove_batches(X, batches):
    return (X - of_own_batch(X, batches)) / of_own_batch(X, batches, np.std) + X.mean(axis=0)


# %% wrong: a mean that drifts
# hint: as they came
def remove_batches(X, batches):
    X = X.copy()
    for label in np.unique(batches):
        X[batches == label] += X.mean(axis=0) - X[batches == label].mean(axis=0)
    return X


# %% wrong: in place
# hint: changed its argument
def remove_batches(X, batches):
    X += X.mean(axis=0) - of_own_batch(X, batches)
    return X
