"""Keep the answers that were marked, so that a marker can see what a resubmission changed."""

from collections.abc import Collection
from contextlib import suppress

from staffroom.course.answer_cells import answer_text
from staffroom.course.folder import Course
from staffroom.course.graded_copy import read_graded_copy
from staffroom.gradebook.marks import keep_marked_answer
from staffroom.gradebook.store import Database
from staffroom.model.errors import StaffroomError
from staffroom.model.master import Master
from staffroom.model.standing import CellKey


def keep_marked_answers(
    course: Course, db: Database, master: Master, student: str, cells: Collection[CellKey]
) -> None:
    """Call it before the graded copy is replaced."""
    for notebook, cell in master.scored():
        if (key := (notebook.name, cell.grade_id)) in cells:
            text = None
            with suppress(StaffroomError):  # a lost copy must not stop the regrade that mends it
                copy = read_graded_copy(course, student, master.assignment, notebook)
                text = answer_text(copy, cell)
            keep_marked_answer(db, master.assignment, student, key, text)
