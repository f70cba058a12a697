import numpy as np
from sklearn.decomposition import PCA


# %% right: scikit-learn
def ppca_fit(X, m):
    model = PCA(m, svd_solver="full").fit(X)
    lengths = np.sqrt(model.explained_variance_ - model.noise_variance_)
    return model.components_.T * lengths, model.mean_, model.noise_variance_


# %% right: the SVD and the trace, with W rotated
def ppca_fit(X, m):
    (n, p), mean = X.shape, X.mean(axis=0)
    _, s, Vt = np.linalg.svd(X - mean, full_matrices=False)
    kept = s[:m] ** 2 / (n - 1)
    sigma2 = (X.var(axis=0, ddof=1).sum() - kept.sum()) / (p - m)
    turn = np.linalg.qr(np.eye(m) + np.tri(m))[0]
    return Vt[:m].T @ np.diag(np.sqrt(kept - sigma2)) @ turn, mean, sigma2


# %% right: lists, with the weakest column first
def ppca_fit(X, m):
    values, vectors = np.linalg.eigh(np.cov(X.T))
    sigma2 = float(np.mean(values[:-m]))
    W = vectors[:, -m:] * (values[-m:] - sigma2) ** 0.5
    return [W.tolist(), list(X.mean(axis=0)), sigma2]


# %% wrong: unit eigenvectors as weights
# hint: Unit eigenvectors
def ppca_fit(X, m):
    values, V = np.linalg.eigh(np.cov(X.T))
    values, V = values[::-1], V[:, ::-1]
    sigma2 = values[m:].mean()
    return V[:, :m], X.mean(axis=0), sigma2


# %% wrong: keeps the noise in the weights
# hint: Take sigma2
def ppca_fit(X, m):
    values, V = np.linalg.eigh(np.cov(X.T))
    values, V = values[::-1], V[:, ::-1]
    sigma2 = values[m:].mean()
    return V[:, :m] * np.sqrt(values[:m]), X.mean(axis=0), sigma2


# %% wrong: no square root
# hint: square root
def ppca_fit(X, m):
    values, V = np.linalg.eigh(np.cov(X.T))
    values, V = values[::-1], V[:, ::-1]
    sigma2 = values[m:].mean()
    return V[:, :m] * (values[:m] - sigma2), X.mean(axis=0), sigma2


# %% wrong: subtracts outside the root
# hint: under the root
def ppca_fit(X, m):
    values, V = np.linalg.eigh(np.cov(X.T))
    values, V = values[::-1], V[:, ::-1]
    sigma2 = values[m:].mean()
    return V[:, :m] * (np.sqrt(values[:m]) - np.sqrt(sigma2)), X.mean(axis=0), sigma2


# %% wrong: columns in the wrong order
# hint: its own eigenvalue
def ppca_fit(X, m):
    values, V = np.linalg.eigh(np.cov(X.T))
    values, V = values[::-1], V[:, ::-1]
    sigma2 = values[m:].mean()
    return V[:, :m][:, ::-1] * np.sqrt(values[:m] - sigma2), X.mean(axis=0), sigma2


# %% wrong: the weakest directions
# hint: m largest
def ppca_fit(X, m):
    values, V = np.linalg.eigh(np.cov(X.T))
    values, V = values[::-1], V[:, ::-1]
    sigma2 = values[m:].mean()
    return V[:, -m:] * np.sqrt(values[:m] - sigma2), X.mean(axis=0), sigma2


# %% wrong: weights in rows
# hint: transposed
def ppca_fit(X, m):
    values, V = np.linalg.eigh(np.cov(X.T))
    values, V = values[::-1], V[:, ::-1]
    sigma2 = values[m:].mean()
    return (V[:, :m] * np.sqrt(values[:m] - sigma2)).T, X.mean(axis=0), sigma2


# %% wrong: divides by n
# hint: instead of n - 1
def ppca_fit(X, m):
    values, V = np.linalg.eigh(np.cov(X.T, bias=True))
    values, V = values[::-1], V[:, ::-1]
    sigma2 = values[m:].mean()
    return V[:, :m] * np.sqrt(values[:m] - sigma2), X.mean(axis=0), sigma2


# %% wrong: a sum of products for the covariance
# hint: divides by n - 1
def ppca_fit(X, m):
    values, V = np.linalg.eigh((X - X.mean(axis=0)).T @ (X - X.mean(axis=0)))
    values, V = values[::-1], V[:, ::-1]
    sigma2 = values[m:].mean()
    return V[:, :m] * np.sqrt(values[:m] - sigma2), X.mean(axis=0), sigma2


