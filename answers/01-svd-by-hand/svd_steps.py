import numpy as np


# %% right: each from scratch
def svd_steps(U, S, V, x):
    return [V.T.dot(x), S.dot(V.T).dot(x), np.linalg.multi_dot([U, S, V.T, x])]


# %% right: with row vectors
def svd_steps(U, S, V, x):
    return x @ V, x @ V @ S.T, x @ V @ S.T @ U.T


# %% right: loops
def svd_steps(U, S, V, x):
    steps = []
    for M in (V.T, S, U):
        x = [sum(a * b for a, b in zip(row, x, strict=True)) for row in M]
        steps.append(x)
    return steps


# %% wrong: V untransposed
# hint: transpose of V
def svd_steps(U, S, V, x):
    return V @ x, S @ V @ x, U @ S @ V @ x


# %% wrong: U first
# hint: acts first
def svd_steps(U, S, V, x):
    return U @ x, S @ U @ x, V.T @ S @ U @ x


# %% wrong: each factor on x itself
# hint: first step's result
def svd_steps(U, S, V, x):
    return V.T @ x, S @ x, U @ x


# %% wrong: U transposed
# hint: not transposed
def svd_steps(U, S, V, x):
    return V.T @ x, S @ V.T @ x, U.T @ S @ V.T @ x


# %% wrong: in reverse
# hint: order in which
def svd_steps(U, S, V, x):
    return U @ S @ V.T @ x, S @ V.T @ x, V.T @ x


# %% wrong: multiplies by S entry by entry
# hint: not `*`
def svd_steps(U, S, V, x):
    return V.T @ x, S * (V.T @ x), U @ (S * (V.T @ x))


# %% wrong: skips the stretch at the end
# hint: second step's result
def svd_steps(U, S, V, x):
    return V.T @ x, S @ V.T @ x, U @ V.T @ x


# %% wrong: assumes a square S
# hint: ValueError
def svd_steps(U, S, V, x):
    stretched = np.diag(S) * (V.T @ x)
    return V.T @ x, stretched, U @ stretched
