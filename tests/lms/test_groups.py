"""One notebook, graded and marked once, with the grade and feedback for each member."""

import unicodedata
import zipfile

import pytest
from lms.simulated import (
    ADA,
    JUNIOR,
    LI,
    ZOE,
    cli,
    collect,
    for_upload,
    grade_file,
    notebooks,
    upload,
)
from lms.week import (
    CLASS,
    EARLY,
    LATE,
    PUPILS,
    eight_points,
    exported,
    filled,
    grade,
    moodle_grades,
    settings,
    worksheet,
)
from support import WRONG, mark, query, work

GROUPS = f"group,student\nBlue Team,{ZOE.login}\nblue team,SAM\nRed,ada\nRed,wli1\n"


TEAMS = {ZOE: "Blue Team", JUNIOR: "Blue Team", ADA: "Red", LI: "Red"}


BLUE = {
    "Canvas": "blueteam_102_801_mini.ipynb",
    "Moodle": "Blue Team_1101_assignsubmission_file/mini.ipynb",  # also Ada's number
    "Brightspace": "9-55 - Blue Team - Sam Smith - Nov 4, 2020 926 AM/mini.ipynb",
    "Blackboard": "Lab_1_Blue Team_attempt_2020-11-04-09-26-00_mini.ipynb",
    "plain": "Blue Team/mini.ipynb",
}


SHEET = worksheet({ZOE: EARLY, JUNIOR: EARLY}, groups=TEAMS)


def members(course):
    lines = cli(course, "groups", "mini").splitlines()[1:]
    return dict(line.strip().split(": ") for line in lines)


@pytest.mark.parametrize("system", BLUE)
def test_a_groups_week(course, system):
    settings(course)
    given = {"roster": SHEET}
    if system != "Moodle":
        given = {"roster": grade_file(system.replace("plain", "Canvas"), PUPILS), "groups": GROUPS}
    collect(course, {BLUE[system]: work(course)}, **given)
    assert "1 graded" in grade(course)
    assert "1 of 1 to mark" in cli(course, "sheets", "mini")
    mark(course, *notebooks(course), "why", 1)
    if system == "Moodle":
        assert moodle_grades(course, SHEET, "--missing-zero")[0] == ["0", "9", "9", "0"]
    else:
        grades = {ZOE: "9", JUNIOR: "9", ADA: "0", LI: "0"}
        expected = for_upload(system.replace("plain", "Canvas"), PUPILS, grades)
        assert filled(course, given["roster"], "--missing-zero")[0] == expected
    assert "feedback for 2" in cli(course, "pack", "mini")
    pages = course.glob("feedback/*/mini/mini.html")
    assert {page.parts[-3] for page in pages} == {"sam", ZOE.login}
    names = zipfile.ZipFile(course / "mini-feedback.zip").namelist()
    if system == "plain":
        assert names == [f"{member}/mini-feedback.html" for member in ("sam", ZOE.login)]
    elif system == "Canvas":
        assert names == ["blueteam_102_801_feedback.ipynb"]
    else:
        assert names == [BLUE[system].replace("mini.ipynb", "mini-feedback.html")]


@pytest.mark.parametrize("roster", [CLASS, None])
@pytest.mark.slow
def test_no_zero_for_someone_who_may_be_in_a_canvas_group(course, roster):
    collect(course, {BLUE["Canvas"]: eight_points(course)["mini.ipynb"]}, roster=roster)
    grade(course)
    content, said = filled(course, CLASS, "--missing-zero")
    assert content == for_upload("Canvas", PUPILS, {ZOE: "8"})
    assert "may be in a group" in said
    (course / "groups.csv").write_text(GROUPS)
    cli(course, "groups", "mini", "groups.csv")
    assert filled(course, CLASS)[0] == for_upload("Canvas", PUPILS, {ZOE: "8", JUNIOR: "8"})
    cli(course, "groups", "mini", "--none")
    alone = dict.fromkeys(PUPILS, "0") | {ZOE: "8"}
    assert filled(course, CLASS, "--missing-zero")[0] == for_upload("Canvas", PUPILS, alone)


@pytest.mark.slow
def test_a_group_that_was_taken_for_a_student_is_put_right_with_its_marks(course):
    download = {BLUE["Moodle"]: work(course)}
    collect(course, download)
    grade(course)
    mark(course, "blue-team", "why", 2)
    assert "Collect again" in filled(course, SHEET, fails=True)
    collect(course, download, roster=SHEET)
    grade(course)
    assert exported(course) == {"ada": "", "sam": "10", "wli1": "", ZOE.login: "10"}


@pytest.mark.slow
def test_work_follows_its_group_when_the_holder_leaves(course):
    download = {BLUE["Moodle"]: work(course)}
    collect(course, download, roster=SHEET)
    grade(course)
    mark(course, "sam", "why", 2)
    moved = worksheet({ZOE: EARLY}, groups=TEAMS | {JUNIOR: "Red"})
    collect(course, download, roster=moved)
    assert moodle_grades(course, moved)[0] == ["", "10", "", ""]


