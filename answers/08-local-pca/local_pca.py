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
# hint: The result must be a dictionary whose keys are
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
# hint: Centre the rows
def local_pca(X, labels, q):
    models = {}
    for g in np.unique(labels):
        rows = X[labels == g]
        mean = rows.mean(axis=0)
        Vt = np.linalg.svd(rows)[2]
        models[g] = mean, Vt[:q].T
    return models


# %% wrong: standardises
# hint: Do not rescale
def local_pca(X, labels, q):
    models = {}
    for g in np.unique(labels):
        rows = X[labels == g]
        mean = rows.mean(axis=0)
        Vt = np.linalg.svd((rows - mean) / rows.std(axis=0))[2]
        models[g] = mean, Vt[:q].T
    return models


# %% wrong: global directions
# hint: the whole table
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
# hint: The directions must be perpendicular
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


# %% right: eig, whose leading vectors may be complex with no imaginary part
def local_pca(X, labels, q):
    models = {}
    for g in np.unique(labels):
        rows = X[labels == g]
        values, vectors = np.linalg.eig(np.cov(rows.T))
        models[g] = rows.mean(axis=0), vectors[:, np.argsort(-values.real)[:q]]
    return models


# %% wrong: trusts the order of eig
# hint: Sort the directions
def local_pca(X, labels, q):
    groups = {g: X[labels == g] for g in np.unique(labels)}
    return {
        g: (R.mean(axis=0), np.linalg.eig(np.cov(R.T))[1][:, :q].real) for g, R in groups.items()
    }


# %% right: eigh of np.cov
def local_pca(X, labels, q):
    groups = {g: X[labels == g] for g in np.unique(labels)}
    axes = {g: np.linalg.eigh(np.cov(R.T))[1][:, ::-1] for g, R in groups.items()}
    return {g: (R.mean(axis=0), axes[g][:, :q]) for g, R in groups.items()}
