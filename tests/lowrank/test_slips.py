"""The mistakes that are recognised in any exercise, and how two tests share the blame."""

import linecache

import numpy as np
import pytest
from scipy import sparse

from lowrank.checks import check, expect, runner
from lowrank.checks.lesson import LessonNames
from lowrank.checks.outcome import CheckFailed, NotAttempted
from lowrank.checks.plain import to_plain
from lowrank.checks.workspace import Namespace

X = np.array([[1.31, -2.72, 0.44], [3.55, 0.96, -1.27], [2.18, 4.69, 0.73]]) / 7


def student(code):
    """Run it as IPython does, with the source where a traceback finds it."""
    linecache.cache["<cell>"] = (len(code), None, code.splitlines(keepends=True), "<cell>")
    variables = {"__name__": "__main__", "np": np}
    exec(compile(code, "<cell>", "exec"), variables)
    return variables


def judge(test, code, **options):
    with runner.answers_from(Namespace(student(code))):
        check(test, **options)


def triples(f):
    with expect.wanted("Each entry must be tripled."):
        expect.close(expect.array(f(X), X.shape, "it"), 3 * X, "it")


def factors(f):
    Q, R = expect.arrays(f(X), Q=(3, 3), R=(3, 3))
    expect.orthonormal(Q, "Q")
    expect.close(Q @ R, X, "Q @ R")


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("return 3 * X.T", "transposed"),
        ("return -3 * X", "sign is reversed"),
        ("return 3 * X[:, ::-1]", "reverse order"),
        ("return np.sort(3 * X)", "other places"),
        ("return X", "input, unchanged"),
        ("return X / (1 / 3 + 1e-5)", "guard term"),
        ("return np.round(3 * X, 2)", "rounded"),
        ("return np.clip(3 * X, 0, 1)", "clipped"),
        ("return (3 * X).astype(int)", "cut off"),
        ("return 2 * X", "constant factor"),
        ("return X * [1, 2, 4]", "points the right way"),
        ("return 3 * X + np.eye(3)", "Only the diagonal"),
        ("return np.tril(3 * X)", "never filled in"),
        ("return 3 * X + 1j", "complex"),
        ("return 3 * X[None]", "axis of length 1"),
        ("Y = X[:2]; return X @ Y", r"line 2 of its cell, where `Y` has shape \(2, 3\), `X` has"),
        ("return X[:, :2] @ X[:, :2]", r"\(3, 2\) and \(3, 2\); they would fit with the right"),
        ("Y = X[:2]; return Y @ Y", "fit with the left side transposed, or with the right"),
        ("return X[:, :2] @ X[:1]", "the left side needs as many columns"),
        ("return X[:, :2] * X[:2]", r"`X\[:, :2\] \* X\[:2\]` joins .* matrix product is `@`"),
        ("Y = X[:2]; return Y - Y.mean(axis=1)", "an entry for each row"),
        ("return X @ 3", "a single number scales with"),
        ("return X.reshape(4)", "cannot reshape"),
        ("return 3 * X[1:]", "one row too few"),
        ("return 3 * (X - X.mean(axis=0))", "columns are centred"),
        ("return 3 * X + X.mean(axis=0)", "shifted by one vector"),
        ("return 3 * X / 255", "factor is 255"),
        ("return 3 * x", "'x' is not defined.*Check its spelling"),
        ("3 * X", "`return` missing"),
        ("raise NotImplementedError()\n    return 3 * X", "Delete that line"),
        ("Y = 3 * X\n    raise NotImplementedError()", "Delete that line"),
        ("return np.sin(X)", r"off, by up to [\d.]+\. Each entry must be tripled\. \("),
    ],
)
def test_a_slip_is_named_only_where_its_sign_is(body, message):
    with pytest.raises(CheckFailed, match=message):
        judge(triples, f"def f(X):\n    {body}")


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("T.var(axis=0)", "between n and n - 1"),
        ("T.var(axis=0, ddof=1) * 9", "the number of rows"),
        ("T.var(axis=0) * 9", "factor is n - 1"),
        ("T.var(axis=0, ddof=1) / 3", "root of n,"),
        ("T.var(axis=0, ddof=1) * 5", "Only a constant factor"),
    ],
)
def test_a_factor_is_traced_to_the_number_of_rows(body, message):
    table = np.vstack([X, X**2, X**3])

    def variances(f):
        expect.close(f(table), table.var(axis=0, ddof=1), "it")

    with pytest.raises(CheckFailed, match=message):
        judge(variances, f"def f(T): return {body}")


@pytest.mark.parametrize(
    ("actual", "expected", "slip"),
    [([2, 5], [3, 6], "Each is one too low."), (4, 3, "That is one too high."), (True, False, "")],
)
def test_a_count_that_is_out_by_one_is_said_to_be(actual, expected, slip):
    with pytest.raises(CheckFailed) as raised:
        expect.equal(actual, expected, "it")
    assert raised.value.slip == slip


def test_a_result_of_two_values_is_not_called_clipped():
    with pytest.raises(CheckFailed) as raised:
        expect.close([2, 2 + 1e-15, 1e-16, 0], [9, 5, 0, 0], "it")
    assert "clipped" not in str(raised.value)


