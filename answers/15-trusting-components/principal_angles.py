import numpy as np


def basis(A):
    return np.linalg.qr(A)[0]


def cosines(Qa, Qb):
    return np.linalg.svd(Qa.T @ Qb, compute_uv=False)


def angles(values):
    return np.arccos(np.clip(values, -1, 1))


# %% right: SciPy's bases, as a list
def principal_angles(A, B):
    from scipy.linalg import orth

    return sorted(angles(cosines(orth(A), orth(B))))


# %% right: from the projectors
def principal_angles(A, B):
    Pa, Pb = A @ np.linalg.pinv(A), B @ np.linalg.pinv(B)
    squares = np.linalg.eigvalsh(Pa @ Pb @ Pa)[::-1][: min(A.shape[1], B.shape[1])]
    return angles(np.sqrt(np.abs(squares)))


# %% right: from the sines
def principal_angles(A, B):
    small, large = sorted([basis(A), basis(B)], key=lambda Q: Q.shape[1])
    sines = np.linalg.svd(small - large @ (large.T @ small), compute_uv=False)
    return np.arcsin(np.minimum(sines[::-1], 1))


# %% right: from the normal equations
def principal_angles(A, B):
    product = np.linalg.solve(A.T @ A, A.T @ B) @ np.linalg.solve(B.T @ B, B.T @ A)
    squares = np.sort(np.linalg.eigvals(product).real)[::-1][: min(A.shape[1], B.shape[1])]
    return angles(np.sqrt(np.abs(squares)))


# %% wrong: no bases
# hint: orthonormal basis
def principal_angles(A, B):
    return angles(cosines(A, B))


# %% wrong: no bases and no clip
# hint: orthonormal basis
def principal_angles(A, B):
    return np.arccos(cosines(A, B))


# %% wrong: only scales the columns
# hint: scaling the columns
def principal_angles(A, B):
    return angles(cosines(A / np.linalg.norm(A, axis=0), B / np.linalg.norm(B, axis=0)))


# %% wrong: one basis
# hint: orthonormal basis
def principal_angles(A, B):
    return angles(cosines(basis(A), B))


# %% wrong: no clip
# hint: clip it
def principal_angles(A, B):
    return np.arccos(cosines(basis(A), basis(B)))


# %% wrong: clips short of 1
# hint: at 1 exactly
def principal_angles(A, B):
    return angles(np.minimum(cosines(basis(A), basis(B)), 1 - 1e-9))


# %% wrong: descending
# hint: smallest angle comes first
def principal_angles(A, B):
    return angles(cosines(basis(A), basis(B)))[::-1]


# %% wrong: degrees
# hint: radians
def principal_angles(A, B):
    return np.degrees(angles(cosines(basis(A), basis(B))))


# %% wrong: cosines
# hint: arccos
def principal_angles(A, B):
    return cosines(basis(A), basis(B))


# %% wrong: squared cosines
# hint: squares of the cosines
def principal_angles(A, B):
    return angles(cosines(basis(A), basis(B)) ** 2)


# %% wrong: column by column
# hint: paired off
def principal_angles(A, B):
    return np.sort(angles(np.abs(np.diag(basis(A).T @ basis(B)))))


# %% wrong: full factors
# hint: thin factors
def principal_angles(A, B):
    return angles(cosines(np.linalg.svd(A)[0], np.linalg.svd(B)[0]))


# %% wrong: centres
# hint: Do not centre
def principal_angles(A, B):
    return angles(cosines(basis(A - A.mean(axis=0)), basis(B - B.mean(axis=0))))


# %% wrong: the library
# hint: rules that call out
def principal_angles(A, B):
    from scipy.linalg import subspace_angles

    return subspace_angles(A, B)[::-1]
