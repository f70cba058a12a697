"""An answer is judged by the numbers that its student was shown."""

import re
import shutil

import pytest
from support import (
    cell,
    find,
    graded_copy,
    hand_in,
    load,
    notebook,
    remove,
    save,
    staffroom,
    without_metadata,
    work,
)

from lowrank.checks import personal
from staffroom.course.folder import Course
from staffroom.course.new_course import create_course
from staffroom.course.seed import course_seed
from staffroom.release.candidate import Candidate
from staffroom.release.draws import draw_findings

NUMBERS = """
from lowrank.checks import personal

course_seed = "default"


@personal.question(course_seed, "n = {n}")
def drawn(draw):
    return {"n": draw.integer(100, 10**6)}


mine = drawn.show(student_id)
"""
TEST = """
@check(says="is recorded")
def test_twice(twice, student_id):
    drawn(student_id)
### BEGIN HIDDEN TESTS
@check
def test_twice_hidden(twice, student_id):
    n = drawn(student_id).n
    personal.expect_rounded(expect.number(twice, "it"), 2 * n, {"Double it.": n})
### END HIDDEN TESTS
"""
SETUP = "from lowrank.checks import check, expect"


def solution(name, code):
    return cell(f"### BEGIN SOLUTION\n{name} = {code}\n### END SOLUTION", name=name, answer=True)


def write_master(root, code="2 * mine.n"):
    cells = [
        cell(SETUP, name="setup", locked=True),
        solution("student_id", '"example"'),
        cell("Double your number.", "markdown", "prompt"),
        cell(NUMBERS, name="numbers", locked=True),
        solution("twice", code),
        cell(TEST, name="twice-test", points=2),
    ]
    save(root / "source/mini/mini.ipynb", notebook(cells))


def number(seed, student):
    return personal.Draw(seed, "drawn", student).integer(100, 10**6)


def answered(root, typed, answer):
    return work(root, {"student_id": f"student_id = {typed}", "twice": f"twice = {answer}"})


def outcome(result):
    assert not result.held, result.held
    return result.notebooks["mini"].outcomes["twice-test"]


def shown(result):
    return str(find(graded_copy(result), "numbers")["outputs"])


@pytest.fixture(scope="module")
def history(tmp_path_factory):
    """A course released with fixed numbers, then with the seeds `one` and `two`, over work."""
    root, copies = tmp_path_factory.mktemp("personal"), {}
    test = "@check\ndef test_twice(twice):\n    expect.close(twice, 14, 'it')"
    cells = [
        cell(SETUP, name="setup", locked=True),
        cell("Double 7.", "markdown", "prompt"),
        solution("twice", "14"),
        cell(test, name="twice-test", points=2),
    ]
    save(root / "source/mini/mini.ipynb", notebook(cells))
    staffroom(root, "release")
    copies["fixed"] = shutil.copytree(root, root.with_name("personal-fixed"))
    hand_in(root, "early", {"twice": "twice = 14"})
    write_master(root)
    for seed in ("one", "two"):
        (root / "course.toml").write_text(f'seed = "{seed}"')
        staffroom(root, "release")
        copies[seed] = shutil.copytree(root, root.with_name(f"personal-{seed}"))
    return copies


@pytest.fixture
def judge(history, grade):
    return lambda document: grade(document, history["two"])


def test_a_draw_never_changes():
    """Handed-out notebooks depend on these values."""
    draw = personal.Draw("seed", "question", "ada")
    assert [draw.integer(1, 1000) for _ in range(3)] == [807, 809, 905]


def test_the_release_has_the_courses_seed_and_no_id(history):
    released = work(history["two"], {})
    assert find(released, "student_id")["source"] == 'student_id = "..."'
    assert 'course_seed = "two"' in find(released, "numbers")["source"]
    worked = load(history["two"] / "solutions/mini/mini.ipynb")
    assert f"n = {number('two', 'example')}" in str(find(worked, "numbers")["outputs"])


