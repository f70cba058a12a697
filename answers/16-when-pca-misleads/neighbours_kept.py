import numpy as np
from scipy.spatial.distance import cdist


def ranked(distances):
    return np.argsort(distances, axis=1)


def nearest(table, m):
    return ranked(cdist(table, table))[:, 1 : m + 1]


def shared(A, B):
    return np.array([len(np.intersect1d(a, b)) for a, b in zip(A, B, strict=True)])


# %% right: scikit-learn's graphs
def neighbours_kept(X, Z, m):
    from sklearn.neighbors import kneighbors_graph

    return kneighbors_graph(X, m).multiply(kneighbors_graph(Z, m)).sum() / (len(X) * m)


# %% right: inner products, and a partition
def neighbours_kept(X, Z, m):
    def closest(T):
        squares = np.sum(T**2, axis=1)[:, None] + np.sum(T**2, axis=1) - 2 * T @ T.T
        np.fill_diagonal(squares, np.inf)
        return np.argpartition(squares, m - 1, axis=1)[:, :m]

    return float(np.mean(shared(closest(X), closest(Z)) / m))


# %% wrong: counts the row itself
# hint: its own neighbour
def neighbours_kept(X, Z, m):
    return shared(ranked(cdist(X, X))[:, :m], ranked(cdist(Z, Z))[:, :m]).mean() / m


# %% wrong: m others and itself
# hint: its own neighbour
def neighbours_kept(X, Z, m):
    return shared(ranked(cdist(X, X))[:, : m + 1], ranked(cdist(Z, Z))[:, : m + 1]).mean() / m


# %% wrong: m others and itself, over m + 1
# hint: its own neighbour
def neighbours_kept(X, Z, m):
    return shared(ranked(cdist(X, X))[:, : m + 1], ranked(cdist(Z, Z))[:, : m + 1]).mean() / (m + 1)


# %% wrong: itself in one table
# hint: its own neighbour
def neighbours_kept(X, Z, m):
    return shared(nearest(X, m), ranked(cdist(Z, Z))[:, :m]).mean() / m


# %% wrong: the farthest
# hint: farthest
def neighbours_kept(X, Z, m):
    return shared(ranked(cdist(X, X))[:, -m:], ranked(cdist(Z, Z))[:, -m:]).mean() / m


# %% wrong: the farthest, skipping one
# hint: farthest
def neighbours_kept(X, Z, m):
    return shared(ranked(-cdist(X, X))[:, 1 : m + 1], ranked(-cdist(Z, Z))[:, 1 : m + 1]).mean() / m


# %% wrong: place by place
# hint: sets, not places
def neighbours_kept(X, Z, m):
    return np.mean(nearest(X, m) == nearest(Z, m))


# %% wrong: over the union
# hint: two sets together
def neighbours_kept(X, Z, m):
    counts = shared(nearest(X, m), nearest(Z, m))
    return np.mean(counts / (2 * m - counts))


# %% wrong: all or nothing
# hint: in part
def neighbours_kept(X, Z, m):
    return np.mean(shared(nearest(X, m), nearest(Z, m)) == m)


# %% wrong: one too few
# hint: m - 1 neighbours
def neighbours_kept(X, Z, m):
    return shared(ranked(cdist(X, X))[:, 1:m], ranked(cdist(Z, Z))[:, 1:m]).mean() / m


# %% wrong: one too few, over m - 1
# hint: m - 1 neighbours
def neighbours_kept(X, Z, m):
    return shared(ranked(cdist(X, X))[:, 1:m], ranked(cdist(Z, Z))[:, 1:m]).mean() / (m - 1)


# %% wrong: skips twice
# hint: skips the nearest
def neighbours_kept(X, Z, m):
    return shared(ranked(cdist(X, X))[:, 2 : m + 2], ranked(cdist(Z, Z))[:, 2 : m + 2]).mean() / m


# %% wrong: isin over all rows
# hint: same row's
def neighbours_kept(X, Z, m):
    return np.isin(nearest(X, m), nearest(Z, m)).mean()


# %% wrong: sorts the other axis
# hint: same axis
def neighbours_kept(X, Z, m):
    return (
        shared(ranked(cdist(X, X)).T[:, 1 : m + 1], ranked(cdist(Z, Z)).T[:, 1 : m + 1]).mean() / m
    )


# %% wrong: city blocks
# hint: Euclidean
def neighbours_kept(X, Z, m):
    return (
        shared(
            ranked(cdist(X, X, "cityblock"))[:, 1 : m + 1],
            ranked(cdist(Z, Z, "cityblock"))[:, 1 : m + 1],
        ).mean()
        / m
    )


# %% wrong: cosines
# hint: Euclidean
def neighbours_kept(X, Z, m):
    return (
        shared(
            ranked(cdist(X, X, "cosine"))[:, 1 : m + 1], ranked(cdist(Z, Z, "cosine"))[:, 1 : m + 1]
        ).mean()
        / m
    )


# %% wrong: standardises
# hint: Do not scale
def neighbours_kept(X, Z, m):
    return shared(nearest(X / X.std(axis=0), m), nearest(Z / Z.std(axis=0), m)).mean() / m


# %% wrong: a count
# hint: divide by m
def neighbours_kept(X, Z, m):
    return shared(nearest(X, m), nearest(Z, m)).mean()
