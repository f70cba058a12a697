import numpy as np
import scipy.linalg


# %% right: the smallest of the negated matrix
def top_eigenvectors(S, m):
    values, vectors = np.linalg.eigh(-S)
    return -values[:m], -vectors[:, :m]


# %% right: SciPy, asked for a subset
def top_eigenvectors(S, m):
    values, vectors = scipy.linalg.eigh(S, subset_by_index=[len(S) - m, len(S) - 1])
    return [np.flip(values).tolist(), np.fliplr(vectors).tolist()]


# %% right: the SVD, after a shift that makes every eigenvalue positive
def top_eigenvectors(S, m):
    shift = 2 * np.linalg.norm(S)
    U, s, _ = np.linalg.svd(S + shift * np.eye(len(S)))
    return s[:m] - shift, U[:, :m]


# %% wrong: the last m, left ascending
# hint: left them smallest first
def top_eigenvectors(S, m):
    values, vectors = np.linalg.eigh(S)
    return values[-m:], vectors[:, -m:]


# %% wrong: the first m of eigh
# hint: largest last
def top_eigenvectors(S, m):
    values, vectors = np.linalg.eigh(S)
    return values[:m], vectors[:, :m]


# %% wrong: cuts, then reverses
# hint: before you cut
def top_eigenvectors(S, m):
    values, vectors = np.linalg.eigh(S)
    return values[:m][::-1], vectors[:, :m][:, ::-1]


# %% wrong: reverses only the values
# hint: along with the values
def top_eigenvectors(S, m):
    values, vectors = np.linalg.eigh(S)
    return values[::-1][:m], vectors[:, -m:]


# %% wrong: sorts only the values
# hint: belong to the smallest
def top_eigenvectors(S, m):
    values, vectors = np.linalg.eigh(S)
    return values[::-1][:m], vectors[:, :m]


# %% wrong: reverses rows
# hint: not its rows
def top_eigenvectors(S, m):
    values, vectors = np.linalg.eigh(S)
    return values[::-1][:m], vectors[::-1][:, :m]


# %% wrong: eigenvectors in rows
# hint: columns, not rows
def top_eigenvectors(S, m):
    values, vectors = np.linalg.eigh(S)
    return values[::-1][:m], vectors.T[::-1][:m]


# %% wrong: by size
# hint: signed value
def top_eigenvectors(S, m):
    values, vectors = np.linalg.eigh(S)
    order = np.argsort(-np.abs(values))[:m]
    return values[order], vectors[:, order]


# %% wrong: the SVD
# hint: lost their signs
def top_eigenvectors(S, m):
    U, s, _ = np.linalg.svd(S)
    return s[:m], U[:, :m]


# %% wrong: clips at zero
# hint: negative eigenvalues
def top_eigenvectors(S, m):
    values, vectors = np.linalg.eigh(S)
    return np.maximum(values[::-1][:m], 0), vectors[:, ::-1][:, :m]


# %% wrong: the general eigensolver
# hint: B must be orthonormal even in a tie
def top_eigenvectors(S, m):
    values, vectors = np.linalg.eig(S)
    order = np.argsort(-values.real)[:m]
    return values.real[order], vectors.real[:, order]


# %% wrong: all the values
# hint: only m
def top_eigenvectors(S, m):
    values, vectors = np.linalg.eigh(S)
    return values[::-1], vectors[:, ::-1][:, :m]


# %% wrong: results swapped
# hint: The shapes fit another order
def top_eigenvectors(S, m):
    values, vectors = np.linalg.eigh(S)
    return vectors[:, ::-1][:, :m], values[::-1][:m]


# %% wrong: takes S for data
# hint: of S itself
def top_eigenvectors(S, m):
    values, vectors = np.linalg.eigh(np.cov(S.T))
    return values[::-1][:m], vectors[:, ::-1][:, :m]


# %% wrong: looks each vector up by its value
# hint: need different columns
def top_eigenvectors(S, m):
    values, vectors = np.linalg.eigh(S)
    largest = sorted(values, reverse=True)[:m]
    return largest, vectors[:, [list(values).index(value) for value in largest]]


# %% wrong: fixes signs by an entry that may be zero
# hint: may hold zeros
def top_eigenvectors(S, m):
    values, vectors = np.linalg.eigh(-S)
    return -values[:m], vectors[:, :m] * np.sign(vectors[0, :m])
