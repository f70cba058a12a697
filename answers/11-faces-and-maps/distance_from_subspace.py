import numpy as np


# %% right: Pythagoras, kept from going negative
def distance_from_subspace(X, V, mean):
    squares = np.sum((X - mean) ** 2, axis=1) - np.sum(((X - mean) @ V) ** 2, axis=1)
    return np.sqrt(np.maximum(squares, 0))


# %% right: least squares, row by row
def distance_from_subspace(X, V, mean):
    fits = (mean + V @ np.linalg.lstsq(V, x - mean, rcond=None)[0] for x in X)
    return [float(np.linalg.norm(x - fit)) for x, fit in zip(X, fits, strict=True)]


# %% wrong: a projection matrix
# hint: nothing p x p
def distance_from_subspace(X, V, mean):
    centred = X - mean
    return np.linalg.norm(centred - centred @ (V @ V.T), axis=1)


# %% wrong: squared
# hint: take the root
def distance_from_subspace(X, V, mean):
    centred = X - mean
    return np.linalg.norm(centred - (centred @ V) @ V.T, axis=1) ** 2


# %% wrong: does not centre
# hint: Subtract the mean first
def distance_from_subspace(X, V, mean):
    centred = X
    return np.linalg.norm(centred - (centred @ V) @ V.T, axis=1)


# %% wrong: its own mean
# hint: not on that of X
def distance_from_subspace(X, V, mean):
    centred = X - X.mean(axis=0)
    return np.linalg.norm(centred - (centred @ V) @ V.T, axis=1)


# %% wrong: the projection
# hint: length of the projection
def distance_from_subspace(X, V, mean):
    centred = X - mean
    return np.linalg.norm((centred @ V) @ V.T, axis=1)


# %% wrong: does not add the mean back
# hint: only one of
def distance_from_subspace(X, V, mean):
    centred = X - mean
    return np.linalg.norm(X - (centred @ V) @ V.T, axis=1)


# %% wrong: down the columns
# hint: along each row
def distance_from_subspace(X, V, mean):
    centred = X - mean
    return np.linalg.norm(centred - (centred @ V) @ V.T, axis=0)


# %% wrong: the root of a negative rounding error
# hint: has distance 0
def distance_from_subspace(X, V, mean):
    centred = X - mean
    return np.sqrt(np.sum(centred**2, axis=1) - np.sum((centred @ V) ** 2, axis=1))
