import math
import statistics

import numpy as np


# %% right: the quadratic form of the covariance
def variance_along(X, degrees):
    t = np.deg2rad(degrees)
    v = np.array([np.cos(t), np.sin(t)])
    return v @ np.cov(X, rowvar=False) @ v


# %% right: the standard library
def variance_along(points, angle):
    c, s = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    return statistics.variance([float(c * x + s * y) for x, y in points])


# %% right: turns the cloud as complex numbers
def variance_along(X, degrees):
    turned = (X[:, 0] + 1j * X[:, 1]) * np.exp(-1j * np.pi * (degrees % 180) / 180)
    return float(turned.real.std(ddof=1) ** 2)


# %% wrong: treats degrees as radians
# hint: to radians
def variance_along(X, degrees):
    return np.var(X @ [np.cos(degrees), np.sin(degrees)], ddof=1)


# %% wrong: divides by n
# hint: instead of n - 1
def variance_along(X, degrees):
    t = np.deg2rad(degrees)
    return np.var(X @ [np.cos(t), np.sin(t)])


# %% wrong: swaps sine and cosine
# hint: swap sine and cosine
def variance_along(X, degrees):
    t = np.deg2rad(degrees)
    return np.var(X @ [np.sin(t), np.cos(t)], ddof=1)


# %% wrong: turns clockwise
# hint: anticlockwise
def variance_along(X, degrees):
    t = np.deg2rad(degrees)
    return np.var(X @ [np.cos(t), -np.sin(t)], ddof=1)


# %% wrong: the standard deviation
# hint: standard deviation
def variance_along(X, degrees):
    t = np.deg2rad(degrees)
    return np.std(X @ [np.cos(t), np.sin(t)], ddof=1)


# %% wrong: does not centre
# hint: about the mean
def variance_along(X, degrees):
    t = np.deg2rad(degrees)
    return np.sum((X @ [np.cos(t), np.sin(t)]) ** 2) / (len(X) - 1)


# %% wrong: subtracts the mean of all entries
# hint: about the mean
def variance_along(X, degrees):
    t = np.deg2rad(degrees)
    return np.sum(((X - X.mean()) @ [np.cos(t), np.sin(t)]) ** 2) / (len(X) - 1)


# %% wrong: ignores the covariance
# hint: covariance of the two columns
def variance_along(X, degrees):
    t = np.deg2rad(degrees)
    return X.var(axis=0, ddof=1) @ [np.cos(t) ** 2, np.sin(t) ** 2]


# %% wrong: drops the angle's sign
# hint: A negative angle
def variance_along(X, degrees):
    t = np.deg2rad(abs(degrees))
    return np.var(X @ [np.cos(t), np.sin(t)], ddof=1)


# %% wrong: whole degrees only
# hint: need not be a whole number
def variance_along(X, degrees):
    t = np.deg2rad(int(degrees))
    return np.var(X @ [np.cos(t), np.sin(t)], ddof=1)


# %% wrong: multiplies by the direction entry by entry
# hint: use `@`, not `*`
def variance_along(X, degrees):
    angle = np.radians(degrees)
    return np.var(X * [np.cos(angle), np.sin(angle)], ddof=1)
