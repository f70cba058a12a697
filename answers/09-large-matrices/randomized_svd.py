import numpy as np
import scipy.linalg


# %% right: one QR in each step
def randomized_svd(A, k, oversample, power_steps, rng):
    Y = A @ rng.standard_normal((A.shape[1], k + oversample))
    for _ in range(power_steps):
        Y = A @ (A.T @ np.linalg.qr(Y)[0])
    Q = np.linalg.qr(Y)[0]
    W, s, Vt = np.linalg.svd(Q.T @ A, full_matrices=False)
    return (Q @ W)[:, :k], s[:k], Vt[:k]


# %% right: random signs, LU between products, and lists
def randomized_svd(M, rank, extra, passes, generator):
    Y = M @ generator.choice([-1.0, 1.0], (rank + extra, M.shape[1])).T
    for _ in range(passes):
        Y = M.T @ scipy.linalg.lu(Y, permute_l=True)[0]
        Y = M @ scipy.linalg.lu(Y, permute_l=True)[0]
    Q = scipy.linalg.qr(Y, mode="economic")[0]
    V, s, Wt = scipy.linalg.svd(M.T @ Q)
    return [(Q @ Wt[:rank].T).tolist(), s[:rank].tolist(), V[:, :rank].T.tolist()]


# %% right: a uniform sketch, and a small eigenproblem
def randomized_svd(A, k, oversample, power_steps, rng):
    Q = scipy.linalg.orth(A @ rng.random((A.shape[1], min(k + oversample, *A.shape))))
    for _ in range(power_steps):
        Q = scipy.linalg.orth(A @ A.T @ Q)
    B = Q.T @ A
    values, W = np.linalg.eigh(B @ B.T)
    s, W = np.sqrt(values[::-1][:k]), W[:, ::-1][:, :k]
    return Q @ W, s, W.T @ B / s[:, None]


# %% right: sketches the rows
def randomized_svd(A, k, oversample, power_steps, rng):
    P = np.linalg.qr(A.T @ rng.normal(size=(len(A), k + oversample)))[0]
    for _ in range(power_steps):
        P = np.linalg.qr(A.T @ np.linalg.qr(A @ P)[0])[0]
    U, s, Wt = np.linalg.svd(A @ P, full_matrices=False)
    return U[:, :k], s[:k], Wt[:k] @ P.T


# %% wrong: ignores the oversampling
# hint: All k + oversample columns are needed until the
def randomized_svd(A, k, oversample, power_steps, rng):
    Y = A @ rng.standard_normal((A.shape[1], k))
    for _ in range(power_steps):
        Y = A @ (A.T @ np.linalg.qr(Y)[0])
    Q = np.linalg.qr(Y)[0]
    W, s, Vt = np.linalg.svd(Q.T @ A, full_matrices=False)
    return (Q @ W)[:, :k], s[:k], Vt[:k]


# %% wrong: cuts Q down too soon
# hint: All k + oversample columns are needed until the
def randomized_svd(A, k, oversample, power_steps, rng):
    Y = A @ rng.standard_normal((A.shape[1], k + oversample))
    for _ in range(power_steps):
        Y = A @ (A.T @ np.linalg.qr(Y)[0])
    Q = np.linalg.qr(Y)[0][:, :k]
    W, s, Vt = np.linalg.svd(Q.T @ A, full_matrices=False)
    return (Q @ W)[:, :k], s[:k], Vt[:k]


# %% wrong: never cuts down
# hint: down to k
def randomized_svd(A, k, oversample, power_steps, rng):
    Y = A @ rng.standard_normal((A.shape[1], k + oversample))
    for _ in range(power_steps):
        Y = A @ (A.T @ np.linalg.qr(Y)[0])
    Q = np.linalg.qr(Y)[0]
    W, s, Vt = np.linalg.svd(Q.T @ A, full_matrices=False)
    return Q @ W, s, Vt


# %% wrong: does not lift U
# hint: Lift
def randomized_svd(A, k, oversample, power_steps, rng):
    Y = A @ rng.standard_normal((A.shape[1], k + oversample))
    for _ in range(power_steps):
        Y = A @ (A.T @ np.linalg.qr(Y)[0])
    Q = np.linalg.qr(Y)[0]
    W, s, Vt = np.linalg.svd(Q.T @ A, full_matrices=False)
    return W[:, :k], s[:k], Vt[:k]


