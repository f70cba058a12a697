import numpy as np
import scipy.linalg
from sklearn.decomposition import PCA


# %% right: ZCA
def whiten(X):
    return (X - X.mean(axis=0)) @ np.linalg.inv(scipy.linalg.sqrtm(np.cov(X.T)))


# %% right: Cholesky
def whiten(data):
    L = np.linalg.cholesky(np.cov(data.T))
    return np.linalg.solve(L, (data - data.mean(axis=0)).T).T


# %% right: QR
def whiten(X):
    return np.linalg.qr(X - X.mean(axis=0))[0] * np.sqrt(len(X) - 1)


# %% right: scikit-learn
def whiten(X):
    return PCA(whiten=True).fit_transform(X)


# %% wrong: standardises the columns
# hint: still correlated
def whiten(X):
    return (X - X.mean(axis=0)) / X.std(axis=0, ddof=1)


# %% wrong: divides by the variances
# hint: not its variance
def whiten(X):
    Xc = X - X.mean(axis=0)
    w, V = np.linalg.eigh(np.cov(X.T))
    return Xc @ V / w


# %% wrong: population deviations
# hint: instead of n - 1
def whiten(X):
    Xc = X - X.mean(axis=0)
    w, V = np.linalg.eigh(np.cov(X.T))
    return Xc @ V / (Xc @ V).std(axis=0)


# %% wrong: U alone
# hint: length 1
def whiten(X):
    return np.linalg.svd(X - X.mean(axis=0), full_matrices=False)[0]


# %% wrong: does not centre
# hint: project the centred X
def whiten(X):
    w, V = np.linalg.eigh(np.cov(X.T))
    return X @ V / np.sqrt(w)


# %% wrong: adds the mean back
# hint: Do not add the mean back
def whiten(X):
    Xc = X - X.mean(axis=0)
    w, V = np.linalg.eigh(np.cov(X.T))
    return Xc @ V / np.sqrt(w) + X.mean(axis=0)


# %% wrong: a constant for safety
# hint: It is only slightly off
def whiten(X):
    Xc = X - X.mean(axis=0)
    w, V = np.linalg.eigh(np.cov(X.T))
    return Xc @ V / np.sqrt(w + 1e-8)


# %% wrong: the Cholesky factor untransposed
# hint: along the wrong directions
def whiten(X):
    return (X - X.mean(axis=0)) @ np.linalg.inv(np.linalg.cholesky(np.cov(X.T)))


# %% wrong: white data unrelated to X
# hint: linear map
def whiten(X):
    noise = np.random.default_rng(0).normal(size=X.shape)
    return np.linalg.qr(noise - noise.mean(axis=0))[0] * np.sqrt(len(X) - 1)


# %% wrong: reverses the rows
# hint: row for row
def whiten(X):
    Xc = X - X.mean(axis=0)
    w, V = np.linalg.eigh(np.cov(X.T))
    return (Xc @ V / np.sqrt(w))[::-1]


# %% wrong: a guard under the root
# hint: guard term
def whiten(X):
    w, V = np.linalg.eigh(np.cov(X.T))
    return (X - X.mean(axis=0)) @ V / np.sqrt(w + 1e-5)


# %% wrong: the covariance of the rows, from np.cov
# hint: rowvar=False
def whiten(X):
    centred = X - X.mean(axis=0)
    variances, V = np.linalg.eigh(np.cov(X))
    return centred @ V / np.sqrt(variances)


# %% wrong: a guard of 1e-12
# hint: guard term
def whiten(X):
    centred = X - X.mean(axis=0)
    variances, V = np.linalg.eigh(centred.T @ centred / (len(X) - 1))
    return centred @ V / np.sqrt(variances + 1e-12)
