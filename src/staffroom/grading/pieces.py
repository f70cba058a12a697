"""A submission matched to its master: the cells of the graded copy, and the student's own."""

from dataclasses import dataclass, field
from typing import Any, Literal

from lowrank.checks.personal import STUDENT_ID
from staffroom.grading.reading import StudentCell
from staffroom.model.master import Cell, Role


@dataclass(eq=False)
class Piece:
    """A cell of the graded copy. One with no `master` is the student's own extra."""

    master: Cell | None
    type: str
    text: str
    pictures: dict[str, Any] = field(default_factory=dict)
    blank: bool = False
    guessed: bool = False  # a blank answer, filled with whatever could be it

    @property
    def by_student(self) -> bool:
        return self.master is None or self.master.role == "answer"

    @property
    def role(self) -> Role | Literal["extra"]:
        return self.master.role if self.master else "extra"

    @property
    def source(self) -> str:
        """The student's text, or the instructor's with any hidden tests."""
        return self.master.source if self.master and not self.by_student else self.text


@dataclass(frozen=True)
class Placed:
    """One of the student's cells, and what it was matched to."""

    cell: StudentCell
    place: int | None  # among the master's cells
    in_order: bool
    piece: Piece  # which shows its output


@dataclass
class Rebuilt:
    pieces: list[Piece]  # in the master's order
    placed: list[Placed]  # in the student's order
    notes: list[str]

    @property
    def work(self) -> tuple[str, ...]:
        """The text of every answer that is attempted."""
        answers = (p for p in self.pieces if p.master and p.by_student and not p.blank)
        work = (p for p in answers if p.master and p.master.grade_id != STUDENT_ID)
        return tuple(piece.text.strip() for piece in work if not piece.guessed)
