import pytest
from support import REPOSITORY, find, mini_master, staffroom, write_mini

from staffroom.course.folder import Course
from staffroom.course.nbgrader_settings import load_config
from staffroom.model.rubric import Rubric
from staffroom.release.convert import read_master
from staffroom.release.schemes import guide, read_scheme, scheme_findings

COURSE = Course(REPOSITORY)


@pytest.mark.parametrize(
    ("line", "points"),
    [
        ("- 1 point: the mean", 1),
        ("* 2 Points - the mean", 2),
        ("  1. (0,5 pt) the mean", 0.5),
        ("- **1.5 marks:** the mean", 1.5),
        ("- **1 point**: the mean\r", 1),
        ("- -1 point: the mean", -1),
        ("1 point: the mean", 1),
        ("- 1 point: the\n  mean", 1),
    ],
)
def test_an_item_as_people_write_it(line, points):
    guidance, rubric = read_scheme(f"Be kind.\n{line}\nCarry slips forward.")
    assert guidance == "Be kind.\nCarry slips forward."
    assert [(item.points, item.text) for item in rubric.items] == [(points, "the mean")]


@pytest.mark.parametrize(
    "line", ["- 1 point each: a, b", "1-2 points: partly", "2 points at most."]
)
def test_other_lines_are_guidance(line):
    assert read_scheme(line) == (line, Rubric((), line))


def test_the_gate_stops_a_scheme_that_was_not_changed_with_its_points(course):
    master = mini_master()
    why = find(master, "why")
    why["source"] = why["source"].replace("One point for the mean,", "- 2 points: the mean,")
    why["metadata"]["nbgrader"]["points"] = 4
    write_mini(course, master)
    assert "earn only 2 of its 4 points" in staffroom(course, "release", fails=True)


@pytest.mark.parametrize("lesson", COURSE.sources())
def test_the_items_of_every_lesson_sum_to_full_marks(lesson):
    master = read_master(COURSE, lesson, load_config(COURSE))
    assert not list(scheme_findings(master))
    for _, cell in master.scored():
        if cell.role != "test":
            items = guide(master, cell).rubric.items
            assert sum(item.points for item in items) == cell.points, cell.grade_id
