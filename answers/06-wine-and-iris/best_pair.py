from itertools import combinations, combinations_with_replacement, permutations

import numpy as np
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.model_selection import cross_val_score


def score(X, y, columns, **settings):
    chosen = X[:, list(columns)]
    return LinearDiscriminantAnalysis(**settings).fit(chosen, y).score(chosen, y)


# %% right: the last of any tie
def best_pair(X, y):
    pairs = combinations(range(X.shape[1]), 2)
    accuracy, pair = max((score(X, y, pair), pair) for pair in pairs)
    return pair, accuracy


# %% right: a matrix of accuracies
def best_pair(X, y):
    table = np.zeros((X.shape[1], X.shape[1]))
    for pair in combinations(range(X.shape[1]), 2):
        table[pair] = score(X, y, pair)
    return np.unravel_index(table.argmax(), table.shape), table.max()


# %% right: both orders, sorted afterwards
def best_pair(X, y):
    pairs = permutations(range(X.shape[1]), 2)
    accuracy, pair = max((score(X, y, pair), pair) for pair in pairs)
    return [sorted(pair), float(accuracy)]


# %% wrong: neighbours only
# hint: its columns are neighbours
def best_pair(X, y):
    pairs = [(i, i + 1) for i in range(X.shape[1] - 1)]
    accuracy, pair = max((score(X, y, pair), pair) for pair in pairs)
    return pair, accuracy


# %% wrong: the best two alone
# hint: Every pair must be tried together
def best_pair(X, y):
    alone = [score(X, y, [j]) for j in range(X.shape[1])]
    pair = sorted(np.argsort(alone)[-2:])
    return pair, score(X, y, pair)


# %% wrong: four columns at most
# hint: last column too
def best_pair(X, y):
    pairs = combinations(range(min(4, X.shape[1])), 2)
    accuracy, pair = max((score(X, y, pair), pair) for pair in pairs)
    return pair, accuracy


# %% wrong: always the first column
# hint: with the first and the last column too
def best_pair(X, y):
    pairs = [(0, j) for j in range(1, X.shape[1])]
    accuracy, pair = max((score(X, y, pair), pair) for pair in pairs)
    return pair, accuracy


# %% wrong: a column with itself
# hint: two different columns
def best_pair(X, y):
    pairs = combinations_with_replacement(range(X.shape[1]), 2)
    accuracy, pair = max((score(X, y, pair), pair) for pair in pairs)
    return pair, accuracy


# %% wrong: the larger index first
# hint: smaller index first
def best_pair(X, y):
    pairs = combinations(range(X.shape[1]), 2)
    accuracy, pair = max((score(X, y, pair), pair) for pair in pairs)
    return pair[::-1], accuracy


# %% wrong: counts from one
# hint: from 0
def best_pair(X, y):
    pairs = combinations(range(X.shape[1]), 2)
    accuracy, pair = max((score(X, y, pair), pair) for pair in pairs)
    return np.add(pair, 1), accuracy


# %% wrong: the worst pair
# hint: least accurate pair wins
def best_pair(X, y):
    pairs = combinations(range(X.shape[1]), 2)
    accuracy, pair = min((score(X, y, pair), pair) for pair in pairs)
    return pair, accuracy


# %% wrong: the accuracy of all the columns
# hint: not the whole table
def best_pair(X, y):
    pairs = combinations(range(X.shape[1]), 2)
    accuracy, pair = max((score(X, y, pair), pair) for pair in pairs)
    return pair, score(X, y, range(X.shape[1]))


# %% wrong: equal priors
# hint: default priors
def best_pair(X, y):
    equal = np.ones(len(set(y))) / len(set(y))
    pairs = combinations(range(X.shape[1]), 2)
    accuracy, pair = max((score(X, y, pair, priors=equal), pair) for pair in pairs)
    return pair, accuracy


# %% wrong: cross-validated
# hint: do not cross-validate
def best_pair(X, y):
    model = LinearDiscriminantAnalysis()
    pairs = combinations(range(X.shape[1]), 2)
    accuracy, pair = max((cross_val_score(model, X[:, pair], y).mean(), pair) for pair in pairs)
    return pair, accuracy


# %% wrong: three values
# hint: in that order
def best_pair(X, y):
    pairs = combinations(range(X.shape[1]), 2)
    accuracy, pair = max((score(X, y, pair), pair) for pair in pairs)
    return *pair, accuracy


# %% wrong: starts the search from one half
# hint: fewer than half
def best_pair(X, y):
    best = (0, 1), 0.5
    for pair in combinations(range(X.shape[1]), 2):
        if (accuracy := score(X, y, pair)) > best[1]:
            best = pair, accuracy
    return best
