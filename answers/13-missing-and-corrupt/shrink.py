import numpy as np


# %% right: takes away the clipped part
def shrink(X, tau):
    return X - np.clip(X, -tau, tau)


# %% right: entry by entry, as lists
def shrink(X, tau):
    moved = [x - tau if x > tau else x + tau if x < -tau else 0 for x in X.flat]
    return np.reshape(moved, X.shape).tolist()


# %% wrong: a hard threshold
# hint: survive must move
def shrink(X, tau):
    return np.where(np.abs(X) > tau, X, 0)


# %% wrong: positive entries only
# hint: not all set to 0
def shrink(X, tau):
    return np.maximum(X - tau, 0)


# %% wrong: overshoots
# hint: overshoot
def shrink(X, tau):
    return np.sign(X) * (np.abs(X) - tau)


# %% wrong: loses the signs
# hint: signs are lost
def shrink(X, tau):
    return np.maximum(np.abs(X) - tau, 0)


# %% wrong: clips
# hint: part to take away
def shrink(X, tau):
    return np.clip(X, -tau, tau)


# %% wrong: divides by the size
# hint: may be 0 already
def shrink(X, tau):
    return X / np.abs(X) * np.maximum(np.abs(X) - tau, 0)


# %% wrong: in place
# hint: changed its argument
def shrink(X, tau):
    X -= np.clip(X, -tau, tau)
    return X


# %% wrong: zeroes after it has moved
# hint: before you move
def shrink(X, tau):
    Y = X.copy()
    Y[tau < Y] -= tau
    Y[-tau > Y] += tau
    Y[abs(Y) <= tau] = 0
    return Y


# %% wrong: np.max for np.maximum
# hint: not `np.max`
def shrink(X, tau):
    return np.sign(X) * np.max(np.abs(X) - tau, 0)
