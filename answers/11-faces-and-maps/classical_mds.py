import numpy as np
import scipy.linalg


# %% right: means in place of J, smallest coordinate first
def classical_mds(D, k):
    G = -(D**2) / 2
    G = G - G.mean(axis=0)
    values, U = scipy.linalg.eigh(G - G.mean(axis=1, keepdims=True))
    return (U[:, -k:] * np.sqrt(values[-k:])).tolist()


# %% right: turned onto the first points
def classical_mds(D, k):
    J = np.eye(len(D)) - np.ones_like(D) / len(D)
    values, U = np.linalg.eigh(J @ np.square(D) @ J / 2)
    Y = U[:, :k] @ np.diag(np.sqrt(-values[:k]))
    return Y @ np.linalg.qr(Y[:k].T)[0]


# %% wrong: does not square
# hint: Square the distances
def classical_mds(D, k):
    J = np.eye(len(D)) - 1 / len(D)
    values, U = np.linalg.eigh(-0.5 * J @ D @ J)
    return U[:, ::-1][:, :k] * np.sqrt(values[::-1][:k])


# %% wrong: squares the matrix
# hint: entrywise squares
def classical_mds(D, k):
    J = np.eye(len(D)) - 1 / len(D)
    values, U = np.linalg.eigh(-0.5 * J @ D @ D @ J)
    return U[:, ::-1][:, :k] * np.sqrt(values[::-1][:k])


# %% wrong: no half
# hint: one half
def classical_mds(D, k):
    J = np.eye(len(D)) - 1 / len(D)
    values, U = np.linalg.eigh(-J @ D**2 @ J)
    return U[:, ::-1][:, :k] * np.sqrt(values[::-1][:k])


# %% wrong: unit eigenvectors
# hint: unit eigenvectors
def classical_mds(D, k):
    J = np.eye(len(D)) - 1 / len(D)
    values, U = np.linalg.eigh(-0.5 * J @ D**2 @ J)
    return U[:, ::-1][:, :k]


# %% wrong: no root
# hint: not by the eigenvalues
def classical_mds(D, k):
    J = np.eye(len(D)) - 1 / len(D)
    values, U = np.linalg.eigh(-0.5 * J @ D**2 @ J)
    return U[:, ::-1][:, :k] * values[::-1][:k]


# %% wrong: an SVD, which loses the signs
# hint: signed value
def classical_mds(D, k):
    J = np.eye(len(D)) - 1 / len(D)
    U, s, _ = np.linalg.svd(-0.5 * J @ D**2 @ J)
    return U[:, :k] * np.sqrt(s[:k])


# %% wrong: no overall mean
# hint: add the overall mean back
def classical_mds(D, k):
    S = D**2
    values, U = np.linalg.eigh(-0.5 * (S - S.mean(axis=0) - S.mean(axis=1)[:, None]))
    return U[:, ::-1][:, :k] * np.sqrt(values[::-1][:k])


# %% wrong: the smallest
# hint: smallest eigenvalues
def classical_mds(D, k):
    J = np.eye(len(D)) - 1 / len(D)
    values, U = np.linalg.eigh(-0.5 * J @ D**2 @ J)
    return U[:, :k] * np.sqrt(np.abs(values[:k]))


# %% wrong: does not centre
# hint: not centred
def classical_mds(D, k):
    J = np.eye(len(D)) - 1 / len(D)
    values, U = np.linalg.eigh(-0.5 * J @ D**2)
    return U[:, ::-1][:, :k] * np.sqrt(values[::-1][:k])


# %% wrong: the library
# hint: rules that call out
def classical_mds(D, k):
    from sklearn.decomposition import KernelPCA

    return KernelPCA(k, kernel="precomputed").fit_transform(-(D**2) / 2)


# %% wrong: leaves out the minus sign
# hint: negative eigenvalue
def classical_mds(D, k):
    J = np.eye(len(D)) - 1 / len(D)
    G = 0.5 * J @ D**2 @ J
    w, U = np.linalg.eigh(G)
    o = np.argsort(-w)[:k]
    return U[:, o] * np.sqrt(w[o])


# %% right: turned, so that the point furthest out lies on the last axis
def classical_mds(D, k):
    squares = D**2
    G = -(squares - squares.mean(axis=0) - squares.mean(axis=1)[:, None] + squares.mean()) / 2
    values, vectors = np.linalg.eigh(G)
    points = vectors[:, -k:] * np.sqrt(values[-k:])
    furthest = points[np.linalg.norm(points, axis=1).argmax()]
    return points @ np.linalg.svd(furthest[None])[2][::-1].T
