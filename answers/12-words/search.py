import numpy as np


def cosines(query, Z, V):
    return Z @ (query @ V) / np.linalg.norm(Z, axis=1) / np.linalg.norm(query @ V)


# %% right: a sorted list, without the query's length
def search(query, Z, V, top):
    z = V.T @ query
    return sorted(range(len(Z)), key=lambda i: -(Z[i] @ z) / np.sqrt(Z[i] @ Z[i]))[:top]


# %% right: SciPy's distance
def search(query, Z, V, top):
    from scipy.spatial.distance import cdist

    return cdist([query @ V], Z, "cosine")[0].argsort()[:top]


# %% right: from the end, as floats
def search(query, Z, V, top):
    return np.argsort(cosines(query, Z, V))[-top:][::-1].astype(float)


# %% wrong: dot products
# hint: dot product
def search(query, Z, V, top):
    return np.argsort(-Z @ (query @ V))[:top]


# %% wrong: one norm for all rows
# hint: dot product
def search(query, Z, V, top):
    return np.argsort(-Z @ (query @ V) / np.linalg.norm(Z))[:top]


# %% wrong: distances
# hint: by distance
def search(query, Z, V, top):
    return np.argsort(np.linalg.norm(Z - query @ V, axis=1))[:top]


# %% wrong: the worst
# hint: worst matches
def search(query, Z, V, top):
    return np.argsort(cosines(query, Z, V))[:top]


# %% wrong: the best last
# hint: best must come first
def search(query, Z, V, top):
    return np.argsort(cosines(query, Z, V))[-top:]


# %% wrong: drops the sign
# hint: cosine's sign
def search(query, Z, V, top):
    return np.argsort(-np.abs(cosines(query, Z, V)))[:top]


# %% wrong: returns the cosines
# hint: not their cosines
def search(query, Z, V, top):
    return np.sort(cosines(query, Z, V))[::-1][:top]


# %% wrong: returns them all
# hint: only the first
def search(query, Z, V, top):
    return np.argsort(-cosines(query, Z, V))


# %% wrong: counts from 1
# hint: from 0
def search(query, Z, V, top):
    return np.argsort(-cosines(query, Z, V))[:top] + 1


# %% wrong: scales the caller's rows
# hint: changed its argument
def search(query, Z, V, top):
    Z /= np.linalg.norm(Z, axis=1, keepdims=True)
    return np.argsort(-Z @ (query @ V))[:top]


# %% wrong: looks a tie up twice
# hint: listed once
def search(query, Z, V, top):
    values = list(cosines(query, Z, V))
    return [values.index(value) for value in sorted(values, reverse=True)[:top]]
