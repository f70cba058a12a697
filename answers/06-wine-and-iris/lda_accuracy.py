import numpy as np
from sklearn import discriminant_analysis, metrics, model_selection, neighbors
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis


# %% right: counts the matches
def lda_accuracy(X, y):
    predicted = LinearDiscriminantAnalysis().fit(X, y).predict(X)
    return sum(a == b for a, b in zip(predicted, y, strict=True)) / len(y)


# %% right: standardises first, which LDA ignores
def lda_accuracy(X, y):
    Xs = (X - X.mean(axis=0)) / X.std(axis=0)
    return metrics.accuracy_score(
        y, LinearDiscriminantAnalysis(solver="lsqr").fit(Xs, y).predict(Xs)
    )


# %% right: by hand, with the unbiased covariance
def lda_accuracy(X, y):
    labels, member, sizes = np.unique(y, return_inverse=True, return_counts=True)
    means = np.array([X[y == label].mean(axis=0) for label in labels])
    within = X - means[member]
    precision = np.linalg.inv(within.T @ within / (len(X) - len(labels)))
    distances = np.array([np.sum((X - mean) @ precision * (X - mean), axis=1) for mean in means])
    return np.mean(np.argmin(distances.T / 2 - np.log(sizes), axis=1) == member)


# %% wrong: a percentage
# hint: not a percentage
def lda_accuracy(X, y):
    predicted = LinearDiscriminantAnalysis().fit(X, y).predict(X)
    return 100 * np.mean(predicted == y)


# %% wrong: the error rate
# hint: share of mistakes
def lda_accuracy(X, y):
    predicted = LinearDiscriminantAnalysis().fit(X, y).predict(X)
    return np.mean(predicted != y)


# %% wrong: rounded
# hint: Do not round
def lda_accuracy(X, y):
    predicted = LinearDiscriminantAnalysis().fit(X, y).predict(X)
    return round(np.mean(predicted == y), 4)


# %% wrong: cross-validated
# hint: no average over folds
def lda_accuracy(X, y):
    return model_selection.cross_val_score(LinearDiscriminantAnalysis(), X, y).mean()


# %% wrong: balanced accuracy
# hint: folds or classes
def lda_accuracy(X, y):
    predicted = LinearDiscriminantAnalysis().fit(X, y).predict(X)
    return metrics.balanced_accuracy_score(y, predicted)


# %% wrong: equal priors
# hint: default priors
def lda_accuracy(X, y):
    count = len(set(y))
    return LinearDiscriminantAnalysis(priors=np.ones(count) / count).fit(X, y).score(X, y)


# %% wrong: two columns only
# hint: all the columns
def lda_accuracy(X, y):
    return LinearDiscriminantAnalysis().fit(X[:, :2], y).score(X[:, :2], y)


# %% wrong: quadratic boundaries
# hint: That is quadratic
def lda_accuracy(X, y):
    return discriminant_analysis.QuadraticDiscriminantAnalysis().fit(X, y).score(X, y)


# %% wrong: shrinkage
# hint: LDA on all the columns finds the slant between
def lda_accuracy(X, y):
    return LinearDiscriminantAnalysis(solver="lsqr", shrinkage="auto").fit(X, y).score(X, y)


# %% wrong: nearest mean
# hint: LDA on all the columns finds the slant between
def lda_accuracy(X, y):
    return neighbors.NearestCentroid().fit(X, y).score(X, y)


# %% wrong: positions for labels
# hint: need not be 0, 1, 2
def lda_accuracy(X, y):
    return np.mean(LinearDiscriminantAnalysis().fit(X, y).predict_proba(X).argmax(axis=1) == y)
