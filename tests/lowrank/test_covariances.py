"""`np.cov(X)` is named as the cause when it is one, and only then."""

import numpy as np
import pytest

from lowrank.checks import check, expect, runner
from lowrank.checks.outcome import CheckFailed
from lowrank.checks.workspace import Namespace

TABLE = np.random.default_rng(0).normal(size=(7, 3))


def judge(answer):
    with runner.answers_from(Namespace({"mixed": answer})):

        @check
        def test_mixed(mixed):
            with expect.covariance_of_columns(mixed, TABLE):
                expect.close(mixed(TABLE), TABLE @ np.cov(TABLE.T), "the product")


@pytest.mark.parametrize("answer", [lambda X: X @ np.cov(X), lambda X: np.cov(X) @ X])
def test_the_covariance_of_the_rows_is_named_whether_or_not_it_crashes(answer):
    cov = np.cov
    with pytest.raises(CheckFailed, match=r"shape \(7, 7\).*rowvar=False"):
        judge(answer)
    assert np.cov is cov


@pytest.mark.parametrize("answer", [lambda X: np.cov(X.T) @ X, lambda X: X @ (X @ X.T)])
def test_another_mistake_is_not_blamed_on_it(answer):
    with pytest.raises(CheckFailed) as failure:
        judge(answer)
    assert "rowvar" not in str(failure.value)


def test_a_right_answer_may_take_it_on_the_side():
    judge(lambda X: X @ np.cov(X.T) + 0 * np.cov(X).sum())
