import numpy as np


# %% right: row by row, as lists
def local_reconstruct(data, groups, fitted):
    rows = []
    for x, g in zip(data, groups, strict=True):
        mean, V = fitted[int(g)]
        rows.append(list(mean + sum(v * (v @ (x - mean)) for v in V.T)))
    return rows


# %% right: stacks the models
def local_reconstruct(X, labels, models):
    means = np.array([models[g][0] for g in labels])
    V = np.array([models[g][1] for g in labels])
    return means + np.einsum("npq,nq->np", V, np.einsum("npq,np->nq", V, X - means))


# %% right: least squares
def local_reconstruct(X, labels, models):
    out = np.zeros_like(X)
    for g in np.unique(labels):
        mean, V = models[g]
        rows = X[labels == g]
        out[labels == g] = (V @ np.linalg.lstsq(V, (rows - mean).T, rcond=None)[0]).T + mean
    return out


# %% wrong: does not add the mean
# hint: mean back
def local_reconstruct(X, labels, models):
    out = np.zeros_like(X)
    for g in np.unique(labels):
        mean, V = models[g]
        rows = X[labels == g]
        out[labels == g] = (rows - mean) @ V @ V.T
    return out


# %% wrong: does not subtract the mean
# hint: subtract its mean first
def local_reconstruct(X, labels, models):
    out = np.zeros_like(X)
    for g in np.unique(labels):
        mean, V = models[g]
        rows = X[labels == g]
        out[labels == g] = rows @ V @ V.T + mean
    return out


# %% wrong: returns the residual
# hint: residual
def local_reconstruct(X, labels, models):
    out = np.zeros_like(X)
    for g in np.unique(labels):
        mean, V = models[g]
        rows = X[labels == g]
        out[labels == g] = (rows - mean) @ V @ V.T + mean
    return X - out


# %% wrong: groups the rows
# hint: own place
def local_reconstruct(X, labels, models):
    out = np.zeros_like(X)
    for g in np.unique(labels):
        mean, V = models[g]
        rows = X[labels == g]
        out[labels == g] = (rows - mean) @ V @ V.T + mean
    return out[np.argsort(labels, kind="stable")]


# %% wrong: uses one direction
# hint: all the columns
def local_reconstruct(X, labels, models):
    out = np.zeros_like(X)
    for g in np.unique(labels):
        mean, V = models[g]
        rows = X[labels == g]
        out[labels == g] = (rows - mean) @ V[:, :1] @ V[:, :1].T + mean
    return out


# %% wrong: recomputes the mean
# hint: do not refit
def local_reconstruct(X, labels, models):
    out = np.zeros_like(X)
    for g in np.unique(labels):
        mean, V = models[g]
        rows = X[labels == g]
        mean = rows.mean(axis=0)
        out[labels == g] = (rows - mean) @ V @ V.T + mean
    return out


# %% wrong: looks models up by position
# hint: A model belongs to its label
def local_reconstruct(X, labels, models):
    out = np.zeros_like(X)
    for i, g in enumerate(np.unique(labels)):
        mean, V = list(models.values())[i]
        rows = X[labels == g]
        out[labels == g] = (rows - mean) @ V @ V.T + mean
    return out


# %% wrong: counts labels from 0
# hint: A model belongs to its label
def local_reconstruct(X, labels, models):
    out = np.zeros_like(X)
    for g, (mean, V) in enumerate(models.values()):
        rows = X[labels == g]
        out[labels == g] = (rows - mean) @ V @ V.T + mean
    return out


# %% wrong: pairs sorted labels with sorted models
# hint: A model belongs to its label
def local_reconstruct(X, labels, models):
    out = np.zeros_like(X)
    for g, key in zip(np.unique(labels), sorted(models), strict=False):
        mean, V = models[key]
        rows = X[labels == g]
        out[labels == g] = (rows - mean) @ V @ V.T + mean
    return out


# %% wrong: writes into X
# hint: changed its argument
def local_reconstruct(X, labels, models):
    out = X
    for g in np.unique(labels):
        mean, V = models[g]
        rows = X[labels == g]
        out[labels == g] = (rows - mean) @ V @ V.T + mean
    return out


# %% wrong: an array of integers
# hint: array of floats
def local_reconstruct(X, labels, models):
    out = np.zeros(X.shape, dtype=labels.dtype)
    for g in np.unique(labels):
        mean, V = models[g]
        rows = X[labels == g]
        out[labels == g] = (rows - mean) @ V @ V.T + mean
    return out
