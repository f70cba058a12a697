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
