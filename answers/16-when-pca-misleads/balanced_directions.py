import numpy as np


def weights(groups):
    shares = np.array([1 / np.sum(groups == label) for label in groups])
    return shares / shares.sum()


def leading(rows, w, k):
    """The first eigenvectors of the weighted sum of these rows' outer products."""
    return np.linalg.eigh(rows.T * w @ rows)[1][:, ::-1][:, :k]


def means(X, groups):
    return np.array([X[groups == label].mean(axis=0) for label in groups])


# %% right: np.cov with weights
def balanced_directions(X, groups, k):
    return -np.linalg.eigh(np.cov(X.T, aweights=weights(groups)))[1][:, : -k - 1 : -1]


# %% right: group by group
def balanced_directions(X, groups, k):
    parts = [X[groups == label] for label in set(groups)]
    mean = np.mean([part.mean(axis=0) for part in parts], axis=0)
    C = sum((part - mean).T @ (part - mean) / len(part) for part in parts)
    return np.linalg.svd(C)[0][:, :k].tolist()


# %% wrong: no weights
# hint: ordinary PCA
def balanced_directions(X, groups, k):
    return leading(X - X.mean(axis=0), 1, k)


# %% wrong: the plain mean
# hint: mean must be weighted
def balanced_directions(X, groups, k):
    return leading(X - X.mean(axis=0), weights(groups), k)


# %% wrong: only the mean weighted
# hint: covariance is not
def balanced_directions(X, groups, k):
    return leading(X - weights(groups) @ X, 1, k)


# %% wrong: the weights squared
# hint: count twice
def balanced_directions(X, groups, k):
    w = weights(groups)
    return leading(X - w @ X, w**2, k)


# %% wrong: the weights' roots
# hint: not their roots
def balanced_directions(X, groups, k):
    w = weights(groups)
    return leading(X - w @ X, w**0.5, k)


# %% wrong: the groups' means
# hint: within groups counts
def balanced_directions(X, groups, k):
    w = weights(groups)
    return leading(means(X, groups) - w @ X, w, k)


# %% wrong: within the groups
# hint: on one mean
def balanced_directions(X, groups, k):
    return leading(X - means(X, groups), weights(groups), k)


# %% wrong: the mean of np.cov
# hint: on one mean
def balanced_directions(X, groups, k):
    C = sum(np.cov(X[groups == label].T) for label in set(groups))
    return np.linalg.svd(C)[0][:, :k]


# %% wrong: no centring
# hint: Centre the rows on
def balanced_directions(X, groups, k):
    return leading(X, weights(groups), k)


# %% wrong: weighs before centring
# hint: only then weigh
def balanced_directions(X, groups, k):
    rows = X * weights(groups)[:, None] ** 0.5
    return leading(rows - rows.mean(axis=0), 1, k)


# %% wrong: weights that add up to g
# hint: add up to 1
def balanced_directions(X, groups, k):
    w = weights(groups)
    return leading(X - len(set(groups)) * w @ X, w, k)


# %% wrong: weights by size
# hint: less weight
def balanced_directions(X, groups, k):
    w = 1 / weights(groups)
    return leading(X - w @ X / w.sum(), w, k)


# %% wrong: weights in sorted order
# hint: own order
def balanced_directions(X, groups, k):
    w = weights(np.sort(groups))
    return leading(X - w @ X, w, k)


# %% wrong: the last directions
# hint: least variance
def balanced_directions(X, groups, k):
    w = weights(groups)
    return leading(X - w @ X, -w, k)


# %% wrong: columns of Vt
# hint: rows of `Vt`
def balanced_directions(X, groups, k):
    w = weights(groups)
    return leading(X - w @ X, w, None).T[:, :k]


# %% wrong: standardises
# hint: standardise
def balanced_directions(X, groups, k):
    w = weights(groups)
    return leading((X - w @ X) / X.std(axis=0), w, k)


# %% wrong: smallest first
# hint: largest comes first
def balanced_directions(X, groups, k):
    w = weights(groups)
    return leading(X - w @ X, w, k)[:, ::-1]


# %% wrong: cuts every group to the smallest
# hint: Use every row
def balanced_directions(X, groups, k):
    labels, sizes = np.unique(groups, return_counts=True)
    kept = np.vstack([X[groups == label][: sizes.min()] for label in labels])
    return np.linalg.svd(kept - kept.mean(axis=0))[2][:k].T
