import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import REPOSITORY

from staffroom.course.folder import Course
from staffroom.course.nbgrader_settings import load_config
from staffroom.marking.scheme import guide, read_scheme
from staffroom.model.rubric import Item, Rubric
from staffroom.release.convert import read_master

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


def test_deductions_alone_count_down():
    rubric = read_scheme("- -1 point: untidy\n- -3 points: wrong")[1]
    assert [rubric.score(ticks, 3) for ticks in ([], ["s1"], ["s1", "s2"])] == [3, 2, 0]


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.lists(st.tuples(st.integers(-40, 40), st.booleans()), max_size=8))
def test_a_score_is_in_range_and_survives_storing(drawn):
    rubric = Rubric(tuple(Item(f"i{n}", tenths / 10, "x") for n, (tenths, _) in enumerate(drawn)))
    ticks = [item.id for item, (_, ticked) in zip(rubric.items, drawn, strict=True) if ticked]
    assert 0 <= rubric.score(ticks, 4) == Rubric.from_json(rubric.to_json()).score(ticks, 4) <= 4
    full = rubric.ticks_for_full_marks(4)
    assert full is None or rubric.score(full, 4) == 4


@pytest.mark.parametrize("lesson", COURSE.sources())
def test_the_items_of_every_lesson_sum_to_full_marks(lesson):
    master = read_master(COURSE, lesson, load_config(COURSE))
    for _, cell in master.scored():
        if cell.role != "test":
            items = guide(master, cell).rubric.items
            assert sum(item.points for item in items) == cell.points, cell.grade_id
