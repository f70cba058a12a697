import numpy as np
import scipy.linalg


# %% right: whitens by Cholesky
def factor_layer(W, X, k):
    root = scipy.linalg.cholesky(X.T @ X)
    U, s, Vt = np.linalg.svd(root @ W, full_matrices=False)
    return np.linalg.solve(root, U[:, :k]).tolist(), (s[:k, None] * Vt[:k]).tolist()


# %% right: regresses the truncated outputs
def factor_layer(W, X, k):
    U, s, Vt = np.linalg.svd(X @ W)
    return np.linalg.pinv(X) @ U[:, :k] * s[:k], Vt[:k]


# %% right: eigenvectors, smallest first
def factor_layer(W, X, k):
    V = np.linalg.eigh(W.T @ X.T @ X @ W)[1][:, -k:]
    return W @ V, V.T


# %% wrong: the weights alone
# hint: no account of X
def factor_layer(W, X, k):
    top = np.linalg.svd(W, full_matrices=False)[2][:k]
    return W @ top.T, top


# %% wrong: centres
# hint: Do not centre
def factor_layer(W, X, k):
    top = np.linalg.svd((X - X.mean(axis=0)) @ W, full_matrices=False)[2][:k]
    return W @ top.T, top


# %% wrong: weighs twice
# hint: square root
def factor_layer(W, X, k):
    top = np.linalg.svd(X.T @ X @ W, full_matrices=False)[2][:k]
    return W @ top.T, top


# %% wrong: weighs each input alone
# hint: vary together
def factor_layer(W, X, k):
    top = np.linalg.svd(np.linalg.norm(X, axis=0)[:, None] * W, full_matrices=False)[2][:k]
    return W @ top.T, top


# %% wrong: the last ones
# hint: smallest components
def factor_layer(W, X, k):
    top = np.linalg.svd(X @ W, full_matrices=False)[2][-k:]
    return W @ top.T, top


# %% wrong: columns of Vt
# hint: its rows
def factor_layer(W, X, k):
    top = np.linalg.svd(X @ W, full_matrices=False)[2][:, :k].T
    return W @ top.T, top


# %% wrong: factors of the outputs
# hint: act on the inputs
def factor_layer(W, X, k):
    top = np.linalg.svd(X @ W, full_matrices=False)[2][:k]
    return X @ W @ top.T, top


# %% wrong: PCA of the inputs
# hint: of the inputs, not of the outputs
def factor_layer(W, X, k):
    top = np.linalg.svd(X, full_matrices=False)[2][:k]
    return top.T, top @ W
