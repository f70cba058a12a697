"""A simulated course as format 5 stored it, with `grades.csv` as it was exported then.

`mini` has rubric marks by two markers, a typed score and an override (kurt), a group (emmy and
sofya), second attempts (alan, marked again, and mary, not yet), late work (grace) and a PDF alone
(held). Emmy's items add up to more than the points, and have a deduction.
`own` has a personal question with `earlier=`, which grace's notebook relies on, and its check uses
`expect.otherwise`.
"""

import csv
import io
import zipfile
from pathlib import Path

import pytest
from desk_support import Tab, scores
from support import query, staffroom

from staffroom.course.folder import Course
from staffroom.gradebook import answers, store


@pytest.fixture
def stored(tmp_path):
    zipfile.ZipFile(Path(__file__).with_name("format-5.zip")).extractall(tmp_path / "course")
    return tmp_path / "course"


def table(path):
    return list(csv.DictReader(io.StringIO(path.read_text("utf-8-sig"))))


def test_it_exports_the_same_grades_and_keeps_its_attempts(stored):
    attempts = {path: path.read_bytes() for path in stored.glob("attempts/*/mini/*/mini.ipynb")}
    staffroom(stored, "export", "-o", "now.csv")
    then = [{k: row[k] for k in row if k != "note"} for row in table(stored / "grades.csv")]
    assert [{k: row[k] for k in then[0]} for row in table(stored / "now.csv")] == then
    assert {path.parts[-4] for path in attempts} == {"alan", "mary"}
    assert all(path.read_bytes() == content for path, content in attempts.items())
    assert query(stored, "PRAGMA user_version") == [(store.FORMAT_VERSION,)]


def test_marks_keep_their_scores_items_and_markers(stored):
    with store.connect(Course(stored)) as db:
        rows = answers.rows(db, "mini", ("mini", "why"))
        override = answers.row(db, "mini", ("mini", "total-hidden"), "kurt")
    assert {r.student: (r.manual, r.ticks, r.marker) for r in rows if r.manual is not None} == {
        "ada": (2, ("s1", "s2"), "Ann"),
        "alan": (1, ("s1",), "Ann"),
        "emmy": (2, ("s1", "s2", "s3", "s4"), "Bea"),
        "grace": (0.5, ("s1", "s3"), "Ann"),
        "kurt": (0.25, None, "Bea"),
        "mary": (1, ("s1",), "Bea"),
    }
    assert {row.student for row in rows if row.waiting} == {"mary", "unmarked"}
    assert (override.manual, override.comment) == (1.5, "Only the square is missing.")


def test_feedback_gives_the_stored_reasons(stored):
    staffroom(stored, "feedback", "mini")
    for student, reasons in {
        "kurt": ["Only the square is missing.", "Say what happens to the first direction."],
        "grace": ["Names the mean", "Hard to follow"],
        "sofya": ["It would say nothing of spread."],
    }.items():
        page = (stored / f"feedback/{student}/mini/mini.html").read_text()
        assert all(reason in page for reason in reasons)


def test_a_mark_from_before_deductions_came_last_keeps_its_score(stored):
    tab = Tab(stored, "Ann")
    assert "would make 1.5" in tab.open("emmy")["mark"]["standing"]
    tab.ask("publish")
    items = tab.open("emmy")["rubric"]["items"]
    tab.ask("save", comment="Good.")
    assert scores(stored)["emmy"] == (2, False)
    tab.tick(1)
    tab.undo()
    tab.edit(items[:2])
    tab.edit(items[:1])
    tab.undo()
    tab.undo()
    assert scores(stored)["emmy"] == (2, False)


def test_what_was_marked_then_can_be_undone(stored):
    Tab(stored, "Bea").undo()
    assert scores(stored, "total-hidden")["kurt"] == (None, False)
