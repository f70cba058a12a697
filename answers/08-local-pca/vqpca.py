import numpy as np
from sklearn.decomposition import PCA


# %% right: stops once nothing moves
def vqpca(X, labels, q, steps):
    names = np.unique(labels)
    for _ in range(steps):
        errors = []
        for g in names:
            rows = X[labels == g]
            mean = rows.mean(axis=0)
            V = np.linalg.svd(rows - mean, full_matrices=False)[2][:q].T
            D = X - mean
            errors.append(((D - D @ V @ V.T) ** 2).sum(axis=1))
        before, labels = labels, names[np.argmin(errors, axis=0)]
        if np.array_equal(before, labels):
            break
    return labels


# %% right: scikit-learn, by recursion
def vqpca(data, groups, rank, rounds):
    if rounds == 0:
        return groups.tolist()
    names = list(set(groups))
    fits = [PCA(rank).fit(data[groups == g]) for g in names]
    gaps = [np.linalg.norm(data - f.inverse_transform(f.transform(data)), axis=1) for f in fits]
    return vqpca(data, np.take(names, np.argmin(gaps, axis=0)), rank, rounds - 1)


# %% right: row by row, along the discarded directions
def vqpca(X, labels, q, steps):
    labels = labels.copy()
    for _ in range(steps):
        fits = {}
        for g in set(labels):
            rows = X[labels == g]
            fits[g] = rows.mean(axis=0), np.linalg.eigh(np.cov(rows.T))[1][:, :-q]
        for i, x in enumerate(X):
            labels[i] = min((np.sum(((x - m) @ W) ** 2), g) for g, (m, W) in fits.items())[1]
    return labels


# %% wrong: one round too few
# hint: too few
def vqpca(X, labels, q, steps):
    names = np.unique(labels)
    for _ in range(steps - 1):
        errors = []
        for g in names:
            rows = X[labels == g]
            mean = rows.mean(axis=0)
            V = np.linalg.svd(rows - mean, full_matrices=False)[2][:q].T
            D = X - mean
            errors.append(((D - D @ V @ V.T) ** 2).sum(axis=1))
        labels = names[np.argmin(errors, axis=0)]
    return labels


# %% wrong: one round too many
# hint: more rounds
def vqpca(X, labels, q, steps):
    names = np.unique(labels)
    for _ in range(steps + 1):
        errors = []
        for g in names:
            rows = X[labels == g]
            mean = rows.mean(axis=0)
            V = np.linalg.svd(rows - mean, full_matrices=False)[2][:q].T
            D = X - mean
            errors.append(((D - D @ V @ V.T) ** 2).sum(axis=1))
        labels = names[np.argmin(errors, axis=0)]
    return labels


# %% wrong: runs to the end
# hint: more rounds
def vqpca(X, labels, q, steps):
    names = np.unique(labels)
    for _ in range(50):
        errors = []
        for g in names:
            rows = X[labels == g]
            mean = rows.mean(axis=0)
            V = np.linalg.svd(rows - mean, full_matrices=False)[2][:q].T
            D = X - mean
            errors.append(((D - D @ V @ V.T) ** 2).sum(axis=1))
        labels = names[np.argmin(errors, axis=0)]
    return labels


# %% wrong: always does a round
# hint: With no round
def vqpca(X, labels, q, steps):
    names = np.unique(labels)
    for _ in range(max(steps, 1)):
        errors = []
        for g in names:
            rows = X[labels == g]
            mean = rows.mean(axis=0)
            V = np.linalg.svd(rows - mean, full_matrices=False)[2][:q].T
            D = X - mean
            errors.append(((D - D @ V @ V.T) ** 2).sum(axis=1))
        labels = names[np.argmin(errors, axis=0)]
    return labels