@pytest.mark.parametrize("seed", ["one", "two"])
@pytest.mark.parametrize(("typed", "student"), [('" A da\\u200b"', "ada"), ("123", "123")])
def test_any_spelling_of_an_id_and_any_released_seed(history, judge, seed, typed, student):
    n = number(seed, student)
    right = judge(without_metadata(answered(history[seed], typed, 2 * n)))
    assert outcome(right).score == 2
    assert f"n = {n}" in shown(right)
    wrong = outcome(judge(answered(history[seed], typed, n)))
    assert (wrong.score, wrong.hint) == (0, "Double it.")


def test_numbers_of_another_id_or_seed_are_wrong(history, judge):
    for n in (number("two", "bob"), number("one", "ada"), 7):
        assert outcome(judge(answered(history["two"], '"ada"', 2 * n))).score == 0


@pytest.mark.parametrize("typed", ['"..."', '" "', "...", "ada", "None", "007"])
@pytest.mark.parametrize("answer", ["14", "2 * mine.n"])
def test_an_answer_with_no_id_waits(history, judge, typed, answer):
    result = judge(answered(history["two"], typed, answer))
    assert "no student id" in outcome(result).wait.cause
    assert "n = " not in shown(result)


def test_no_id_and_no_answer_is_blank(history, judge):
    assert outcome(judge(work(history["two"], {}))).status == "blank"


def test_an_answer_with_no_cell_for_its_numbers_waits(history, judge):
    document = remove(answered(history["two"], '"ada"', 14), "student_id", "numbers")
    assert outcome(judge(document)).status == "waiting"


def test_a_seed_of_ones_own_earns_nothing(history, judge):
    document = answered(history["two"], '"ada"', 2 * number("easy", "ada"))
    find(document, "numbers")["source"] = NUMBERS.replace("default", "easy")
    assert "seeds" in outcome(judge(document)).wait.cause


def test_an_id_changed_after_the_numbers_were_shown_waits(history, judge):
    n = number("two", "adaa")
    document = answered(history["two"], '"ada"', 2 * n)
    text = f"{personal.HEADING} `adaa`:\nn = {n}\n"
    find(document, "numbers")["outputs"] = [
        {"output_type": "stream", "name": "stdout", "text": text}
    ]
    assert outcome(judge(document)).wait.saved_output.strip() == text.strip()


def test_a_notebook_from_before_personal_numbers_waits(history, judge):
    assert outcome(judge(work(history["fixed"], {"twice": "twice = 14"}))).status == "waiting"


def test_the_worked_solutions_id_waits(history, judge):
    document = answered(history["two"], '"Example"', 2 * number("two", "example"))
    assert "worked solution" in outcome(judge(document)).wait.cause


@pytest.mark.parametrize(
    ("typed", "old", "new"),
    [
        ('"..."', "show(student_id)", "show('ada7')"),
        ('"ada"', "show(student_id)", "show('ada7')"),
        ('"ada"', "integer(100", "integer(200"),
    ],
)
def test_numbers_that_the_students_copy_draws_otherwise_wait(history, judge, typed, old, new):
    document = answered(history["two"], typed, 2 * number("two", "ada7"))
    numbers = find(document, "numbers")
    numbers["source"] = numbers["source"].replace(old, new)
    assert outcome(judge(document)).status == "waiting"


@pytest.mark.parametrize(("printed", "status"), [("n = 5", "waiting"), ("Take {n}.", "failed")])
def test_printed_numbers_are_compared_whatever_their_wording(history, judge, printed, status):
    document = answered(history["two"], '"ada"', 10)
    text = f"{personal.HEADING} `ada`:\n{printed.format(n=number('two', 'ada'))}\n"
    find(document, "numbers")["outputs"] = [{"output_type": "stream", "text": text}]
    assert outcome(judge(document)).status == status


def test_the_gate_finds_a_solution_that_fails_for_some_ids(tmp_path):
    write_master(tmp_path, "2 * mine.n + (mine.n % 20 == 0)")
    candidate = Candidate.read(Course(tmp_path), "mini")
    (finding,) = draw_findings(candidate.rules, [])
    student = re.search(r"for the id `(\w+)`, “the solution” fails", finding.text)[1]
    assert number("default", student) % 20 == 0


def test_each_new_course_has_its_own_seed(tmp_path):
    for name in "ab":
        create_course(tmp_path / name, None)
    assert course_seed(Course(tmp_path / "a")) not in (None, course_seed(Course(tmp_path / "b")))
