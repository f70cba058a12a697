import numpy as np
from scipy import sparse


def unit_rows(A):
    lengths = np.linalg.norm(A, axis=1, keepdims=True)
    return A / np.where(lengths == 0, 1, lengths)


def rarity(counts):
    return np.log(counts.shape[0] / (counts > 0).sum(axis=0))


# %% right: sparse throughout
def tfidf(counts):
    T = counts.astype(float)
    T.data *= np.log(T.shape[0] / np.bincount(T.indices))[T.indices]
    lengths = np.sqrt(T.multiply(T).sum(axis=1))
    return sparse.diags(1 / np.where(lengths > 0, lengths, 1)) @ T


# %% right: a COO matrix, with a guard and logarithms to base 2
def tfidf(counts):
    T = sparse.csr_matrix(counts).multiply(rarity(counts) / np.log(2))
    return T.multiply(1 / (np.sqrt(np.asarray(T.power(2).sum(axis=1))) + 1e-12))


# %% right: lists, from frequencies
def tfidf(counts):
    weights, rows = rarity(counts), []
    for row in counts.toarray():
        row = row / max(row.sum(), 1) * weights
        rows.append(list(row / np.sqrt(row @ row) if row.any() else row))
    return rows


# %% right: single precision
def tfidf(counts):
    return unit_rows(counts.toarray() * rarity(counts)).astype(np.float32)


# %% wrong: does not scale
# hint: Now scale each row
def tfidf(counts):
    return counts * rarity(counts)


# %% wrong: divides by zero
# hint: A row of zeros
def tfidf(counts):
    T = counts.toarray() * rarity(counts)
    return T / np.linalg.norm(T, axis=1, keepdims=True)


# %% wrong: smooths as scikit-learn does
# hint: no 1 added
def tfidf(counts):
    holders = (counts > 0).sum(axis=0)
    return unit_rows(counts.toarray() * (np.log((1 + counts.shape[0]) / (1 + holders)) + 1))


# %% wrong: counts uses
# hint: not all of its uses
def tfidf(counts):
    return unit_rows(counts.toarray() * np.log(counts.shape[0] / counts.sum(axis=0)))


# %% wrong: takes n for the words
# hint: number of documents
def tfidf(counts):
    return unit_rows(counts.toarray() * np.log(counts.shape[1] / (counts > 0).sum(axis=0)))


# %% wrong: scales first
# hint: Weight first
def tfidf(counts):
    return unit_rows(counts.toarray()) * rarity(counts)


# %% wrong: scales the columns
# hint: not the columns
def tfidf(counts):
    return unit_rows((counts.toarray() * rarity(counts)).T).T


# %% wrong: scales by the sum
# hint: not by its sum
def tfidf(counts):
    T = counts.toarray() * rarity(counts)
    return T / np.maximum(T.sum(axis=1, keepdims=True), 1e-12)


# %% wrong: writes into integers
# hint: whole numbers
def tfidf(counts):
    T = counts.toarray()
    T[:] = T * rarity(counts)
    return unit_rows(T)


# %% wrong: changes the sparse argument
# hint: changed its argument
def tfidf(counts):
    counts.data = counts.data * rarity(counts)[counts.indices]
    return unit_rows(counts.toarray())


# %% wrong: scikit-learn's scaling
# hint: rules that call out
def tfidf(counts):
    from sklearn.preprocessing import normalize

    return normalize(counts.toarray() * rarity(counts))
