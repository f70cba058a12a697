import numpy as np


# %% right: from the second moments
def autoencoder_gradients(X, E, D):
    C, M = X.T @ X / len(X), E @ D - np.eye(len(E))
    return np.trace(M.T @ C @ M), 2 * C @ M @ D.T, 2 * E.T @ C @ M


# %% right: row by row
def autoencoder_gradients(X, E, D):
    loss, dE, dD = 0, 0, 0
    for x in X:
        r = x - x @ E @ D
        loss, dE, dD = loss + r @ r, dE - 2 * np.outer(x, D @ r), dD - 2 * np.outer(x @ E, r)
    return [float(loss / len(X)), (dE / len(X)).tolist(), (dD / len(X)).tolist()]


# %% wrong: a mean over all entries
# hint: over all entries
def autoencoder_gradients(X, E, D):
    codes = X @ E
    residual = codes @ D - X
    G = 2 * residual / len(X)
    return np.mean(residual**2), X.T @ (G @ D.T), codes.T @ G


# %% wrong: a summed loss
# hint: average them
def autoencoder_gradients(X, E, D):
    codes = X @ E
    residual = codes @ D - X
    G = 2 * residual / len(X)
    return np.sum(residual**2), X.T @ (G @ D.T), codes.T @ G


# %% wrong: no factor of 2
# hint: factor of 2
def autoencoder_gradients(X, E, D):
    codes = X @ E
    residual = codes @ D - X
    G = residual / len(X)
    return np.sum(residual**2) / len(X), X.T @ (G @ D.T), codes.T @ G


# %% wrong: summed gradients
# hint: divided by n
def autoencoder_gradients(X, E, D):
    codes = X @ E
    residual = codes @ D - X
    G = 2 * residual
    return np.sum(residual**2) / len(X), X.T @ (G @ D.T), codes.T @ G


# %% wrong: downhill
# hint: points uphill
def autoencoder_gradients(X, E, D):
    codes = X @ E
    residual = X - codes @ D
    G = 2 * residual / len(X)
    return np.sum(residual**2) / len(X), X.T @ (G @ D.T), codes.T @ G


# %% wrong: centres
# hint: Do not centre
def autoencoder_gradients(X, E, D):
    X = X - X.mean(axis=0)
    codes = X @ E
    residual = codes @ D - X
    G = 2 * residual / len(X)
    return np.sum(residual**2) / len(X), X.T @ (G @ D.T), codes.T @ G


# %% wrong: a transposed gradient
# hint: transposed
def autoencoder_gradients(X, E, D):
    codes = X @ E
    residual = codes @ D - X
    G = 2 * residual / len(X)
    return np.sum(residual**2) / len(X), X.T @ (G @ D.T), G.T @ codes


# %% wrong: E in place of D.T
# hint: not E transposed
def autoencoder_gradients(X, E, D):
    codes = X @ E
    residual = codes @ D - X
    G = 2 * residual / len(X)
    return np.sum(residual**2) / len(X), X.T @ (G @ E), codes.T @ G


# %% wrong: does not square the norm
# hint: Square the norm
def autoencoder_gradients(X, E, D):
    n = len(X)
    R = X @ E @ D - X
    G = 2 * R / n
    return np.linalg.norm(R) / n, X.T @ G @ D.T, (X @ E).T @ G
