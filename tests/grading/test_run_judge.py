"""A check ends under the grader as it does in a kernel, and the student's side stays outside."""

import pytest
from obvious_checks import CASES, SETUP
from support import cell, notebook, points, save, stock_scores, work

from staffroom.course.folder import Course
from staffroom.release import publish
from staffroom.release.candidate import Candidate

PARTIAL = """
@check
def test_most(score): return score + 1
@check
def test_least(score): return score
"""
LENDING = """
@check
def test_apply(apply):
    secret = "hunter2"
    assert apply(lambda x: x + 1) == 2
"""


def released(root, cells):
    """Entered without the gate, which would run every check twice more."""
    save(root / "source/mini/mini.ipynb", notebook(cells))
    candidate = Candidate.read(Course(root), "mini")
    publish._enter(candidate)
    (root / "release/mini").mkdir(parents=True)
    content = publish.released_notebook(candidate.master.notebooks[0])
    (root / "release/mini/mini.ipynb").write_bytes(content)
    return root


def answers(right):
    return {name: case.code(f"my_{name}", right) for name, case in CASES.items()}


@pytest.fixture(scope="module")
def obvious(tmp_path_factory):
    cells = [cell(SETUP, name="setup", locked=True)]
    for name, source in answers(right=True).items():
        test = cell(CASES[name].check(f"my_{name}"), name=f"{name}-test", points=1)
        cells += [cell(source, name=name, answer=True), test]
    cells += [cell("score = 2", name="score", answer=True), cell(PARTIAL, name="part", points=3)]
    return released(tmp_path_factory.mktemp("obvious") / "course", cells)


def expected(right):
    return {f"{name}-test": int(right) for name in CASES} | {"part": 1.5}


@pytest.mark.parametrize("right", [True, False])
def test_obvious_checks_tell_right_from_wrong(obvious, grade, right):
    result = grade(work(obvious, answers(right) | {"score": "score = 1.5"}), obvious)
    assert points(result) == expected(right)
    for name, case in () if right else CASES.items():
        assert case.message in result.notebooks["mini"].outcomes[f"{name}-test"].message


@pytest.mark.slow
def test_stock_nbgrader_gives_the_same_scores_in_a_kernel(obvious):
    for student, right in (("ada", True), ("bob", False)):
        document = work(obvious, answers(right) | {"score": "score = 1.5"})
        save(obvious / f"submitted/{student}/mini/mini.ipynb", document)
    assert stock_scores(obvious, ["mini"]) == {"ada": expected(True), "bob": expected(False)}


@pytest.fixture(scope="module")
def lending(tmp_path_factory):
    cells = [
        cell("from lowrank.checks import check", name="setup", locked=True),
        cell("def apply(f): return f(1)", name="apply", answer=True),
        cell(f"### BEGIN HIDDEN TESTS{LENDING}### END HIDDEN TESTS", name="test", points=1),
    ]
    return released(tmp_path_factory.mktemp("lending"), cells)


def outcome(grade, root, answer, **limits):
    return grade(work(root, {"apply": answer}), root, **limits).notebooks["mini"].outcomes["test"]


@pytest.mark.parametrize("number", [-1, 1, 2**40])
def test_only_a_function_that_was_given_can_be_called(lending, grade, number):
    answer = f"""
def apply(f):
    [workspace] = [c.cell_contents for c in f.__closure__ if hasattr(c.cell_contents, "stand_in")]
    return workspace.stand_in({number}, "other")(1)
"""
    assert "was not passed in by this check" in outcome(grade, lending, answer).message


def test_a_given_function_brings_nothing_of_the_check_with_it(lending, grade):
    answer = """
def apply(f):
    try:
        f("text")
    except TypeError as error:
        files = {tb.tb_frame.f_code.co_filename for tb in walk(error.__traceback__)}
        assert "<test>" not in files and not error.__context__
    assert "secret" not in f.__code__.co_freevars and "test_apply" not in f.__globals__
    return f(1)
def walk(tb): return [tb, *walk(tb.tb_next)] if tb else []
"""
    assert outcome(grade, lending, answer).status == "passed"


def test_an_object_reaches_a_given_function_only_as_a_handle(lending, grade, tmp_path):
    answer = f"""
class Planted:
    def __reduce__(self): return open, ({str(tmp_path / "ran")!r}, "w")
def apply(f): return f(Planted())
"""
    assert "a Planted where a value is wanted" in outcome(grade, lending, answer).message
    assert not (tmp_path / "ran").exists()


def test_endless_calls_back_run_out_of_time(lending, grade):
    answer = "def apply(f):\n    while True: f(1)"
    assert "was stopped" in outcome(grade, lending, answer, check_seconds=0.3).message


def test_autoreload_acts_before_a_plain_test(tmp_path, grade):
    start = "%load_ext autoreload\n%autoreload 2\nopen('mine.py', 'w').close()\nimport mine, os"
    append = "open('mine.py', 'a').write('def two(): return 2')\nos.utime('mine.py', (4e9, 4e9))"
    cells = [
        cell(start, name="setup", locked=True),
        cell(append, name="append", answer=True),
        cell("assert mine.two() == 2", name="test", points=1),
    ]
    root = released(tmp_path, cells)
    assert points(grade(work(root, {"append": append}), root)) == {"test": 1}


def test_a_check_can_take_what_a_provided_cell_made_of_an_answer(tmp_path, grade):
    cells = [
        cell("from lowrank.checks import check", name="setup", locked=True),
        cell("def double(x): return 2 * x", name="double", answer=True),
        cell("four = double(2)", name="use", locked=True, tags=["demo"]),
        cell("@check\ndef test_four(four): return four == 4", name="test", points=1),
    ]
    root = released(tmp_path, cells)
    for body, score in (("x + x", 1), ("x", 0)):
        answer = {"double": f"def double(x): return {body}"}
        assert points(grade(work(root, answer), root)) == {"test": score}
