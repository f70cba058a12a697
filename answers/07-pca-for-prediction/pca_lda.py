import numpy as np
from sklearn.decomposition import PCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler, scale


# %% right: a pipeline that whitens, which LDA ignores
def pca_lda(X_train, y_train, X_test, fraction):
    steps = make_pipeline(
        StandardScaler(), PCA(fraction, whiten=True), LinearDiscriminantAnalysis()
    )
    return list(steps.fit(X_train, y_train).predict(X_test)), int(steps[1].n_components_)


# %% right: counts the components itself
def pca_lda(X_train, y_train, X_test, fraction):
    scaler = StandardScaler().fit(X_train)
    train, test = scaler.transform(X_train), scaler.transform(X_test)
    shares = np.cumsum(PCA().fit(train).explained_variance_ratio_)
    reducer = PCA(np.argmax(shares >= fraction) + 1).fit(train)
    model = LinearDiscriminantAnalysis().fit(reducer.transform(train), y_train)
    return model.predict(reducer.transform(test)), reducer.n_components_


# %% right: all by hand
def pca_lda(X_train, y_train, X_test, fraction):
    mean, spread = X_train.mean(axis=0), X_train.std(axis=0, ddof=1)
    train, test = ((X - mean) / np.where(spread, spread, 1) for X in (X_train, X_test))
    w, V = np.linalg.eigh(np.cov(train.T))
    k = np.searchsorted(np.cumsum(w[::-1]) / w.sum(), fraction) + 1
    train, test = train @ V[:, -k:], test @ V[:, -k:]
    labels, member, sizes = np.unique(y_train, return_inverse=True, return_counts=True)
    means = np.array([train[y_train == label].mean(axis=0) for label in labels])
    within = train - means[member]
    weights = np.linalg.solve(within.T @ within / (len(train) - len(labels)), means.T)
    evidence = test @ weights - np.diag(means @ weights) / 2 + np.log(sizes)
    return labels[evidence.argmax(axis=1)], k


# %% wrong: does not standardise
# hint: standardise before the PCA
def pca_lda(X_train, y_train, X_test, fraction):
    train, test = X_train, X_test
    reducer = PCA(fraction).fit(train)
    model = LinearDiscriminantAnalysis().fit(reducer.transform(train), y_train)
    return model.predict(reducer.transform(test)), reducer.n_components_


# %% wrong: scales the test rows by themselves
# hint: changes with the other test rows
def pca_lda(X_train, y_train, X_test, fraction):
    train, test = scale(X_train), scale(X_test)
    reducer = PCA(fraction).fit(train)
    model = LinearDiscriminantAnalysis().fit(reducer.transform(train), y_train)
    return model.predict(reducer.transform(test)), reducer.n_components_


# %% wrong: scales both tables together
# hint: scaler saw the test rows
def pca_lda(X_train, y_train, X_test, fraction):
    train, test = np.split(scale(np.vstack([X_train, X_test])), [len(X_train)])
    reducer = PCA(fraction).fit(train)
    model = LinearDiscriminantAnalysis().fit(reducer.transform(train), y_train)
    return model.predict(reducer.transform(test)), reducer.n_components_


# %% wrong: one PCA of both tables
# hint: PCA saw the test rows
def pca_lda(X_train, y_train, X_test, fraction):
    scaler = StandardScaler().fit(X_train)
    train, test = scaler.transform(X_train), scaler.transform(X_test)
    reducer = PCA(fraction).fit(np.vstack([train, test]))
    model = LinearDiscriminantAnalysis().fit(reducer.transform(train), y_train)
    return model.predict(reducer.transform(test)), reducer.n_components_


# %% wrong: a second PCA for the test rows
# hint: changes with the other test rows
def pca_lda(X_train, y_train, X_test, fraction):
    scaler = StandardScaler().fit(X_train)
    train, test = scaler.transform(X_train), scaler.transform(X_test)
    reducer = PCA(fraction).fit(train)
    model = LinearDiscriminantAnalysis().fit(reducer.transform(train), y_train)
    return model.predict(PCA(reducer.n_components_).fit_transform(test)), reducer.n_components_


