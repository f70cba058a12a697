import numpy as np


# %% right: a loop over a copy
def center_columns(X):
    result = X.copy()
    for j in range(X.shape[1]):
        result[:, j] -= X[:, j].mean()
    return result


# %% right: row by row, as a list
def center_columns(X):
    return [row - sum(X) / len(X) for row in X]


# %% wrong: one mean
# hint: name an axis
def center_columns(X):
    return X - X.mean()


# %% wrong: centres the rows
# hint: centres each row
def center_columns(X):
    return X - X.mean(axis=1, keepdims=True)


# %% wrong: the wrong axis
# hint: the rows' means
def center_columns(X):
    return X - X.mean(axis=1)


# %% wrong: stands the means in a column
# hint: each goes to a row
def center_columns(X):
    return X - X.mean(axis=0)[:, None]


# %% wrong: the means alone
# hint: now subtract them
def center_columns(X):
    return X.mean(axis=0)


# %% wrong: standardises
# hint: Only subtract
def center_columns(X):
    return (X - X.mean(axis=0)) / np.std(X, axis=0)


# %% wrong: in place
# hint: changed its argument
def center_columns(X):
    X -= X.mean(axis=0)
    return X
