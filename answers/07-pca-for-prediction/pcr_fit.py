import numpy as np
from sklearn.decomposition import PCA
from sklearn.linear_model import LinearRegression


# %% right: scikit-learn
def pcr_fit(X, y, k):
    reducer = PCA(k).fit(X)
    line = LinearRegression().fit(reducer.transform(X), y)
    coef = line.coef_ @ reducer.components_
    return list(coef), line.intercept_ - reducer.mean_ @ coef


# %% right: normal equations on the eigenvectors
def pcr_fit(X, y, k):
    V = np.linalg.eigh(np.cov(X.T))[1][:, -k:]
    Z = (X - X.mean(axis=0)) @ V
    coef = V @ np.linalg.inv(Z.T @ Z) @ Z.T @ (y - y.mean())
    return coef, y.mean() - X.mean(axis=0) @ coef


# %% right: uncentred scores and a column of ones
def pcr_fit(X, y, k):
    V = PCA(k).fit(X).components_.T
    fit = np.linalg.lstsq(np.column_stack([X @ V, np.ones(len(X))]), y, rcond=None)[0]
    return V @ fit[:-1], fit[-1]


# %% wrong: the intercept of the scores
# hint: new rows are not centred
def pcr_fit(X, y, k):
    reducer = PCA(k).fit(X)
    line = LinearRegression().fit(reducer.transform(X), y)
    return line.coef_ @ reducer.components_, line.intercept_


# %% wrong: the coefficients of the scores
# hint: back to the features
def pcr_fit(X, y, k):
    reducer = PCA(k).fit(X)
    line = LinearRegression().fit(reducer.transform(X), y)
    return line.coef_, line.intercept_


# %% wrong: does not centre
# hint: It is right only when the mean is zero
def pcr_fit(X, y, k):
    U, s, Vt = np.linalg.svd(X, full_matrices=False)
    coef = Vt[:k].T @ (U[:, :k].T @ y / s[:k])
    return coef, y.mean() - X.mean(axis=0) @ coef


# %% wrong: standardises
# hint: That is outside X's span
def pcr_fit(X, y, k):
    U, s, Vt = np.linalg.svd((X - X.mean(axis=0)) / X.std(axis=0), full_matrices=False)
    coef = Vt[:k].T @ (U[:, :k].T @ y / s[:k]) / X.std(axis=0)
    return coef, y.mean() - X.mean(axis=0) @ coef


# %% wrong: divides by the squares
# hint: singular value, once
def pcr_fit(X, y, k):
    U, s, Vt = np.linalg.svd(X - X.mean(axis=0), full_matrices=False)
    coef = Vt[:k].T @ (U[:, :k].T @ y / s[:k] ** 2)
    return coef, y.mean() - X.mean(axis=0) @ coef


# %% wrong: one too many
# hint: one component too many
def pcr_fit(X, y, k):
    k += 1
    U, s, Vt = np.linalg.svd(X - X.mean(axis=0), full_matrices=False)
    coef = Vt[:k].T @ (U[:, :k].T @ y / s[:k])
    return coef, y.mean() - X.mean(axis=0) @ coef


# %% wrong: ignores k
# hint: plain least squares
def pcr_fit(X, y, k):
    coef = np.linalg.pinv(X - X.mean(axis=0), 1e-10) @ y
    return coef, y.mean() - X.mean(axis=0) @ coef


# %% wrong: the components that fit y best
# hint: most variance
def pcr_fit(X, y, k):
    U, s, Vt = np.linalg.svd(X - X.mean(axis=0), full_matrices=False)
    kept = np.argsort(-abs((y - y.mean()) @ U))[:k]
    coef = Vt[kept].T @ (U[:, kept].T @ y / s[kept])
    return coef, y.mean() - X.mean(axis=0) @ coef


# %% wrong: adds the shift
# hint: Subtract the mean row's prediction
def pcr_fit(X, y, k):
    U, s, Vt = np.linalg.svd(X - X.mean(axis=0), full_matrices=False)
    coef = Vt[:k].T @ (U[:, :k].T @ y / s[:k])
    return coef, y.mean() + X.mean(axis=0) @ coef


# %% wrong: a small ridge
# hint: is there a guard term such as `+ 1e-5`
def pcr_fit(X, y, k):
    U, s, Vt = np.linalg.svd(X - X.mean(axis=0), full_matrices=False)
    coef = Vt[:k].T @ (U[:, :k].T @ y * s[:k] / (s[:k] ** 2 + 1e-6))
    return coef, y.mean() - X.mean(axis=0) @ coef


# %% wrong: centres y in place
# hint: changed its argument
def pcr_fit(X, y, k):
    level = y.mean()
    y -= level
    U, s, Vt = np.linalg.svd(X - X.mean(axis=0), full_matrices=False)
    coef = Vt[:k].T @ (U[:, :k].T @ y / s[:k])
    return coef, level - X.mean(axis=0) @ coef


# %% wrong: a guard of 1e-8
# hint: add nothing to them
def pcr_fit(X, y, k):
    mean = X.mean(axis=0)
    U, s, Vt = np.linalg.svd(X - mean, full_matrices=False)
    coef = (y - y.mean()) @ U[:, :k] / (s[:k] + 1e-8) @ Vt[:k]
    return coef, y.mean() - mean @ coef


# %% wrong: divides by every singular value, and masks afterwards
# hint: first k singular values alone
def pcr_fit(X, y, k):
    mean = X.mean(axis=0)
    U, s, Vt = np.linalg.svd(X - mean, full_matrices=False)
    coef = (y - y.mean()) @ U / s * (np.arange(len(s)) < k) @ Vt
    return coef, y.mean() - mean @ coef
