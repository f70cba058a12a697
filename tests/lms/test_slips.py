"""What the LMS says counts, and a TA's slips work as meant or stop with their cause."""

import io
import json
import shutil

import pytest
from lms.simulated import ADA, JUNIOR, LI, ZOE, cli, collect, grade_file, notebooks, upload
from lms.week import (
    EARLY,
    LATE,
    LATER,
    PUPILS,
    eight_points,
    exported,
    filled,
    grade,
    moodle_grades,
    settings,
    worksheet,
)
from openpyxl import Workbook, load_workbook
from support import cell, mark, notebook, query, state, work

from staffroom.model.attempt import Collected

CLASS = grade_file("Canvas", PUPILS)
STORED_MASTER = "SELECT master FROM staffroom_master WHERE assignment = ?"
TIMES = {ADA: LATE, ZOE: EARLY, JUNIOR: EARLY}
EXTENDED = "Submitted for grading - Extension granted until: Friday, 6 November 2020, 9:26 AM"


@pytest.fixture(scope="module")
def moodle_once(released_mini, tmp_path_factory):
    """Ada is a day late, Sam has a mark of 1, and Li has nothing."""
    root = shutil.copytree(released_mini, tmp_path_factory.mktemp("slips") / "course")
    settings(root)
    files = {ADA: eight_points(root), ZOE: eight_points(root), JUNIOR: {"mini.ipynb": work(root)}}
    collect(root, *(upload("Moodle", *each) for each in files.items()), roster=worksheet(TIMES))
    grade(root)
    mark(root, "sam", "why", 1)
    return root


@pytest.fixture
def week(moodle_once, tmp_path):
    return shutil.copytree(moodle_once, tmp_path / "course")


def test_moodles_extension_counts_and_an_old_worksheet_does_not_undo_it(week):
    assert moodle_grades(week, worksheet(TIMES))[0] == ["6.4", "8", "9", ""]
    running = "No submission - Extension granted until: Tuesday, 1 January 2999, 9:00 AM"
    sheet = worksheet(TIMES, {ADA: EXTENDED + " - Graded", LI: running})
    assert moodle_grades(week, sheet, "--missing-zero")[0] == ["8", "8", "9", ""]
    assert exported(week)["ada"] == "8"
    grades, said = moodle_grades(week, worksheet(TIMES))
    assert (grades[0], "lacks the extension" in said) == ("", True)


def test_a_draft_waits_for_the_tas_word(week):
    sheet = worksheet(TIMES, {ZOE: "Draft (not submitted)"})
    said = collect(week, upload("Moodle", ZOE, eight_points(week)), roster=sheet)
    assert f"{ZOE.login}: the LMS has a draft" in said
    for word, expected in [("", ""), ("grade", "8"), ("Ignore", "0")]:
        settings(week, f'[drafts.mini]\n{ZOE.login} = "{word}"' * bool(word))
        assert moodle_grades(week, sheet, "--missing-zero")[0][1] == expected


@pytest.mark.slow
def test_an_old_worksheets_time_is_not_given_to_new_work(week):
    again = upload("Moodle", ZOE, eight_points(week, pick='pick = "b"  # sure'))
    for _ in range(2):
        assert "No hand-in time" in collect(week, again, roster=worksheet(TIMES))
    collect(week, again, roster=worksheet(TIMES | {ZOE: LATER}))
    grade(week)
    assert exported(week)[ZOE.login] == "4.8"


def test_a_new_worksheets_time_is_not_given_to_an_old_download(week):
    (week / "roster.csv").write_bytes(worksheet(TIMES | {ZOE: LATER}))
    download = shutil.copy2(week / "download.zip", week / "same.zip")
    assert "handed in again" in cli(week, "collect", "mini", download, "--roster", "roster.csv")
    assert exported(week)[ZOE.login] == ""


@pytest.mark.parametrize(
    ("name", "score"), [("ADA", "8"), ('"Ada@example.edu"', "8"), ("adda", "")]
)
def test_a_setting_means_its_student_or_no_penalty_is_final(week, name, score):
    settings(week, f'[extensions.mini]\n{name} = "waived"')
    assert exported(week) == {"ada": score, "sam": "9", "wli1": "", ZOE.login: "8"}


def test_a_time_or_an_excuse_for_nobody_stops(week):
    for line in (
        '[handed_in.mini]\nsmm = "2020-11-09 09:00"',
        '[extensions.mini]\nsmm = "excused"',
    ):
        settings(week, line)
        assert "names `smm`" in cli(week, "export", fails=True)


def test_a_late_policy_needs_a_due_date(week):
    policy = "[late]\npercent_per_day = 20\n"
    (week / "course.toml").write_text(policy)
    assert "no due date" in exported(week, column="note")["ada"]
    assert exported(week)["ada"] == ""
    (week / "course.toml").write_text(f'{policy}[due]\nmini = "none"')
    assert exported(week)["ada"] == "8"


def test_canvas_late_marks_times_and_its_own_policy(course):
    settings(course, '[handed_in.mini]\nada = "2020-11-06 09:00"')
    first = {"lovelaceada_late_101_801_mini.ipynb": eight_points(course)["mini.ipynb"]}
    said = collect(course, first, {"studenttest_999_5_mini.ipynb": ""}, roster=CLASS)
    assert "test student" in said
    grade(course)
    content, said = filled(course, CLASS)
    assert (content, "twice" in said) == (grade_file("Canvas", PUPILS, {ADA: "6.4"}), True)
    collect(course, upload("Canvas", ADA, eight_points(course), LATER, late=True))
    grade(course)
    content, said = filled(course, CLASS)
    assert (content, "before this attempt" in said) == (CLASS, True)
    settings(course, 'applied_by = "LMS"')
    assert filled(course, CLASS)[0] == grade_file("Canvas", PUPILS, {ADA: "8"})
    settings(course, 'applied_by = "staffroom"\n[handed_in.mini]\nada = "2020-11-07 09:00"')
    content, said = filled(course, CLASS)
    assert (content, "twice" in said) == (grade_file("Canvas", PUPILS, {ADA: "4.8"}), False)


