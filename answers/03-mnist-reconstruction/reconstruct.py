import numpy as np


# %% right: a sum of outer products
def reconstruct(scores, V, mean, k):
    return mean + sum(np.outer(scores[:, j], V[:, j]) for j in range(k))


# %% right: silences the later scores
def reconstruct(scores, V, mean, k):
    kept = scores.copy()
    kept[:, k:] = 0
    return np.einsum("nj,pj->np", kept, V) + mean


# %% right: one image at a time
def reconstruct(scores, V, mean, k):
    return [list(mean + V[:, :k].dot(z[:k])) for z in scores]


# %% wrong: no mean
# hint: add the mean back
def reconstruct(scores, V, mean, k):
    return scores[:, :k] @ V[:, :k].T


# %% wrong: subtracts the mean
# hint: do not subtract
def reconstruct(scores, V, mean, k):
    return scores[:, :k] @ V[:, :k].T - mean


# %% wrong: the mean in every term
# hint: mean once
def reconstruct(scores, V, mean, k):
    return sum(mean + np.outer(scores[:, j], V[:, j]) for j in range(k))


# %% wrong: clipped
# hint: Do not clip
def reconstruct(scores, V, mean, k):
    return np.clip(mean + scores[:, :k] @ V[:, :k].T, 0, 1)


# %% wrong: no negative pixels
# hint: Do not clip
def reconstruct(scores, V, mean, k):
    return np.maximum(mean + scores[:, :k] @ V[:, :k].T, 0)


# %% wrong: ignores k
# hint: too many components
def reconstruct(scores, V, mean, k):
    return mean + scores @ V.T


# %% wrong: one too few
# hint: too few
def reconstruct(scores, V, mean, k):
    return mean + scores[:, : k - 1] @ V[:, : k - 1].T


# %% wrong: one too many
# hint: only the first k
def reconstruct(scores, V, mean, k):
    return mean + scores[:, : k + 1] @ V[:, : k + 1].T


# %% wrong: the last k
# hint: not the last
def reconstruct(scores, V, mean, k):
    return mean + scores[:, -k:] @ V[:, -k:].T


# %% wrong: component k alone
# hint: not just one
def reconstruct(scores, V, mean, k):
    return mean + np.outer(scores[:, k - 1], V[:, k - 1])


# %% wrong: rows of V
# hint: k columns
def reconstruct(scores, V, mean, k):
    return mean + scores[:, :k] @ V[:k]


# %% wrong: centres the scores
# hint: do not centre
def reconstruct(scores, V, mean, k):
    return mean + (scores - scores.mean(axis=0))[:, :k] @ V[:, :k].T


# %% wrong: zeroes the caller's scores
# hint: changed its argument
def reconstruct(scores, V, mean, k):
    scores[:, k:] = 0
    return mean + scores @ V.T


# %% wrong: rounded
# hint: return it at full precision
def reconstruct(scores, V, mean, k):
    return np.round(mean + scores[:, :k] @ V[:, :k].T, 4)
