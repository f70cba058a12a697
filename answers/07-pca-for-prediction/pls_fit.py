import numpy as np
from sklearn import cross_decomposition


# %% right: deflates y too
def pls_fit(X, y, k):
    E, rest, rounds = X - X.mean(axis=0), y - y.mean(), []
    for _ in range(k):
        w = E.T @ rest / np.linalg.norm(E.T @ rest)
        t = E @ w
        slopes, slope = E.T @ t / (t @ t), rest @ t / (t @ t)
        rounds.append((w, slopes, slope))
        E, rest = E - np.outer(t, slopes), rest - slope * t
    W, L, c = (np.array(part).T for part in zip(*rounds, strict=True))
    coef = W @ np.linalg.pinv(L.T @ W) @ c
    return coef, y.mean() - X.mean(axis=0) @ coef


# %% right: a raw Krylov basis and normal equations
def pls_fit(X, y, k):
    Xc = X - X.mean(axis=0)
    S, g = Xc.T @ Xc, Xc.T @ (y - y.mean())
    K = np.column_stack([np.linalg.matrix_power(S, j) @ g for j in range(k)])
    coef = K @ np.linalg.solve(K.T @ S @ K, K.T @ g)
    return coef, y.mean() - X.mean(axis=0) @ coef


# %% right: conjugate gradients
def pls_fit(X, y, k):
    Xc = X - X.mean(axis=0)
    coef, step = np.zeros(X.shape[1]), Xc.T @ y
    gradient = step
    for _ in range(k):
        size = gradient @ gradient
        coef = coef + size / np.sum((Xc @ step) ** 2) * step
        gradient = Xc.T @ (y - Xc @ coef)
        step = gradient + gradient @ gradient / size * step
    return coef, y.mean() - X.mean(axis=0) @ coef


# %% wrong: no middle factor
# hint: factor is missing
def pls_fit(X, y, k):
    E, rest, rounds = X - X.mean(axis=0), y - y.mean(), []
    for _ in range(k):
        w = E.T @ rest / np.linalg.norm(E.T @ rest)
        t = E @ w
        slopes, slope = E.T @ t / (t @ t), rest @ t / (t @ t)
        rounds.append((w, slopes, slope))
        E = E - np.outer(t, slopes)
    W, L, c = (np.array(part).T for part in zip(*rounds, strict=True))
    coef = W @ c
    return coef, y.mean() - X.mean(axis=0) @ coef


# %% wrong: the middle factor transposed
# hint: factor is transposed
def pls_fit(X, y, k):
    E, rest, rounds = X - X.mean(axis=0), y - y.mean(), []
    for _ in range(k):
        w = E.T @ rest / np.linalg.norm(E.T @ rest)
        t = E @ w
        slopes, slope = E.T @ t / (t @ t), rest @ t / (t @ t)
        rounds.append((w, slopes, slope))
        E = E - np.outer(t, slopes)
    W, L, c = (np.array(part).T for part in zip(*rounds, strict=True))
    coef = W @ np.linalg.solve(W.T @ L, c)
    return coef, y.mean() - X.mean(axis=0) @ coef


# %% wrong: deflates with the weights
# hint: The last round added nothing
def pls_fit(X, y, k):
    E, rest, rounds = X - X.mean(axis=0), y - y.mean(), []
    for _ in range(k):
        w = E.T @ rest / np.linalg.norm(E.T @ rest)
        t = E @ w
        slopes, slope = E.T @ t / (t @ t), rest @ t / (t @ t)
        rounds.append((w, slopes, slope))
        E = E - np.outer(t, w)
    W, L, c = (np.array(part).T for part in zip(*rounds, strict=True))
    coef = W @ np.linalg.solve(L.T @ W, c)
    return coef, y.mean() - X.mean(axis=0) @ coef


# %% wrong: deflates y alone
# hint: so the fault is in what a later round
def pls_fit(X, y, k):
    E, rest, rounds = X - X.mean(axis=0), y - y.mean(), []
    for _ in range(k):
        w = E.T @ rest / np.linalg.norm(E.T @ rest)
        t = E @ w
        slopes, slope = E.T @ t / (t @ t), rest @ t / (t @ t)
        rounds.append((w, slopes, slope))
        rest = rest - slope * t
    W, L, c = (np.array(part).T for part in zip(*rounds, strict=True))
    coef = W @ np.linalg.solve(L.T @ W, c)
    return coef, y.mean() - X.mean(axis=0) @ coef


# %% wrong: three rounds at most
# hint: however little of y is left to explain
def pls_fit(X, y, k):
    E, rest, rounds = X - X.mean(axis=0), y - y.mean(), []
    for _ in range(min(k, 3)):
        w = E.T @ rest / np.linalg.norm(E.T @ rest)
        t = E @ w
        slopes, slope = E.T @ t / (t @ t), rest @ t / (t @ t)
        rounds.append((w, slopes, slope))
        E = E - np.outer(t, slopes)
    W, L, c = (np.array(part).T for part in zip(*rounds, strict=True))
    coef = W @ np.linalg.solve(L.T @ W, c)
    return coef, y.mean() - X.mean(axis=0) @ coef


