import numpy as np


def ratio(C):
    return np.nan_to_num(C * C.sum() / np.outer(C.sum(axis=1), C.sum(axis=0)))


# %% right: from probabilities, with a guard
def ppmi(C):
    P = C / C.sum()
    chance = P.sum(axis=1, keepdims=True) * P.sum(axis=0)
    return np.log(np.maximum(P / (chance + 1e-15), 1))


# %% right: a loop, and a sparse result
def ppmi(C):
    from scipy.sparse import lil_array

    rows, columns, total = C.sum(axis=1), C.sum(axis=0), C.sum()
    result = np.zeros(C.shape)
    for i, row in enumerate(C):
        (met,) = np.nonzero(row)
        result[i, met] = np.log(row[met] * total / rows[i] / columns[met]).clip(0)
    return lil_array(result)


# %% right: cleans up afterwards
def ppmi(C):
    with np.errstate(all="ignore"):
        return np.fmax(np.log(ratio(C)), 0)


# %% wrong: base 2
# hint: not base 2
def ppmi(C):
    return np.log2(np.maximum(ratio(C), 1))


# %% wrong: keeps negative values
# hint: positive part
def ppmi(C):
    return np.log(np.where(C > 0, ratio(C), 1))


# %% wrong: leaves out the total
# hint: needs the total
def ppmi(C):
    return np.log(np.maximum(ratio(C) / C.sum(), 1))


# %% wrong: NaN in an empty row
# hint: Where a count is 0
def ppmi(C):
    return np.maximum(np.log(C * C.sum() / np.outer(C.sum(axis=1), C.sum(axis=0))), 0)


# %% wrong: assumes symmetry
# hint: not symmetric
def ppmi(C):
    return np.log(np.maximum(C * C.sum() / np.outer(C.sum(axis=1), C.sum(axis=1)), 1))


# %% wrong: adds one to every count
# hint: Do not smooth
def ppmi(C):
    return np.log(np.maximum(ratio(C + 1), 1))


# %% wrong: no logarithm
# hint: Take the logarithm
def ppmi(C):
    return np.maximum(ratio(C), 0)


# %% wrong: divides in place
# hint: changed its argument
def ppmi(C):
    C /= C.sum()
    return np.log(np.maximum(ratio(C), 1))


# %% wrong: a guard of 1e-8 beside probabilities
# hint: guard term
def ppmi(C):
    P = C / C.sum()
    return np.log(np.maximum(P / (np.outer(P.sum(axis=1), P.sum(axis=0)) + 1e-8), 1))


# %% wrong: a guard of 1e-8 beside the chance counts
# hint: guard term
def ppmi(C):
    return np.log(np.maximum(C / (np.outer(C.sum(axis=1), C.sum(axis=0)) / C.sum() + 1e-8), 1))


# %% right: a guard too small to matter, as the sums are whole numbers
def ppmi(C):
    return np.log(np.maximum(C * C.sum() / (np.outer(C.sum(axis=1), C.sum(axis=0)) + 1e-8), 1))


# %% right: rounded to single precision
def ppmi(C):
    return np.log(np.maximum(ratio(C), 1)).astype(np.float32)
