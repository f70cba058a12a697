import numpy as np


# %% right: one column at a time
def decode(Z, B, mean):
    return [(mean + B.dot(z)).tolist() for z in Z]


# %% right: a sum of outer products
def decode(Z, B, mean):
    images = np.tile(mean, (len(Z), 1))
    for z, b in zip(Z.T, B.T, strict=True):
        images += np.outer(z, b)
    return images


# %% right: the mean as one more direction
def decode(Z, B, mean):
    return np.column_stack([Z, np.ones(len(Z))]) @ np.vstack([B.T, mean])


# %% wrong: no mean
# hint: add the mean back
def decode(Z, B, mean):
    return Z @ B.T


# %% wrong: subtracts the mean
# hint: do not subtract
def decode(Z, B, mean):
    return Z @ B.T - mean


# %% wrong: one mean for all pixels
# hint: mean of its own
def decode(Z, B, mean):
    return Z @ B.T + mean.mean()


# %% wrong: the mean in every term
# hint: only once
def decode(Z, B, mean):
    return sum(np.outer(z, b) + mean for z, b in zip(Z.T, B.T, strict=True))


# %% wrong: clipped
# hint: Do not clip
def decode(Z, B, mean):
    return np.clip(Z @ B.T + mean, 0, 1)


# %% wrong: no transpose
# hint: columns of B
def decode(Z, B, mean):
    return Z @ B + mean


# %% wrong: images in columns
# hint: transposed
def decode(Z, B, mean):
    return B @ Z.T + mean[:, None]


# %% wrong: centres the codes
# hint: do not centre
def decode(Z, B, mean):
    return (Z - Z.mean(axis=0)) @ B.T + mean


# %% wrong: rounded
# hint: return it at full precision
def decode(Z, B, mean):
    return np.round(Z @ B.T + mean, 4)


# %% wrong: multiplies by B as the encoder does
# hint: with the right side transposed
def decode(Z, B, mean):
    return Z @ B + mean
