"""Course totals."""

import shutil

import pytest
from lms.fixtures import add_assignment
from lms.simulated import ADA, JUNIOR, LI, ZOE, cli, collect, for_upload, grade_file, upload
from lms.week import PUPILS, eight_points, exported, filled, grade
from support import WRONG, work

DUE = 'timezone = "UTC"\n[due]\nmini = "2020-11-05"\nnext = "2020-11-12"\n'


WEIGHTS = "[totals.weights]\nmini = 3\nnext = 1\n"


@pytest.fixture(scope="module")
def term_once(released_mini, tmp_path_factory):
    """Ada has 8 and 6, Zoë 8 and nothing, Sam's first waits for a mark, and Li has nothing."""
    root = shutil.copytree(released_mini, tmp_path_factory.mktemp("term") / "course")
    add_assignment(root, "next")
    files = {ADA: eight_points(root), ZOE: eight_points(root), JUNIOR: {"mini.ipynb": work(root)}}
    roster = grade_file("Canvas", PUPILS)
    collect(root, *(upload("Canvas", *each) for each in files.items()), roster=roster)
    collect(root, upload("Canvas", ADA, eight_points(root, pick=WRONG["pick"])), assignment="next")
    grade(root)
    return root


@pytest.fixture
def term(term_once, tmp_path):
    return shutil.copytree(term_once, tmp_path / "course")


def totals(term, settings):
    (term / "course.toml").write_text(settings)
    found = exported(term, "--totals", column="total_percent")
    return [found[pupil.login] for pupil in PUPILS]


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        (DUE, ["70", "40", "", "0"]),
        (DUE + WEIGHTS, ["75", "60", "", "0"]),
        (DUE + '[totals.weights]\nmi = "75%"\nne = "25 %"', ["75", "60", "", "0"]),
        (DUE + "[totals]\ndrop_lowest = 1\n" + WEIGHTS, ["80", "80", "", "0"]),
        (DUE + "[totals]\ndrop_lowest = 5", ["80", "80", "", "0"]),
        (DUE + "[totals.weights]\nmini = 0\nnext = 1", ["60", "0", "0", "0"]),
        (DUE.replace("2020-11-12", "2999-01-01"), ["80", "80", "", "0"]),
        (DUE + f'[extensions.next]\n{ZOE.login} = "2999-01-01"', ["70", "80", "", "0"]),
        (DUE + '[extensions.mini]\nsam = "excused"\nada = "Excused"', ["60", "40", "0", "0"]),
        (DUE.replace('next = "2020-11-12"', ""), ["70", "", "", ""]),
        (DUE.replace('"2020-11-12"', '"none"'), ["70", "80", "", "0"]),
    ],
)
def test_totals(term, settings, expected):
    assert totals(term, settings) == expected


def test_every_score_is_shown_and_an_empty_total_has_its_cause(term):
    totals(term, DUE + "[totals]\ndrop_lowest = 1")
    said = cli(term, "export", "--totals")
    assert "ada,Lovelace,Ada,,8,6,80,next," in said
    assert "sam: no total: mini: waiting: to mark: why" in said


def test_canvas_and_course_toml_share_their_excuses(term):
    filled(term, grade_file("Canvas", PUPILS, {ADA: "EX"}))
    assert totals(term, DUE + '[extensions.mini]\nwli1 = "excused"')[0] == "60"
    without = grade_file("Canvas", PUPILS)
    content, said = filled(term, without)
    assert content == for_upload("Canvas", PUPILS, {ZOE: "8", LI: "EX"})
    assert "lacks the excuse" in said
    collect(term, upload("Canvas", ADA, eight_points(term)), roster=without)
    assert filled(term, without)[0] == for_upload("Canvas", PUPILS, {ADA: "8", ZOE: "8", LI: "EX"})


def test_unmatched_work_keeps_missing_work_from_counting_0(term):
    collect(term, {"who.txt": "", "ada/mini.ipynb": "", "x/a": ""}, roster=b"id\nada\n")
    assert totals(term, DUE)[3] == ""


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ("[totals.weights]\nmini = 1", "no line for next"),
        ("[totals.weights]\nmini = 1\nnext = -1", "0 or more"),
        ("[totals.weights]\nmini = 1\nlast = 1", "match `last`"),
        ('[totals.weights]\nmini = 0.5\nnext = "50%"', "percentage"),
        (WEIGHTS + "drop_lowest = 1", "move `drop_lowest`"),
        ("[totals]\ndrop = 1", "drop_lowest"),
        ("[totals]\ndrop_lowest = 1.5", "whole number"),
    ],
)
def test_a_mistake_is_named(term, settings, said):
    (term / "course.toml").write_text(DUE + settings)
    assert said in cli(term, "export", "--totals", fails=True)


GROUPS = """
[totals.labs]
assignments = ["mi"]
weight = 1
drop_lowest = 1
[totals.exam]
assignments = ["next", "resit"]
weight = 3
"""


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        (DUE + GROUPS, ["65", "20", "", "0"]),
        (DUE + GROUPS.replace("= 1\ndrop", "= 0\ndrop"), ["60", "0", "0", "0"]),
        (DUE.replace("2020-11-12", "2999-01-01") + GROUPS, ["80", "80", "", "0"]),
        (
            DUE + GROUPS.replace('"next"', '"x"') + "[totals.weights]\nnext = 0",
            ["80", "80", "", "0"],
        ),
        (DUE + '[totals.all]\nassignments = "*"\nweight = 1\n' + WEIGHTS, ["75", "60", "", "0"]),
    ],
)
def test_a_group_has_its_own_weight_and_drops_only_its_own_work(term, settings, expected):
    assert totals(term, settings) == expected


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        (GROUPS.replace('"next"', '"nxet"'), "no group under [totals] has next"),
        (GROUPS.replace('"resit"', '"mini"'), "mini is in both"),
        (GROUPS.replace("weight = 3", ""), "[totals.exam] is read as a group"),
        (GROUPS.replace("weight = 3", 'weight = "75%"'), "every weight as a percentage"),
        (GROUPS.replace('["mi"]', "[1]"), "with the quotes"),
        (GROUPS.replace("drop_lowest", "drop"), "has no `drop`"),
        ("[totals]\ndrop_lowest = 1" + GROUPS, "below the heading of each group"),
    ],
)
def test_groups_that_leave_a_doubt_are_refused(term, settings, said):
    (term / "course.toml").write_text(DUE + settings)
    assert said in cli(term, "export", "--totals", fails=True)