def test_a_later_attempt_under_another_members_number_replaces_the_first(course):
    collect(course, {BLUE["Canvas"]: "first"}, roster=CLASS, groups=GROUPS)
    collect(course, {"blueteam_103_900_mini.ipynb": "second"})
    assert notebooks(course) == {ZOE.login: "second"}


@pytest.mark.slow
def test_members_copies_count_once_and_different_work_needs_a_choice(course):
    same = [upload("Canvas", p, eight_points(course)) for p in (ZOE, JUNIOR, ADA)]
    other = upload("Canvas", LI, eight_points(course, pick=WRONG["pick"]))
    collect(course, *same, other, roster=CLASS, groups=GROUPS)
    grade(course)
    assert exported(course) == {"ada": "", "sam": "8", "wli1": "", ZOE.login: "8"}
    assert "--use STUDENT" in cli(course, "status")
    assert "the work of wli1 was chosen" in cli(course, "groups", "mini", "--use", "wli1")
    assert exported(course)["ada"] == "6"


@pytest.mark.slow
def test_an_extension_is_a_members_or_the_groups(course):
    settings(course, '[extensions.mini]\nsam = "2 days"')
    sheet = worksheet({ZOE: LATE, JUNIOR: LATE}, groups=TEAMS)
    collect(course, {BLUE["Moodle"]: eight_points(course)["mini.ipynb"]}, roster=sheet)
    grade(course)
    grades, said = moodle_grades(course, sheet)
    assert (grades, "penalties in group Blue Team differ" in said) == (["", "6.4", "8", ""], True)
    settings(course, '[extensions.mini]\n"blue team" = "2 days"')
    assert moodle_grades(course, sheet)[0] == ["", "8", "8", ""]


def test_moodles_default_group_and_a_canvas_group_that_ends_in_a_number(two_weeks):
    sheet = worksheet({ADA: EARLY}, groups={ZOE: "Blue", JUNIOR: "Blue", LI: "Blue"})
    collect(two_weeks, {"Default group_assignsubmission_file/mini.ipynb": "1"}, roster=sheet)
    collect(two_weeks, {"team_101_103_5_mini.ipynb": "2"}, roster=CLASS, assignment="next")
    assert (notebooks(two_weeks), notebooks(two_weeks, "next")) == ({"ada": "1"}, {"sam": "2"})


@pytest.mark.parametrize(
    "text",
    [
        "Team;Members\nBlue;ada, sam\n",
        "group,members\nBlue,ada sam\n",
        "Groups for week 2\n\nGroup,Member 1,Member 2\nBlue,Ada Lovelace,SAM\n",
        "name,canvas_user_id,group_name\nA,101,Blue\nS,103,Blue\nW,105,\n",
    ],
)
def test_forms_of_the_groups_file(course, text):
    collect(course, upload("Canvas", ADA, {"mini.ipynb": ""}), roster=CLASS, groups=text)
    assert members(course)["Blue"] == "ada, sam"


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("group,student\nBlue,ada\nBlue,smm\n", "`smm`"),
        ("group,student\nBlue,ada\nRed,ada\n", "in both"),
        ("group,student\nBlue,ada\n,sam\n", "every member's row"),
        ("group,student\nTeam 1,ada\nteam1.,sam\n", "Spell them alike"),
        ("ada,Blue\n", "headings"),
    ],
)
def test_a_bad_groups_file_changes_nothing(course, text, said):
    work = upload("Canvas", ADA, {"mini.ipynb": ""})
    assert said in collect(course, work, roster=CLASS, groups=text, fails=True)
    assert not query(course, "SELECT id FROM student")
    assert not notebooks(course)


def test_a_choice_of_version_ends_when_another_member_hands_in_again(canvas_week):
    cli(canvas_week, "groups", "mini", "--use", ZOE.login)
    both = upload("Canvas", ZOE, eight_points(canvas_week))
    collect(canvas_week, both)
    assert query(canvas_week, "SELECT sum(chosen) FROM staffroom_group") == [(1,)]
    collect(canvas_week, both, upload("Canvas", JUNIOR, {"mini.ipynb": work(canvas_week, WRONG)}))
    assert exported(canvas_week)[ZOE.login] == ""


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


def test_the_report_counts_a_group_once(canvas_week):
    cli(canvas_week, "report")
    assert "<b>6.5</b> mean" in (canvas_week / "report.html").read_text()


def test_composed_and_decomposed_accents_spell_one_group(course):
    text = f"group,student\nÉté,ada\n{unicodedata.normalize('NFD', 'Été')},sam\n"
    collect(course, upload("Canvas", ADA, {"mini.ipynb": ""}), roster=CLASS, groups=text)
    assert members(course)["Été"] == "ada, sam"
