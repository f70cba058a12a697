"""A simulated class gets the same score in every cell from stock nbgrader."""

import pytest
from support import auto_scores, released_rules, staffroom, stock_scores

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
    scores = auto_scores(root)
    assert len({sum(filter(None, own.values())) for own in scores.values()}) >= 3
    stock = stock_scores(root, [master.assignment])
    written = [cell.grade_id for _, cell in master.scored() if cell.marked_by_hand]
    for student, own in scores.items():
        # A blank answer waits here if the student wrote anything else.
        own |= {name: 0 for name in written if own[name] is None and stock[student][name] == 0}
    assert scores == stock
