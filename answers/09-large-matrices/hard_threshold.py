import numpy as np
import scipy.linalg


# %% right: a mask, SciPy and the rounded constant
def hard_threshold(noisy, deviation):
    U, s, Vt = scipy.linalg.svd(noisy)
    keep = s >= 2.309 * len(s) ** 0.5 * deviation
    return [(U * (s * keep)) @ Vt, keep.sum()]


# %% right: projects on eigenvectors
def hard_threshold(Y, sigma):
    values, V = np.linalg.eigh(Y.T @ Y)
    V = V[:, values > 16 / 3 * len(Y) * sigma**2]
    return Y @ V @ V.T, V.shape[1]


# %% right: adds layers one by one
def hard_threshold(Y, sigma):
    U, s, Vt = np.linalg.svd(Y)
    total, rank = np.zeros_like(Y), 0
    while rank < len(s) and s[rank] > 4 * sigma * (len(Y) / 3) ** 0.5:
        total += s[rank] * np.outer(U[:, rank], Vt[rank])
        rank += 1
    return total.tolist(), rank


# %% wrong: cuts at the edge of the noise
# hint: edge of the noise
def hard_threshold(Y, sigma):
    U, s, Vt = np.linalg.svd(Y)
    tau = 2 * np.sqrt(len(Y)) * sigma
    r = np.count_nonzero(s > tau)
    return U[:, :r] @ np.diag(s[:r]) @ Vt[:r], r


# %% wrong: ignores sigma
# hint: proportion to sigma
def hard_threshold(Y, sigma):
    U, s, Vt = np.linalg.svd(Y)
    tau = 4 / np.sqrt(3) * np.sqrt(len(Y))
    r = np.count_nonzero(s > tau)
    return U[:, :r] @ np.diag(s[:r]) @ Vt[:r], r


# %% wrong: squares sigma
# hint: proportion to sigma
def hard_threshold(Y, sigma):
    U, s, Vt = np.linalg.svd(Y)
    tau = 4 / np.sqrt(3) * np.sqrt(len(Y)) * sigma**2
    r = np.count_nonzero(s > tau)
    return U[:, :r] @ np.diag(s[:r]) @ Vt[:r], r


# %% wrong: omits the root of n
# hint: square root of n
def hard_threshold(Y, sigma):
    U, s, Vt = np.linalg.svd(Y)
    tau = 4 / np.sqrt(3) * sigma
    r = np.count_nonzero(s > tau)
    return U[:, :r] @ np.diag(s[:r]) @ Vt[:r], r


# %% wrong: counts all the entries
# hint: one side
def hard_threshold(Y, sigma):
    U, s, Vt = np.linalg.svd(Y)
    tau = 4 / np.sqrt(3) * np.sqrt(Y.size) * sigma
    r = np.count_nonzero(s > tau)
    return U[:, :r] @ np.diag(s[:r]) @ Vt[:r], r


# %% wrong: compares squares
# hint: not their squares
def hard_threshold(Y, sigma):
    U, s, Vt = np.linalg.svd(Y)
    tau = 4 / np.sqrt(3) * np.sqrt(len(Y)) * sigma
    r = np.count_nonzero(s**2 > tau)
    return U[:, :r] @ np.diag(s[:r]) @ Vt[:r], r


# %% wrong: keeps at least one
# hint: keep nothing
def hard_threshold(Y, sigma):
    U, s, Vt = np.linalg.svd(Y)
    tau = 4 / np.sqrt(3) * np.sqrt(len(Y)) * sigma
    r = max(1, np.count_nonzero(s > tau))
    return U[:, :r] @ np.diag(s[:r]) @ Vt[:r], r


# %% wrong: finds the first one below
# hint: keep them all
def hard_threshold(Y, sigma):
    U, s, Vt = np.linalg.svd(Y)
    tau = 4 / np.sqrt(3) * np.sqrt(len(Y)) * sigma
    r = np.argmax(s <= tau)
    return U[:, :r] @ np.diag(s[:r]) @ Vt[:r], r


# %% wrong: a soft threshold
# hint: without shrinking
def hard_threshold(Y, sigma):
    U, s, Vt = np.linalg.svd(Y)
    tau = 4 / np.sqrt(3) * np.sqrt(len(Y)) * sigma
    r = np.count_nonzero(s > tau)
    return U[:, :r] @ np.diag(s[:r] - tau) @ Vt[:r], r


# %% wrong: takes columns of Vt
# hint: not its columns
def hard_threshold(Y, sigma):
    U, s, Vt = np.linalg.svd(Y)
    tau = 4 / np.sqrt(3) * np.sqrt(len(Y)) * sigma
    r = np.count_nonzero(s > tau)
    return U[:, :r] @ np.diag(s[:r]) @ Vt[:, :r].T, r


# %% wrong: a constant of 2.3
# hint: unrounded
def hard_threshold(Y, sigma):
    U, s, Vt = np.linalg.svd(Y)
    tau = 2.3 * np.sqrt(len(Y)) * sigma
    r = np.count_nonzero(s > tau)
    return U[:, :r] @ np.diag(s[:r]) @ Vt[:r], r


# %% wrong: swaps the results
# hint: matrix first
def hard_threshold(Y, sigma):
    U, s, Vt = np.linalg.svd(Y)
    tau = 4 / np.sqrt(3) * np.sqrt(len(Y)) * sigma
    r = np.count_nonzero(s > tau)
    return r, U[:, :r] @ np.diag(s[:r]) @ Vt[:r]


# %% wrong: an empty sum of layers
# hint: still a matrix
def hard_threshold(Y, sigma):
    U, s, Vt = np.linalg.svd(Y)
    rank = np.sum(s > 4 * sigma * np.sqrt(len(Y) / 3))
    return sum(s[j] * np.outer(U[:, j], Vt[j]) for j in range(rank)), rank


# %% wrong: reports every singular value as kept
# hint: count only those above
def hard_threshold(Y, sigma):
    U, s, Vt = np.linalg.svd(Y)
    s[s <= 4 * sigma * np.sqrt(len(Y) / 3)] = 0
    return U * s @ Vt, len(s)
