import numpy as np


def gaps(X, y):
    return X[y == 1].mean(axis=0) - X[y == 0].mean(axis=0)


def sizes(X, y):
    return np.abs(gaps(X, y))


def directions(A):
    return np.linalg.svd(A, full_matrices=False)[2].T


def scores(A, fit, k):
    return A @ directions(A[fit] - A[fit].mean(axis=0))[:, :k]


def nearer_mean(Z, y, fit, norm=2):
    means = [Z[fit & (y == label)].mean(axis=0) for label in (0, 1)]
    return np.argmin([np.linalg.norm(Z - mean, norm, axis=1) for mean in means], axis=0)


def validated(X, y, folds, m, k, rank=sizes, reduce=scores, classify=nearer_mean, leaks=()):
    """Each step can be replaced, or shown all the rows by naming it in `leaks`."""
    predictions = np.zeros(len(X), int)
    for value in set(folds):
        held = folds == value
        choose, pca, means = (~held | (step in leaks) for step in ("columns", "pca", "means"))
        Z = reduce(X[:, np.argsort(-rank(X[choose], y[choose]))[:m]], pca, k)
        predictions[held] = classify(Z, y, means)[held]
    return predictions


# %% right: scikit-learn
def honest_predictions(X, y, folds, m, k):
    from sklearn.decomposition import PCA
    from sklearn.feature_selection import SelectKBest
    from sklearn.model_selection import LeaveOneGroupOut, cross_val_predict
    from sklearn.neighbors import NearestCentroid
    from sklearn.pipeline import make_pipeline

    model = make_pipeline(SelectKBest(sizes, k=m), PCA(k), NearestCentroid())
    return cross_val_predict(model, X, y, groups=folds, cv=LeaveOneGroupOut())


# %% right: truth values
def honest_predictions(X, y, folds, m, k):
    return validated(X, y, folds, m, k) == 1


# %% right: a list of floats
def honest_predictions(X, y, folds, m, k):
    return [float(label) for label in validated(X, y, folds, m, k)]


# %% wrong: columns chosen once
# hint: choose the columns
def honest_predictions(X, y, folds, m, k):
    return validated(X, y, folds, m, k, leaks=["columns"])


# %% wrong: PCA on all rows
# hint: fit the PCA
def honest_predictions(X, y, folds, m, k):
    return validated(X, y, folds, m, k, leaks=["pca"])


# %% wrong: centred on all rows
# hint: their mean
def honest_predictions(X, y, folds, m, k):
    return validated(
        X, y, folds, m, k, reduce=lambda A, fit, k: A @ directions(A[fit] - A.mean(axis=0))[:, :k]
    )


# %% wrong: class means of all rows
# hint: in the class means
def honest_predictions(X, y, folds, m, k):
    return validated(X, y, folds, m, k, leaks=["means"])


# %% wrong: columns and PCA once
# hint: both come from
def honest_predictions(X, y, folds, m, k):
    return validated(X, y, folds, m, k, leaks=["columns", "pca"])


# %% wrong: no folds
# hint: Nothing is held out
def honest_predictions(X, y, folds, m, k):
    return validated(X, y, folds, m, k, leaks=["columns", "pca", "means"])


# %% wrong: learns from the fold
# hint: the fold itself
def honest_predictions(X, y, folds, m, k):
    predictions = np.zeros(len(X), int)
    for value in set(folds):
        held = folds == value
        Z = scores(X[:, np.argsort(-sizes(X[held], y[held]))[:m]], held, k)
        predictions[held] = nearer_mean(Z, y, held)[held]
    return predictions


# %% wrong: signed differences
# hint: whatever its sign
def honest_predictions(X, y, folds, m, k):
    return validated(X, y, folds, m, k, rank=gaps)


# %% wrong: signed the other way
# hint: whatever its sign
def honest_predictions(X, y, folds, m, k):
    return validated(X, y, folds, m, k, rank=lambda A, y: -gaps(A, y))


# %% wrong: the least differences
# hint: differ least
def honest_predictions(X, y, folds, m, k):
    return validated(X, y, folds, m, k, rank=lambda A, y: -sizes(A, y))


# %% wrong: by variance
# hint: plain difference
def honest_predictions(X, y, folds, m, k):
    return validated(X, y, folds, m, k, rank=lambda A, y: A.var(axis=0))


# %% wrong: by t statistic
# hint: plain difference
def honest_predictions(X, y, folds, m, k):
    return validated(X, y, folds, m, k, rank=lambda A, y: sizes(A, y) / A.std(axis=0))


# %% wrong: by sums
# hint: plain difference
def honest_predictions(X, y, folds, m, k):
    return validated(X, y, folds, m, k, rank=lambda A, y: np.abs((2 * y - 1) @ A))


