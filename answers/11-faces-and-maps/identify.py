import numpy as np
from scipy.spatial import KDTree, distance


# %% right: no centring, which cancels
def identify(gallery, labels, probes, V, mean):
    return labels[distance.cdist(probes @ V, gallery @ V).argmin(axis=1)].astype(float)


# %% right: a tree
def identify(gallery, labels, probes, V, mean):
    tree = KDTree((gallery - mean) @ V)
    return [int(labels[tree.query((probe - mean) @ V)[1]]) for probe in probes]


# %% right: the square multiplied out
def identify(gallery, labels, probes, V, mean):
    G, P = (gallery - mean) @ V, (probes - mean) @ V
    return labels[np.argmax(2 * P @ G.T - np.sum(G**2, axis=1), axis=1)]


# %% right: subtracts every pair of pictures
def identify(gallery, labels, probes, V, mean):
    return labels[np.linalg.norm((probes[:, None] - gallery[None]) @ V, axis=2).argmin(1)]


# %% wrong: positions
# hint: look up their labels
def identify(gallery, labels, probes, V, mean):
    known, unknown = (gallery - mean) @ V, (probes - mean) @ V
    return np.arange(len(labels))[
        [np.argmin(np.sum((known - row) ** 2, axis=1)) for row in unknown]
    ]


# %% wrong: pixels
# hint: compares pixels
def identify(gallery, labels, probes, V, mean):
    known, unknown = gallery, probes
    return labels[[np.argmin(np.sum((known - row) ** 2, axis=1)) for row in unknown]]


# %% wrong: the farthest
# hint: farthest
def identify(gallery, labels, probes, V, mean):
    known, unknown = (gallery - mean) @ V, (probes - mean) @ V
    return labels[[np.argmax(np.sum((known - row) ** 2, axis=1)) for row in unknown]]


# %% wrong: city blocks
# hint: absolute differences
def identify(gallery, labels, probes, V, mean):
    known, unknown = (gallery - mean) @ V, (probes - mean) @ V
    return labels[[np.argmin(np.sum(np.abs(known - row), axis=1)) for row in unknown]]


# %% wrong: centres the gallery alone
# hint: from the probes too
def identify(gallery, labels, probes, V, mean):
    known, unknown = (gallery - mean) @ V, probes @ V
    return labels[[np.argmin(np.sum((known - row) ** 2, axis=1)) for row in unknown]]


# %% wrong: the probes' own mean
# hint: not on their own
def identify(gallery, labels, probes, V, mean):
    known, unknown = (gallery - mean) @ V, (probes - probes.mean(axis=0)) @ V
    return labels[[np.argmin(np.sum((known - row) ** 2, axis=1)) for row in unknown]]


# %% wrong: cosines
# hint: largest cosine
def identify(gallery, labels, probes, V, mean):
    known, unknown = (gallery - mean) @ V, (probes - mean) @ V
    return labels[[np.argmin(-known @ row / np.linalg.norm(known, axis=1)) for row in unknown]]


# %% wrong: the other axis
# hint: each gallery row
def identify(gallery, labels, probes, V, mean):
    return distance.cdist(probes @ V, gallery @ V).argmin(axis=0)
