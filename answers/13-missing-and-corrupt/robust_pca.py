import numpy as np


def lowered(A, tau):
    U, s, Vt = np.linalg.svd(A, full_matrices=False)
    return U @ np.diag(np.maximum(s - tau, 0)) @ Vt


def softened(A, tau):
    return A - np.clip(A, -tau, tau)


def alternate(M, lam, t, rounds=300, enough=None, feedback=1):
    enough = 1e-7 * np.linalg.norm(M) if enough is None else enough
    S = R = np.zeros(M.shape)
    for _ in range(rounds):
        L = lowered(M - S + R, t)
        S = softened(M - L + R, lam * t)
        R = R + feedback * (M - L - S)
        if np.linalg.norm(M - L - S) < enough:
            break
    return L, S


# %% right: the inexact augmented Lagrangian method, with a growing weight
def robust_pca(M, lam):
    top = np.linalg.norm(M, 2)
    Y, mu, L = M / max(top, np.abs(M).max() / lam), 1.25 / top, 0 * M
    while True:
        S = softened(M - L + Y / mu, lam / mu)
        L = lowered(M - S + Y / mu, 1 / mu)
        Y, mu = Y + mu * (M - L - S), 1.5 * mu
        if np.linalg.norm(M - L - S) < 1e-7 * np.linalg.norm(M):
            return L, S


# %% right: rescales, and returns a sparse S
def robust_pca(M, lam):
    from scipy.sparse import csr_array

    size = np.abs(M).max()
    L, S = alternate(M / size, lam, 0.5)
    return [(size * L).tolist(), csr_array(size * S)]


# %% right: Douglas-Rachford, for a fixed number of rounds
def robust_pca(M, lam):
    t, Z = 3 * M.std(), M / 2
    for _ in range(200):
        L = lowered(Z, t)
        Z = Z + M - softened(M - 2 * L + Z, lam * t) - L
    return L, M - L


# %% right: lowers the threshold slowly, with no feedback
def robust_pca(M, lam):
    S = 0 * M
    for t in np.linalg.norm(M, 2) * np.geomspace(1, 1e-6, 300):
        L = lowered(M - S, t)
        S = softened(M - L, lam * t)
    return L, S


# %% right: a step size that falls
def robust_pca(M, lam):
    t = np.linalg.norm(M, 2) / 1.25
    S, R = np.zeros(M.shape), np.zeros(M.shape)
    for _ in range(1000):
        U, s, Vt = np.linalg.svd(M - S + R, full_matrices=False)
        L = U * np.maximum(s - t, 0) @ Vt
        S = M - L + R
        S = np.sign(S) * np.maximum(abs(S) - lam * t, 0)
        R = R + (M - L - S)
        t, R = t / 1.2, R / 1.2
        if np.linalg.norm(M - L - S) <= 1e-8 * np.linalg.norm(M):
            break
    return L, S


# %% wrong: S, L
# hint: first, then
def robust_pca(M, lam):
    return alternate(M, lam, 4 * np.abs(M).mean())[::-1]


# %% wrong: no feedback
# hint: falls short
def robust_pca(M, lam):
    return alternate(M, lam, 4 * np.abs(M).mean(), feedback=0)


# %% wrong: a fixed step size
# hint: in proportion
def robust_pca(M, lam):
    return alternate(M, lam, 1.0)


# %% wrong: an absolute test for stopping
# hint: in proportion
def robust_pca(M, lam):
    return alternate(M, lam, 4 * np.abs(M).mean(), enough=1e-6)


# %% wrong: its own lam
# hint: whatever `lam` is
def robust_pca(M, lam):
    return alternate(M, 1 / np.sqrt(max(M.shape)), 4 * np.abs(M).mean())


# %% wrong: half of lam
# hint: another `lam`
def robust_pca(M, lam):
    return alternate(M, lam / 2, 4 * np.abs(M).mean())


# %% wrong: does not scale back
# hint: scale back
def robust_pca(M, lam):
    return alternate(M / np.abs(M).max(), lam, 0.5)


# %% wrong: no feedback, and S takes the rest
# hint: not sparse
def robust_pca(M, lam):
    L = alternate(M, lam, 4 * np.abs(M).mean(), feedback=0)[0]
    return L, M - L


# %% wrong: too few rounds
# hint: stopped too soon
def robust_pca(M, lam):
    return alternate(M, lam, 4 * np.abs(M).mean(), rounds=7)


# %% wrong: the truncated SVD
# hint: whatever `lam` is
def robust_pca(M, lam):
    U, s, Vt = np.linalg.svd(M, full_matrices=False)
    L = U[:, :2] * s[:2] @ Vt[:2]
    return L, M - L


# %% wrong: only ten rounds
# hint: enough rounds
def robust_pca(M, lam):
    t = 4 * np.abs(M).mean()
    S, R = np.zeros(M.shape), np.zeros(M.shape)
    for _ in range(10):
        U, s, Vt = np.linalg.svd(M - S + R, full_matrices=False)
        L = U * np.maximum(s - t, 0) @ Vt
        S = M - L + R
        S = np.sign(S) * np.maximum(abs(S) - lam * t, 0)
        R = R + (M - L - S)
        if np.linalg.norm(M - L - S) <= 1e-6 * np.linalg.norm(M):
            break
    return L, S
