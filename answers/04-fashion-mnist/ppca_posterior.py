import numpy as np
import scipy.linalg


# %% right: conditions the joint Gaussian
def ppca_posterior(x, W, mean, sigma2):
    gain = W.T @ np.linalg.inv(W @ W.T + sigma2 * np.eye(len(x)))
    return gain @ (x - mean), np.eye(W.shape[1]) - gain @ W


# %% right: a Cholesky factor of the precision
def ppca_posterior(x, W, mean, sigma2):
    identity = np.eye(W.shape[1])
    cov = scipy.linalg.cho_solve(scipy.linalg.cho_factor(identity + W.T @ W / sigma2), identity)
    return [list(cov @ W.T @ (x - mean) / sigma2), cov.tolist()]


# %% right: the SVD of the weights
def ppca_posterior(x, W, mean, sigma2):
    U, s, Vt = np.linalg.svd(W, full_matrices=False)
    return (x - mean) @ U * (s / (s**2 + sigma2)) @ Vt, Vt.T * (sigma2 / (s**2 + sigma2)) @ Vt


# %% wrong: never centres
# hint: exactly once
def ppca_posterior(x, W, mean, sigma2):
    inverse = np.linalg.inv(W.T @ W + sigma2 * np.eye(W.shape[1]))
    return inverse @ W.T @ x, sigma2 * inverse


# %% wrong: centres twice
# hint: exactly once
def ppca_posterior(x, W, mean, sigma2):
    inverse = np.linalg.inv(W.T @ W + sigma2 * np.eye(W.shape[1]))
    return inverse @ W.T @ (x - mean - mean), sigma2 * inverse


# %% wrong: the encoder of plain PCA
# hint: inverse of M
def ppca_posterior(x, W, mean, sigma2):
    inverse = np.linalg.inv(W.T @ W + sigma2 * np.eye(W.shape[1]))
    return W.T @ (x - mean), sigma2 * inverse


# %% wrong: sigma2 in the mean
# hint: covariance only
def ppca_posterior(x, W, mean, sigma2):
    inverse = np.linalg.inv(W.T @ W + sigma2 * np.eye(W.shape[1]))
    return sigma2 * inverse @ W.T @ (x - mean), sigma2 * inverse


# %% wrong: no noise in M
# hint: least-squares
def ppca_posterior(x, W, mean, sigma2):
    inverse = np.linalg.inv(W.T @ W)
    return inverse @ W.T @ (x - mean), sigma2 * inverse


# %% wrong: squares sigma2
# hint: do not square
def ppca_posterior(x, W, mean, sigma2):
    inverse = np.linalg.inv(W.T @ W + sigma2**2 * np.eye(W.shape[1]))
    return inverse @ W.T @ (x - mean), sigma2 * inverse


# %% wrong: a bare identity
# hint: multiplied by sigma2
def ppca_posterior(x, W, mean, sigma2):
    inverse = np.linalg.inv(W.T @ W + np.eye(W.shape[1]))
    return inverse @ W.T @ (x - mean), sigma2 * inverse


# %% wrong: adds sigma2 everywhere
# hint: diagonal only
def ppca_posterior(x, W, mean, sigma2):
    inverse = np.linalg.inv(W.T @ W + sigma2)
    return inverse @ W.T @ (x - mean), sigma2 * inverse


# %% wrong: assumes perpendicular columns
# hint: need not be diagonal
def ppca_posterior(x, W, mean, sigma2):
    inverse = np.diag(1 / (np.sum(W**2, axis=0) + sigma2))
    return inverse @ W.T @ (x - mean), sigma2 * inverse


# %% wrong: inverts each entry
# hint: entry by entry
def ppca_posterior(x, W, mean, sigma2):
    inverse = 1 / (W.T @ W + sigma2 * np.eye(W.shape[1]))
    return inverse @ W.T @ (x - mean), sigma2 * inverse


# %% wrong: no sigma2 in the covariance
# hint: Multiply the inverse
def ppca_posterior(x, W, mean, sigma2):
    inverse = np.linalg.inv(W.T @ W + sigma2 * np.eye(W.shape[1]))
    return inverse @ W.T @ (x - mean), inverse


# %% wrong: divides by sigma2
# hint: do not divide
def ppca_posterior(x, W, mean, sigma2):
    inverse = np.linalg.inv(W.T @ W + sigma2 * np.eye(W.shape[1]))
    return inverse @ W.T @ (x - mean), inverse / sigma2


# %% wrong: the precision
# hint: needs the inverse
def ppca_posterior(x, W, mean, sigma2):
    inverse = np.linalg.inv(W.T @ W + sigma2 * np.eye(W.shape[1]))
    return inverse @ W.T @ (x - mean), np.linalg.inv(inverse) / sigma2


# %% wrong: only the variances
# hint: off the diagonal
def ppca_posterior(x, W, mean, sigma2):
    inverse = np.linalg.inv(W.T @ W + sigma2 * np.eye(W.shape[1]))
    return inverse @ W.T @ (x - mean), sigma2 * np.diag(np.diag(inverse))


# %% wrong: centres in place
# hint: changed its argument
def ppca_posterior(x, W, mean, sigma2):
    x -= mean
    inverse = np.linalg.inv(W.T @ W + sigma2 * np.eye(W.shape[1]))
    return inverse @ W.T @ x, sigma2 * inverse
