"""What grading one submission yields."""

from dataclasses import dataclass, field
from typing import Literal

from staffroom.model.master import Cell, Master

Status = Literal["passed", "partial", "failed", "blank", "manual"]


@dataclass(frozen=True)
class Outcome:
    """How one scored cell fared. `message` and `hint` are safe to show to the student."""

    status: Status
    score: float | None  # None while a person has to mark it
    message: str = ""
    hint: str = ""  # the part of the message that names the mistake, the same for every student


@dataclass(frozen=True)
class GradedNotebook:
    content: bytes  # the notebook for autograded/
    outcomes: dict[str, Outcome]  # by grade id
    answers: dict[str, str]  # a digest of each answer by grade id, or "" if it is blank


@dataclass(frozen=True)
class Result:
    """Either every notebook of the assignment, or the reason why the submission is held."""

    notebooks: dict[str, GradedNotebook] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)  # what was repaired, stopped or cut short
    held: str = ""

    def tests(self, master: Master) -> list[tuple[Cell, Outcome]]:
        return [
            (cell, self.notebooks[notebook.name].outcomes[cell.grade_id])
            for notebook, cell in master.scored()
            if cell.role == "test"
        ]
