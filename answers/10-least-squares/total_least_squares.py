import numpy as np


# %% right: the covariance's first eigenvector
def total_least_squares(points):
    normal = np.linalg.eigh(np.cov(points.T))[1][:, 0]
    return normal.tolist(), float(np.mean(points @ normal))


# %% right: an offset that is never negative
def total_least_squares(points):
    values, V = np.linalg.eig(np.cov(points, rowvar=False))
    normal = V[:, values.argmin()]
    offset = points.mean(axis=0, keepdims=True) @ normal
    return [-normal, -offset] if offset < 0 else [normal, offset]


# %% wrong: the first direction
# hint: most spread
def total_least_squares(points):
    mean = points.mean(axis=0)
    normal = np.linalg.svd(points - mean, full_matrices=False)[2][0]
    return normal, normal @ mean


# %% wrong: does not centre
# hint: Centre the points
def total_least_squares(points):
    mean = points.mean(axis=0)
    normal = np.linalg.svd(points, full_matrices=False)[2][-1]
    return normal, normal @ mean


# %% wrong: a column of Vt
# hint: mixed up
def total_least_squares(points):
    mean = points.mean(axis=0)
    normal = np.linalg.svd(points - mean, full_matrices=False)[2][:, -1]
    return normal, normal @ mean


# %% wrong: standardises
# hint: Do not standardise
def total_least_squares(points):
    mean = points.mean(axis=0)
    normal = np.linalg.svd((points - mean) / points.std(axis=0), full_matrices=False)[2][-1]
    return normal, normal @ mean


# %% wrong: the offset's sign
# hint: must go with
def total_least_squares(points):
    mean = points.mean(axis=0)
    normal = np.linalg.svd(points - mean, full_matrices=False)[2][-1]
    return normal, -normal @ mean


# %% wrong: the offset's size alone
# hint: must go with
def total_least_squares(points):
    mean = points.mean(axis=0)
    normal = np.linalg.svd(points - mean, full_matrices=False)[2][-1]
    return normal, abs(normal @ mean)


# %% wrong: the centred mean
# hint: through the origin
def total_least_squares(points):
    mean = points.mean(axis=0)
    normal = np.linalg.svd(points - mean, full_matrices=False)[2][-1]
    return normal, normal @ (points - mean).mean(axis=0)


# %% wrong: swaps the results
# hint: normal first
def total_least_squares(points):
    mean = points.mean(axis=0)
    normal = np.linalg.svd(points - mean, full_matrices=False)[2][-1]
    return normal @ mean, normal


# %% wrong: ordinary least squares
# hint: vertical distances
def total_least_squares(points):
    centred = points - points.mean(axis=0)
    normal = np.append(np.linalg.lstsq(centred[:, :-1], centred[:, -1], rcond=None)[0], -1)
    normal /= np.linalg.norm(normal)
    return normal, normal @ points.mean(axis=0)
