import numpy as np


def numbered(groups):
    return np.unique(groups, return_inverse=True)[1]


# %% right: in order of appearance
def grouped_folds(groups, n_folds):
    seen = {}
    return [seen.setdefault(label, len(seen) % n_folds) for label in groups]


# %% right: the rest in the last fold
def grouped_folds(groups, n_folds):
    return np.minimum(numbered(groups), n_folds - 1).astype(float)


# %% right: scikit-learn
def grouped_folds(groups, n_folds):
    from sklearn.model_selection import GroupKFold

    folds = np.zeros(len(groups), int)
    for fold, (_, test) in enumerate(GroupKFold(n_folds).split(groups, groups=groups)):
        folds[test] = fold
    return folds


# %% wrong: deals the rows
# hint: whole groups
def grouped_folds(groups, n_folds):
    return np.arange(len(groups)) % n_folds


# %% wrong: cuts the sorted rows
# hint: whole groups
def grouped_folds(groups, n_folds):
    return np.argsort(np.argsort(groups, kind="stable")) * n_folds // len(groups)


# %% wrong: the label's remainder
# hint: number the groups first
def grouped_folds(groups, n_folds):
    return groups % n_folds


# %% wrong: runs of equal labels
# hint: adjacent
def grouped_folds(groups, n_folds):
    return np.cumsum(np.r_[False, groups[1:] != groups[:-1]]) % n_folds


# %% wrong: by chance
# hint: Every fold needs
def grouped_folds(groups, n_folds):
    return np.random.default_rng(0).integers(n_folds, size=len(groups))[numbered(groups)]


# %% wrong: runs of a fixed length
# hint: Every fold needs
def grouped_folds(groups, n_folds):
    return numbered(groups) // -(-len(set(groups)) // n_folds)


# %% wrong: from 1
# hint: from 0, not from 1
def grouped_folds(groups, n_folds):
    return numbered(groups) % n_folds + 1


# %% wrong: a fold for each group
# hint: must share
def grouped_folds(groups, n_folds):
    return numbered(groups)


# %% wrong: one number for each group
# hint: for each row
def grouped_folds(groups, n_folds):
    return np.arange(len(set(groups))) % n_folds


# %% wrong: an array of the labels' type
# hint: whole fold number
def grouped_folds(groups, n_folds):
    return (numbered(groups) % n_folds).astype(groups.dtype)


# %% wrong: stores the folds in the labels' type
# hint: the labels' type
def grouped_folds(groups, n_folds):
    folds = np.zeros_like(groups)
    for number, label in enumerate(np.unique(groups)):
        folds[groups == label] = number % n_folds
    return folds
