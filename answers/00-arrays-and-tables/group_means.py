import numpy as np
import pandas as pd


# %% right: pandas groups the rows
def group_means(X, labels):
    return pd.DataFrame(X).groupby(labels).mean()


# %% right: a matrix product
def group_means(X, labels):
    belongs = np.array(sorted(set(labels)))[:, None] == labels
    return belongs @ X / belongs.sum(axis=1, keepdims=True)


# %% wrong: in order of appearance
# hint: sorted order
def group_means(X, labels):
    return np.array([X[labels == name].mean(axis=0) for name in dict.fromkeys(labels)])


# %% wrong: sorts numbers as text
# hint: sorted order
def group_means(X, labels):
    return np.array([X[labels == name].mean(axis=0) for name in sorted(set(labels), key=str)])


# %% wrong: labels 0, 1, 2
# hint: need not be 0, 1, 2
def group_means(X, labels):
    return np.array([X[labels == i].mean(axis=0) for i in range(len(set(labels)))])


# %% wrong: no axis
# hint: name the axis
def group_means(X, labels):
    return np.array([X[labels == name].mean() for name in np.unique(labels)])


# %% wrong: sums
# hint: Those are sums
def group_means(X, labels):
    return np.array([X[labels == name].sum(axis=0) for name in np.unique(labels)])


# %% wrong: multiplies by the mask
# hint: group's own size
def group_means(X, labels):
    return np.array([(X.T * (labels == name)).mean(axis=1) for name in np.unique(labels)])


# %% wrong: a dict
# hint: into one array
def group_means(X, labels):
    return {name: X[labels == name].mean(axis=0) for name in np.unique(labels)}
