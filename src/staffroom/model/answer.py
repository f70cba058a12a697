"""What an answer is: its cell, the cells added under it, and its files."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Any

from staffroom.model.digests import Files, digest
from staffroom.model.master import Cell

Output = dict[str, Any]


@dataclass(eq=False)
class GradedCell:
    """A cell of the graded copy. `text` is as the student typed it, and empty if it is not theirs.

    `saved_outputs`, if given, stand in for outputs that may tell of a hidden test.
    """

    master: Cell | None  # None for a cell that the student added
    type: str
    text: str = ""
    attachments: dict[str, Any] = field(default_factory=dict)
    outputs: list[Output] = field(default_factory=list)
    saved_outputs: list[Output] | None = None
    blank: bool = False  # an answer's cell that is as it was handed out
    files: list[str] = field(default_factory=list)  # the handed-in files of its answer
    elsewhere: list["GradedCell"] = field(default_factory=list)  # if blank, all else that is new

    @property
    def by_student(self) -> bool:
        return self.master is None or self.master.role == "answer"

    @property
    def outputs_for_student(self) -> list[Output]:
        return self.outputs if self.saved_outputs is None else self.saved_outputs


def cell_of(cells: Sequence[GradedCell], scored: Cell) -> GradedCell | None:
    """The answer's or task's own cell. A test has that of the answer that it tests."""
    name = scored.exercise or scored.grade_id
    return next((cell for cell in cells if cell.master and cell.master.grade_id == name), None)


def added_under(cells: Sequence[GradedCell], own: GradedCell) -> list[GradedCell]:
    """The student's cells up to the master's next cell or, under a task, up to the next task."""
    under_a_task = own.master is not None and own.master.role == "task"

    def belongs(cell: GradedCell) -> bool:
        return cell.master is None or (under_a_task and cell.master.role != "task")

    return [cell for cell in takewhile(belongs, cells[cells.index(own) + 1 :]) if cell.text]


def _is_marked_apart(cell: GradedCell) -> bool:
    """Whether it is the written answer to another question, which happens to follow a task."""
    return cell.type != "code" and cell.master is not None and cell.master.marked_by_hand


def answer_cells(cells: Sequence[GradedCell], scored: Cell) -> list[GradedCell]:
    """All that a marker reads. For a blank answer, that is whatever else could be it."""
    if (own := cell_of(cells, scored)) is None:
        return []
    others = own.elsewhere or [c for c in added_under(cells, own) if not _is_marked_apart(c)]
    return [own, *others] if own.text else others


def answer_text(cells: Sequence[GradedCell], scored: Cell) -> str:
    return "\n\n".join(cell.text for cell in answer_cells(cells, scored))


def answer_digest(cells: Sequence[GradedCell], own: GradedCell, handed_in: Files) -> str:
    """A mark stands for as long as this does. It is "" for an answer with nothing in it."""
    assert own.master
    if own.master.role == "task":  # its work may stand anywhere
        parts = [cell for cell in cells if cell.by_student]
    else:
        parts = [own, *(own.elsewhere or added_under(cells, own))]
        if own.blank and len(parts) == 1 and not own.files:
            return ""
    typed = [text for cell in parts for text in (cell.text.strip(), repr(cell.attachments))]
    return digest([*typed, *sorted(handed_in.get(path, b"") for path in own.files)])[:16]
