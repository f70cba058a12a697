"""Marks that come by several ways, dates that disagree, and work that was never collected."""

import csv
import shutil

import pytest
from lms.simulated import ADA, JUNIOR, LI, ZOE, cli, collect, grade_file, notebooks, upload
from lms.week import (
    EARLY,
    LATE,
    PUPILS,
    SETTINGS,
    eight_points,
    exported,
    filled,
    grade,
    settings,
    worksheet,
)
from marking.test_desk import Tab
from nbgrader.api import Gradebook
from support import RIGHT, WRONG, query, work

CLASS = grade_file("Canvas", PUPILS)
GROUPS = f"group,student\nBlue,{ZOE.login}\nBlue,sam\n"


@pytest.fixture(scope="module")
def week_once(released_mini, tmp_path_factory):
    """Ada has 5 and a written answer to mark, and the group of Zoë and Sam has 8."""
    root = shutil.copytree(released_mini, tmp_path_factory.mktemp("week") / "course")
    own = {"mini.ipynb": work(root, RIGHT | {"total": WRONG["total"]})}
    uploads = upload("Canvas", ADA, own), upload("Canvas", ZOE, eight_points(root))
    collect(root, *uploads, roster=CLASS, groups=GROUPS)
    grade(root)
    return root


@pytest.fixture
def week(week_once, tmp_path):
    return shutil.copytree(week_once, tmp_path / "course")


def test_a_mark_from_nbgraders_api_counts_and_can_be_taken_back(week):
    for score, total in [(15, ""), (1.5, "6.5"), (None, "")]:
        with Gradebook(f"sqlite:///{week}/gradebook.db", "lowrank") as book:
            book.find_grade("why", "mini", "mini", "ada").manual_score = score
            book.db.commit()
        assert exported(week)["ada"] == total


def test_sheets_and_undo_outlast_a_rename(week):
    cli(week, "sheets", "mini")
    (path,) = week.glob("sheets/mini/*.csv")
    rows = list(csv.reader(path.open(encoding="utf-8-sig", newline="")))
    next(row for row in rows if row[0] == "ada")[2] = "1"
    with path.open("w", encoding="utf-8", newline="") as stream:
        csv.writer(stream).writerows(rows)
    tab = Tab(week, "Ann")
    tab.open("ada")
    tab.ask("save", mark="new", typed="2")
    cli(week, "rename", "ada", "king")
    assert Tab(week, "Ann").ask("undo")["said"] == "Marks undone: 1."
    cli(week, "marks", "mini", "sheets")
    assert exported(week)["king"] == "6"


def test_the_report_counts_a_group_once(week):
    cli(week, "report")
    assert "<b>6.5</b> mean" in (week / "report.html").read_text()


def test_nobody_gets_0_before_anything_is_collected(course):
    settings(course)
    content, said = filled(course, CLASS, "--missing-zero")
    assert (content, "nobody's work is collected" in said) == (CLASS, True)
    assert set(exported(course, "--totals", column="total_percent").values()) == {""}


def test_work_that_blackboard_shows_does_not_count_0(week):
    settings(week)
    assert exported(week, "--totals", column="total_percent")[LI.login] == "0"
    filled(week, grade_file("Blackboard", PUPILS, {LI: "Needs Grading"}))
    assert exported(week, "--totals", column="total_percent")[LI.login] == ""


def test_a_download_of_essays_displaces_nothing(week):
    before = notebooks(week)
    essays = {"lovelaceada_101_9001_essay.pdf": "a", "smithsam_103_9002_essay.docx": "b"}
    assert "other files than notebooks" in collect(week, essays, fails=True)
    assert notebooks(week) == before


def test_a_choice_of_version_ends_when_another_member_hands_in_again(week):
    cli(week, "groups", "mini", "--use", ZOE.login)
    both = upload("Canvas", ZOE, eight_points(week))
    collect(week, both)
    assert query(week, "SELECT sum(chosen) FROM staffroom_group") == [(1,)]
    collect(week, both, upload("Canvas", JUNIOR, {"mini.ipynb": work(week, WRONG)}))
    assert exported(week)[ZOE.login] == ""


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("group,members\nBlue,Ada Lovelace and sam\n", "In no group, and with no work: "),
        ("group,student\nBlue,ada\nBleu,sam\nBlue,wli1\n", "groups of one: Bleu (sam)"),
        ('name,canvas_user_id,group_name\nA,101,B\nS,103,B\n"Student, Test",9,\n', "Groups: 1"),
    ],
)
def test_groups_files_as_they_come(course, text, said):
    own = upload("Canvas", ADA, {"mini.ipynb": ""})
    assert said in collect(course, own, roster=CLASS, groups=text)


def test_a_due_date_that_the_lms_contradicts_is_pointed_out(course):
    uploads = [upload("Moodle", pupil, eight_points(course)) for pupil in (ADA, JUNIOR)]
    sheet = worksheet({ADA: EARLY, JUNIOR: LATE}, {JUNIOR: "Submitted for grading - 21 hours late"})
    settings(course)
    collect(course, *uploads, roster=sheet)
    grade(course)
    assert "0 updated" in collect(course, *uploads)
    assert "check the date" not in cli(course, "export")
    (course / "course.toml").write_text(SETTINGS.replace("2020", "2021"))
    assert "the LMS marks sam late" in cli(course, "export")
    (course / "course.toml").write_text(SETTINGS.replace("2020", "2019"))
    said = cli(course, "export")
    assert "all the work is penalised" in said
    assert "the LMS has ada on time" in said
    said = collect(course, uploads[0], roster=worksheet({ADA: EARLY}))
    assert "sam: the LMS no longer shows a submission" in said
