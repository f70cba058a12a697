import numpy as np
from scipy.sparse.linalg import LinearOperator, eigsh, svds


# %% right: from U and s, with other signs
def lsa(T, k):
    U, s, Vt = svds(T, k=k)
    return [-(U * s)[:, ::-1], -Vt[::-1].T]


# %% right: eigenvectors of an operator
def lsa(T, k):
    p = T.shape[1]
    V = eigsh(LinearOperator((p, p), lambda v: T.T @ (T @ v), dtype=float), k)[1][:, ::-1]
    return T @ V, V


# %% right: scikit-learn with ARPACK
def lsa(T, k):
    from sklearn.decomposition import TruncatedSVD

    model = TruncatedSVD(k, algorithm="arpack")
    return model.fit_transform(T), model.components_.T


# %% right: dense only while that is cheap
def lsa(T, k):
    if T.shape[0] * T.shape[1] < 100_000:
        V = np.linalg.svd(T.toarray(), full_matrices=False)[2][:k].T
    else:
        V = svds(T, k)[2][::-1].T
    return (T @ V).tolist(), V.tolist()


# %% right: subspace iteration
def lsa(T, k):
    Q = np.random.default_rng(0).normal(size=(T.shape[1], min(k + 5, *T.shape)))
    for _ in range(30):
        Q = np.linalg.qr(T.T @ (T @ Q))[0]
    V = Q @ np.linalg.svd(T @ Q, full_matrices=False)[2][:k].T
    return T @ V, V


# %% wrong: does not sort
# hint: smallest first
def lsa(T, k):
    V = svds(T, k)[2].T
    return T @ V, V


# %% wrong: returns Vt
# hint: Transpose
def lsa(T, k):
    Vt = svds(T, k)[2][::-1]
    return T @ Vt.T, Vt


# %% wrong: U for the scores
# hint: U alone
def lsa(T, k):
    U, _, Vt = svds(T, k)
    return U[:, ::-1], Vt[::-1].T


# %% wrong: sorts only V
# hint: opposite order
def lsa(T, k):
    U, s, Vt = svds(T, k)
    return U * s, Vt[::-1].T


# %% wrong: centres
# hint: Do not centre
def lsa(T, k):
    V = svds(T.toarray() - T.mean(axis=0), k)[2][::-1].T
    return T @ V, V


# %% wrong: the randomized default
# hint: stopped too soon
def lsa(T, k):
    from sklearn.decomposition import TruncatedSVD

    V = TruncatedSVD(k, random_state=0).fit(T).components_.T
    return T @ V, V


# %% wrong: a dense SVD
# hint: Keep `T` sparse
def lsa(T, k):
    V = np.linalg.svd(T.toarray())[2][:k].T
    return T @ V, V


# %% wrong: a dense Gram matrix
# hint: Keep `T` sparse
def lsa(T, k):
    V = np.linalg.eigh((T.T @ T).toarray())[1][:, ::-1][:, :k]
    return T @ V, V
