import numpy as np


# %% right: two loops
def squared_distances(A, B):
    return [[np.linalg.norm(a - b) ** 2 for b in B] for a in A]


# %% right: the expanded square
def squared_distances(A, B):
    return (A**2).sum(axis=1)[:, None] + (B**2).sum(axis=1) - 2 * A @ B.T


# %% wrong: distances
# hint: leave them squared
def squared_distances(A, B):
    return np.linalg.norm(A[:, None] - B, axis=2)


# %% wrong: squares the sum
# hint: before you add them up
def squared_distances(A, B):
    return (A[:, None] - B).sum(axis=2) ** 2


# %% wrong: the wrong axis
# hint: not over the rows of `B`
def squared_distances(A, B):
    return ((A[:, None] - B) ** 2).sum(axis=1)


# %% wrong: transposed
# hint: transposed
def squared_distances(A, B):
    return ((A - B[:, None]) ** 2).sum(axis=2)


# %% wrong: pairs the rows off
# hint: Every row of `A` meets
def squared_distances(A, B):
    return ((A - B) ** 2).sum(axis=1)


# %% wrong: loses the 2
# hint: counts twice
def squared_distances(A, B):
    return (A**2).sum(axis=1)[:, None] + (B**2).sum(axis=1) - A @ B.T


# %% wrong: SciPy
# hint: rules that call out
def squared_distances(A, B):
    from scipy.spatial.distance import cdist

    return cdist(A, B, "sqeuclidean")
