"""What grading one submission yields."""

from dataclasses import dataclass, field
from typing import Literal

import msgspec

from staffroom.model.master import Cell, Master

# manual: a written answer or a task. maybe-blank: the same, where its cell is blank but the
# student added something elsewhere. waiting: a test that could not be judged fairly here.
Status = Literal["passed", "partial", "failed", "blank", "manual", "maybe-blank", "waiting"]
GRADER_SAW = "The grader saw:"  # in the message of a test that waits, before its own failure


class Wait(msgspec.Struct, frozen=True):
    """Why a person must judge a test. Students are grouped by `cause`, so it names none of them."""

    cause: str  # such as "imports `numba`, which is not installed"
    remedy: str  # such as "install it and grade again, or enter the points"
    saved_output: str = msgspec.field(default="", name="saved")  # in the student's own kernel
    module: str = ""  # which, once installed, calls for a regrade


class Outcome(msgspec.Struct, frozen=True):
    """How one scored cell fared. `message` and `hint` are safe to show to the student."""

    status: Status
    score: float | None  # None while a person has to mark it
    message: str = ""
    hint: str = ""  # the part of the message that names the mistake, the same for every student
    wait: Wait | None = None

    @property
    def failure_seen(self) -> str:
        """What a test that waits would otherwise have said."""
        return self.message.partition(GRADER_SAW)[2].strip()


# As the gradebook stores them: by notebook and grade id.
StoredOutcomes = dict[str, dict[str, Outcome]]


class Glance(msgspec.Struct, frozen=True):
    """The id typed in some work, and the answers in it that are as in the worked solution."""

    student_id: str
    prose: list[str]
    code: list[str]


@dataclass(frozen=True)
class GradedNotebook:
    content: bytes  # the notebook for autograded/
    outcomes: dict[str, Outcome]  # by grade id
    answers: dict[str, str]  # a digest of each answer by grade id, or "" if it is blank
    typed: str = ""  # the text of all the student's cells


@dataclass(frozen=True)
class Result:
    """Either every notebook of the assignment, or the reason why the submission is held.

    `held` is for staff. The `notes` of a held result are what its student should do.
    """

    notebooks: dict[str, GradedNotebook] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)  # what was repaired, stopped or cut short
    held: str = ""
    by_hand: bool = False  # it would be held, but a person has chosen to mark it

    def tests(self, master: Master) -> list[tuple[Cell, Outcome]]:
        return [
            (cell, self.notebooks[notebook.name].outcomes[cell.grade_id])
            for notebook, cell in master.scored()
            if cell.role == "test"
        ]