def test_a_sign_that_calls_the_answer_leaves_the_failure_as_it_was():
    def probing(f):
        expect.close(f(X), 3 * X, "it", {"Never.": lambda: f(np.ones(7))})

    with pytest.raises(CheckFailed, match=r"sign is reversed\. \(Input: shape \(3, 3\)"):
        judge(probing, "def f(X): return -3 * X[:, :]")


@pytest.mark.parametrize(
    ("above", "below"), [("'Doc.'", "pass"), ("n = len(X)", ""), ("n = len(X)", "return Y / n")]
)
def test_a_stub_amid_code_that_came_with_it_is_still_blank(above, below):
    lines = ["def f(X):", above, "# YOUR CODE HERE", "raise NotImplementedError()", below]
    with pytest.raises(NotAttempted):
        judge(triples, "\n    ".join(lines))


def test_complex_numbers_with_no_imaginary_part_pass():
    assert expect.array(X + 1e-17j, X.shape, "it") == pytest.approx(X)


@pytest.mark.parametrize(
    ("returned", "message"),
    [("R, Q", "not in the order"), ("Q.T, R", "first result is transposed")],
)
def test_a_cause_is_proved_by_undoing_it(returned, message):
    with pytest.raises(CheckFailed, match=message):
        judge(factors, f"def f(X):\n    Q, R = np.linalg.qr(X)\n    return {returned}")


def test_a_shape_hint_is_not_given_for_another_fault():
    with pytest.raises(CheckFailed, match="complex") as raised:
        expect.arrays([X + 1j, X[0]], {"Too few.": {"a": (3, None)}}, a=(3, 3), b=(3,))
    assert "Too few" not in str(raised.value)
    with pytest.raises(CheckFailed, match="another order"):
        expect.arrays([X[0], X], a=(3, 3), b=(3,))


def test_a_later_test_names_no_second_cause():
    def later(f):
        expect.close(f(X), 3 * X, "it", {"Something else.": True})

    with runner.answers_from(Namespace(student("def f(X): return -3 * X"))):
        with pytest.raises(CheckFailed, match="sign is reversed"):
            check(triples)
        with pytest.raises(CheckFailed, match="earlier check") as raised:
            check(later)
    assert "Something else" not in str(raised.value)
    with pytest.raises(CheckFailed, match="Something else"):
        judge(later, "def f(X): return -3 * X")


def test_another_layout_is_tried_on_request():
    through_a_view = "def f(X):\n    Y = np.copy(X)\n    Y.ravel()[:] *= 3\n    return Y"
    judge(triples, through_a_view)
    judge(triples, "def f(X): return 3 * X", any_layout=True)
    with pytest.raises(CheckFailed, match="column by column"):
        judge(triples, through_a_view, any_layout=True)


@pytest.mark.parametrize("side", [3, 200_000])
def test_a_sparse_result_of_any_size_is_read(side):
    matrix = sparse.csr_array(([2.0, 5.0], ([0, side - 1], [1, 0])), shape=(side, side))
    assert (expect.sparse(to_plain(matrix), (side, side), "it") != matrix).nnz == 0
    with pytest.raises(CheckFailed, match="expected shape"):
        expect.sparse(to_plain(matrix), (side, 2), "it")


LESSON = """
from lowrank.checks import bans, check, expect, needs

def f(X):
    return [np.float32(X).tolist(), np.array([2.0]), np.float32([1, 0]) + 0j]

def g(X):
    return len(f(X)[0] + [0])

@check
def test_f(f):
    table, count, order = expect.parts(f(np.eye(2)), "table", "count", "order")
    expect.array(table, (2, 2), "it"), expect.integer(count, "it"), expect.integers(order, (2,), "")
    expect.array(f.via(bans.calls_among)(bans.SVD, np.eye(2)), (0,), "what a probe found")

@check
def test_g(g):
    assert expect.integer(g(np.eye(2)), "it") == 3

needs("f", "g")
"""


def test_the_lesson_gets_results_in_the_form_that_was_checked():
    variables = student(LESSON.partition("@check")[0])
    lessons = LessonNames(variables)
    exec(LESSON[LESSON.index("@check") :], lessons)
    table, count, order = lessons["f"](np.eye(3))
    assert (table.dtype, table.shape, type(count), order.dtype) == (float, (3, 3), int, np.int64)
    assert lessons["g"](np.eye(3)) == 4, "one answer gets another's result as it is"
    assert type(variables["f"](np.eye(3))[0]) is list, "and so do the student's own cells"


def test_a_worked_case_knows_a_mistake_by_its_total():
    sums = {"rounded": 1.33333, "one of two": [7, 1.33333], "near": 1.3334, "zero": 0}
    signs = expect.totals([[1, 1 / 3]], sums)
    assert [hint for hint, there in signs.items() if there] == ["rounded", "one of two"]


def test_labels_of_text_among_the_arguments_hide_no_slip():
    def triples_beside_labels(f):
        expect.close(expect.array(f(X, np.array(["a", "b", "a"])), X.shape, "it"), 3 * X, "it")

    with pytest.raises(CheckFailed, match="sign is reversed"):
        judge(triples_beside_labels, "def f(X, labels):\n    return -3 * X")
