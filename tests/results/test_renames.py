"""Work and marks follow a new name."""

import csv
import shutil

import pytest
from desk_support import Tab
from lms.simulated import JUNIOR, ZOE, cli, collect, upload
from lms.week import TIMES, exported, grade, moodle_grades, worksheet
from support import query, work


@pytest.mark.parametrize("edited", [False, pytest.param(True, marks=pytest.mark.slow)])
def test_a_renamed_student_is_one_student_with_their_marks(moodle_week, edited):
    (moodle_week / "submitted/sam").rename(moodle_week / "submitted/samuel")
    if edited:
        (moodle_week / "submitted/samuel/mini/notes.txt").touch()
        grade(moodle_week)
        assert exported(moodle_week)["sam"] == ""
        cli(moodle_week, "rename", "sam", "samuel")
    grade(moodle_week)
    assert exported(moodle_week) == {"ada": "6.4", "samuel": "9", "wli1": "", ZOE.login: "8"}
    assert moodle_grades(moodle_week, worksheet(TIMES))[0][2] == "9"
    assert "1 unchanged" in collect(
        moodle_week, upload("Moodle", JUNIOR, {"mini.ipynb": work(moodle_week)})
    )


@pytest.mark.slow
def test_an_id_that_was_renamed_away_can_be_used_again(moodle_week):
    cli(moodle_week, "rename", "sam", "samuel")
    shutil.copytree(moodle_week / "submitted/ada", moodle_week / "submitted/sam")
    grade(moodle_week)
    assert (exported(moodle_week)["sam"], exported(moodle_week)["samuel"]) == ("6.4", "9")
    assert "both have work" in cli(moodle_week, "rename", "sam", "ada", fails=True)


def test_a_renamed_assignment_keeps_its_work(moodle_week):
    (moodle_week / "source/mini").rename(moodle_week / "source/week1")
    assert "staffroom rename --assignment mini week1" in cli(moodle_week, "release", fails=True)
    cli(moodle_week, "rename", "--assignment", "mini", "week1")
    assert "match `mini`" in cli(moodle_week, "export", fails=True)
    (moodle_week / "course.toml").write_text(
        (moodle_week / "course.toml").read_text().replace("mini", "week1")
    )
    assert exported(moodle_week) == {"ada": "6.4", "sam": "9", "wli1": "", ZOE.login: "8"}
    assert not query(moodle_week, "SELECT * FROM staffroom_alias WHERE kind LIKE '%/mini'")


def test_sheets_and_undo_outlast_a_rename(canvas_week):
    cli(canvas_week, "sheets", "mini")
    (path,) = canvas_week.glob("sheets/mini/*.csv")
    rows = list(csv.reader(path.open(encoding="utf-8-sig", newline="")))
    next(row for row in rows if row[0] == "ada")[2] = "1"
    with path.open("w", encoding="utf-8", newline="") as stream:
        csv.writer(stream).writerows(rows)
    tab = Tab(canvas_week, "Ann")
    tab.open("ada")
    tab.ask("save", mark="2")
    cli(canvas_week, "rename", "ada", "king")
    assert Tab(canvas_week, "Ann").ask("undo")["said"] == "Marks undone: 1."
    cli(canvas_week, "marks", "mini", "sheets")
    assert exported(canvas_week)["king"] == "6"
