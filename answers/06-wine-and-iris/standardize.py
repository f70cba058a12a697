import numpy as np
import pandas as pd
import scipy.stats
from sklearn import preprocessing


# %% right: a loop over the columns
def standardize(X):
    columns = []
    for column in X.T:
        spread = column.std()
        columns.append((column - column.mean()) / spread if spread > 1e-12 else 0 * column)
    return np.transpose(columns).tolist()


# %% right: pandas
def standardize(X):
    table = pd.DataFrame(X)
    spread = table.std(ddof=0).where(table.nunique() > 1)
    return ((table - table.mean()) / spread).fillna(0)


# %% right: divides a constant column by one
def standardize(X):
    spread = X.std(axis=0)
    spread[np.ptp(X, axis=0) == 0] = 1
    return (X - X.mean(axis=0)) / spread


# %% wrong: clears the NaNs afterwards
# hint: one rounding error by another
def standardize(X):
    return np.nan_to_num((X - X.mean(axis=0)) / X.std(axis=0))


# %% wrong: sample deviation
# hint: not by n - 1
def standardize(X):
    return np.nan_to_num((X - X.mean(axis=0)) / X.std(axis=0, ddof=1))


# %% wrong: divides by the variance
# hint: not by the variance
def standardize(X):
    return np.nan_to_num((X - X.mean(axis=0)) / X.var(axis=0))


# %% wrong: no care for a constant column
# hint: constant column
def standardize(X):
    return (X - X.mean(axis=0)) / X.std(axis=0)


# %% wrong: leaves a constant column as it was
# hint: becomes zeros
def standardize(X):
    return np.where(X.std(axis=0) > 0, (X - X.mean(axis=0)) / X.std(axis=0), X)


# %% wrong: drops a constant column
# hint: stays in its place
def standardize(X):
    X = X[:, X.std(axis=0) > 0]
    return (X - X.mean(axis=0)) / X.std(axis=0)


# %% wrong: a constant for safety
# hint: is there a guard term such as `+ 1e-5`
def standardize(X):
    return (X - X.mean(axis=0)) / (X.std(axis=0) + 1e-8)


# %% wrong: takes a small spread for none
# hint: still a spread
def standardize(X):
    return (X - X.mean(axis=0)) / np.where(X.var(axis=0) < 1e-6, 1, X.std(axis=0))


# %% wrong: standardises the rows
# hint: not each row
def standardize(X):
    return (X - X.mean(axis=1, keepdims=True)) / X.std(axis=1, keepdims=True)


# %% wrong: one deviation for the whole table
# hint: Use each column's own deviation
def standardize(X):
    return (X - X.mean(axis=0)) / X.std()


# %% wrong: subtracts the median
# hint: own mean
def standardize(X):
    return np.nan_to_num((X - np.median(X, axis=0)) / X.std(axis=0))


# %% wrong: clips outliers
# hint: unclipped
def standardize(X):
    spread = np.where(np.ptp(X, axis=0), X.std(axis=0), 1)
    return ((X - X.mean(axis=0)) / spread).clip(-4, 4)


# %% wrong: works in place
# hint: changed its argument
def standardize(X):
    X -= X.mean(axis=0)
    return np.nan_to_num(X / X.std(axis=0))


# %% wrong: scikit-learn's class
# hint: rules that call out
def standardize(X):
    return preprocessing.StandardScaler().fit_transform(X)


# %% wrong: scikit-learn's function
# hint: rules that call out
def standardize(X):
    return preprocessing.scale(X)


# %% wrong: SciPy
# hint: rules that call out
def standardize(X):
    return np.nan_to_num(scipy.stats.zscore(X))


# %% wrong: takes close entries for equal ones
# hint: not merely close
def standardize(X):
    constant = np.isclose(X, X[0]).all(axis=0)
    return (X - X.mean(axis=0)) / np.where(constant, np.inf, X.std(axis=0))


# %% wrong: no spread below a millionth
# hint: not merely close
def standardize(X):
    spread = X.std(axis=0)
    return (X - X.mean(axis=0)) / np.where(spread < 1e-6, 1, spread)


# %% wrong: takes nanometres for no spread
# hint: not merely close
def standardize(X):
    spread = X.std(axis=0)
    spread[np.isclose(spread, 0)] = 1
    return (X - X.mean(axis=0)) / spread


# %% wrong: trusts a deviation to be exactly zero
# hint: one rounding error by another
def standardize(X):
    s = X.std(axis=0)
    s[s == 0] = 1
    return (X - X.mean(axis=0)) / s


# %% wrong: divides wherever the deviation is positive
# hint: one rounding error by another
def standardize(X):
    s = X.std(axis=0)
    return np.divide(X - X.mean(axis=0), s, out=np.zeros(X.shape), where=s > 0)


# %% right: subtracts the first row first, which leaves a constant column exactly zero
def standardize(X):
    shifted = X - X[0]
    s = shifted.std(axis=0)
    s[s == 0] = 1
    return (shifted - shifted.mean(axis=0)) / s
