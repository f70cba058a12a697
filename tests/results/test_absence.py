"""Work that may have been handed in does not count 0."""

import pytest
from lms.simulated import LI, ZOE, cli, collect, for_upload, grade_file
from lms.week import CLASS, PUPILS, TIMES, exported, filled, moodle_grades, settings, worksheet


def test_no_zero_beside_a_misnamed_folder(moodle_week):
    (moodle_week / "submitted/wli1/Mini lesson").mkdir(parents=True)
    grades, said = moodle_grades(moodle_week, worksheet(TIMES), "--missing-zero")
    assert (grades[3], "`Mini lesson`" in said) == ("", True)


def test_nobody_gets_0_before_anything_is_collected(course):
    settings(course)
    content, said = filled(course, CLASS, "--missing-zero")
    assert (content, "nobody's work is collected" in said) == (for_upload("Canvas", PUPILS), True)
    assert set(exported(course, "--totals", column="total_percent").values()) == {""}


def test_work_that_blackboard_shows_does_not_count_0(canvas_week):
    settings(canvas_week)
    (canvas_week / "groups.csv").write_text(f"group,student\nBlue,{ZOE.login}\nBlue,sam\n,wli1")
    cli(canvas_week, "groups", "mini", "groups.csv")
    assert exported(canvas_week, "--totals", column="total_percent")[LI.login] == "0"
    filled(canvas_week, grade_file("Blackboard", PUPILS, {LI: "Needs Grading"}))
    assert exported(canvas_week, "--totals", column="total_percent")[LI.login] == ""


@pytest.mark.parametrize(
    ("rows", "said"),
    [
        ("Blue,ada\nBlue,z_nunez.2", "not in the groups file"),
        ("Blue,ada\nBlue,z_nunez.2\nBleu,wli1", "`Bleu` has one member"),
        ("Blue,ada\nBleu,sam\nBleu,wli1", "`Blue` has one member"),
    ],
)
def test_no_zero_after_a_slip_in_the_groups_file(canvas_week, rows, said):
    settings(canvas_week)
    (canvas_week / "groups.csv").write_text(f"group,student\n{rows}")
    cli(canvas_week, "groups", "mini", "groups.csv")
    content, told = filled(canvas_week, CLASS, "--missing-zero")
    assert (content.endswith(b"wli1,A,\n"), said in told) == (True, True)
    assert exported(canvas_week, "--totals", column="total_percent")[LI.login] == ""


def test_no_zero_for_a_member_misspelt_before_any_roster(course):
    collect(course, {"ada/mini.ipynb": ""}, groups="group,student\nBlue,ada\nBlue,smm")
    content, said = filled(course, CLASS, "--missing-zero")
    assert (content, "not in the groups file" in said) == (for_upload("Canvas", PUPILS), True)
