import numpy as np
from scipy.linalg import svd as decompose
from sklearn.base import clone


# %% right: lengths of the scores
def svd_from_pca(model, X):
    Z = model.transform(X)
    s = np.linalg.norm(Z, axis=0)
    return Z / s, s, model.components_.T


# %% right: from the variances, with other signs
def svd_from_pca(model, X):
    s, V = np.sqrt(model.explained_variance_ * (len(X) - 1)), -model.components_.T
    return (X - model.mean_) @ V @ np.diag(1 / s), list(s), V


# %% right: least squares
def svd_from_pca(model, X):
    s, V = model.singular_values_, model.components_.T
    return np.linalg.lstsq(V * s, (X - X.mean(axis=0)).T, rcond=None)[0].T, s, V


# %% wrong: scores for U
# hint: Those are the scores
def svd_from_pca(model, X):
    s, V = model.singular_values_, model.components_.T
    return model.transform(X), s, V


# %% wrong: does not centre
# hint: centred X
def svd_from_pca(model, X):
    s, V = model.singular_values_, model.components_.T
    return X @ V / s, s, V


# %% wrong: whitened scores for U
# hint: not by their deviations
def svd_from_pca(model, X):
    s, V = model.singular_values_, model.components_.T
    return model.transform(X) / np.sqrt(model.explained_variance_), s, V


# %% wrong: V in rows
# hint: `components_` has directions in rows
def svd_from_pca(model, X):
    s, V = model.singular_values_, model.components_.T
    return model.transform(X) / s, s, V.T


# %% wrong: variances for s
# hint: Those are the variances
def svd_from_pca(model, X):
    s, V = model.singular_values_, model.components_.T
    return model.transform(X) / s, model.explained_variance_, V


# %% wrong: n for n - 1
# hint: divide by n - 1
def svd_from_pca(model, X):
    s = np.sqrt(model.explained_variance_ * len(X))
    return model.transform(X) / s, s, model.components_.T


# %% wrong: the request for the count
# hint: n_components_
def svd_from_pca(model, X):
    s, V = model.singular_values_, model.components_.T
    k = model.n_components
    return model.transform(X)[:, :k] / s[:k], s[:k], V[:, :k]


# %% wrong: flips U alone
# hint: signs included
def svd_from_pca(model, X):
    s, V = model.singular_values_, model.components_.T
    return -model.transform(X) / s, s, V


# %% wrong: a new SVD
# hint: rules that call out
def svd_from_pca(model, X):
    U, s, Vt = decompose(X - model.mean_)
    k = model.n_components_
    return U[:, :k], s[:k], Vt[:k].T


# %% wrong: fits again
# hint: rules that call out
def svd_from_pca(model, X):
    s, V = model.singular_values_, model.components_.T
    return clone(model).fit_transform(X) / s, s, V


# %% wrong: changes the model
# hint: changed its argument
def svd_from_pca(model, X):
    s, V = model.singular_values_, model.components_.T
    model.whiten = True
    return model.transform(X) / np.sqrt(len(X) - 1), s, V


# %% wrong: a guard of 1e-8
# hint: guard term
def svd_from_pca(model, X):
    s = model.singular_values_
    return model.transform(X) / (s + 1e-8), s, model.components_.T
