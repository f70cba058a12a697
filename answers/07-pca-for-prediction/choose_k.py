import numpy as np
from sklearn.decomposition import PCA
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import KFold, cross_val_score
from sklearn.pipeline import make_pipeline


def misses(X, y, k, train, test, seen=None, origin=None):
    seen = X[train] if seen is None else seen
    V = np.linalg.svd(seen - seen.mean(axis=0))[2][:k].T
    mean = X[train].mean(axis=0)
    coef = V @ np.linalg.pinv((X[train] - mean) @ V) @ y[train]
    return y[train].mean() + (X[test] - (mean if origin is None else origin)) @ coef - y[test]


# %% right: a pipeline
def choose_k(X, y, ks, folds):
    def loss(model, X, y):
        return np.sum((model.predict(X) - y) ** 2)

    def total(k):
        steps = make_pipeline(PCA(k), LinearRegression())
        return cross_val_score(steps, X, y, cv=folds, scoring=loss).sum()

    return min(ks, key=total)


# %% right: the root of the pooled mean
def choose_k(X, y, ks, folds):
    pooled = {k: np.concatenate([misses(X, y, k, *fold) for fold in folds]) for k in sorted(ks)}
    return np.int64(min(pooled, key=lambda k: np.sqrt(np.mean(pooled[k] ** 2))))


# %% right: a new fit for every k
def choose_k(X, y, ks, folds):
    totals = [sum(np.sum(misses(X, y, k, train, test) ** 2) for train, test in folds) for k in ks]
    return ks[np.argmin(totals)]


# %% wrong: averages each fold
# hint: do not average
def choose_k(X, y, ks, folds):
    totals = [sum(np.mean(misses(X, y, k, train, test) ** 2) for train, test in folds) for k in ks]
    return ks[np.argmin(totals)]


# %% wrong: each fold's root mean square
# hint: take no root
def choose_k(X, y, ks, folds):
    totals = [
        sum(np.sqrt(np.mean(misses(X, y, k, train, test) ** 2)) for train, test in folds)
        for k in ks
    ]
    return ks[np.argmin(totals)]


# %% wrong: absolute errors
# hint: not absolute
def choose_k(X, y, ks, folds):
    totals = [sum(np.sum(abs(misses(X, y, k, train, test))) for train, test in folds) for k in ks]
    return ks[np.argmin(totals)]


# %% wrong: one PCA of all the rows
# hint: leaked into the PCA
def choose_k(X, y, ks, folds):
    totals = [
        sum(np.sum(misses(X, y, k, train, test, seen=X) ** 2) for train, test in folds) for k in ks
    ]
    return ks[np.argmin(totals)]


# %% wrong: centres the test rows on themselves
# hint: training mean
def choose_k(X, y, ks, folds):
    totals = [
        sum(
            np.sum(misses(X, y, k, train, test, origin=X[test].mean(axis=0)) ** 2)
            for train, test in folds
        )
        for k in ks
    ]
    return ks[np.argmin(totals)]


# %% wrong: standardises
# hint: do not scale
def choose_k(X, y, ks, folds):
    totals = [
        sum(
            np.sum(misses(X / X[train].std(axis=0), y, k, train, test) ** 2)
            for train, test in folds
        )
        for k in ks
    ]
    return ks[np.argmin(totals)]


# %% wrong: training error
# hint: test rows only
def choose_k(X, y, ks, folds):
    totals = [sum(np.sum(misses(X, y, k, train, train) ** 2) for train, test in folds) for k in ks]
    return ks[np.argmin(totals)]


# %% wrong: fits on all the other rows
# hint: not on all the others
def choose_k(X, y, ks, folds):
    totals = [
        sum(
            np.sum(misses(X, y, k, np.setdiff1d(range(len(X)), test), test) ** 2)
            for train, test in folds
        )
        for k in ks
    ]
    return ks[np.argmin(totals)]


# %% wrong: the last fold alone
# hint: Only the last fold
def choose_k(X, y, ks, folds):
    totals = [
        sum(np.sum(misses(X, y, k, train, test) ** 2) for train, test in folds[-1:]) for k in ks
    ]
    return ks[np.argmin(totals)]


# %% wrong: folds of its own
# hint: Each given fold takes its means and directions from
def choose_k(X, y, ks, folds):
    totals = [
        sum(np.sum(misses(X, y, k, train, test) ** 2) for train, test in KFold(len(folds)).split(X))
        for k in ks
    ]
    return ks[np.argmin(totals)]


# %% wrong: the position
# hint: not its position
def choose_k(X, y, ks, folds):
    totals = [sum(np.sum(misses(X, y, k, train, test) ** 2) for train, test in folds) for k in ks]
    return np.argmin(totals)


# %% wrong: the position plus one
# hint: position plus one
def choose_k(X, y, ks, folds):
    totals = [sum(np.sum(misses(X, y, k, train, test) ** 2) for train, test in folds) for k in ks]
    return np.argmin(totals) + 1


# %% wrong: every k up to the largest
# hint: member of ks
def choose_k(X, y, ks, folds):
    totals = [
        sum(np.sum(misses(X, y, k, train, test) ** 2) for train, test in folds)
        for k in range(1, max(ks) + 1)
    ]
    return np.argmin(totals) + 1


# %% wrong: the largest error
# hint: Do you take the least error
def choose_k(X, y, ks, folds):
    totals = [sum(np.sum(misses(X, y, k, train, test) ** 2) for train, test in folds) for k in ks]
    return ks[np.argmax(totals)]


# %% wrong: stops at the first rise
# hint: first rise
def choose_k(X, y, ks, folds):
    totals = [
        sum(np.sum(misses(X, y, k, train, test) ** 2) for train, test in folds) for k in sorted(ks)
    ]
    return sorted(ks)[np.argmax(np.diff([*totals, np.inf]) > 0)]


# %% wrong: sorts the candidates in place
# hint: changed its argument
def choose_k(X, y, ks, folds):
    ks.sort()
    totals = [sum(np.sum(misses(X, y, k, train, test) ** 2) for train, test in folds) for k in ks]
    return ks[np.argmin(totals)]
