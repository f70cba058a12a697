import numpy as np


# %% right: loops over pairs of columns, and returns lists
def covariance(X):
    n, p = X.shape
    means = [sum(column) / n for column in X.T]
    return [
        [sum((row[j] - means[j]) * (row[k] - means[k]) for row in X) / (n - 1) for k in range(p)]
        for j in range(p)
    ]


# %% right: mean of products minus product of means, with np.cov named in a comment
def covariance(data):
    n, mean = len(data), data.mean(axis=0)  # no np.cov(data.T) here
    return (data.T @ data - n * np.outer(mean, mean)) / (n - 1)


# %% right: a centring matrix, and a debugging print
def covariance(X):
    n = len(X)
    print(X.shape)
    return np.einsum("ij,ik,kl->jl", X, np.eye(n) - 1 / n, X) / (n - 1)


# %% wrong: divides by n
# hint: instead of n - 1
def covariance(X):
    Xc = X - X.mean(axis=0)
    return Xc.T @ Xc / len(X)


# %% wrong: never divides
# hint: sum of products
def covariance(X):
    Xc = X - X.mean(axis=0)
    return Xc.T @ Xc


# %% wrong: does not centre
# hint: each column's own mean
def covariance(X):
    return X.T @ X / (len(X) - 1)


# %% wrong: subtracts the mean of all entries
# hint: each column's own mean
def covariance(X):
    Xc = X - X.mean()
    return Xc.T @ Xc / (len(X) - 1)


# %% wrong: centres the rows
# hint: not each row's
def covariance(X):
    Xc = X - X.mean(axis=1, keepdims=True)
    return Xc.T @ Xc / (len(X) - 1)


# %% wrong: the Gram matrix of the rows
# hint: rows instead of columns
def covariance(X):
    Xc = X - X.mean(axis=0)
    return Xc @ Xc.T / (len(X) - 1)


# %% wrong: divides by p - 1
# hint: number of rows
def covariance(X):
    Xc = X - X.mean(axis=0)
    return Xc.T @ Xc / (X.shape[1] - 1)


# %% wrong: standardises
# hint: correlation matrix
def covariance(X):
    Z = (X - X.mean(axis=0)) / X.std(axis=0, ddof=1)
    return Z.T @ Z / (len(X) - 1)


# %% wrong: fills one triangle
# hint: both sides
def covariance(X):
    Xc = X - X.mean(axis=0)
    return np.triu(Xc.T @ Xc) / (len(X) - 1)


# %% wrong: takes the longer side for the samples
# hint: Rows are samples
def covariance(X):
    X = X.T if X.shape[0] < X.shape[1] else X
    Xc = X - X.mean(axis=0)
    return Xc.T @ Xc / (len(X) - 1)


# %% wrong: rounds
# hint: return it at full precision
def covariance(X):
    Xc = X - X.mean(axis=0)
    return np.round(Xc.T @ Xc / (len(X) - 1), 6)


# %% wrong: centres in place
# hint: changed its argument
def covariance(X):
    X -= X.mean(axis=0)
    return X.T @ X / (len(X) - 1)


# %% wrong: calls np.cov under another name
# hint: numpy.cov
def covariance(X):
    from numpy import cov as mine

    return np.atleast_2d(mine(X.T))


# %% right: complex numbers with no imaginary part
def covariance(X):
    centred = (X - X.mean(axis=0)).astype(complex)
    return centred.conj().T @ centred / (len(X) - 1)


# %% wrong: a right body left below the `raise`
# hint: Delete that line
def covariance(X):
    raise NotImplementedError()
    centred = X - X.mean(axis=0)
    return centred.T @ centred / (len(X) - 1)
