"""A simulated class gets the same score in every cell from stock nbgrader."""

import pytest
from support import released_rules, staffroom, stock_scores, with_blanks_zeroed

from staffroom.course.folder import Course
from tools.demo import fresh_course
from tools.simulate import simulate


@pytest.mark.parametrize(
    ("lesson", "size"), [("02", 5), pytest.param("03", 10, marks=pytest.mark.slow)]
)
def test_stock_nbgrader_agrees(tmp_path, lesson, size):
    root = fresh_course(tmp_path / "course", [lesson]).root
    staffroom(root, "release")
    master = released_rules(root).master
    for student, work in simulate(Course(root), master, size).items():
        work.save(Course(root), student, master.assignment)
    staffroom(root, "autograde")
    scores = with_blanks_zeroed(root)
    assert len({sum(filter(None, own.values())) for own in scores.values()}) >= 3
    assert scores == stock_scores(root, [master.assignment])
