import numpy as np


# %% right: least squares
def denoise(X_noisy, V, mean, k):
    weights = np.linalg.lstsq(V[:, :k], (X_noisy - mean).T, rcond=None)[0]
    return (V[:, :k] @ weights).T + mean


# %% right: a projection matrix
def denoise(X_noisy, V, mean, k):
    P = sum(np.outer(v, v) for v in V.T[:k])
    return X_noisy @ P + mean @ (np.eye(len(P)) - P)


# %% right: loops over images and directions
def denoise(X_noisy, V, mean, k):
    return [mean + sum(np.dot(y - mean, V[:, j]) * V[:, j] for j in range(k)) for y in X_noisy]


# %% wrong: the noisy rows' mean
# hint: clean mean
def denoise(X_noisy, V, mean, k):
    own = X_noisy.mean(axis=0)
    return own + (X_noisy - own) @ V[:, :k] @ V[:, :k].T


# %% wrong: centres on one mean and adds the other
# hint: clean mean
def denoise(X_noisy, V, mean, k):
    return mean + (X_noisy - X_noisy.mean(axis=0)) @ V[:, :k] @ V[:, :k].T


# %% wrong: never subtracts the mean
# hint: Subtract the mean
def denoise(X_noisy, V, mean, k):
    return mean + X_noisy @ V[:, :k] @ V[:, :k].T


# %% wrong: ignores the mean
# hint: It is right only when the mean is zero
def denoise(X_noisy, V, mean, k):
    return X_noisy @ V[:, :k] @ V[:, :k].T


# %% wrong: never adds the mean
# hint: add the mean back
def denoise(X_noisy, V, mean, k):
    return (X_noisy - mean) @ V[:, :k] @ V[:, :k].T


# %% wrong: clipped
# hint: Do not clip
def denoise(X_noisy, V, mean, k):
    return np.clip(mean + (X_noisy - mean) @ V[:, :k] @ V[:, :k].T, 0, 1)


# %% wrong: ignores k
# hint: too many columns
def denoise(X_noisy, V, mean, k):
    return mean + (X_noisy - mean) @ V @ V.T


# %% wrong: one too few
# hint: too few
def denoise(X_noisy, V, mean, k):
    return mean + (X_noisy - mean) @ V[:, : k - 1] @ V[:, : k - 1].T


# %% wrong: the last k
# hint: not the last
def denoise(X_noisy, V, mean, k):
    return mean + (X_noisy - mean) @ V[:, -k:] @ V[:, -k:].T


# %% wrong: rows of V
# hint: The result has the shape of X_noisy
def denoise(X_noisy, V, mean, k):
    return mean + (X_noisy - mean) @ V[:k].T @ V[:k]


# %% wrong: returns scores
# hint: Those are scores
def denoise(X_noisy, V, mean, k):
    return (X_noisy - mean) @ V[:, :k]


# %% wrong: returns the residual
# hint: throw away
def denoise(X_noisy, V, mean, k):
    return X_noisy - (X_noisy - mean) @ V[:, :k] @ V[:, :k].T


# %% wrong: refits on the noisy rows
# hint: project on k columns of the given V
def denoise(X_noisy, V, mean, k):
    Vt = np.linalg.svd(X_noisy - mean)[2]
    return mean + (X_noisy - mean) @ Vt[:k].T @ Vt[:k]


# %% wrong: centres in place
# hint: changed its argument
def denoise(X_noisy, V, mean, k):
    X_noisy -= mean
    return mean + X_noisy @ V[:, :k] @ V[:, :k].T


# %% wrong: squeezes a single image
# hint: one image
def denoise(X_noisy, V, mean, k):
    return np.squeeze(mean + (X_noisy - mean) @ V[:, :k] @ V[:, :k].T)
