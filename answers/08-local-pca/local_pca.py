import numpy as np
import scipy.linalg
from sklearn.decomposition import PCA


# %% right: the SVD, with NumPy keys
def local_pca(X, labels, q):
    models = {}
    for g in np.unique(labels):
        rows = X[labels == g]
        mean = rows.mean(axis=0)
        Vt = np.linalg.svd(rows - mean)[2]
        models[g] = mean, Vt[:q].T
    return models


# %% right: scikit-learn
def local_pca(data, groups, rank):
    fits = {g: PCA(rank).fit(data[groups == g]) for g in set(groups.tolist())}
    return {g: (fit.mean_, fit.components_.T) for g, fit in fits.items()}


# %% right: gathers rows in a loop, and returns lists
def local_pca(X, labels, q):
    gathered, models = {}, {}
    for row, g in zip(X, labels, strict=True):
        gathered.setdefault(int(g), []).append(row)
    for g, rows in gathered.items():
        V = scipy.linalg.eigh(-np.atleast_2d(np.cov(rows, rowvar=False)))[1]
        models[g] = [np.mean(rows, axis=0).tolist(), (-V[:, :q]).tolist()]
    return models


# %% wrong: numbers the clusters from 0
# hint: keys are the labels
def local_pca(X, labels, q):
    models = {}
    for i, g in enumerate(np.unique(labels)):
        rows = X[labels == g]
        mean = rows.mean(axis=0)
        Vt = np.linalg.svd(rows - mean)[2]
        models[i] = mean, Vt[:q].T
    return models


# %% wrong: skips negative labels
# hint: keys are the labels
def local_pca(X, labels, q):
    models = {}
    for g in np.unique(labels[labels >= 0]):
        rows = X[labels == g]
        mean = rows.mean(axis=0)
        Vt = np.linalg.svd(rows - mean)[2]
        models[g] = mean, Vt[:q].T
    return models


# %% wrong: returns a list
# hint: Return a dictionary
def local_pca(X, labels, q):
    models = {}
    for g in np.unique(labels):
        rows = X[labels == g]
        mean = rows.mean(axis=0)
        Vt = np.linalg.svd(rows - mean)[2]
        models[g] = mean, Vt[:q].T
    return list(models.values())


# %% wrong: the overall mean
# hint: its own mean
def local_pca(X, labels, q):
    models = {}
    for g in np.unique(labels):
        rows = X[labels == g]
        mean = X.mean(axis=0)
        Vt = np.linalg.svd(rows - mean)[2]
        models[g] = mean, Vt[:q].T
    return models


# %% wrong: does not centre
# hint: centred on their own mean
def local_pca(X, labels, q):
    models = {}
    for g in np.unique(labels):
        rows = X[labels == g]
        mean = rows.mean(axis=0)
        Vt = np.linalg.svd(rows)[2]
        models[g] = mean, Vt[:q].T
    return models


# %% wrong: standardises
# hint: not rescaled
def local_pca(X, labels, q):
    models = {}
    for g in np.unique(labels):
        rows = X[labels == g]
        mean = rows.mean(axis=0)
        Vt = np.linalg.svd((rows - mean) / rows.std(axis=0))[2]
        models[g] = mean, Vt[:q].T
    return models


# %% wrong: global directions
# hint: rows alone
def local_pca(X, labels, q):
    models = {}
    for g in np.unique(labels):
        rows = X[labels == g]
        mean = rows.mean(axis=0)
        Vt = np.linalg.svd(X - X.mean(axis=0))[2]
        models[g] = mean, Vt[:q].T
    return models


# %% wrong: directions in rows
# hint: transposed
def local_pca(X, labels, q):
    models = {}
    for g in np.unique(labels):
        rows = X[labels == g]
        mean = rows.mean(axis=0)
        Vt = np.linalg.svd(rows - mean)[2]
        models[g] = mean, Vt[:q]
    return models


# %% wrong: takes columns of Vt
# hint: rows of `svd`
def local_pca(X, labels, q):
    models = {}
    for g in np.unique(labels):
        rows = X[labels == g]
        mean = rows.mean(axis=0)
        Vt = np.linalg.svd(rows - mean)[2]
        models[g] = mean, Vt[:, :q]
    return models


# %% wrong: keeps every direction
# hint: only the first q
def local_pca(X, labels, q):
    models = {}
    for g in np.unique(labels):
        rows = X[labels == g]
        mean = rows.mean(axis=0)
        Vt = np.linalg.svd(rows - mean)[2]
        models[g] = mean, Vt.T
    return models


# %% wrong: eigh's first columns
# hint: weakest
def local_pca(X, labels, q):
    models = {}
    for g in np.unique(labels):
        rows = X[labels == g]
        mean = rows.mean(axis=0)
        V = np.linalg.eigh(np.cov(rows.T))[1]
        models[g] = mean, V[:, :q]
    return models


# %% wrong: eigh's last columns, still ascending
# hint: largest variance first
def local_pca(X, labels, q):
    models = {}
    for g in np.unique(labels):
        rows = X[labels == g]
        mean = rows.mean(axis=0)
        V = np.linalg.eigh(np.cov(rows.T))[1]
        models[g] = mean, V[:, -q:]
    return models


# %% wrong: scales the directions
# hint: unit vectors
def local_pca(X, labels, q):
    models = {}
    for g in np.unique(labels):
        rows = X[labels == g]
        mean = rows.mean(axis=0)
        _, s, Vt = np.linalg.svd(rows - mean)
        models[g] = mean, Vt[:q].T * s[:q]
    return models


# %% wrong: swaps the pair
# hint: mean first
def local_pca(X, labels, q):
    models = {}
    for g in np.unique(labels):
        rows = X[labels == g]
        mean = rows.mean(axis=0)
        Vt = np.linalg.svd(rows - mean)[2]
        models[g] = Vt[:q].T, mean
    return models


# %% wrong: drops small clusters
# hint: however small
def local_pca(X, labels, q):
    models = {}
    for g in np.unique(labels):
        rows = X[labels == g]
        if len(rows) <= X.shape[1]:
            continue
        mean = rows.mean(axis=0)
        Vt = np.linalg.svd(rows - mean)[2]
        models[g] = mean, Vt[:q].T
    return models


# %% wrong: centres X in place
# hint: changed its argument
def local_pca(X, labels, q):
    models = {}
    for g in np.unique(labels):
        rows = X[labels == g]
        mean = rows.mean(axis=0)
        X[labels == g] -= mean
        Vt = np.linalg.svd(X[labels == g])[2]
        models[g] = mean, Vt[:q].T
    return models
