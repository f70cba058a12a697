import numpy as np


# %% right: by Pythagoras
def assign_by_error(X, models):
    errors = []
    for mean, V in models.values():
        D = X - mean
        errors.append((D**2).sum(axis=1) - ((D @ V) ** 2).sum(axis=1))
    return np.array(list(models))[np.argmin(errors, axis=0)]


# %% right: row by row, as a list
def assign_by_error(data, fitted):
    def distance(x, g):
        mean, V = fitted[g]
        return np.linalg.norm(x - mean - V @ (V.T @ (x - mean)))

    return [min(fitted, key=lambda g: distance(x, g)) for x in data]


# %% right: keeps the best so far, in floats
def assign_by_error(X, models):
    best, labels = np.full(len(X), np.inf), np.zeros(len(X))
    for g in sorted(models, reverse=True):
        mean, V = models[g]
        error = np.mean(((X - mean) @ (np.eye(len(V)) - V @ V.T)) ** 2, axis=1)
        labels[error <= best] = g
        best = np.minimum(best, error)
    return labels


# %% wrong: returns positions
# hint: not their positions
def assign_by_error(X, models):
    errors = []
    for mean, V in models.values():
        D = X - mean
        errors.append(((D - D @ V @ V.T) ** 2).sum(axis=1))
    return np.argmin(errors, axis=0)


# %% wrong: sorts the keys but not the errors
# hint: It is right only for the labels 0 and
def assign_by_error(X, models):
    errors = []
    for mean, V in models.values():
        D = X - mean
        errors.append(((D - D @ V @ V.T) ** 2).sum(axis=1))
    return np.array(sorted(models))[np.argmin(errors, axis=0)]


# %% wrong: takes the greatest error
# hint: least error wins
def assign_by_error(X, models):
    errors = []
    for mean, V in models.values():
        D = X - mean
        errors.append(((D - D @ V @ V.T) ** 2).sum(axis=1))
    return np.array(list(models))[np.argmax(errors, axis=0)]


# %% wrong: the nearest mean
# hint: nearest mean
def assign_by_error(X, models):
    errors = []
    for mean, _ in models.values():
        D = X - mean
        errors.append((D**2).sum(axis=1))
    return np.array(list(models))[np.argmin(errors, axis=0)]


# %% wrong: the largest scores
# hint: judge by the residual
def assign_by_error(X, models):
    errors = []
    for mean, V in models.values():
        D = X - mean
        errors.append(-((D @ V) ** 2).sum(axis=1))
    return np.array(list(models))[np.argmin(errors, axis=0)]


# %% wrong: the smallest scores
# hint: judge by the residual
def assign_by_error(X, models):
    errors = []
    for mean, V in models.values():
        D = X - mean
        errors.append(((D @ V) ** 2).sum(axis=1))
    return np.array(list(models))[np.argmin(errors, axis=0)]


# %% wrong: does not centre
# hint: before you project
def assign_by_error(X, models):
    errors = []
    for _, V in models.values():
        D = X
        errors.append(((D - D @ V @ V.T) ** 2).sum(axis=1))
    return np.array(list(models))[np.argmin(errors, axis=0)]


# %% wrong: compares the uncentred row
# hint: add it back
def assign_by_error(X, models):
    errors = []
    for mean, V in models.values():
        D = X - mean
        errors.append(((X - D @ V @ V.T) ** 2).sum(axis=1))
    return np.array(list(models))[np.argmin(errors, axis=0)]


# %% wrong: sums absolute residuals
# hint: not their absolute values
def assign_by_error(X, models):
    errors = []
    for mean, V in models.values():
        D = X - mean
        errors.append(np.abs(D - D @ V @ V.T).sum(axis=1))
    return np.array(list(models))[np.argmin(errors, axis=0)]


# %% wrong: squares after summing
# hint: entries first
def assign_by_error(X, models):
    errors = []
    for mean, V in models.values():
        D = X - mean
        errors.append((D - D @ V @ V.T).sum(axis=1) ** 2)
    return np.array(list(models))[np.argmin(errors, axis=0)]


# %% wrong: uses one direction
# hint: all the columns of V
def assign_by_error(X, models):
    errors = []
    for mean, V in models.values():
        D = X - mean
        errors.append(((D - D @ V[:, :1] @ V[:, :1].T) ** 2).sum(axis=1))
    return np.array(list(models))[np.argmin(errors, axis=0)]


# %% wrong: one error for the whole table
# hint: one for each row
def assign_by_error(X, models):
    errors = []
    for mean, V in models.values():
        D = X - mean
        errors.append(((D - D @ V @ V.T) ** 2).sum())
    return np.array(list(models))[np.argmin(errors, axis=0)]


# %% wrong: centres X in place
# hint: changed its argument
def assign_by_error(X, models):
    errors = []
    for mean, V in models.values():
        D = X
        D -= mean
        errors.append(((D - D @ V @ V.T) ** 2).sum(axis=1))
    return np.array(list(models))[np.argmin(errors, axis=0)]
