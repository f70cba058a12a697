import numpy as np


def directions(X, k):
    return np.linalg.svd(X - X.mean(axis=0))[2][:k].T


def misses(V, rows):
    """Each entry's prediction from the rest of its row, minus the entry."""
    weights = [V[j] @ np.linalg.pinv(np.delete(V, j, 0)) for j in range(len(V))]
    return np.transpose([np.delete(rows, j, 1) @ w for j, w in enumerate(weights)]) - rows


# %% right: entry by entry
def left_out_error(X_train, X_test, k):
    mean, errors = X_train.mean(axis=0), []
    V = np.linalg.eigh(np.cov(X_train.T))[1][:, ::-1][:, :k]
    for x in X_test:
        for j in range(len(x)):
            W = np.delete(V, j, axis=0)
            z = np.linalg.solve(W.T @ W, W.T @ np.delete(x - mean, j))
            errors.append((mean[j] + V[j] @ z - x[j]) ** 2)
    return sum(errors) / len(errors)


# %% right: by leverage
def left_out_error(X_train, X_test, k):
    V, rows = directions(X_train, k), X_test - X_train.mean(axis=0)
    return np.mean(((rows - rows @ V @ V.T) / (1 - np.diag(V @ V.T))) ** 2)


# %% right: by pseudoinverses
def left_out_error(X_train, X_test, k):
    return np.mean(
        misses(np.linalg.eigh(np.cov(X_train.T))[1][:, -k:], X_test - X_train.mean(axis=0)) ** 2
    )


# %% wrong: plain reconstruction
# hint: all of itself
def left_out_error(X_train, X_test, k):
    V, rows = directions(X_train, k), X_test - X_train.mean(axis=0)
    return np.mean((rows @ V @ V.T - rows) ** 2)


# %% wrong: projects
# hint: not orthonormal
def left_out_error(X_train, X_test, k):
    V, rows = directions(X_train, k), X_test - X_train.mean(axis=0)
    return np.mean((rows @ (V @ V.T * (1 - np.eye(len(V)))) - rows) ** 2)


# %% wrong: a zero in the gap
# hint: A 0 in its place
def left_out_error(X_train, X_test, k):
    V, rows = directions(X_train, k), X_test - X_train.mean(axis=0)
    return np.mean((rows @ V @ V.T - X_test * np.diag(V @ V.T) - rows) ** 2)


# %% wrong: the test rows' own mean
# hint: on the training mean
def left_out_error(X_train, X_test, k):
    return np.mean(misses(directions(X_train, k), X_test - X_test.mean(axis=0)) ** 2)


# %% wrong: the test rows uncentred
# hint: on the training mean
def left_out_error(X_train, X_test, k):
    return np.mean(misses(directions(X_train, k), X_test) ** 2)


# %% wrong: no centring
# hint: Nothing is centred
def left_out_error(X_train, X_test, k):
    return np.mean(misses(np.linalg.svd(X_train)[2][:k].T, X_test) ** 2)


# %% wrong: directions of the uncentred rows
# hint: Centre the training rows
def left_out_error(X_train, X_test, k):
    return np.mean(misses(np.linalg.svd(X_train)[2][:k].T, X_test - X_train.mean(axis=0)) ** 2)


# %% wrong: the mean not put back
# hint: or neither
def left_out_error(X_train, X_test, k):
    return np.mean(
        (misses(directions(X_train, k), X_test - X_train.mean(axis=0)) - X_train.mean(axis=0)) ** 2
    )


# %% wrong: the mean on one side
# hint: or neither
def left_out_error(X_train, X_test, k):
    return np.mean(
        (misses(directions(X_train, k), X_test - X_train.mean(axis=0)) + X_train.mean(axis=0)) ** 2
    )


# %% wrong: fits on both
# hint: training rows alone
def left_out_error(X_train, X_test, k):
    X_train = np.vstack([X_train, X_test])
    return np.mean(misses(directions(X_train, k), X_test - X_train.mean(axis=0)) ** 2)


# %% wrong: fits on the test rows
# hint: training rows alone
def left_out_error(X_train, X_test, k):
    return np.mean(misses(directions(X_test, k), X_test - X_test.mean(axis=0)) ** 2)


