import numpy as np
import pytest

from lowrank.checks import bans, check, expect, runner
from lowrank.checks.outcome import CheckFailed, NotAttempted
from lowrank.checks.workspace import Namespace


def student(code):
    variables = {"__name__": "__main__", "np": np}
    exec(code, variables)
    return variables


def judge(code, banned=()):
    with runner.answers_from(Namespace(student(code))):

        @check(banned=banned)
        def doubles(f):
            expect.close(expect.array(f(np.eye(2)), (2, 2), "it"), 2 * np.eye(2), "it")


@pytest.mark.parametrize(
    "body",
    [
        "return [list(row) for row in 2 * X]",
        "import sys; print('careful', file=sys.stderr); return 2 * X",
        "return np.linalg.matrix_rank(X) * X  # np.linalg.svd(X)",
    ],
)
def test_valid_answers_pass_with_nothing_on_stderr(body, capsys):
    judge(f"def f(X): {body}", bans.SVD)
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("return X", r"`f`: every entry .* 0.5 times .*\(2, 2\)"),
        ("X *= 2; return X", "changed its argument `X`"),
        ("return 1 / 0", "ZeroDivisionError.*line 1"),
        ("raise SystemExit", "SystemExit"),
        ("return type('Equal', (), {'__eq__': lambda *_: True})()", "expected numbers"),
        ("from numpy.linalg import svd as g; g(X); return 2 * X", "numpy.linalg.svd"),
        ("import scipy.linalg as sl; sl.svd(X); return 2 * X", "scipy.linalg.svd"),
    ],
)
def test_wrong_answers_fail_in_one_line(body, message):
    with pytest.raises(CheckFailed, match=message) as raised:
        judge(f"def f(X): {body}", bans.SVD)
    [line] = raised.value._render_traceback_()
    assert "\n" not in line


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("", "not defined yet"),
        ("f = ...", "not attempted"),
        ("def f(X): raise NotImplementedError()", "not attempted"),
        ("def g(): raise NotImplementedError()\ndef f(X): g()", "waits on `g`"),
    ],
)
def test_blank_work_is_not_called_wrong(code, message):
    with pytest.raises(NotAttempted, match=message):
        judge(code)


def test_a_cell_waits_only_while_its_exercise_fails():
    variables = student("from lowrank.checks import check, needs\ndef one(): return 2")
    with pytest.raises(CheckFailed):
        exec("@check\ndef test(one): assert one() == 1", variables)
    with pytest.raises(NotAttempted, match="waits on `one`"):
        exec("needs('one')", variables)
    exec("def one(): return 1\nneeds('one')\nreached = True", variables)
    assert variables["reached"]


def test_a_name_that_the_check_lacks_is_not_blamed_on_the_answer():
    variables = {"check": check, "f": abs}
    with pytest.raises(CheckFailed, match=r"needs `table`\. Run the cells above"):
        exec("@check\ndef test_f(f): f(table)", variables)


def awards(body):
    variables = {"check": check, "expect": expect, "np": np}
    with runner.answers_from(Namespace({"x": 2, "picks": "A, b and (e)"})) as points:
        exec(f"@check\ndef test(x, picks): {body}", variables)
    return points


@pytest.mark.parametrize(
    ("body", "points"),
    [
        ("pass", []),
        ("return np.isclose(x, 2)", []),
        ("return x / 4", [0.5]),
        ("expect.choices(picks, 'abcde', right='abe', points=3)", []),
        ("expect.choices(picks, 'abcde', right='ab', points=3)", [2]),
        ("expect.choices(picks, 'abcde', right='abde', points=3)", [2.25]),
    ],
)
def test_what_a_check_returns_is_its_score(body, points):
    assert awards(body) == points


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("return x == 3", "not right"),
        ("return np.isclose(x, 3)", "not right"),
        ("return 0", "no points"),
        ("return -1", "no points"),
        ("return np.nan", "no points"),
        ("return 'wrong'", "no verdict"),
        ("return np.array([x, x]) == 3", "no verdict"),
        ("yield False", "no verdict"),
        ("expect.choices(picks, 'abe', right='ab', points=3)", "not the right choices"),
        ("expect.choices(picks, 'abcde', right='ab')", "not the right choices"),
        ("expect.choices(picks, 'abc')", "expected a list of any of"),
    ],
)
def test_a_check_that_returns_no_pass_fails(body, message):
    with pytest.raises(CheckFailed, match=message):
        awards(body)


@pytest.mark.parametrize("code", ["", "f = ...", "f = 3"])
@pytest.mark.parametrize("test", [lambda f: f() == 1, lambda f: callable(f)])
def test_a_function_that_is_presumed_must_still_be_there(code, test):
    presuming = runner.answers_from(Namespace(student(code)), functions={"f"})
    with presuming, pytest.raises((NotAttempted, CheckFailed)):
        check(test)
