"""A ban holds through a library, and never on an allowed function's inner workings."""

import pytest

from lowrank.checks import bans

IMPORTS = """
import numpy as np, pandas as pd, scipy.linalg, scipy.stats
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from matplotlib import mlab
from sklearn.decomposition import FactorAnalysis
from sklearn.base import clone
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, StandardScaler
WAYS = {"usual": np.cov}
shortcut = partial(np.cov, rowvar=False)
X = np.random.default_rng(0).normal(size=(9, 3))
"""
SCALER, DGESDD = "sklearn.preprocessing.StandardScaler", "scipy.linalg.lapack.dgesdd"


def calls(expression, banned, beforehand=""):
    variables = {"__name__": "__main__"}
    exec(f"{IMPORTS}\n{beforehand}\ndef answer():\n    return {expression}", variables)
    return set(bans.calls_among(variables["answer"], banned))


@pytest.mark.parametrize(
    ("expression", "name"),
    [
        ("pd.DataFrame(X.T).pipe(np.cov)", "numpy.cov"),
        ("pd.DataFrame(X.T).pipe(WAYS['usual'])", "numpy.cov"),
        ("pd.DataFrame(X).pipe(shortcut)", "numpy.cov"),
        ("pd.DataFrame(X).agg('cov')", "pandas.DataFrame.cov"),
        ("pd.DataFrame(X).apply(scipy.stats.zscore)", "scipy.stats.zscore"),
        ("np.apply_along_axis(np.cov, 0, X)", "numpy.cov"),
        ("np.vectorize(np.cov, signature='(p,n)->(p,p)')(X.T)", "numpy.cov"),
        ("FunctionTransformer(np.cov).fit_transform(X.T)", "numpy.cov"),
        ("ThreadPoolExecutor(1).submit(np.linalg.svd, X).result()", "numpy.linalg.svd"),
    ],
)
def test_a_function_that_a_library_is_given_counts(expression, name):
    assert name in calls(expression, bans.COVARIANCE + bans.SCALERS + bans.SVD)


@pytest.mark.parametrize(
    "expression",
    [
        "np.linalg.pinv(X), np.linalg.norm(X, 2), np.linalg.cond(X), scipy.linalg.orth(X)",
        "pd.DataFrame(X).pipe(np.linalg.matrix_rank), 'svd'",
        "FactorAnalysis(2, svd_method='lapack').fit(X)",
        "scipy.stats.gaussian_kde(X.T), 'cov'",
        "mlab.GaussianKDE(X[:, 0])",
    ],
)
def test_inner_workings_do_not_count(expression):
    assert calls(expression, bans.COVARIANCE + bans.SVD) == set()


@pytest.mark.parametrize(
    ("beforehand", "expression", "name"),
    [
        ("made = StandardScaler()", "made.fit_transform(X)", SCALER),
        ("made = StandardScaler().fit_transform", "made(X)", SCALER),
        ("made = {'a': [StandardScaler()]}", "made['a'][0].fit_transform(X)", SCALER),
        ("made = make_pipeline(StandardScaler())", "made.fit_transform(X)", SCALER),
        ("made = StandardScaler()", "clone(made).fit_transform(X)", SCALER),
        ("made = StandardScaler()", "pd.DataFrame(X).pipe(made.fit_transform)", SCALER),
        ("class Mine(StandardScaler): pass\nmade = Mine()", "made.fit_transform(X)", SCALER),
        ("made = FunctionTransformer(np.cov)", "made.fit_transform(X)", "numpy.cov"),
        ("made = np.vectorize(np.cov, signature='(p,n)->(p,p)')", "made(X.T)", "numpy.cov"),
        ("made = pd.DataFrame(X).cov", "made()", "pandas.DataFrame.cov"),
        ("made = [scipy.linalg.lapack.dgesdd]", "made[0](X)", DGESDD),
        ("made = partial(scipy.linalg.lapack.dgesdd)", "made(X)", DGESDD),
        ("def made(X, f=scipy.linalg.lapack.dgesdd): f(X)", "made(X)", DGESDD),
        ("made = scipy.linalg.get_lapack_funcs('gesdd')", "made(X)", DGESDD),
        ("def made(X):\n from scipy.linalg.lapack import dgesdd as f\n f(X)", "made(X)", DGESDD),
        ("def made(X):\n import scipy.linalg.lapack as k\n k.dgesdd(X)", "made(X)", DGESDD),
        ("made = StandardScaler().fit_transform", "pd.DataFrame(X).pipe(made)", "sklearn"),
        ("made = sorted", "made(X[0])", "builtins.sorted"),
        ("from numpy import exp as made", "made(X)", "numpy.exp"),
    ],
)
def test_what_was_made_beforehand_counts(beforehand, expression, name):
    assert calls(expression, [name], beforehand) == {name}
    assert calls("X - X.mean(axis=0)", [name], beforehand) == set()


def test_an_object_that_an_allowed_one_made_does_not_count():
    beforehand = "made = LinearDiscriminantAnalysis(solver='lsqr', shrinkage='auto')"
    assert calls("made.fit(X, [0, 1, 2] * 3)", bans.SCALERS, beforehand) == set()


def test_a_compiled_function_is_not_mistaken_for_another_of_its_name():
    banned = ["math.sqrt", "builtins.sum"]
    assert calls("np.sqrt(math.pi * abs(X).sum())", banned, "import math") == set()
