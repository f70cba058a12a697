"""What grading one submission yields."""

from dataclasses import dataclass, field
from typing import Any, Literal

from staffroom.model.master import Cell, Master

# manual: a written answer or a task. waiting: a test that could not be judged fairly here.
Status = Literal["passed", "partial", "failed", "blank", "manual", "waiting"]


@dataclass(frozen=True)
class Wait:
    """Why a person must judge a test. Students are grouped by `cause`, so it names none of them."""

    cause: str  # such as "imports `numba`, which is not installed"
    remedy: str  # such as "install it and grade again, or enter the points"
    saved_output: str = ""  # what the check showed in the student's own kernel
    module: str = ""  # which, once installed, calls for a regrade


@dataclass(frozen=True)
class Outcome:
    """How one scored cell fared. `message` and `hint` are safe to show to the student."""

    status: Status
    score: float | None  # None while a person has to mark it
    message: str = ""
    hint: str = ""  # the part of the message that names the mistake, the same for every student
    wait: Wait | None = None

    def to_stored(self) -> dict[str, Any]:
        stored: dict[str, Any] = {"status": self.status, "score": self.score}
        stored |= {"message": self.message, "hint": self.hint}
        if wait := self.wait:
            stored["wait"] = {
                "cause": wait.cause,
                "remedy": wait.remedy,
                "saved": wait.saved_output,
                "module": wait.module,
            }
        return stored

    @classmethod
    def from_stored(cls, stored: dict[str, Any]) -> "Outcome":
        wait = stored.get("wait")
        wait = (
            Wait(wait["cause"], wait["remedy"], wait["saved"], wait.get("module", ""))
            if wait
            else None
        )
        return cls(stored["status"], stored["score"], stored["message"], stored["hint"], wait)


@dataclass(frozen=True)
class GradedNotebook:
    content: bytes  # the notebook for autograded/
    outcomes: dict[str, Outcome]  # by grade id
    answers: dict[str, str]  # a digest of each answer by grade id, or "" if it is blank


@dataclass(frozen=True)
class Result:
    """Either every notebook of the assignment, or the reason why the submission is held.

    `held` is for staff. The `notes` of a held result are what its student should do.
    """

    notebooks: dict[str, GradedNotebook] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)  # what was repaired, stopped or cut short
    held: str = ""

    def tests(self, master: Master) -> list[tuple[Cell, Outcome]]:
        return [
            (cell, self.notebooks[notebook.name].outcomes[cell.grade_id])
            for notebook, cell in master.scored()
            if cell.role == "test"
        ]
