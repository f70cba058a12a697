import numpy as np


# %% right: least squares
def encode(X, B, mean):
    return np.linalg.lstsq(B, (X - mean).T, rcond=None)[0].T


# %% right: dot products in lists
def encode(X, B, mean):
    return [[float(np.dot(x - mean, b)) for b in B.T] for x in X]


# %% right: centres afterwards
def encode(X, B, mean):
    return np.einsum("np,pm->nm", X, B) - B.T @ mean


# %% wrong: never centres
# hint: subtract the mean
def encode(X, B, mean):
    return X @ B


# %% wrong: adds the mean
# hint: do not add
def encode(X, B, mean):
    return (X + mean) @ B


# %% wrong: centres twice
# hint: only once
def encode(X, B, mean):
    return (X - mean) @ B - mean @ B


# %% wrong: its own mean
# hint: not that of X
def encode(X, B, mean):
    return (X - X.mean(axis=0)) @ B


# %% wrong: codes in columns
# hint: one code per row
def encode(X, B, mean):
    return B.T @ (X - mean).T


# %% wrong: rebuilds the images
# hint: not rebuilt
def encode(X, B, mean):
    return (X - mean) @ B @ B.T


# %% wrong: multiplies by the transpose
# hint: columns of B
def encode(X, B, mean):
    return (X - mean) @ B.T


# %% wrong: standardises
# hint: but do not rescale them
def encode(X, B, mean):
    return (X - mean) / X.std(axis=0) @ B


# %% wrong: centres in place
# hint: changed its argument
def encode(X, B, mean):
    X -= mean
    return X @ B


# %% wrong: squeezed
# hint: one image or one direction
def encode(X, B, mean):
    return np.squeeze((X - mean) @ B)
