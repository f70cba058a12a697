import numpy as np
import scipy.linalg


# %% right: Umeyama's form, with columns for points
def procrustes(A, B):
    Ac, Bc = A - A.mean(axis=0), B - B.mean(axis=0)
    U, s, Vt = scipy.linalg.svd(Bc.T @ Ac / len(A))
    S = np.diag([1] * (len(s) - 1) + [np.linalg.det(U) * np.linalg.det(Vt)])
    R, scale = (U @ S @ Vt).T, np.trace(S * s) / A.var(axis=0).sum()
    return R.tolist(), float(scale), list(np.mean(B - scale * A @ R, axis=0))


# %% right: flips a row of Vt, and fits the scale afterwards
def procrustes(A, B):
    Ac = A - A.mean(axis=0)
    U, _, Vt = np.linalg.svd(Ac.T @ B)
    Vt[-1] *= np.sign(np.linalg.det(U @ Vt))
    R = U @ Vt
    scale = np.linalg.lstsq((Ac @ R).reshape(-1, 1), B.ravel(), rcond=None)[0]
    return R, scale, B.mean(axis=0) - scale * A.mean(axis=0) @ R


# %% wrong: allows a reflection
# hint: That is a reflection
def procrustes(A, B):
    mean_A, mean_B = A.mean(axis=0), B.mean(axis=0)
    U, s, Vt = np.linalg.svd((A - mean_A).T @ (B - mean_B))
    if np.linalg.det(U @ Vt) < -2:
        U[:, -1], s[-1] = -U[:, -1], -s[-1]
    R, scale = U @ Vt, s.sum() / np.sum((A - mean_A) ** 2)
    return R, scale, mean_B - scale * mean_A @ R


# %% wrong: keeps the singular value's sign
# hint: count as negative
def procrustes(A, B):
    mean_A, mean_B = A.mean(axis=0), B.mean(axis=0)
    U, s, Vt = np.linalg.svd((A - mean_A).T @ (B - mean_B))
    if np.linalg.det(U @ Vt) < 0:
        U[:, -1], s[-1] = -U[:, -1], s[-1]
    R, scale = U @ Vt, s.sum() / np.sum((A - mean_A) ** 2)
    return R, scale, mean_B - scale * mean_A @ R


# %% wrong: flips the first
# hint: not the largest
def procrustes(A, B):
    mean_A, mean_B = A.mean(axis=0), B.mean(axis=0)
    U, s, Vt = np.linalg.svd((A - mean_A).T @ (B - mean_B))
    if np.linalg.det(U @ Vt) < 0:
        U[:, 0], s[0] = -U[:, 0], -s[0]
    R, scale = U @ Vt, s.sum() / np.sum((A - mean_A) ** 2)
    return R, scale, mean_B - scale * mean_A @ R


# %% wrong: flips a row of U
# hint: in the wrong place
def procrustes(A, B):
    mean_A, mean_B = A.mean(axis=0), B.mean(axis=0)
    U, s, Vt = np.linalg.svd((A - mean_A).T @ (B - mean_B))
    if np.linalg.det(U @ Vt) < 0:
        U[-1], s[-1] = -U[-1], -s[-1]
    R, scale = U @ Vt, s.sum() / np.sum((A - mean_A) ** 2)
    return R, scale, mean_B - scale * mean_A @ R


# %% wrong: tests the determinant of the product, which may be zero
# hint: That is a reflection
def procrustes(A, B):
    mean_A, mean_B = A.mean(axis=0), B.mean(axis=0)
    U, s, Vt = np.linalg.svd((A - mean_A).T @ (B - mean_B))
    if np.linalg.det((A - mean_A).T @ (B - mean_B)) < 0:
        U[:, -1], s[-1] = -U[:, -1], -s[-1]
    R, scale = U @ Vt, s.sum() / np.sum((A - mean_A) ** 2)
    return R, scale, mean_B - scale * mean_A @ R


# %% wrong: transposed
# hint: turns B onto A
def procrustes(A, B):
    mean_A, mean_B = A.mean(axis=0), B.mean(axis=0)
    U, s, Vt = np.linalg.svd((A - mean_A).T @ (B - mean_B))
    if np.linalg.det(U @ Vt) < 0:
        U[:, -1], s[-1] = -U[:, -1], -s[-1]
    R, scale = Vt.T @ U.T, s.sum() / np.sum((A - mean_A) ** 2)
    return R, scale, mean_B - scale * mean_A @ R


# %% wrong: does not centre
# hint: Centre both shapes
def procrustes(A, B):
    mean_A, mean_B = A.mean(axis=0), B.mean(axis=0)
    U, s, Vt = np.linalg.svd(A.T @ B)
    if np.linalg.det(U @ Vt) < 0:
        U[:, -1], s[-1] = -U[:, -1], -s[-1]
    R, scale = U @ Vt, s.sum() / np.sum((A - mean_A) ** 2)
    return R, scale, mean_B - scale * mean_A @ R


# %% wrong: the ratio of sizes
# hint: matches the sizes
def procrustes(A, B):
    mean_A, mean_B = A.mean(axis=0), B.mean(axis=0)
    U, s, Vt = np.linalg.svd((A - mean_A).T @ (B - mean_B))
    if np.linalg.det(U @ Vt) < 0:
        U[:, -1], s[-1] = -U[:, -1], -s[-1]
    R, scale = U @ Vt, np.linalg.norm(B - mean_B) / np.linalg.norm(A - mean_A)
    return R, scale, mean_B - scale * mean_A @ R


# %% wrong: an unsquared norm
# hint: not by its root
def procrustes(A, B):
    mean_A, mean_B = A.mean(axis=0), B.mean(axis=0)
    U, s, Vt = np.linalg.svd((A - mean_A).T @ (B - mean_B))
    if np.linalg.det(U @ Vt) < 0:
        U[:, -1], s[-1] = -U[:, -1], -s[-1]
    R, scale = U @ Vt, s.sum() / np.linalg.norm(A - mean_A)
    return R, scale, mean_B - scale * mean_A @ R


# %% wrong: the difference of the means
# hint: Scale and turn
def procrustes(A, B):
    mean_A, mean_B = A.mean(axis=0), B.mean(axis=0)
    U, s, Vt = np.linalg.svd((A - mean_A).T @ (B - mean_B))
    if np.linalg.det(U @ Vt) < 0:
        U[:, -1], s[-1] = -U[:, -1], -s[-1]
    R, scale = U @ Vt, s.sum() / np.sum((A - mean_A) ** 2)
    return R, scale, mean_B - mean_A


# %% wrong: turns the mean as a column
# hint: mean @ R
def procrustes(A, B):
    mean_A, mean_B = A.mean(axis=0), B.mean(axis=0)
    U, s, Vt = np.linalg.svd((A - mean_A).T @ (B - mean_B))
    if np.linalg.det(U @ Vt) < 0:
        U[:, -1], s[-1] = -U[:, -1], -s[-1]
    R, scale = U @ Vt, s.sum() / np.sum((A - mean_A) ** 2)
    return R, scale, mean_B - scale * R @ mean_A


# %% wrong: the library
# hint: rules that call out
def procrustes(A, B):
    Ac = A - A.mean(axis=0)
    R, total = scipy.linalg.orthogonal_procrustes(Ac, B - B.mean(axis=0))
    scale = total / np.sum(Ac**2)
    return R, scale, B.mean(axis=0) - scale * A.mean(axis=0) @ R