# %% wrong: a new PCA for each column
# hint: once, from all
def left_out_error(X_train, X_test, k):
    train, rows, errors = X_train - X_train.mean(axis=0), X_test - X_train.mean(axis=0), []
    for j in range(train.shape[1]):
        V = directions(np.delete(train, j, 1), k)
        weights = V @ np.linalg.pinv(np.delete(train, j, 1) @ V) @ train[:, j]
        errors.append(np.delete(rows, j, 1) @ weights - rows[:, j])
    return np.mean(np.square(errors))


# %% wrong: regresses on the columns
# hint: ignores the k
def left_out_error(X_train, X_test, k):
    return np.mean(misses((X_train - X_train.mean(axis=0)).T, X_test - X_train.mean(axis=0)) ** 2)


# %% wrong: the last directions
# hint: least variance
def left_out_error(X_train, X_test, k):
    return np.mean(
        misses(np.linalg.eigh(np.cov(X_train.T))[1][:, :k], X_test - X_train.mean(axis=0)) ** 2
    )


# %% wrong: columns of Vt
# hint: rows of `Vt`
def left_out_error(X_train, X_test, k):
    return np.mean(misses(directions(X_train, None).T[:, :k], X_test - X_train.mean(axis=0)) ** 2)


# %% wrong: one too many
# hint: too many
def left_out_error(X_train, X_test, k):
    return np.mean(misses(directions(X_train, k + 1), X_test - X_train.mean(axis=0)) ** 2)


# %% wrong: one too few
# hint: too few
def left_out_error(X_train, X_test, k):
    return np.mean(misses(directions(X_train, k - 1), X_test - X_train.mean(axis=0)) ** 2)


# %% wrong: standardises
# hint: standardise
def left_out_error(X_train, X_test, k):
    X_train, X_test = X_train / X_train.std(axis=0), X_test / X_train.std(axis=0)
    return np.mean(misses(directions(X_train, k), X_test - X_train.mean(axis=0)) ** 2)


# %% wrong: standardises, and scales back
# hint: standardise
def left_out_error(X_train, X_test, k):
    spread = X_train.std(axis=0)
    X_train, X_test = X_train / spread, X_test / spread
    return np.mean((misses(directions(X_train, k), X_test - X_train.mean(axis=0)) * spread) ** 2)


# %% wrong: absolute errors
# hint: Square the misses
def left_out_error(X_train, X_test, k):
    return np.abs(misses(directions(X_train, k), X_test - X_train.mean(axis=0))).mean()


# %% wrong: the first column alone
# hint: one column
def left_out_error(X_train, X_test, k):
    return np.mean(misses(directions(X_train, k), X_test - X_train.mean(axis=0))[:, 0] ** 2)


# %% wrong: the last column alone
# hint: one column
def left_out_error(X_train, X_test, k):
    return np.mean(misses(directions(X_train, k), X_test - X_train.mean(axis=0))[:, -1] ** 2)


# %% wrong: a mean over rows only
# hint: That is a sum
def left_out_error(X_train, X_test, k):
    return np.sum(misses(directions(X_train, k), X_test - X_train.mean(axis=0)) ** 2) / len(X_test)


# %% wrong: the root
# hint: the root
def left_out_error(X_train, X_test, k):
    return np.mean(misses(directions(X_train, k), X_test - X_train.mean(axis=0)) ** 2) ** 0.5


# %% wrong: at least one direction
# hint: With k = 0
def left_out_error(X_train, X_test, k):
    return np.mean(misses(directions(X_train, max(k, 1)), X_test - X_train.mean(axis=0)) ** 2)


# %% right: keeps every direction at k = 0, where the shortest fit predicts the mean too
def left_out_error(X_train, X_test, k):
    V, centred = np.linalg.eigh(np.cov(X_train.T))[1][:, -k:], X_test - X_train.mean(axis=0)
    errors = []
    for j in range(len(V)):
        scores = np.linalg.lstsq(np.delete(V, j, 0), np.delete(centred, j, 1).T, rcond=None)[0]
        errors.append(V[j] @ scores - centred[:, j])
    return np.mean(np.square(errors))
