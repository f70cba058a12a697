import numpy as np


# %% right: a diagonal matrix
def decompress(U, s, Vt):
    return U.dot(np.diag(s)).dot(Vt)


# %% right: a sum of layers
def decompress(U, s, Vt):
    return sum(value * np.outer(u, v) for u, value, v in zip(U.T, s, Vt, strict=True))


# %% right: einsum, as lists
def decompress(U, s, Vt):
    return np.einsum("hk,k,kw->hw", U, s, Vt).tolist()


# %% wrong: clips
# hint: Do not clip
def decompress(U, s, Vt):
    return np.clip(U * s @ Vt, 0, 255)


# %% wrong: clips below only
# hint: Do not clip
def decompress(U, s, Vt):
    return np.maximum(U * s @ Vt, 0)


# %% wrong: rounds
# hint: unrounded
def decompress(U, s, Vt):
    return np.rint(U * s @ Vt)


# %% wrong: no weights
# hint: Weight each layer
def decompress(U, s, Vt):
    return U @ Vt


# %% wrong: scales the rows
# hint: not its rows
def decompress(U, s, Vt):
    return np.diag(s) @ U @ Vt


# %% wrong: drops the last layer
# hint: all the layers
def decompress(U, s, Vt):
    return U[:, :-1] * s[:-1] @ Vt[:-1]


# %% wrong: squares the weights
# hint: not squared
def decompress(U, s, Vt):
    return U * s**2 @ Vt


# %% wrong: transposed
# hint: transposed
def decompress(U, s, Vt):
    return Vt.T * s @ U.T


# %% wrong: squeezes
# hint: An axis of length 1 is lost
def decompress(U, s, Vt):
    return np.squeeze(U * s @ Vt)
