import numpy as np


def centred(X):
    return X - X.mean(axis=0)


def leading(X, k):
    return np.linalg.svd(X, full_matrices=False)[2][:k].T


def between(V, W):
    return np.arccos(np.clip(np.linalg.svd(V.T @ W, compute_uv=False), 0, 1))


def largest(V, W):
    return between(V, W).max()


def in_pairs(V, W):
    return np.arccos(np.clip(np.sum(V * W, axis=0), -1, 1))


# %% right: scikit-learn and SciPy
def bootstrap_angles(X, k, resamples):
    from scipy.linalg import subspace_angles
    from sklearn.decomposition import PCA

    V = PCA(k).fit(X).components_.T
    return [subspace_angles(V, PCA(k).fit(X[rows]).components_.T).max() for rows in resamples]


# %% right: weights and projectors
def bootstrap_angles(X, k, resamples):
    def projector(counts):
        V = np.linalg.eigh(np.cov(X.T, fweights=counts))[1][:, -k:]
        return V @ V.T

    P = projector(None)
    moves = [projector(np.bincount(rows, minlength=len(X))) - P for rows in resamples]
    return np.arcsin(np.minimum(np.linalg.norm(moves, 2, axis=(1, 2)), 1))


# %% wrong: the smallest angle
# hint: smallest angle
def bootstrap_angles(X, k, resamples):
    return [between(leading(centred(X), k), leading(centred(X[rows]), k))[0] for rows in resamples]


# %% wrong: the mean angle
# hint: mean of the angles
def bootstrap_angles(X, k, resamples):
    return [
        between(leading(centred(X), k), leading(centred(X[rows]), k)).mean() for rows in resamples
    ]


# %% wrong: all the angles
# hint: only the largest
def bootstrap_angles(X, k, resamples):
    return [between(leading(centred(X), k), leading(centred(X[rows]), k)) for rows in resamples]


# %% wrong: degrees
# hint: radians
def bootstrap_angles(X, k, resamples):
    return np.degrees(
        [largest(leading(centred(X), k), leading(centred(X[rows]), k)) for rows in resamples]
    )


# %% wrong: the sample's mean throughout
# hint: its own mean, not
def bootstrap_angles(X, k, resamples):
    return [largest(leading(centred(X), k), leading(centred(X)[rows], k)) for rows in resamples]


# %% wrong: no centring
# hint: Neither
def bootstrap_angles(X, k, resamples):
    return [largest(leading(X, k), leading(X[rows], k)) for rows in resamples]


# %% wrong: the sample uncentred
# hint: Centre `X` too
def bootstrap_angles(X, k, resamples):
    return [largest(leading(X, k), leading(centred(X[rows]), k)) for rows in resamples]


# %% wrong: the resamples uncentred
# hint: each resample too
def bootstrap_angles(X, k, resamples):
    return [largest(leading(centred(X), k), leading(X[rows], k)) for rows in resamples]


# %% wrong: one mean for all entries
# hint: column's own mean
def bootstrap_angles(X, k, resamples):
    return [
        largest(leading(X - X.mean(), k), leading(X[rows] - X[rows].mean(), k))
        for rows in resamples
    ]


# %% wrong: standardises
# hint: standardise
def bootstrap_angles(X, k, resamples):
    return [
        largest(
            leading(centred(X) / X.std(axis=0), k),
            leading(centred(X[rows]) / X[rows].std(axis=0), k),
        )
        for rows in resamples
    ]


# %% wrong: direction by direction
# hint: two spans, not
def bootstrap_angles(X, k, resamples):
    angles = np.array(
        [in_pairs(leading(centred(X), k), leading(centred(X[rows]), k)) for rows in resamples]
    )
    return np.minimum(angles, np.pi - angles).max(axis=1)


# %% wrong: direction by direction, with signs
# hint: two spans, not
def bootstrap_angles(X, k, resamples):
    return [
        in_pairs(leading(centred(X), k), leading(centred(X[rows]), k)).max() for rows in resamples
    ]


# %% wrong: the kth alone
# hint: two spans, not
def bootstrap_angles(X, k, resamples):
    return [
        largest(leading(centred(X), k)[:, -1:], leading(centred(X[rows]), k)[:, -1:])
        for rows in resamples
    ]


# %% wrong: the first alone
# hint: first direction alone
def bootstrap_angles(X, k, resamples):
    return [largest(leading(centred(X), 1), leading(centred(X[rows]), 1)) for rows in resamples]


# %% wrong: one too many
# hint: too many
def bootstrap_angles(X, k, resamples):
    return [
        largest(leading(centred(X), k + 1), leading(centred(X[rows]), k + 1)) for rows in resamples
    ]


# %% wrong: the last directions
# hint: least variance
def bootstrap_angles(X, k, resamples):
    return [
        largest(np.linalg.eigh(np.cov(X.T))[1][:, :k], np.linalg.eigh(np.cov(X[rows].T))[1][:, :k])
        for rows in resamples
    ]


# %% wrong: columns of Vt
# hint: rows of `Vt`
def bootstrap_angles(X, k, resamples):
    return [
        largest(np.linalg.svd(centred(X))[2][:, :k], np.linalg.svd(centred(X[rows]))[2][:, :k])
        for rows in resamples
    ]


# %% wrong: left singular vectors
# hint: not the left
def bootstrap_angles(X, k, resamples):
    return [largest(leading(centred(X).T, k), leading(centred(X[rows]).T, k)) for rows in resamples]


# %% wrong: drops the repeats
# hint: count twice
def bootstrap_angles(X, k, resamples):
    return [
        largest(leading(centred(X), k), leading(centred(X[np.unique(rows)]), k))
        for rows in resamples
    ]


# %% wrong: against the first resample
# hint: another resample
def bootstrap_angles(X, k, resamples):
    return [
        largest(leading(centred(X[resamples[0]]), k), leading(centred(X[rows]), k))
        for rows in resamples
    ]


# %% wrong: against the one before
# hint: another resample
def bootstrap_angles(X, k, resamples):
    spans = [leading(centred(table), k) for table in (X, *X[resamples])]
    return list(map(largest, spans, spans[1:]))


# %% wrong: draws its own
# hint: the rows that `resamples` lists
def bootstrap_angles(X, k, resamples):
    resamples = np.random.default_rng(0).integers(len(X), size=resamples.shape)
    return [largest(leading(centred(X), k), leading(centred(X[rows]), k)) for rows in resamples]


# %% wrong: no clip
# hint: clip it
def bootstrap_angles(X, k, resamples):
    V = leading(centred(X), k)
    products = [V.T @ leading(centred(X[rows]), k) for rows in resamples]
    return np.arccos(np.linalg.svd(products, compute_uv=False)).max(axis=1)


# %% wrong: resamples the last resample
# hint: do not overwrite
def bootstrap_angles(X, k, resamples):
    V, angles = leading(centred(X), k), []
    for rows in resamples:
        X = X[rows]
        angles.append(largest(V, leading(centred(X), k)))
    return angles
