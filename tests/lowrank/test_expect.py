import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lowrank.checks import cases, expect
from lowrank.checks.outcome import CheckFailed

seeded = settings(derandomize=True, deadline=None, max_examples=25, database=None)
seeds = st.integers(0, 2**32)


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        (lambda: expect.array(None, (2,), "x"), "`return` missing"),
        (lambda: expect.array(np.ones((2, 3)), (3, 2), "x"), "transposed"),
        (lambda: expect.array([[1], [1, 2]], (2, 2), "x"), "unequal shapes"),
        (lambda: expect.array([1j], (1,), "x"), "complex"),
        (lambda: expect.array([np.nan], (1,), "x"), "NaN"),
        (lambda: expect.arrays([[1]], a=(1,), b=(1,)), "Return `a, b`"),
        (lambda: expect.number("three", "x"), "the number alone"),
        (lambda: expect.number("1,414", "x"), "1.414 or 1414"),
        (lambda: expect.number((3, 402), "x"), "nothing between thousands"),
        (lambda: expect.integer(2.5, "x"), "whole number"),
        (lambda: expect.boolean(2, "x"), "True or False"),
        (lambda: expect.choice("ab", "abc"), "expected one of"),
        (lambda: expect.close([1, 2], [2, 4], "x"), "0.5 times"),
        (lambda: expect.close([1, 1], 1, "x"), "shape"),
        (lambda: expect.equal([1, 2], [1, 3], "x"), "not right"),
        (lambda: expect.orthonormal(2 * np.eye(2), "x"), "length 1"),
        (lambda: expect.orthonormal([[1, 1], [0, 0]], "x"), "perpendicular"),
        (lambda: expect.descending([1, 2], "x"), "smallest first"),
    ],
)
def test_failures_say_what_is_wrong(statement, message):
    with pytest.raises(CheckFailed, match=message):
        statement()


def test_harmless_differences_of_form_are_accepted():
    assert expect.array([], (0, 3), "x").shape == (0, 3)
    assert expect.number(np.array([[2]]), "x") == 2
    assert expect.choice([" (B). "], "abc") == "b"


def test_the_first_hint_that_fits_is_given():
    hints = {"other value": 7, "breaks": lambda: 1 / 0, "false": False, "fits": 3, "later": True}
    with pytest.raises(CheckFailed) as raised, expect.wanted("fallback"):
        expect.close(3, 4, "x", hints)
    assert raised.value.hint == "fits"
    with pytest.raises(CheckFailed, match="fallback"), expect.wanted("fallback"):
        expect.close(3, 4, "x")


@seeded
@given(st.integers(-30, 30))
def test_tolerance_follows_the_scale(exponent):
    values = 10.0**exponent * np.array([1, -2, 0])
    assert expect.near(values * (1 + 1e-8), values)
    assert not expect.near(values * (1 + 1e-4), values)


@seeded
@given(seeds)
def test_signs_and_bases_are_free_but_directions_are_not(seed):
    rng = np.random.default_rng(seed)
    Q = cases.orthonormal(5, 4, rng)
    V = Q[:, :3]
    expect.up_to_sign(V * rng.choice([-1, 1], 3), V, "V")
    expect.same_subspace(V @ cases.orthonormal(3, 3, rng), V, "V")
    for statement in (expect.up_to_sign, expect.same_subspace):
        with pytest.raises(CheckFailed):
            statement(Q[:, 1:], V, "V")


@seeded
@given(seeds)
def test_tables_are_what_their_kinds_say(seed):
    tables = dict(zip(cases.KINDS, cases.tables(seed), strict=True))
    for kind, X in tables.items():
        assert np.allclose(X.mean(axis=0), 0) == (kind == "centred")
        rank = np.linalg.matrix_rank(X - X.mean(axis=0), tol=1e-9)
        assert (rank == X.shape[1]) == (kind in cases.FULL_RANK)
    assert len(tables["wide"]) < tables["wide"].shape[1]
    assert tables["in small units"].std(axis=0).max() < 0.1
    _, second, third, *_ = np.linalg.eigvalsh(np.cov(tables["tied"].T))[::-1]
    assert second == pytest.approx(third)