# %% wrong: held-out rows on their own mean
# hint: on the training mean
def honest_predictions(X, y, folds, m, k):
    def reduce(A, fit, k):
        return scores(A - np.where(fit[:, None], A[fit].mean(axis=0), A[~fit].mean(axis=0)), fit, k)

    return validated(X, y, folds, m, k, reduce=reduce)


# %% wrong: held-out rows uncentred
# hint: on the training mean
def honest_predictions(X, y, folds, m, k):
    return validated(
        X,
        y,
        folds,
        m,
        k,
        reduce=lambda A, fit, k: scores(A - fit[:, None] * A[fit].mean(axis=0), fit, k),
    )


# %% wrong: a PCA of the held-out rows
# hint: fit them no PCA
def honest_predictions(X, y, folds, m, k):
    def reduce(A, fit, k):
        train, held = (scores(A - A[rows].mean(axis=0), rows, k) for rows in (fit, ~fit))
        return np.where(fit[:, None], train, held)

    return validated(X, y, folds, m, k, reduce=reduce)


# %% wrong: columns of Vt
# hint: rows of `Vt`
def honest_predictions(X, y, folds, m, k):
    return validated(
        X,
        y,
        folds,
        m,
        k,
        reduce=lambda A, fit, k: A @ directions(A[fit] - A[fit].mean(axis=0))[:k].T,
    )


# %% wrong: one too many
# hint: too many
def honest_predictions(X, y, folds, m, k):
    return validated(X, y, folds, m, k + 1)


# %% wrong: the sign of the score
# hint: mean is nearer
def honest_predictions(X, y, folds, m, k):
    return validated(
        X,
        y,
        folds,
        m,
        k,
        classify=lambda Z, y, fit: (Z - Z[fit].mean(axis=0)) @ gaps(Z[fit], y[fit]) > 0,
    )


# %% wrong: no centring
# hint: Centre the training rows
def honest_predictions(X, y, folds, m, k):
    return validated(X, y, folds, m, k, reduce=lambda A, fit, k: A @ directions(A[fit])[:, :k])


# %% wrong: standardises
# hint: Do not scale
def honest_predictions(X, y, folds, m, k):
    return validated(
        X, y, folds, m, k, reduce=lambda A, fit, k: scores(A / A[fit].std(axis=0), fit, k)
    )


# %% wrong: standardises first
# hint: Do not scale
def honest_predictions(X, y, folds, m, k):
    return validated(
        X,
        y,
        folds,
        m,
        k,
        lambda A, y: sizes(A, y) / A.std(axis=0),
        lambda A, fit, k: scores(A / A[fit].std(axis=0), fit, k),
    )


# %% wrong: whitens
# hint: Do not scale
def honest_predictions(X, y, folds, m, k):
    return validated(
        X, y, folds, m, k, classify=lambda Z, y, fit: nearer_mean(Z / Z[fit].std(axis=0), y, fit)
    )


# %% wrong: no PCA
# hint: in k components
def honest_predictions(X, y, folds, m, k):
    return validated(X, y, folds, m, m)


# %% wrong: one component
# hint: one component
def honest_predictions(X, y, folds, m, k):
    return validated(X, y, folds, m, 1)


# %% wrong: the last directions
# hint: least variance
def honest_predictions(X, y, folds, m, k):
    return validated(X, y, folds, m, k, reduce=lambda A, fit, k: scores(A, fit, None)[:, -k:])


# %% wrong: every column
# hint: every column
def honest_predictions(X, y, folds, m, k):
    return validated(X, y, folds, X.shape[1], k)


# %% wrong: the nearest row
# hint: nearest row's
def honest_predictions(X, y, folds, m, k):
    def classify(Z, y, fit):
        return y[fit][np.linalg.norm(Z[:, None] - Z[fit], axis=2).argmin(axis=1)]

    return validated(X, y, folds, m, k, classify=classify)


# %% wrong: city blocks
# hint: Euclidean
def honest_predictions(X, y, folds, m, k):
    return validated(X, y, folds, m, k, classify=lambda Z, y, fit: nearer_mean(Z, y, fit, 1))


# %% wrong: the farther class
# hint: reversed
def honest_predictions(X, y, folds, m, k):
    return 1 - validated(X, y, folds, m, k)


# %% wrong: fold after fold
# hint: its own row
def honest_predictions(X, y, folds, m, k):
    return validated(X, y, folds, m, k)[np.argsort(folds, kind="stable")]


# %% wrong: folds from 0
# hint: numbered from 0
def honest_predictions(X, y, folds, m, k):
    return validated(X, y, folds, m, k) * (folds >= 0)