# %% wrong: never centres
# hint: It is right only when the mean is zero
def ppca_fit(X, m):
    values, V = np.linalg.eigh(X.T @ X / (len(X) - 1))
    values, V = values[::-1], V[:, ::-1]
    sigma2 = values[m:].mean()
    return V[:, :m] * np.sqrt(values[:m] - sigma2), X.mean(axis=0), sigma2


# %% wrong: sums the discarded
# hint: do not just add
def ppca_fit(X, m):
    values, V = np.linalg.eigh(np.cov(X.T))
    values, V = values[::-1], V[:, ::-1]
    sigma2 = values[m:].sum()
    return V[:, :m] * np.sqrt(values[:m] - sigma2), X.mean(axis=0), sigma2


# %% wrong: divides by p
# hint: number discarded
def ppca_fit(X, m):
    values, V = np.linalg.eigh(np.cov(X.T))
    values, V = values[::-1], V[:, ::-1]
    sigma2 = values[m:].sum() / len(values)
    return V[:, :m] * np.sqrt(values[:m] - sigma2), X.mean(axis=0), sigma2


# %% wrong: a standard deviation
# hint: not its standard deviation
def ppca_fit(X, m):
    values, V = np.linalg.eigh(np.cov(X.T))
    values, V = values[::-1], V[:, ::-1]
    sigma2 = np.sqrt(values[m:].mean())
    return V[:, :m] * np.sqrt(values[:m] - sigma2), X.mean(axis=0), sigma2


# %% wrong: one discarded too many
# hint: too many
def ppca_fit(X, m):
    values, V = np.linalg.eigh(np.cov(X.T))
    values, V = values[::-1], V[:, ::-1]
    sigma2 = values[m - 1 :].mean()
    return V[:, :m] * np.sqrt(values[:m] - sigma2), X.mean(axis=0), sigma2


# %% wrong: the median
# hint: not the middle one
def ppca_fit(X, m):
    values, V = np.linalg.eigh(np.cov(X.T))
    values, V = values[::-1], V[:, ::-1]
    sigma2 = np.median(values[m:])
    return V[:, :m] * np.sqrt(values[:m] - sigma2), X.mean(axis=0), sigma2


# %% wrong: leaves the zeros out
# hint: zeros too
def ppca_fit(X, m):
    values, V = np.linalg.eigh(np.cov(X.T))
    values, V = values[::-1], V[:, ::-1]
    sigma2 = values[m:][values[m:] > 1e-10].mean()
    return V[:, :m] * np.sqrt(values[:m] - sigma2), X.mean(axis=0), sigma2


# %% wrong: the mean after centring
# hint: before you centre
def ppca_fit(X, m):
    X = X - X.mean(axis=0)
    values, V = np.linalg.eigh(np.cov(X.T))
    values, V = values[::-1], V[:, ::-1]
    sigma2 = values[m:].mean()
    return V[:, :m] * np.sqrt(values[:m] - sigma2), X.mean(axis=0), sigma2


# %% wrong: centres in place
# hint: changed its argument
def ppca_fit(X, m):
    X -= X.mean(axis=0)
    values, V = np.linalg.eigh(np.cov(X.T))
    values, V = values[::-1], V[:, ::-1]
    sigma2 = values[m:].mean()
    return V[:, :m] * np.sqrt(values[:m] - sigma2), X.mean(axis=0), sigma2


# %% wrong: a floor under the noise
# hint: Is there a floor or an added constant
def ppca_fit(X, m):
    values, vectors = np.linalg.eigh(np.cov(X.T))
    sigma2 = max(values[:-m].mean(), 1e-6)
    return vectors[:, -m:] * np.sqrt(np.maximum(values[-m:] - sigma2, 0)), X.mean(axis=0), sigma2


# %% wrong: leaves the eigenvalues ascending, so that W is NaN
# hint: puts the smallest first
def ppca_fit(X, m):
    values, V = np.linalg.eigh(np.cov(X.T))
    sigma2 = values[m:].mean()
    return V[:, :m] * np.sqrt(values[:m] - sigma2), X.mean(axis=0), sigma2


# %% wrong: the covariance of the rows, from np.cov
# hint: rowvar=False
def ppca_fit(X, m):
    values, vectors = np.linalg.eigh(np.cov(X))
    variances, V = values[::-1], vectors[:, ::-1]
    sigma2 = variances[m:].mean()
    return V[:, :m] * np.sqrt(variances[:m] - sigma2), X.mean(axis=0), sigma2


# %% wrong: a floor of 1e-8 under the noise
# hint: Is there a floor
def ppca_fit(X, m):
    values, vectors = np.linalg.eigh(np.cov(X, rowvar=False))
    variances, V = values[::-1], vectors[:, ::-1]
    sigma2 = max(variances[m:].mean(), 1e-8)
    return V[:, :m] * np.sqrt(variances[:m] - sigma2), X.mean(axis=0), sigma2
