import numpy as np


def centred(A):
    return A - A.mean(axis=0)


def squares(A):
    return np.linalg.svd(A, compute_uv=False) ** 2


def first(values):
    return values[0] / values.sum()


# %% right: scikit-learn
def step_share(X):
    from sklearn.decomposition import PCA

    return PCA().fit(X[1:] - X[:-1]).explained_variance_ratio_[0]


# %% right: two norms
def step_share(X):
    steps = centred(X[:-1] - X[1:])
    return (np.linalg.norm(steps, 2) / np.linalg.norm(steps)) ** 2


# %% right: the covariance
def step_share(X):
    C = np.atleast_2d(np.cov(np.diff(X, axis=0).T))
    return np.linalg.eigvalsh(C)[-1] / np.trace(C)


# %% wrong: the levels
# hint: for the levels
def step_share(X):
    return first(squares(centred(X)))


# %% wrong: the levels uncentred
# hint: for the levels
def step_share(X):
    return first(squares(X))


# %% wrong: between columns
# hint: between columns
def step_share(X):
    return first(squares(centred(np.diff(X))))


# %% wrong: no centring
# hint: Centre the steps
def step_share(X):
    return first(squares(np.diff(centred(X), axis=0)))


# %% wrong: one mean for all
# hint: own mean step
def step_share(X):
    steps = np.diff(X, axis=0)
    return first(squares(steps - steps.mean()))


# %% wrong: each row's mean
# hint: own mean step
def step_share(X):
    return first(squares(centred(np.diff(X, axis=0).T)))


# %% wrong: singular values
# hint: Square the
def step_share(X):
    return first(squares(centred(np.diff(X, axis=0))) ** 0.5)


# %% wrong: squares the variances
# hint: variances already
def step_share(X):
    return first(squares(centred(np.diff(X, axis=0))) ** 2)


# %% wrong: standardises
# hint: standardise
def step_share(X):
    steps = np.diff(X, axis=0)
    return first(squares(centred(steps / steps.std(axis=0))))


# %% wrong: standardises the levels
# hint: standardise
def step_share(X):
    return first(squares(centred(np.diff(X, axis=0) / X.std(axis=0))))


# %% wrong: the last component
# hint: last component
def step_share(X):
    return first(squares(centred(np.diff(X, axis=0)))[::-1])


# %% wrong: the variance itself
# hint: by the total
def step_share(X):
    return squares(centred(np.diff(X, axis=0)))[0] / (len(X) - 2)


# %% wrong: the largest column
# hint: one column's
def step_share(X):
    return first(np.sort(np.diff(X, axis=0).var(axis=0))[::-1])


# %% wrong: the first column
# hint: one column's
def step_share(X):
    return first(np.diff(X, axis=0).var(axis=0))


# %% wrong: a first step of zero
# hint: only n - 1
def step_share(X):
    return first(squares(centred(np.diff(X, axis=0, prepend=X[:1]))))


# %% wrong: a first step from zero
# hint: only n - 1
def step_share(X):
    return first(squares(centred(np.diff(X, axis=0, prepend=0))))


# %% wrong: wraps round
# hint: only n - 1
def step_share(X):
    return first(squares(centred(X - np.roll(X, 1, axis=0))))


# %% wrong: differences twice
# hint: take them once
def step_share(X):
    return first(squares(centred(np.diff(X, 2, axis=0))))


# %% wrong: sizes of steps
# hint: signs
def step_share(X):
    return first(squares(centred(np.abs(np.diff(X, axis=0)))))


# %% wrong: covariance of the rows
# hint: rowvar
def step_share(X):
    return first(np.linalg.eigvalsh(np.cov(centred(np.diff(X, axis=0))))[::-1])


# %% wrong: a percentage
# hint: percentage
def step_share(X):
    return 100 * first(squares(centred(np.diff(X, axis=0))))


# %% wrong: squares the sum
# hint: before you add them up
def step_share(X):
    return first(np.sqrt(squares(centred(np.diff(X, axis=0))))) ** 2


# %% wrong: relative changes
# hint: plain difference
def step_share(X):
    return first(squares(centred(np.diff(X, axis=0) / X[:-1])))
