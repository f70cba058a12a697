import numpy as np


# %% right: allclose with its defaults
def is_orthogonal(Q):
    return Q.shape[0] == Q.shape[1] and np.allclose(Q.T @ Q, np.eye(len(Q)))


# %% right: loops over pairs of columns
def is_orthogonal(Q):
    m, n = Q.shape
    pairs = [(i, j) for i in range(n) for j in range(n)]
    return m == n and all(abs(Q[:, i] @ Q[:, j] - (i == j)) <= 1e-8 for i, j in pairs)


# %% right: by rows, with a norm
def is_orthogonal(Q):
    if Q.shape != Q.T.shape:
        return False
    return np.linalg.norm(Q @ Q.T - np.eye(len(Q))) < 1e-8


# %% wrong: accepts a tall matrix
# hint: Only a square
def is_orthogonal(Q):
    return np.allclose(Q.T @ Q, np.eye(Q.shape[1]))


# %% wrong: accepts a wide matrix
# hint: Only a square
def is_orthogonal(Q):
    return np.allclose(Q @ Q.T, np.eye(len(Q)))


# %% wrong: rotations only
# hint: may reflect
def is_orthogonal(Q):
    return Q.shape == Q.T.shape and np.allclose(Q.T @ Q, np.eye(len(Q))) and np.linalg.det(Q) > 0


# %% wrong: looks at the determinant
# hint: determinant cannot tell
def is_orthogonal(Q):
    return Q.shape == Q.T.shape and np.isclose(abs(np.linalg.det(Q)), 1)


# %% wrong: exact equality
# hint: Q.T @ Q need be I only up to
def is_orthogonal(Q):
    return np.array_equal(Q.T @ Q, np.eye(len(Q)))


# %% wrong: no absolute value
# hint: below zero
def is_orthogonal(Q):
    return Q.shape == Q.T.shape and (Q.T @ Q - np.eye(len(Q))).max() <= 1e-8


# %% wrong: unit columns only
# hint: perpendicular
def is_orthogonal(Q):
    return Q.shape == Q.T.shape and np.allclose(np.linalg.norm(Q, axis=0), 1)


# %% wrong: perpendicular columns only
# hint: length 1
def is_orthogonal(Q):
    G = Q.T @ Q
    return Q.shape == Q.T.shape and np.allclose(G, np.diag(np.diag(G)))


# %% wrong: too loose
# hint: Every single entry
def is_orthogonal(Q):
    return Q.shape == Q.T.shape and np.allclose(Q.T @ Q, np.eye(len(Q)), atol=1e-3)


# %% wrong: too strict
# hint: up to 1e-8
def is_orthogonal(Q):
    return Q.shape == Q.T.shape and np.abs(Q.T @ Q - np.eye(len(Q))).max() < 1e-12


# %% wrong: squares the errors
# hint: Every single entry
def is_orthogonal(Q):
    return Q.shape == Q.T.shape and np.mean((Q.T @ Q - np.eye(len(Q))) ** 2) < 1e-8


# %% wrong: a verdict per entry
# hint: one verdict
def is_orthogonal(Q):
    return np.isclose(Q.T @ Q, np.eye(Q.shape[1]))