# %% wrong: returns the request
# hint: not the count
def pca_lda(X_train, y_train, X_test, fraction):
    scaler = StandardScaler().fit(X_train)
    train, test = scaler.transform(X_train), scaler.transform(X_test)
    reducer = PCA(fraction).fit(train)
    model = LinearDiscriminantAnalysis().fit(reducer.transform(train), y_train)
    return model.predict(reducer.transform(test)), reducer.n_components


# %% wrong: one component too few
# hint: One too few
def pca_lda(X_train, y_train, X_test, fraction):
    scaler = StandardScaler().fit(X_train)
    train, test = scaler.transform(X_train), scaler.transform(X_test)
    shares = np.cumsum(PCA().fit(train).explained_variance_ratio_)
    reducer = PCA(max(1, np.sum(shares < fraction))).fit(train)
    model = LinearDiscriminantAnalysis().fit(reducer.transform(train), y_train)
    return model.predict(reducer.transform(test)), reducer.n_components_


# %% wrong: shares of the singular values
# hint: squares of the singular values
def pca_lda(X_train, y_train, X_test, fraction):
    scaler = StandardScaler().fit(X_train)
    train, test = scaler.transform(X_train), scaler.transform(X_test)
    shares = np.cumsum(PCA().fit(train).singular_values_)
    reducer = PCA(np.sum(shares < fraction * shares[-1]) + 1).fit(train)
    model = LinearDiscriminantAnalysis().fit(reducer.transform(train), y_train)
    return model.predict(reducer.transform(test)), reducer.n_components_


# %% wrong: LDA on every component
# hint: only the first k scores
def pca_lda(X_train, y_train, X_test, fraction):
    scaler = StandardScaler().fit(X_train)
    train, test = scaler.transform(X_train), scaler.transform(X_test)
    reducer = PCA().fit(train)
    model = LinearDiscriminantAnalysis().fit(reducer.transform(train), y_train)
    return model.predict(reducer.transform(test)), PCA(fraction).fit(train).n_components_


# %% wrong: equal priors
# hint: default priors
def pca_lda(X_train, y_train, X_test, fraction):
    scaler = StandardScaler().fit(X_train)
    train, test = scaler.transform(X_train), scaler.transform(X_test)
    reducer = PCA(fraction).fit(train)
    model = LinearDiscriminantAnalysis(priors=np.ones(len(set(y_train))) / len(set(y_train))).fit(
        reducer.transform(train), y_train
    )
    return model.predict(reducer.transform(test)), reducer.n_components_


# %% wrong: positions for labels
# hint: labels themselves
def pca_lda(X_train, y_train, X_test, fraction):
    scaler = StandardScaler().fit(X_train)
    train, test = scaler.transform(X_train), scaler.transform(X_test)
    reducer = PCA(fraction).fit(train)
    model = LinearDiscriminantAnalysis().fit(reducer.transform(train), y_train)
    return model.predict_proba(reducer.transform(test)).argmax(axis=1), reducer.n_components_


# %% wrong: predicts the training rows
# hint: Predict the test rows
def pca_lda(X_train, y_train, X_test, fraction):
    train = scale(X_train)
    reducer = PCA(fraction).fit(train)
    model = LinearDiscriminantAnalysis().fit(reducer.transform(train), y_train)
    return model.predict(reducer.transform(train)), reducer.n_components_


# %% wrong: no care for a constant column
# hint: only centred
def pca_lda(X_train, y_train, X_test, fraction):
    train, test = ((X - X_train.mean(axis=0)) / X_train.std(axis=0) for X in (X_train, X_test))
    reducer = PCA(fraction).fit(train)
    model = LinearDiscriminantAnalysis().fit(reducer.transform(train), y_train)
    return model.predict(reducer.transform(test)), reducer.n_components_


# %% wrong: takes the total variance to be p
# hint: adds nothing to the total
def pca_lda(X_train, y_train, X_test, fraction):
    s = np.linalg.svd(scale(X_train), compute_uv=False)
    k = 1 + np.searchsorted(np.cumsum(s**2) / X_train.size, fraction)
    model = make_pipeline(StandardScaler(), PCA(k), LinearDiscriminantAnalysis())
    return model.fit(X_train, y_train).predict(X_test), k
