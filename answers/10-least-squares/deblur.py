import numpy as np
import scipy.linalg


# %% right: eigenvectors of the normal equations
def deblur(Y, A, B, alpha):
    (a, P), (b, Q) = np.linalg.eigh(A.T @ A), np.linalg.eigh(B.T @ B)
    return P @ (P.T @ A.T @ Y @ B @ Q / (a[:, None] * b + alpha)) @ Q.T


# %% right: one ridge for each column
def deblur(Y, A, B, alpha):
    U, s, Vt = scipy.linalg.svd(B)
    columns = [
        np.linalg.solve(value**2 * A.T @ A + alpha * np.eye(len(A)), value * A.T @ y)
        for value, y in zip(s, (Y @ U).T, strict=True)
    ]
    return (np.transpose(columns) @ Vt).tolist()


# %% wrong: a Kronecker product
# hint: no Kronecker product
def deblur(Y, A, B, alpha):
    K = np.kron(A, B)
    return np.linalg.solve(K.T @ K + alpha * np.eye(Y.size), K.T @ Y.ravel()).reshape(Y.shape)


# %% wrong: a sparse Kronecker product, which is full
# hint: no Kronecker product
def deblur(Y, A, B, alpha):
    from scipy.sparse import identity, kron, linalg

    system = kron(A.T @ A, B.T @ B) + alpha * identity(Y.size)
    return linalg.spsolve(system.tocsc(), (A.T @ Y @ B).ravel()).reshape(Y.shape)


# %% wrong: a ridge on each side
# hint: one ridge for each side
def deblur(Y, A, B, alpha):
    Ua, a, Vat = np.linalg.svd(A)
    Ub, b, Vbt = np.linalg.svd(B)
    weights = np.outer(a / (a**2 + alpha), b / (b**2 + alpha))
    return Vat.T @ (weights * (Ua.T @ Y @ Ub)) @ Vbt


# %% wrong: squares alpha
# hint: alpha squared
def deblur(Y, A, B, alpha):
    Ua, a, Vat = np.linalg.svd(A)
    Ub, b, Vbt = np.linalg.svd(B)
    products = np.outer(a, b)
    return Vat.T @ (products / (products**2 + alpha**2) * (Ua.T @ Y @ Ub)) @ Vbt


# %% wrong: ignores alpha
# hint: no effect
def deblur(Y, A, B, alpha):
    Ua, a, Vat = np.linalg.svd(A)
    Ub, b, Vbt = np.linalg.svd(B)
    products = np.outer(a, b)
    return Vat.T @ (products / (products**2) * (Ua.T @ Y @ Ub)) @ Vbt


# %% wrong: does not square
# hint: squares of the products
def deblur(Y, A, B, alpha):
    Ua, a, Vat = np.linalg.svd(A)
    Ub, b, Vbt = np.linalg.svd(B)
    products = np.outer(a, b)
    return Vat.T @ (1 / (products + alpha) * (Ua.T @ Y @ Ub)) @ Vbt


# %% wrong: the filter alone
# hint: filter alone
def deblur(Y, A, B, alpha):
    Ua, a, Vat = np.linalg.svd(A)
    Ub, b, Vbt = np.linalg.svd(B)
    products = np.outer(a, b)
    return Vat.T @ (products**2 / (products**2 + alpha) * (Ua.T @ Y @ Ub)) @ Vbt


# %% wrong: divides by a zero
# hint: exactly 0
def deblur(Y, A, B, alpha):
    Ua, a, Vat = np.linalg.svd(A)
    Ub, b, Vbt = np.linalg.svd(B)
    products = np.outer(a, b)
    return Vat.T @ (products**2 / (products**2 + alpha) / products * (Ua.T @ Y @ Ub)) @ Vbt


# %% wrong: B for its transpose
# hint: A X B.T
def deblur(Y, A, B, alpha):
    Ua, a, Vat = np.linalg.svd(A)
    Ub, b, Vbt = np.linalg.svd(B.T)
    products = np.outer(a, b)
    return Vat.T @ (products / (products**2 + alpha) * (Ua.T @ Y @ Ub)) @ Vbt


# %% wrong: takes Vt for V
# hint: but for its coordinates
def deblur(Y, A, B, alpha):
    Ua, a, Vat = np.linalg.svd(A)
    Ub, b, Vbt = np.linalg.svd(B)
    products = np.outer(a, b)
    return Vat @ (products / (products**2 + alpha) * (Ua.T @ Y @ Ub)) @ Vbt


# %% wrong: assumes symmetry
# hint: unsymmetric
def deblur(Y, A, B, alpha):
    (a, P), (b, Q) = np.linalg.eigh(A), np.linalg.eigh(B)
    products = np.outer(a, b)
    return P @ (products / (products**2 + alpha) * (P.T @ Y @ Q)) @ Q.T


# %% wrong: clips
# hint: clipped
def deblur(Y, A, B, alpha):
    Ua, a, Vat = np.linalg.svd(A)
    Ub, b, Vbt = np.linalg.svd(B)
    products = np.outer(a, b)
    X = Vat.T @ (products / (products**2 + alpha) * (Ua.T @ Y @ Ub)) @ Vbt
    return np.clip(X, 0, 1)
