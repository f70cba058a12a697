"""One notebook of a submission, matched to its master."""

from dataclasses import dataclass
from functools import cached_property

from lowrank.student_ids import STUDENT_ID
from staffroom.grading.outline import Outline, outline_of
from staffroom.grading.read import StudentCell
from staffroom.model.answer import GradedCell
from staffroom.model.master import Notebook


@dataclass(frozen=True)
class MatchedCell:
    """One of the student's cells, and what it stands for."""

    cell: StudentCell
    place: int | None  # among the master's cells
    in_order: bool  # not moved, and no second copy
    graded: GradedCell  # which shows its output


@dataclass
class Work:
    notebook: Notebook  # the master's, with the seed of this student's copy
    cells: list[GradedCell]  # in the master's order
    matched: list[MatchedCell]  # in the student's order
    notes: list[str]
    path: str = ""  # empty if this one of several notebooks was not handed in
    python: tuple[int, int] | None = None  # the version that saved it
    seed_is_known: bool = True

    @cached_property
    def outline(self) -> Outline:
        return outline_of(self.notebook)

    @cached_property
    def answers(self) -> dict[str, GradedCell]:
        """Each answer's or task's own cell, by grade id."""
        return {
            cell.master.grade_id: cell
            for cell in self.cells
            if cell.master and cell.master.role in ("answer", "task")
        }

    @property
    def attempted(self) -> tuple[str, ...]:
        """The text of every answer that is not blank."""
        return tuple(
            cell.text.strip()
            for grade_id, cell in self.answers.items()
            if cell.by_student and not cell.blank and grade_id != STUDENT_ID
        )

    def copies_of(self, cell_id: str) -> list[StudentCell]:
        """The student's cells that stand for this one of the master's."""
        return [
            each.cell
            for each in self.matched
            if each.place is not None and self.notebook.cells[each.place].id == cell_id
        ]