# %% wrong: caps the rounds
# hint: stopped early
def vqpca(X, labels, q, steps):
    names = np.unique(labels)
    for _ in range(min(steps, 10)):
        errors = []
        for g in names:
            rows = X[labels == g]
            mean = rows.mean(axis=0)
            V = np.linalg.svd(rows - mean, full_matrices=False)[2][:q].T
            D = X - mean
            errors.append(((D - D @ V @ V.T) ** 2).sum(axis=1))
        labels = names[np.argmin(errors, axis=0)]
    return labels


# %% wrong: always fits the first labels
# hint: newest labels
def vqpca(X, labels, q, steps):
    names = np.unique(labels)
    start = labels
    for _ in range(steps):
        errors = []
        for g in names:
            rows = X[start == g]
            mean = rows.mean(axis=0)
            V = np.linalg.svd(rows - mean, full_matrices=False)[2][:q].T
            D = X - mean
            errors.append(((D - D @ V @ V.T) ** 2).sum(axis=1))
        labels = names[np.argmin(errors, axis=0)]
    return labels


# %% wrong: returns positions
# hint: not their positions
def vqpca(X, labels, q, steps):
    names = np.unique(labels)
    for _ in range(steps):
        errors = []
        for g in names:
            rows = X[labels == g]
            mean = rows.mean(axis=0)
            V = np.linalg.svd(rows - mean, full_matrices=False)[2][:q].T
            D = X - mean
            errors.append(((D - D @ V @ V.T) ** 2).sum(axis=1))
        labels = names[np.argmin(errors, axis=0)]
    return np.searchsorted(names, labels)


# %% wrong: k-means
# hint: nearest mean
def vqpca(X, labels, q, steps):
    names = np.unique(labels)
    for _ in range(steps):
        errors = []
        for g in names:
            rows = X[labels == g]
            mean = rows.mean(axis=0)
            D = X - mean
            errors.append((D**2).sum(axis=1))
        labels = names[np.argmin(errors, axis=0)]
    return labels


# %% wrong: fits without centring
# hint: before you fit it
def vqpca(X, labels, q, steps):
    names = np.unique(labels)
    for _ in range(steps):
        errors = []
        for g in names:
            rows = X[labels == g]
            mean = rows.mean(axis=0)
            V = np.linalg.svd(rows, full_matrices=False)[2][:q].T
            D = X - mean
            errors.append(((D - D @ V @ V.T) ** 2).sum(axis=1))
        labels = names[np.argmin(errors, axis=0)]
    return labels


# %% wrong: ignores q
# hint: q directions, not one
def vqpca(X, labels, q, steps):
    names = np.unique(labels)
    for _ in range(steps):
        errors = []
        for g in names:
            rows = X[labels == g]
            mean = rows.mean(axis=0)
            V = np.linalg.svd(rows - mean, full_matrices=False)[2][:1].T
            D = X - mean
            errors.append(((D - D @ V @ V.T) ** 2).sum(axis=1))
        labels = names[np.argmin(errors, axis=0)]
    return labels


# %% wrong: sums absolute residuals
# hint: squared
def vqpca(X, labels, q, steps):
    names = np.unique(labels)
    for _ in range(steps):
        errors = []
        for g in names:
            rows = X[labels == g]
            mean = rows.mean(axis=0)
            V = np.linalg.svd(rows - mean, full_matrices=False)[2][:q].T
            D = X - mean
            errors.append(np.abs(D - D @ V @ V.T).sum(axis=1))
        labels = names[np.argmin(errors, axis=0)]
    return labels


# %% wrong: overwrites the labels
# hint: changed its argument
def vqpca(X, labels, q, steps):
    names = np.unique(labels)
    for _ in range(steps):
        errors = []
        for g in names:
            rows = X[labels == g]
            mean = rows.mean(axis=0)
            V = np.linalg.svd(rows - mean, full_matrices=False)[2][:q].T
            D = X - mean
            errors.append(((D - D @ V @ V.T) ** 2).sum(axis=1))
        labels[:] = names[np.argmin(errors, axis=0)]
    return labels
