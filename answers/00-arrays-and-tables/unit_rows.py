import numpy as np


# %% right: a loop
def unit_rows(X):
    result = np.zeros(X.shape)
    for i, row in enumerate(X):
        if row.any():
            result[i] = row / np.sqrt(row @ row)
    return result


# %% right: divides, then mends the NaNs
def unit_rows(X):
    return np.nan_to_num(X / np.sqrt((X**2).sum(axis=1))[:, None])


# %% wrong: divides by zero
# hint: 0 / 0 is NaN
def unit_rows(X):
    return X / np.linalg.norm(X, axis=1, keepdims=True)


# %% wrong: a vector of lengths
# hint: stand them in a column
def unit_rows(X):
    lengths = np.linalg.norm(X, axis=1)
    return X / np.where(lengths == 0, 1, lengths)


# %% wrong: the columns
# hint: scales the columns
def unit_rows(X):
    return X / np.linalg.norm(X, axis=0)


# %% wrong: no root
# hint: take its root
def unit_rows(X):
    return np.nan_to_num(X / (X**2).sum(axis=1, keepdims=True))


# %% wrong: a sum of sizes
# hint: not a plain sum
def unit_rows(X):
    return np.nan_to_num(X / abs(X).sum(axis=1, keepdims=True))


# %% wrong: drops the zeros
# hint: Keep the rows of zeros
def unit_rows(X):
    X = X[X.any(axis=1)]
    return X / np.linalg.norm(X, axis=1, keepdims=True)


# %% wrong: takes a zero sum for a zero row
# hint: rows are skipped
def unit_rows(X):
    return [row if row.sum() == 0 else row / np.linalg.norm(row) for row in X]


# %% wrong: a threshold
# hint: rows are skipped
def unit_rows(X):
    lengths = np.linalg.norm(X, axis=1, keepdims=True)
    return X / np.where(np.isclose(lengths, 0), 1, lengths)


# %% wrong: a guard term
# hint: add no constant
def unit_rows(X):
    return X / (np.linalg.norm(X, axis=1, keepdims=True) + 1e-12)
