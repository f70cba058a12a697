"""Grades on their way out: the plain table, the LMS's own file, and `nbgrader export`."""

import csv
import io
import shutil

import pytest
from lms.simulated import (
    ADA,
    FORMULA,
    JUNIOR,
    LI,
    MONDAY,
    OTHER_LI,
    SYSTEMS,
    TUESDAY,
    ZOE,
    ZONE,
    cli,
    collect,
    grade_file,
    upload,
)
from support import RIGHT, WRONG, mark, run, work

from staffroom.lms.columns import find_column
from staffroom.lms.rosters import read_roster

PUPILS = [ADA, ZOE, JUNIOR, FORMULA, LI, OTHER_LI]
GRADES = {ADA: "9.5", ZOE: "7.2", FORMULA: "0"}


@pytest.fixture(scope="module")
def graded_once(released_mini, tmp_path_factory):
    """Sam waits for a mark, Eve left it blank, Zoë is late, one Li is held and one is missing."""
    root = shutil.copytree(released_mini, tmp_path_factory.mktemp("export") / "course")
    (root / "course.toml").write_text(
        f'{ZONE}[due]\nmini = "2021-02-01"\n[late]\npercent_per_day = 10'
    )
    answers = {ADA: RIGHT, ZOE: RIGHT, JUNIOR: RIGHT | {"pick": WRONG["pick"]}, FORMULA: {}}
    files = {p: work(root, own) for p, own in answers.items()} | {LI: "<html>"}
    uploads = [
        upload("Blackboard", p, {"mini.ipynb": file}, TUESDAY if p == ZOE else MONDAY)
        for p, file in files.items()
    ]
    collect(root, *uploads, roster=grade_file("Blackboard", PUPILS))
    cli(root, "autograde", "--jobs=1")
    mark(root, "ada", "why", 1.5)
    mark(root, ZOE.login, "why", 0)
    return root


@pytest.fixture
def course(graded_once, tmp_path):
    return shutil.copytree(graded_once, tmp_path / "course")


def fill(course, content, *options, fails=False):
    (course / "lms.csv").write_bytes(content)
    said = cli(course, "export", "--into", "lms.csv", *options, fails=fails)
    assert (course / "lms.csv").read_bytes() == content
    assert (course / "lms-filled.csv").exists() != fails
    return said if fails else ((course / "lms-filled.csv").read_bytes(), said)


def table(path, *columns):
    rows = csv.DictReader(io.StringIO(path.read_text(encoding="utf-8-sig")))
    return {row["student_id"]: [row[column] for column in columns] for row in rows}


def test_the_plain_table_and_nbgraders_agree(course):
    cli(course, "export", "-o", "ours.csv")
    assert table(
        course / "ours.csv", "state", "score", "late_penalty", "centre", "pick", "why"
    ) == {
        "ada": ["graded", "9.5", "0", "3", "2", "1.5"],
        ZOE.login: ["graded", "7.2", "0.8", "3", "2", "0"],
        "sam": ["waiting", "", "", "3", "0", ""],
        "eve": ["graded", "0", "0", "0", "0", "0"],
        "wli1": ["held", "", "", "", "", ""],
        "wli2": ["missing", "", "", "", "", ""],
    }
    run(course, "nbgrader", "export")
    shared = ["last_name", "raw_score", "score", "max_score"]
    theirs = table(course / "grades.csv", *shared, "late_submission_penalty")
    assert theirs == table(course / "ours.csv", *shared, "late_penalty")
    assert (theirs["sam"][0], theirs["eve"][0]) == ("Smith, Jr.", "'=1+1")


@pytest.mark.parametrize("system", SYSTEMS)
def test_only_the_final_grades_change(course, system):
    filled, said = fill(course, grade_file(system, PUPILS, {JUNIOR: "3.00", ADA: "1.00"}))
    assert filled == grade_file(system, PUPILS, GRADES | {JUNIOR: "3.00"})
    for told in ("changed from 1.00 to 9.5", "waiting: to mark: why", "held:", "missing"):
        assert told in said