# %% wrong: returns Q as U
# hint: not Q itself
def randomized_svd(A, k, oversample, power_steps, rng):
    Y = A @ rng.standard_normal((A.shape[1], k + oversample))
    for _ in range(power_steps):
        Y = A @ (A.T @ np.linalg.qr(Y)[0])
    Q = np.linalg.qr(Y)[0]
    _, s, Vt = np.linalg.svd(Q.T @ A, full_matrices=False)
    return Q[:, :k], s[:k], Vt[:k]


# %% wrong: returns V
# hint: transposed
def randomized_svd(A, k, oversample, power_steps, rng):
    Y = A @ rng.standard_normal((A.shape[1], k + oversample))
    for _ in range(power_steps):
        Y = A @ (A.T @ np.linalg.qr(Y)[0])
    Q = np.linalg.qr(Y)[0]
    W, s, Vt = np.linalg.svd(Q.T @ A, full_matrices=False)
    return (Q @ W)[:, :k], s[:k], Vt[:k].T


# %% wrong: squares the singular values
# hint: squares
def randomized_svd(A, k, oversample, power_steps, rng):
    Y = A @ rng.standard_normal((A.shape[1], k + oversample))
    for _ in range(power_steps):
        Y = A @ (A.T @ np.linalg.qr(Y)[0])
    Q = np.linalg.qr(Y)[0]
    W, s, Vt = np.linalg.svd(Q.T @ A, full_matrices=False)
    return (Q @ W)[:, :k], s[:k] ** 2, Vt[:k]


# %% wrong: no QR in the loop
# hint: The columns collapse unless each power step makes them
def randomized_svd(A, k, oversample, power_steps, rng):
    Y = A @ rng.standard_normal((A.shape[1], k + oversample))
    for _ in range(power_steps):
        Y = A @ (A.T @ Y)
    Q = np.linalg.qr(Y)[0]
    W, s, Vt = np.linalg.svd(Q.T @ A, full_matrices=False)
    return (Q @ W)[:, :k], s[:k], Vt[:k]


# %% wrong: only rescales in the loop
# hint: The columns collapse unless each power step makes them
def randomized_svd(A, k, oversample, power_steps, rng):
    Y = A @ rng.standard_normal((A.shape[1], k + oversample))
    for _ in range(power_steps):
        Y = A @ (A.T @ (Y / np.linalg.norm(Y, axis=0)))
    Q = np.linalg.qr(Y)[0]
    W, s, Vt = np.linalg.svd(Q.T @ A, full_matrices=False)
    return (Q @ W)[:, :k], s[:k], Vt[:k]


# %% wrong: no QR after the last product
# hint: Q must be orthonormal
def randomized_svd(A, k, oversample, power_steps, rng):
    Y = A @ rng.standard_normal((A.shape[1], k + oversample))
    for _ in range(power_steps):
        Y = A @ (A.T @ np.linalg.qr(Y)[0])
    Q = Y / np.linalg.norm(Y, axis=0)
    W, s, Vt = np.linalg.svd(Q.T @ A, full_matrices=False)
    return (Q @ W)[:, :k], s[:k], Vt[:k]


# %% wrong: at most one power step
# hint: but these power steps would do better
def randomized_svd(A, k, oversample, power_steps, rng):
    Y = A @ rng.standard_normal((A.shape[1], k + oversample))
    for _ in range(min(power_steps, 1)):
        Y = A @ (A.T @ np.linalg.qr(Y)[0])
    Q = np.linalg.qr(Y)[0]
    W, s, Vt = np.linalg.svd(Q.T @ A, full_matrices=False)
    return (Q @ W)[:, :k], s[:k], Vt[:k]


# %% wrong: one power step too few
# hint: less accurate
def randomized_svd(A, k, oversample, power_steps, rng):
    Y = A @ rng.standard_normal((A.shape[1], k + oversample))
    for _ in range(1, power_steps):
        Y = A @ (A.T @ np.linalg.qr(Y)[0])
    Q = np.linalg.qr(Y)[0]
    W, s, Vt = np.linalg.svd(Q.T @ A, full_matrices=False)
    return (Q @ W)[:, :k], s[:k], Vt[:k]


