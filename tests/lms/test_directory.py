"""One person is one student, and nobody gets a namesake's work."""

import pytest
from lms.simulated import (
    ADA,
    FORMULA,
    JUNIOR,
    LI,
    OTHER_LI,
    SYSTEMS,
    ZOE,
    Pupil,
    collect,
    contents,
    grade_file,
    notebooks,
    works,
)
from support import query


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("rosters", [(0, 0), (0, 1), (1, 0), (1, 1)])
def test_ids_hold_from_week_to_week_with_or_without_a_roster(two_weeks, system, rosters):
    pupils = [ADA, ZOE, JUNIOR, FORMULA, Pupil("zs", "三", "张", 107)]
    for week, (name, listed) in enumerate(zip(["mini", "next"], rosters, strict=True), 1):
        roster = listed and grade_file(system, pupils, week=week)
        collect(two_weeks, *works(system, pupils, week), roster=roster, assignment=name)
    assert notebooks(two_weeks) == notebooks(two_weeks, "next")
    assert len(notebooks(two_weeks)) == len(query(two_weeks, "SELECT id FROM student")) == 5


@pytest.mark.parametrize("system", ["Canvas", "Moodle", "Blackboard"])
def test_the_grade_file_tells_namesakes_apart(course, system):
    collect(course, *works(system, [LI, OTHER_LI]), roster=grade_file(system, [OTHER_LI, LI]))
    assert notebooks(course) == {"wli1": "wli1", "wli2": "wli2"}


def test_moodle_namesakes_wait_for_the_worksheet(course):
    uploads = works("Moodle", [ADA, LI, OTHER_LI])
    assert "unmatched: 1105 (Wei Li) has a namesake" in collect(course, *uploads)
    assert notebooks(course) == {"ada-lovelace": "ada"}
    assert contents(course / "unmatched") == ["wli1", "wli2"]
    collect(course, *uploads, roster=grade_file("Moodle", [ADA, LI, OTHER_LI]))
    assert notebooks(course) == {"ada-lovelace": "ada", "wli1": "wli1", "wli2": "wli2"}
    assert contents(course / "unmatched") == contents(course / "attempts") == []


def test_brightspace_namesakes_are_settled_once(two_weeks):
    roster = grade_file("Brightspace", [LI, OTHER_LI])
    said = collect(two_weeks, *works("Brightspace", [OTHER_LI]), roster=roster)
    assert "106 (Wei Li) could be wli1 or wli2" in said
    assert "--match" in said
    assert notebooks(two_weeks) == {}
    collect(two_weeks, *works("Brightspace", [OTHER_LI]), match=["106=wli2"])
    collect(two_weeks, *works("Brightspace", [LI, OTHER_LI], 2), assignment="next")
    assert notebooks(two_weeks, "next") == {"wli1": "wli1", "wli2": "wli2"}


def test_a_later_roster_with_namesakes_splits_nobody(course):
    uploads, roster = (
        works("Brightspace", [LI, OTHER_LI]),
        grade_file("Brightspace", [LI, OTHER_LI]),
    )
    collect(course, *uploads)
    assert "not entered: wli1" in collect(course, *uploads, roster=roster)
    collect(course, *uploads, roster=roster, match=["105=wli1"])
    assert "not entered" not in collect(course, *uploads, roster=roster)
    assert notebooks(course) == {"wei-li-105": "wli1", "wei-li-106": "wli2"}
    assert len(query(course, "SELECT id FROM student")) == 2


def test_a_namesake_who_turns_up_in_a_later_worksheet(two_weeks):
    collect(two_weeks, *works("Moodle", [LI]))
    later = {"roster": grade_file("Moodle", [LI, OTHER_LI], week=2), "assignment": "next"}
    collect(two_weeks, *works("Moodle", [OTHER_LI], 2), **later)
    assert notebooks(two_weeks, "next") == {}
    collect(two_weeks, *works("Moodle", [LI]), roster=grade_file("Moodle", [LI, OTHER_LI]))
    collect(two_weeks, *works("Moodle", [OTHER_LI], 2), **later)
    assert (notebooks(two_weeks), notebooks(two_weeks, "next")) == (
        {"wei-li": "wli1"},
        {"wli2": "wli2"},
    )


def test_a_wrong_match_can_be_put_right(course):
    roster, uploads = grade_file("Brightspace", [LI, OTHER_LI]), works("Brightspace", [LI])
    collect(course, *uploads, roster=roster, match=["105=wli2"])
    assert "was wli2's" in collect(course, *uploads, roster=roster, match=["105=wli1"])
    assert notebooks(course) == {"wli1": "wli1"}


def test_strangers_and_anonymous_work_are_listed_and_kept(course):
    anonymous = {"LATE_anon_x7Yq2_55_mini.ipynb": "anonymous"}
    said = collect(
        course, *works("Canvas", [ADA, ZOE]), anonymous, roster=grade_file("Canvas", [ADA])
    )
    assert "is not on the roster" in said
    assert "anon_x7Yq2 is anonymous" in said
    assert contents(course / "unmatched") == ["anonymous", ZOE.login]


def test_another_assignments_worksheet_is_refused(course):
    roster = grade_file("Moodle", [ADA], week=2)
    assert "not the worksheet" in collect(
        course, *works("Moodle", [ADA]), roster=roster, fails=True
    )