# %% wrong: does not centre X
# hint: It is right only for a centred X
def pls_fit(X, y, k):
    E, rest, rounds = X, y - y.mean(), []
    for _ in range(k):
        w = E.T @ rest / np.linalg.norm(E.T @ rest)
        t = E @ w
        slopes, slope = E.T @ t / (t @ t), rest @ t / (t @ t)
        rounds.append((w, slopes, slope))
        E = E - np.outer(t, slopes)
    W, L, c = (np.array(part).T for part in zip(*rounds, strict=True))
    coef = W @ np.linalg.solve(L.T @ W, c)
    return coef, y.mean() - X.mean(axis=0) @ coef


# %% wrong: standardises
# hint: do not scale
def pls_fit(X, y, k):
    E, rest, rounds = (X - X.mean(axis=0)) / X.std(axis=0), y - y.mean(), []
    for _ in range(k):
        w = E.T @ rest / np.linalg.norm(E.T @ rest)
        t = E @ w
        slopes, slope = E.T @ t / (t @ t), rest @ t / (t @ t)
        rounds.append((w, slopes, slope))
        E = E - np.outer(t, slopes)
    W, L, c = (np.array(part).T for part in zip(*rounds, strict=True))
    coef = W @ np.linalg.solve(L.T @ W, c) / X.std(axis=0)
    return coef, y.mean() - X.mean(axis=0) @ coef


# %% wrong: one round too many
# hint: one round too many
def pls_fit(X, y, k):
    E, rest, rounds = X - X.mean(axis=0), y - y.mean(), []
    for _ in range(k + 1):
        w = E.T @ rest / np.linalg.norm(E.T @ rest)
        t = E @ w
        slopes, slope = E.T @ t / (t @ t), rest @ t / (t @ t)
        rounds.append((w, slopes, slope))
        E = E - np.outer(t, slopes)
    W, L, c = (np.array(part).T for part in zip(*rounds, strict=True))
    coef = W @ np.linalg.solve(L.T @ W, c)
    return coef, y.mean() - X.mean(axis=0) @ coef


# %% wrong: the mean of y for the intercept
# hint: new rows are not centred
def pls_fit(X, y, k):
    E, rest, rounds = X - X.mean(axis=0), y - y.mean(), []
    for _ in range(k):
        w = E.T @ rest / np.linalg.norm(E.T @ rest)
        t = E @ w
        slopes, slope = E.T @ t / (t @ t), rest @ t / (t @ t)
        rounds.append((w, slopes, slope))
        E = E - np.outer(t, slopes)
    W, L, c = (np.array(part).T for part in zip(*rounds, strict=True))
    coef = W @ np.linalg.solve(L.T @ W, c)
    return coef, y.mean()


# %% wrong: PCR
# hint: PCA's first direction
def pls_fit(X, y, k):
    U, s, Vt = np.linalg.svd(X - X.mean(axis=0), full_matrices=False)
    coef = Vt[:k].T @ (U[:, :k].T @ y / s[:k])
    return coef, y.mean() - X.mean(axis=0) @ coef


# %% wrong: scikit-learn
# hint: rules that call out
def pls_fit(X, y, k):
    coef = cross_decomposition.PLSRegression(k, scale=False).fit(X, y).coef_.ravel()
    return coef, y.mean() - X.mean(axis=0) @ coef


# %% wrong: stops once the covariance looks small
# hint: however little of y is left to explain
def pls_fit(X, y, k):
    E, rounds = X - X.mean(axis=0), []
    for _ in range(k):
        w = E.T @ y
        if rounds and np.linalg.norm(w) < 1e-6:
            break
        t = E @ w
        rounds.append((w, E.T @ t / (t @ t), y @ t / (t @ t)))
        E = E - np.outer(t, rounds[-1][1])
    W, L, c = map(np.array, zip(*rounds, strict=True))
    coef = W.T @ np.linalg.solve(L @ W.T, c)
    return coef, y.mean() - X.mean(axis=0) @ coef


# %% wrong: a guard of 1e-8
# hint: guard term
def pls_fit(X, y, k):
    mean = X.mean(axis=0)
    E, target = X - mean, y - y.mean()
    W, F, c = np.zeros((len(mean), k)), np.zeros((len(mean), k)), np.zeros(k)
    for j in range(k):
        w = E.T @ target
        W[:, j] = w / np.linalg.norm(w)
        t = E @ W[:, j]
        F[:, j], c[j] = E.T @ t / (t @ t + 1e-8), target @ t / (t @ t + 1e-8)
        E = E - np.outer(t, F[:, j])
    coef = W @ np.linalg.solve(F.T @ W, c)
    return coef, y.mean() - mean @ coef
