import math

import numpy as np


# %% right: by the arrays' sizes
def storage_ratio(shape, k):
    return sum(math.prod(part) for part in [(shape[0], k), (k,), (k, shape[1])]) / math.prod(shape)


# %% right: with NumPy
def storage_ratio(shape, k):
    return k * (np.sum(shape) + 1) / np.prod(shape)


# %% right: term by term
def storage_ratio(shape, k):
    return k / shape[0] + k / shape[1] + k / shape[0] / shape[1]


# %% wrong: a square middle factor
# hint: as a vector
def storage_ratio(shape, k):
    return k * (sum(shape) + k) / np.prod(shape)


# %% wrong: forgets s
# hint: stored too
def storage_ratio(shape, k):
    return k * sum(shape) / np.prod(shape)


# %% wrong: one singular value in all
# hint: of its own
def storage_ratio(shape, k):
    return (k * sum(shape) + 1) / np.prod(shape)


# %% wrong: upside down
# hint: upside down
def storage_ratio(shape, k):
    return np.prod(shape) / (k * (sum(shape) + 1))


# %% wrong: a percentage
# hint: not a percentage
def storage_ratio(shape, k):
    return 100 * k * (sum(shape) + 1) / np.prod(shape)


# %% wrong: the saving
# hint: share saved
def storage_ratio(shape, k):
    return 1 - k * (sum(shape) + 1) / np.prod(shape)


# %% wrong: capped
# hint: greater than 1
def storage_ratio(shape, k):
    return min(1, k * (sum(shape) + 1) / np.prod(shape))


# %% wrong: rounded
# hint: Do not round
def storage_ratio(shape, k):
    return round(k * (sum(shape) + 1) / np.prod(shape), 4)
