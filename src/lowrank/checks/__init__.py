"""The vocabulary in which test cells are written.

    @check(banned=bans.COVARIANCE)
    def test_covariance(covariance):
        for X in cases.tables(seed=1):
            p = X.shape[1]
            C = expect.array(covariance(X), (p, p), "the covariance")
            expect.close(C, np.cov(X.T), "the covariance")

The test runs at once. Each parameter names something that the student has defined.
"""

from lowrank.checks import bans, cases, expect, frontend
from lowrank.checks.deadline import patience
from lowrank.checks.kernel import needs
from lowrank.checks.page import Page
from lowrank.checks.progress import hand_in, progress
from lowrank.checks.runner import check

__all__ = ["bans", "cases", "check", "expect", "hand_in", "needs", "patience", "progress"]

if _shell := frontend.kernel_shell():
    Page(_shell).install()
