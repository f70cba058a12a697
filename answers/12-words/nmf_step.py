import numpy as np


# %% right: on copies, with a guard
def nmf_step(X, W, H):
    W, H = W.copy(), H.copy()
    H *= W.T @ X / (W.T @ W @ H + 1e-9)
    W *= X @ H.T / (W @ H @ H.T + 1e-9)
    return [W, H]


# %% right: one rule, transposed
def nmf_step(X, W, H):
    def update(X, W, H):
        return H * np.dot(W.T, X) / np.dot(np.dot(W.T, W), H)

    H = update(X, W, H)
    return update(X.T, H.T, W.T).T.tolist(), H.tolist()


# %% wrong: both at once
# hint: use the new one
def nmf_step(X, W, H):
    return W * (X @ H.T) / (W @ H @ H.T), H * (W.T @ X) / (W.T @ W @ H)


# %% wrong: W first
# hint: Update `H` first
def nmf_step(X, W, H):
    W = W * (X @ H.T) / (W @ H @ H.T)
    return W, H * (W.T @ X) / (W.T @ W @ H)


# %% wrong: upside down
# hint: upside down
def nmf_step(X, W, H):
    H = H * (W.T @ W @ H) / (W.T @ X)
    return W * (W @ H @ H.T) / (X @ H.T), H


# %% wrong: only H
# hint: returned as it came
def nmf_step(X, W, H):
    return W, H * (W.T @ X) / (W.T @ W @ H)


# %% wrong: H, W
# hint: another order
def nmf_step(X, W, H):
    H = H * (W.T @ X) / (W.T @ W @ H)
    return H, W * (X @ H.T) / (W @ H @ H.T)


# %% wrong: in place
# hint: changed its argument
def nmf_step(X, W, H):
    H *= (W.T @ X) / (W.T @ W @ H)
    W *= (X @ H.T) / (W @ H @ H.T)
    return W, H


# %% wrong: a large guard
# hint: slightly off
def nmf_step(X, W, H):
    H = H * (W.T @ X) / (W.T @ W @ H + 1e-3)
    return W * (X @ H.T) / (W @ H @ H.T + 1e-3), H
