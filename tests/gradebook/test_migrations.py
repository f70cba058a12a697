"""A course as format 1 stored it, with `grades.csv` as it was exported then.

Its simulated class has a resubmission (alan), late work (grace), an extension (emmy), held work,
marks, comments, an override (kurt) and a marking sheet that is not filled in yet.
"""

import csv
import io
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

import pytest
from support import auto_scores, query, released_rules, staffroom, upgrade_masters

from staffroom.course.folder import Course
from staffroom.gradebook import store

MARKS = "SELECT id, manual_score FROM grade UNION SELECT id, manual_comment FROM comment"


@pytest.fixture
def stored(tmp_path):
    zipfile.ZipFile(Path(__file__).with_name("format-1.zip")).extractall(tmp_path / "course")
    return tmp_path / "course"


def table(path):
    return list(csv.DictReader(io.StringIO(path.read_text("utf-8-sig"))))


def assert_same_grades(root):
    staffroom(root, "export", "-o", "now.csv")
    then = [{k: row[k] for k in row if k != "note"} for row in table(root / "grades.csv")]
    assert [{k: row[k] for k in then[0]} for row in table(root / "now.csv")] == then


def test_it_exports_the_same_grades_and_is_backed_up_first(stored):
    assert_same_grades(stored)
    (backup,) = (stored / "backups").iterdir()
    with closing(sqlite3.connect(backup)) as db:
        assert db.execute("PRAGMA user_version").fetchone() == (1,)
    assert query(stored, "PRAGMA user_version") == [(store.FORMAT_VERSION,)]
    staffroom(stored, "feedback")
    assert "Say what happens" in (stored / "feedback/kurt/mini/mini.html").read_text()


def test_a_regrade_and_a_new_release_keep_every_mark(stored):
    marks, scores = query(stored, MARKS), auto_scores(stored)
    upgrade_masters(stored)
    staffroom(stored, "release")
    assert "6 graded" in staffroom(stored, "autograde")
    assert_same_grades(stored)
    staffroom(stored, "release")
    assert_same_grades(stored)
    staffroom(stored, "autograde")
    assert (query(stored, MARKS), auto_scores(stored)) == (marks, scores)
    assert_same_grades(stored)


def test_a_sheet_written_then_can_be_imported(stored):
    sheet = stored / "sheets/mini/why.csv"
    rows = list(csv.reader(io.StringIO(sheet.read_text("utf-8-sig"))))
    column = next(row.index("mark") for row in rows if "mark" in row)
    next(row for row in rows if "unmarked" in row)[column] = "1"
    with sheet.open("w", newline="", encoding="utf-8") as stream:
        csv.writer(stream).writerows(rows)
    staffroom(stored, "marks", "mini", sheet)
    assert "unmarked,,,,graded,9," in staffroom(stored, "export")


def test_side_files_edited_before_the_upgrade_come_from_the_release(stored):
    (stored / "source/mini/data/scale.txt").write_text("not a number")
    assert released_rules(stored).files == {"data/scale.txt": b"2.5\n"}


def test_a_failed_step_changes_nothing(stored, monkeypatch):
    monkeypatch.setattr(store, "STEPS", [*store.STEPS, lambda db, _: db.execute("nonsense")])
    before = (stored / "gradebook.db").read_bytes()
    with pytest.raises(store.StaffroomError), store.connect(Course(stored)):
        pass
    assert (stored / "gradebook.db").read_bytes() == before