def test_excused_and_equal_marks_stay(course):
    kept = {ADA: "EX", ZOE: "7.20", OTHER_LI: "EX"}
    filled, said = fill(course, grade_file("Canvas", PUPILS, kept), "--missing-zero")
    assert filled == grade_file("Canvas", PUPILS, GRADES | kept)
    assert "the LMS has `EX`" in said


def test_zero_goes_only_to_missing_work(course):
    before = grade_file("Blackboard", PUPILS, {ADA: "Needs Grading"})
    filled, _ = fill(course, before, "--missing-zero")
    assert filled == grade_file("Blackboard", PUPILS, GRADES | {OTHER_LI: "0"})


def test_no_zero_while_work_is_unmatched_or_an_extension_runs(course):
    before = grade_file("Canvas", PUPILS)
    collect(course, {"Wei Li/mini.ipynb": "whose?"})
    assert "unmatched/mini/" in fill(course, before, "--missing-zero", fails=True)
    shutil.rmtree(course / "unmatched")
    with (course / "course.toml").open("a") as settings:
        settings.write('\n[extensions.mini]\nwli2 = "2999-01-01"')
    assert fill(course, before, "--missing-zero")[0] == grade_file("Canvas", PUPILS, GRADES)


@pytest.mark.parametrize("system", SYSTEMS)
def test_another_maximum_needs_a_choice(course, system):
    before = grade_file(system, [ADA], most=100)
    assert "out of 100, but mini is out of 10" in fill(course, before, fails=True)
    assert fill(course, before, "--scale")[0] == grade_file(system, [ADA], {ADA: "95"}, most=100)
    assert fill(course, before, "--no-scale")[0] == grade_file(system, [ADA], GRADES, most=100)


def test_an_unknown_title_needs_column(course):
    before = grade_file("Canvas", [ADA], title="Mini quiz")
    assert "--column from: `Quiz (7)`, `Mini quiz (8)`" in fill(course, before, fails=True)
    filled, said = fill(course, before, "--column", "mini quiz")
    assert filled == grade_file("Canvas", [ADA], GRADES, title="Mini quiz")
    assert "eve: has work, but no row" in said


@pytest.mark.parametrize(
    ("title", "found"),
    [
        ("Lab 2: PCA from Scratch", True),
        ("PCA from scratch", True),
        ("Lab 2", False),
        ("HW 3 PCA from scratch", False),
    ],
)
def test_titles(tmp_path, title, found):
    (tmp_path / "lms.csv").write_bytes(grade_file("Brightspace", [ADA], title=title))
    roster = read_roster(tmp_path / "lms.csv", "02-pca-from-scratch")
    assert bool(find_column(roster, "02-pca-from-scratch", None)) == found


def test_a_file_with_decimal_commas_gets_one(course):
    text = "Student;ID;SIS Login ID;mini (8)\nPoints Possible;;;10,00\nLovelace, Ada;101;ada;"
    assert fill(course, text.encode())[0] == f"{text}9,5".encode()


def test_work_that_moodle_has_and_we_lack_is_left(course):
    before = grade_file("Moodle", [ADA, OTHER_LI], times={ADA: TUESDAY, OTHER_LI: TUESDAY})
    filled, said = fill(course, before, "--missing-zero")
    assert filled == before
    assert "handed in again" in said


def test_a_time_that_was_never_collected_is_not_taken_for_on_time(course):
    collect(
        course, upload("Moodle", OTHER_LI, {"mini.ipynb": work(course, {})}), match=["1106=wli2"]
    )
    cli(course, "autograde", "--jobs=1")
    assert "another assignment" in fill(course, grade_file("Moodle", PUPILS, week=2), fails=True)
    filled, said = fill(course, grade_file("Moodle", PUPILS))
    assert filled == grade_file("Moodle", PUPILS, GRADES)
    assert "hand-in time is not known" in said
