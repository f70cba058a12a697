import subprocess
import sys

import numpy as np
import pytest

from lowrank.checks import bans


def calls(source, banned):
    with bans.Watch(banned) as found:
        exec(source, {"__name__": "__main__", "np": np, "A": np.eye(3)})
    return set(found)


@pytest.mark.parametrize(
    "source",
    [
        "from sklearn.linear_model import Ridge as R; R().fit(A, A[0])",
        "import sklearn.metrics as m; m.pairwise_distances(A)",
    ],
)
def test_a_ban_on_a_package_covers_all_that_is_in_it(source):
    assert calls(source, bans.SCIKIT_LEARN) == {"sklearn"}


def test_a_first_import_is_no_call():
    program = """
from lowrank.checks import bans
with bans.Watch(bans.SCIKIT_LEARN) as found:
    from sklearn import exceptions
assert not found, found
"""
    subprocess.run([sys.executable, "-c", program], check=True)


def test_names_and_packages_can_be_banned_together():
    assert calls("np.linalg.pinv(A)", bans.LEAST_SQUARES) == {"numpy.linalg.pinv"}
    assert not calls("np.linalg.svd(A)", bans.LEAST_SQUARES)


@pytest.mark.parametrize(
    ("banned", "source"),
    [
        ("sklearn.linear_model", "from sklearn.linear_model import Ridge; Ridge().fit(A, A[0])"),
        ("scipy.stats", "from scipy import stats; stats.zscore(A)"),
        ("numpy.linalg", "np.linalg.solve(A, A)"),
        ("numpy.random", "np.random.rand(3)"),
        ("numpy.random", "np.random.default_rng(0)"),
        ("statistics", "import statistics; statistics.mean([1])"),
        ("math", "from math import sqrt; import math; math.sqrt(2)"),
    ],
)
def test_a_ban_on_a_module_covers_all_that_is_in_it(banned, source):
    assert calls(source, [banned]) == {banned}


@pytest.mark.parametrize(
    ("banned", "source"),
    [
        ("sklearn.linear_model", "from sklearn.preprocessing import scale; scale(A)"),
        ("numpy.linalg", "np.polyfit([0, 1, 2], A[0], 1)"),
        ("numpy.lin", "np.linalg.solve(A, A)"),
        ("statistics", "import statistics, math; math.sqrt(2)"),
    ],
)
def test_a_ban_on_a_module_leaves_its_neighbours_and_its_users_alone(banned, source):
    assert not calls(source, [banned])


def test_a_model_made_beforehand_is_under_its_modules_ban():
    from sklearn.linear_model import LinearRegression

    variables = {"__name__": "__main__", "model": LinearRegression(), "A": np.eye(3)}
    with bans.Watch(["sklearn.linear_model"]) as found:
        exec("model.fit(A, A[0])", variables)
    assert found == ["sklearn.linear_model"]
