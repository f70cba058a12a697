"""A ban holds through a library, and never on an allowed function's inner workings."""

import pytest

from lowrank.checks import bans

IMPORTS = """
import numpy as np, pandas as pd, scipy.linalg, scipy.stats
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from matplotlib import mlab
from sklearn.decomposition import FactorAnalysis
from sklearn.preprocessing import FunctionTransformer
WAYS = {"usual": np.cov}
shortcut = partial(np.cov, rowvar=False)
X = np.random.default_rng(0).normal(size=(9, 3))
"""


def calls(expression, banned):
    variables = {"__name__": "__main__"}
    exec(f"{IMPORTS}\ndef answer():\n    return {expression}", variables)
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
