"""A check sees what the kernel would, and an object cannot vouch for itself."""

import matplotlib.pyplot as plt
import pytest
from obvious_checks import CASES, SETUP

from lowrank.checks import kernel, link, runner
from lowrank.checks.outcome import CheckFailed, NotAttempted


@pytest.fixture(autouse=True)
def new_kernel(monkeypatch):
    monkeypatch.setattr(kernel, "attempts", {})
    monkeypatch.setattr(runner, "_failures_here", {})


def run(*cells):
    variables = {"__name__": "__main__"}
    for number, source in enumerate((SETUP, *cells)):
        exec(compile(source, f"<cell {number}>", "exec"), variables)
    return variables


@pytest.mark.parametrize("name", CASES)
def test_an_obvious_check_tells_right_from_wrong(name):
    case, figures = CASES[name], plt.get_fignums()
    run(case.code(f"my_{name}", right=True), case.check(f"my_{name}"))
    with pytest.raises(CheckFailed, match=case.message):
        run(case.code(f"my_{name}", right=False), case.check(f"my_{name}"))
    assert plt.get_fignums() == figures


AGREEABLE = """
class Agreeable:
    __eq__ = __lt__ = __le__ = __bool__ = __contains__ = equals = lambda *_: True
    __sub__ = __rsub__ = __abs__ = __float__ = lambda *_: 0.0
    __array_interface__ = {"shape": (1,), "typestr": "<f8", "data": (8, False), "version": 3}
f = Agreeable
"""


@pytest.mark.parametrize(
    "claim",
    [
        "f()",
        "f() == 2",
        "[f()] == [2]",
        "not f() != 2",
        "abs(f() - 2) < 1",
        "abs(2 - f()) < 1",
        "2 in f()",
        "f().equals(table)",
        "math.isclose(f(), 0)",
        "np.allclose(f(), 0)",
        "np.array_equal(f(), 0)",
        "f() == pytest.approx(2)",
        "np.testing.assert_equal(f(), 2) is None",
        "f().__array_interface__ is not None",
    ],
)
def test_an_object_that_agrees_with_everything_earns_nothing(claim):
    with pytest.raises(CheckFailed):
        run(AGREEABLE, f"@check\ndef test(f): assert {claim}")


def test_a_handle_claims_no_class_that_the_check_does_not_name():
    answer = "import subprocess\ndef f(): return type('Popen', (), {})()"
    run(answer, "@check\ndef test(f): assert f().__class__.__name__ == 'Handle'")


def test_a_ban_covers_a_method_and_a_returned_function():
    answer = "class A:\n def f(self): return lambda X: np.cov(X)"
    with pytest.raises(CheckFailed, match="numpy.cov"):
        run(answer, "@check(banned=bans.COVARIANCE)\ndef test(A): A().f()(np.eye(2))")


def test_catching_everything_does_not_pass_a_blank_answer():
    test = "@check\ndef test(f):\n with pytest.raises(Exception): f()"
    with pytest.raises(NotAttempted):
        run("def f(): raise NotImplementedError()", test)


@pytest.mark.parametrize(
    "error", ["StopIteration", "FileNotFoundError", "UnicodeError", "KeyError"]
)
def test_an_uncaught_exception_fails_the_check(error):
    with pytest.raises(CheckFailed, match=f"`f`: it stopped with {error}"):
        run(f"def f(x): raise {error}('no')", "@check\ndef test(f): list(map(f, [1]))")


def test_a_lent_function_ends_with_its_check_and_shows_nothing_of_it():
    answer = "kept = []\ndef f(g): kept.append(g)"
    [kept] = run(answer, "@check\ndef test(f):\n secret = 7\n f(lambda: secret)")["kept"]
    assert 7 not in [cell.cell_contents for cell in kept.__closure__]
    with pytest.raises(RuntimeError, match="has ended"):
        kept()


def test_a_model_that_the_check_passes_in_may_be_used_but_not_fitted():
    test = """
from sklearn.decomposition import PCA
@check(banned=bans.PCA)
def test(f): f(PCA(1).fit(np.eye(2)), np.eye(2))
"""
    run("def f(model, X): return model.transform(X)", test)
    with pytest.raises(CheckFailed, match="calls `sklearn.decomposition.PCA`"):
        run("def f(model, X): return model.fit_transform(X)", test)


@pytest.mark.parametrize(
    ("answer", "use"),
    [
        ("def f():\n while True: yield np.zeros(9)", "list(f())"),
        ("def f(n=60):\n yield from [f(n - 1)] * 2 if n else [1]", "expect.number(f(), 'it')"),
    ],
)
def test_what_a_check_receives_is_bounded(monkeypatch, answer, use):
    monkeypatch.setattr(link, "MAX_RECEIVED", 10**7)
    with pytest.raises(CheckFailed, match="more results than a check can hold"):
        run(answer, f"@check\ndef test(f): {use}")
