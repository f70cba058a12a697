"""The part of a graded copy that answers one scored cell."""

from collections.abc import Sequence
from itertools import takewhile

from staffroom.course.graded_copy import GradedCell
from staffroom.model.master import Cell


def answer_cells(cells: Sequence[GradedCell], scored: Cell) -> list[GradedCell]:
    """The answer and any cells added below it. For a task, the student's cells up to the next.

    A test is answered by the cell that it tests, or by nothing if it follows no answer.
    """
    name = scored.exercise or scored.grade_id
    places = (n for n, cell in enumerate(cells) if cell.master and cell.master.grade_id == name)
    if (start := next(places, None)) is None:
        return []

    def belongs(cell: GradedCell) -> bool:
        return cell.master is None or (scored.role == "task" and cell.master.role != "task")

    return [cell for cell in (cells[start], *takewhile(belongs, cells[start + 1 :])) if cell.text]


def answer_text(cells: Sequence[GradedCell], scored: Cell) -> str:
    return "\n\n".join(cell.text for cell in answer_cells(cells, scored))