# %% wrong: one power step too many
# hint: more power steps
def randomized_svd(A, k, oversample, power_steps, rng):
    Y = A @ rng.standard_normal((A.shape[1], k + oversample))
    for _ in range(power_steps + 1):
        Y = A @ (A.T @ np.linalg.qr(Y)[0])
    Q = np.linalg.qr(Y)[0]
    W, s, Vt = np.linalg.svd(Q.T @ A, full_matrices=False)
    return (Q @ W)[:, :k], s[:k], Vt[:k]


# %% wrong: reads no steps as the default
# hint: more power steps
def randomized_svd(A, k, oversample, power_steps, rng):
    Y = A @ rng.standard_normal((A.shape[1], k + oversample))
    for _ in range(power_steps or 2):
        Y = A @ (A.T @ np.linalg.qr(Y)[0])
    Q = np.linalg.qr(Y)[0]
    W, s, Vt = np.linalg.svd(Q.T @ A, full_matrices=False)
    return (Q @ W)[:, :k], s[:k], Vt[:k]


# %% wrong: centres the matrix
# hint: It must be the SVD of Q.T @ A
def randomized_svd(A, k, oversample, power_steps, rng):
    A = A - A.mean(axis=0)
    Y = A @ rng.standard_normal((A.shape[1], k + oversample))
    for _ in range(power_steps):
        Y = A @ (A.T @ np.linalg.qr(Y)[0])
    Q = np.linalg.qr(Y)[0]
    W, s, Vt = np.linalg.svd(Q.T @ A, full_matrices=False)
    return (Q @ W)[:, :k], s[:k], Vt[:k]


# %% wrong: flips the signs of U alone
# hint: sign included
def randomized_svd(A, k, oversample, power_steps, rng):
    Y = A @ rng.standard_normal((A.shape[1], k + oversample))
    for _ in range(power_steps):
        Y = A @ (A.T @ np.linalg.qr(Y)[0])
    Q = np.linalg.qr(Y)[0]
    W, s, Vt = np.linalg.svd(Q.T @ A, full_matrices=False)
    return -(Q @ W)[:, :k], s[:k], Vt[:k]


# %% wrong: uses the global generator
# hint: not from `np.random`
def randomized_svd(A, k, oversample, power_steps, rng):
    Y = A @ np.random.standard_normal((A.shape[1], k + oversample))
    for _ in range(power_steps):
        Y = A @ (A.T @ np.linalg.qr(Y)[0])
    Q = np.linalg.qr(Y)[0]
    W, s, Vt = np.linalg.svd(Q.T @ A, full_matrices=False)
    return (Q @ W)[:, :k], s[:k], Vt[:k]


# %% wrong: seeds its own generator
# hint: The sketch must come from the `rng` that is
def randomized_svd(A, k, oversample, power_steps, rng):
    Y = A @ np.random.default_rng(0).standard_normal((A.shape[1], k + oversample))
    for _ in range(power_steps):
        Y = A @ (A.T @ np.linalg.qr(Y)[0])
    Q = np.linalg.qr(Y)[0]
    W, s, Vt = np.linalg.svd(Q.T @ A, full_matrices=False)
    return (Q @ W)[:, :k], s[:k], Vt[:k]


# %% wrong: decomposes the whole matrix
# hint: too large a matrix
def randomized_svd(A, k, oversample, power_steps, rng):
    U, s, Vt = scipy.linalg.svd(A, full_matrices=False)
    return U[:, :k], s[:k], Vt[:k]


# %% wrong: keeps a square Q
# hint: too large a matrix
def randomized_svd(A, k, oversample, power_steps, rng):
    Y = A @ rng.standard_normal((A.shape[1], k + oversample))
    for _ in range(power_steps):
        Y = A @ (A.T @ np.linalg.qr(Y)[0])
    Q = scipy.linalg.qr(Y)[0]
    W, s, Vt = np.linalg.svd(Q.T @ A, full_matrices=False)
    return (Q @ W)[:, :k], s[:k], Vt[:k]


# %% wrong: calls the library under another name
# hint: rules that call out
def randomized_svd(A, k, oversample, power_steps, rng):
    from sklearn.utils.extmath import randomized_svd as theirs

    return theirs(A, k, n_oversamples=oversample, n_iter=power_steps, random_state=0)
