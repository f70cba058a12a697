import numpy as np
from sklearn.preprocessing import StandardScaler, scale


# %% right: NumPy
def scale_split(X_train, X_test):
    mean, spread = X_train.mean(axis=0), X_train.std(axis=0)
    spread[np.ptp(X_train, axis=0) == 0] = 1
    return (X_train - mean) / spread, (X_test - mean) / spread


# %% right: a threshold, and a list
def scale_split(X_train, X_test):
    mean, spread = X_train.mean(axis=0), X_train.std(axis=0)
    spread = np.where(spread < 1e-12, 1, spread)
    return (X_train - mean) / spread, ((X_test - mean) / spread).tolist()


# %% right: column by column
def scale_split(X_train, X_test):
    train, test = X_train.copy(), X_test.copy()
    for j, column in enumerate(X_train.T):
        for table in (train, test):
            table[:, j] -= column.mean()
            if len(set(column)) > 1:
                table[:, j] /= column.std()
    return [train, test]


# %% wrong: each table by itself
# hint: on the training mean
def scale_split(X_train, X_test):
    return scale(X_train), scale(X_test)


# %% wrong: both tables together
# hint: leaked in
def scale_split(X_train, X_test):
    scaler = StandardScaler().fit(np.vstack([X_train, X_test]))
    return scaler.transform(X_train), scaler.transform(X_test)


# %% wrong: sample deviation
# hint: not by n - 1
def scale_split(X_train, X_test):
    mean, spread = X_train.mean(axis=0), X_train.std(axis=0, ddof=1)
    spread[spread == 0] = 1
    return (X_train - mean) / spread, (X_test - mean) / spread


# %% wrong: the variance
# hint: not by the variance
def scale_split(X_train, X_test):
    mean, spread = X_train.mean(axis=0), X_train.var(axis=0)
    spread[spread == 0] = 1
    return (X_train - mean) / spread, (X_test - mean) / spread


# %% wrong: the test rows' deviation
# hint: training deviation
def scale_split(X_train, X_test):
    mean, spread = X_train.mean(axis=0), X_train.std(axis=0)
    spread[spread == 0] = 1
    return (X_train - mean) / spread, (X_test - mean) / X_test.std(axis=0)


# %% wrong: no care for a constant column
# hint: only centred
def scale_split(X_train, X_test):
    mean, spread = X_train.mean(axis=0), X_train.std(axis=0)

    return (X_train - mean) / spread, (X_test - mean) / spread


# %% wrong: zeroes a constant column in the test rows
# hint: only centred
def scale_split(X_train, X_test):
    mean, spread = X_train.mean(axis=0), X_train.std(axis=0)
    spread[spread == 0] = np.inf
    return (X_train - mean) / spread, (X_test - mean) / spread


# %% wrong: a constant for safety
# hint: by a tiny number
def scale_split(X_train, X_test):
    mean, spread = X_train.mean(axis=0), X_train.std(axis=0)
    spread += 1e-8
    return (X_train - mean) / spread, (X_test - mean) / spread


# %% wrong: takes a small spread for none
# hint: still a spread
def scale_split(X_train, X_test):
    mean, spread = X_train.mean(axis=0), X_train.std(axis=0)
    spread[spread < 1e-3] = 1
    return (X_train - mean) / spread, (X_test - mean) / spread


# %% wrong: clips the test rows
# hint: the entries beyond some limit are cut back to
def scale_split(X_train, X_test):
    mean, spread = X_train.mean(axis=0), X_train.std(axis=0)
    spread[np.ptp(X_train, axis=0) == 0] = 1
    return (X_train - mean) / spread, np.clip((X_test - mean) / spread, -5, 5)


# %% wrong: works in place
# hint: changed its argument
def scale_split(X_train, X_test):
    scaler = StandardScaler(copy=False).fit(X_train)
    return scaler.transform(X_train), scaler.transform(X_test)


# %% wrong: no spread below a millionth
# hint: equal, not close
def scale_split(X_train, X_test):
    mean, spread = X_train.mean(axis=0), X_train.std(axis=0)
    spread[spread < 1e-6] = 1
    return (X_train - mean) / spread, (X_test - mean) / spread


# %% wrong: takes nanometres for no spread
# hint: equal, not close
def scale_split(X_train, X_test):
    mean, spread = X_train.mean(axis=0), X_train.std(axis=0)
    spread[np.isclose(spread, 0)] = 1
    return (X_train - mean) / spread, (X_test - mean) / spread


# %% wrong: trusts a deviation to be exactly zero
# hint: divides by a rounding error
def scale_split(X_train, X_test):
    mean, spread = X_train.mean(axis=0), X_train.std(axis=0)
    spread[spread == 0] = 1
    return (X_train - mean) / spread, (X_test - mean) / spread