@pytest.mark.parametrize("roster", [grade_file("Brightspace", [ADA, LI]), None])
def test_brightspace_with_usernames(course, roster):
    name = "311-55 - wli1 Wei Li - Nov 4, 2020 926 AM/mini.ipynb"
    collect(course, {name: "hers"}, roster=roster)
    assert notebooks(course) == {"wli1": "hers"}


def test_another_lessons_download_changes_nothing(week):
    other = notebook([cell("import numpy", name="setup", locked=True)])
    other["cells"] += [cell("1", name=name, answer=True) for name in ("rank", "norm", "trace")]
    before, uploads = state(week), [upload("Moodle", p, {"mini.ipynb": other}) for p in PUPILS]
    assert "not of mini" in collect(week, *uploads, roster=worksheet(TIMES), fails=True)
    assert state(week) == before
    assert not (week / "attempts").exists()


def test_a_download_is_told_from_a_near_copys_by_its_notebooks(two_weeks):
    for name, title in [("next", "# Next lesson"), ("mini", "# Mini lesson")]:
        master = json.loads(query(two_weeks, STORED_MASTER, name)[0][0])
        master["notebooks"][0]["cells"][0]["released"] = title
        change = "UPDATE staffroom_master SET master = ? WHERE assignment = ?"
        query(two_weeks, change, json.dumps(master), name)
    download = {"ada/work.ipynb": work(two_weeks, {"title": "# Next lesson"})}
    assert "notebooks of next" in collect(two_weeks, download, fails=True)
    assert "1 new" in collect(two_weeks, download, assignment="next")


@pytest.mark.parametrize("edited", [False, pytest.param(True, marks=pytest.mark.slow)])
def test_a_renamed_student_is_one_student_with_their_marks(week, edited):
    (week / "submitted/sam").rename(week / "submitted/samuel")
    if edited:
        (week / "submitted/samuel/mini/notes.txt").touch()
        grade(week)
        assert exported(week)["sam"] == ""
        cli(week, "rename", "sam", "samuel")
        grade(week)
    assert exported(week) == {"ada": "6.4", "samuel": "9", "wli1": "", ZOE.login: "8"}
    assert moodle_grades(week, worksheet(TIMES))[0][2] == "9"
    assert "1 unchanged" in collect(week, upload("Moodle", JUNIOR, {"mini.ipynb": work(week)}))


@pytest.mark.slow
def test_an_id_that_was_renamed_away_can_be_used_again(week):
    cli(week, "rename", "sam", "samuel")
    shutil.copytree(week / "submitted/ada", week / "submitted/sam")
    grade(week)
    assert (exported(week)["sam"], exported(week)["samuel"]) == ("6.4", "9")
    assert "both have work" in cli(week, "rename", "sam", "ada", fails=True)


def test_a_renamed_assignment_keeps_its_work(week):
    (week / "source/mini").rename(week / "source/week1")
    assert "staffroom rename --assignment mini week1" in cli(week, "release", fails=True)
    cli(week, "rename", "--assignment", "mini", "week1")
    assert "match `mini`" in cli(week, "export", fails=True)
    (week / "course.toml").write_text((week / "course.toml").read_text().replace("mini", "week1"))
    assert exported(week) == {"ada": "6.4", "sam": "9", "wli1": "", ZOE.login: "8"}
    assert not query(week, "SELECT * FROM staffroom_alias WHERE kind LIKE '%/mini'")


def test_no_zero_beside_a_misnamed_folder(week):
    (week / "submitted/wli1/Mini lesson").mkdir(parents=True)
    grades, said = moodle_grades(week, worksheet(TIMES), "--missing-zero")
    assert (grades[3], "`Mini lesson`" in said) == ("", True)


def test_a_workbook_is_filled_in(week):
    cli(week, "rename", "ada", "00123")
    book = Workbook()
    for row in [["Week 1"], ["id", "mini", "twice"], ["00123", None, "=2*B3"], ["sam"]]:
        book.active.append(row)
    book.save(week / "class.xlsx")
    cli(week, "export", "--into", "class.xlsx")
    rows = list(load_workbook(io.BytesIO((week / "class-filled.xlsx").read_bytes())).active.values)
    assert rows[2:] == [("00123", 6.4, "=2*B3"), ("sam", 9, None)]
    cli(week, "export", "--into", "class.xlsx", "-o", "upload.csv")
    assert "00123,6.4," in (week / "upload.csv").read_text()
    assert "zeros at its start" in filled(week, b"id,mini\n123,\nsam,\n", "--missing-zero")[1]


def test_an_attempts_stored_form_reads_with_fields_missing_or_added():
    attempt = Collected("Moodle", "7", clock="2020-11-04 09:26:00", earlier=["a"], timed=True)
    assert json.loads(attempt.to_json()).keys() == vars(attempt).keys()
    assert Collected.from_json(attempt.to_json()) == attempt
    assert Collected.from_json('{"owner": "7", "unknown": 1}') == Collected(owner="7")
