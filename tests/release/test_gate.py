"""Masters that must not be released."""

import io
import json
import zipfile
from concurrent.futures import Future

import pytest
from support import cell, find, insert, mini_master, save

from staffroom.course.files import write_tree
from staffroom.course.folder import Course
from staffroom.grading.grade import grade
from staffroom.model.errors import Refused
from staffroom.release.candidate import Candidate
from staffroom.runners.pool import Pool

SOLUTION_LINE = "return X - X.mean(axis=0, keepdims=True)"


@pytest.fixture
def faults(course, launcher):
    """All that the strict gate says of this master, in the course as it now stands."""

    def submit(rules, submission):
        future = Future()
        future.set_result(grade(rules, submission, launcher))
        return future

    def of(master):
        save(course / "source/mini/mini.ipynb", master)
        try:
            read = Candidate.read(Course(course), "mini")
            findings = [*read.read_findings(), *read.run_findings(Pool(submit, 1))]
            return "\n".join(read.ruling(findings).faults)
        except Refused as refusal:
            return "\n".join(refusal.faults)

    return of


def edited(name, old, new):
    master = mini_master()
    assert old in find(master, name)["source"]
    find(master, name)["source"] = find(master, name)["source"].replace(old, new)
    return master


def test_a_sound_master_passes(faults):
    prose = "## Solution\n\nWe begin solutions with a hidden test in mind.\n\n# Hidden tests"
    assert faults(insert(mini_master(), "end", cell(prose, "markdown", "prose"))) == ""


@pytest.mark.parametrize(
    ("name", "old", "new", "said"),
    [
        ("centre", "axis=0", "axis=1", "`centre-visible`: the solution fails"),
        ("centre", "### END SOLUTION", "", "do not pair up"),
        ("centre", "### BEGIN SOLUTION", "", "do not pair up"),
        ("centre", "SOLUTION", "SOLUTON", "mistyped `BEGIN SOLUTION`"),
        ("centre-hidden", "HIDDEN TESTS", "HIDDEN TEST", "mistyped `BEGIN HIDDEN TESTS`"),
        ("centre-hidden", "N HIDDEN TESTS", "n hidden tests", "mistyped"),
        ("centre-hidden", " HIDDEN TESTS", "_HIDDEN_TESTS", "mistyped"),
        ("centre-hidden", "HIDDEN TESTS", "", "no hidden-test markers"),
        ("why", "MARK SCHEME", "MARKING SCHEME", "mistyped `BEGIN MARK SCHEME`"),
        (
            "centre",
            "    ### BEGIN",
            "    return X - X.mean(0)\n    ### BEGIN",
            "untouched release earns",
        ),
        ("total-visible", "@check(", "# @check(", "untouched release earns"),
        ("centre-prompt", "mean.", f"mean: `{SOLUTION_LINE}`", "the solution of cell `centre`"),
        ("show", "print(sample)", "pick = 'b'", "the answer key of cell `pick`"),
        (
            "end",
            "That is",
            "Otherwise the first direction points at the mean.",
            "solution of cell `why`",
        ),
        ("total-visible", "Square each", "Think about each", "should get the hint “Square”"),
        ("total-hidden", "expect.close(", "print(", "“14” loses no points"),
        ("total", "np.square(X).sum()", "np.square(X + 0 * centre(X)[0]).sum()", "also costs"),
        (
            "total-hidden",
            "total(secret_table)",
            "total(centre(secret_table))",
            "Make it a parameter",
        ),
        ("total-hidden", "test_total(total)", "test_total(totl)", "defines `totl`"),
    ],
)
def test_a_faulty_master_is_refused_by_name(faults, name, old, new, said):
    assert said in faults(edited(name, old, new))


def test_a_solution_in_a_cell_without_metadata_is_refused(faults):
    master = mini_master()
    find(master, "centre")["metadata"] = {}
    assert "cell `centre`: it holds a solution" in faults(master)


def test_a_right_answer_that_fails_and_a_thin_bank_are_refused(faults, course):
    bank = course / "answers/mini/total.py"
    bank.write_text(bank.read_text() + "\n# %% right: not really\ndef total(X):\n    return 14")
    assert "the right answer “not really” fails `total-hidden`" in faults(mini_master())
    bank.unlink()
    assert "needs 2 right answers" in faults(mini_master())


def test_a_hint_that_a_later_test_withholds_still_counts(faults, course):
    """The answer fails the visible test first, so the hidden one only points back to that."""
    bank = course / "answers/mini/total.py"
    sound, answer = bank.read_text(), "\n# %% wrong: seven\n# hint: {}\ndef total(X):\n    return 7"
    bank.write_text(sound + answer.format("any table"))
    assert faults(mini_master()) == ""
    bank.write_text(sound + answer.format("any matrix"))
    assert "“seven” should get the hint “any matrix”" in faults(mini_master())


@pytest.mark.parametrize(
    ("hint", "extra", "said"),
    [
        ("complex numbers", "1", "should get the hint “complex numbers”"),
        ("imaginary", "0j", "loses no points"),
    ],
)
def test_a_wrong_answer_must_lose_points_and_get_its_hint(faults, course, hint, extra, said):
    bank = course / "answers/mini/total.py"
    answer = f"# %% wrong: odd\n# hint: {hint}\ndef total(X):\n    return np.sum(X**2) + {extra}"
    bank.write_text(f"{bank.read_text()}\n{answer}")
    found = faults(mini_master())
    assert said in found if said else found == ""


def zip_of(name, text):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, text)
    return buffer.getvalue()


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("notes.txt", f"remember:\n{SOLUTION_LINE.replace(' ', '')}".encode()),
        ("notes.txt", SOLUTION_LINE.encode("utf-16")),
        ("mini.ipynb.bak", json.dumps(mini_master()).encode()),
        ("data/extra.zip", zip_of("a.py", SOLUTION_LINE)),
        ("helpers.py", b"def centre(table):\n    return table - table.mean(0)"),
        ("answer_key.pdf", b"%PDF"),
    ],
)
def test_a_side_file_that_leaks_is_refused(faults, course, name, content):
    write_tree(course / "source/mini", {name: content})
    assert f"file `{name}" in faults(mini_master())


@pytest.mark.parametrize(
    ("source", "kind"), [("rank = 17 # SOLUTION", "code"), ("# BEGIN QUESTION\nname: q1", "raw")]
)
def test_an_otter_master_is_refused(faults, source, kind):
    assert "Otter's format" in faults(insert(mini_master(), "end", cell(source, kind, "otter")))


def test_autotest_lines_need_their_templates(faults):
    master = insert(mini_master(), "end", cell("### AUTOTEST pick", name="auto", points=1))
    assert "there is no autotests.yml beside it" in faults(master)
