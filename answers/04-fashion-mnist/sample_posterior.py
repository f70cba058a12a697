import numpy as np
import scipy.stats


# %% right: one call for each draw
def sample_posterior(center, cov, n, rng):
    return [rng.multivariate_normal(center, cov).tolist() for _ in range(n)]


# %% right: SciPy
def sample_posterior(center, cov, n, rng):
    return scipy.stats.multivariate_normal(center, cov).rvs(n, random_state=rng).reshape(n, -1)


# %% right: eigenvectors, and normals by inverting their distribution
def sample_posterior(center, cov, n, rng):
    values, vectors = np.linalg.eigh(cov)
    normals = scipy.stats.norm.ppf(rng.random((len(center), n)))
    return (vectors * np.sqrt(values) @ normals).T + center


# %% wrong: the factor not transposed
# hint: transposed
def sample_posterior(center, cov, n, rng):
    return center + rng.normal(size=(n, len(center))) @ np.linalg.cholesky(cov)


# %% wrong: the covariance as the factor
# hint: square root of `cov`
def sample_posterior(center, cov, n, rng):
    return center + rng.normal(size=(n, len(center))) @ cov


# %% wrong: the root of each entry
# hint: root of each entry
def sample_posterior(center, cov, n, rng):
    return center + rng.normal(size=(n, len(center))) @ np.sqrt(np.abs(cov))


# %% wrong: only the diagonal
# hint: correlated
def sample_posterior(center, cov, n, rng):
    return rng.normal(center, np.sqrt(np.diag(cov)), (n, len(center)))


# %% wrong: ignores the covariance
# hint: Shape the standard
def sample_posterior(center, cov, n, rng):
    return center + rng.normal(size=(n, len(center)))


# %% wrong: ignores the centre
# hint: Did you add `center`
def sample_posterior(center, cov, n, rng):
    return rng.multivariate_normal(0 * center, cov, n)


# %% wrong: adds the centre first
# hint: The draws need the mean `center`
def sample_posterior(center, cov, n, rng):
    return (center + rng.normal(size=(n, len(center)))) @ np.linalg.cholesky(cov).T


# %% wrong: draws in columns
# hint: transposed
def sample_posterior(center, cov, n, rng):
    return rng.multivariate_normal(center, cov, n).T


# %% wrong: one draw, repeated
# hint: draw of its own
def sample_posterior(center, cov, n, rng):
    return np.tile(rng.multivariate_normal(center, cov), (n, 1))


# %% wrong: global randomness
# hint: from `rng`
def sample_posterior(center, cov, n, rng):
    return np.random.multivariate_normal(center, cov, n)


# %% wrong: a seed of its own
# hint: no other seed
def sample_posterior(center, cov, n, rng):
    return np.random.default_rng(0).multivariate_normal(center, cov, n)


# %% wrong: a global seed
# hint: no other seed
def sample_posterior(center, cov, n, rng):
    np.random.seed(0)
    return np.random.multivariate_normal(center, cov, n)


# %% wrong: uniform draws of the right variance
# hint: standard normal
def sample_posterior(center, cov, n, rng):
    return center + rng.uniform(-(3**0.5), 3**0.5, (n, len(center))) @ np.linalg.cholesky(cov).T


# %% wrong: forces the mean
# hint: Even a single draw must be random
def sample_posterior(center, cov, n, rng):
    draws = rng.multivariate_normal(center, cov, n)
    return draws - draws.mean(axis=0) + center


# %% wrong: sorted draws
# hint: Each row must be independent of the others
def sample_posterior(center, cov, n, rng):
    draws = rng.multivariate_normal(center, cov, n)
    return draws[np.argsort(draws[:, 0])]


# %% wrong: squeezed
# hint: n or m is 1
def sample_posterior(center, cov, n, rng):
    return np.squeeze(rng.multivariate_normal(center, cov, n))


# %% wrong: a large constant for safety
# hint: add no constant
def sample_posterior(center, cov, n, rng):
    return rng.multivariate_normal(center, cov + 0.01 * np.eye(len(cov)), n)


# %% wrong: a small constant for safety
# hint: add no constant
def sample_posterior(center, cov, n, rng):
    return rng.multivariate_normal(center, cov + 1e-6 * np.eye(len(cov)), n)


# %% wrong: a jitter of 1e-8
# hint: add no constant
def sample_posterior(center, cov, n, rng):
    return (
        center
        + rng.standard_normal((n, len(center)))
        @ np.linalg.cholesky(cov + 1e-8 * np.eye(len(cov))).T
    )
