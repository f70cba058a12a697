"""Where one student stands on one assignment."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal, NamedTuple

from staffroom.model.result import Glance, Outcome
from staffroom.model.rubric import Credit

# waiting: for a person's marks. ungraded: `staffroom autograde` has not seen this work, or not
# under the present tests.
State = Literal["graded", "waiting", "held", "ungraded", "missing"]


CellKey = tuple[str, str]  # a notebook's name and a grade id


class Student(NamedTuple):
    id: str
    first_name: str | None = None
    last_name: str | None = None
    email: str | None = None
    lms_user_id: str | None = None


class Mark(NamedTuple):
    """One scored cell. With a manual mark and `waiting` both, the mark needs another look."""

    automatic: float | None
    manual: float | None
    extra: float | None
    waiting: bool
    reason: str = ""  # why a person gave a test these points
    credits: tuple[Credit, ...] = ()  # the published items of its rubric

    @property
    def score(self) -> float | None:
        """The one rule for a cell's score: a person's mark before the grader's, plus any extra."""
        base = self.automatic if self.manual is None else self.manual
        return None if base is None or self.waiting else base + (self.extra or 0)


@dataclass
class Standing:
    """Only a submission that is graded or waiting has marks, outcomes and comments."""

    student: Student
    state: State
    reason: str = ""  # for staff
    notes: list[str] = field(default_factory=list)
    timestamp: datetime | None = None  # naive UTC
    marks: dict[CellKey, Mark] = field(default_factory=dict)
    outcomes: dict[CellKey, Outcome] = field(default_factory=dict)
    comments: dict[CellKey, str] = field(default_factory=dict)  # by people, on answers and tasks
    answers: dict[CellKey, str] = field(default_factory=dict)  # digests; "" for a blank answer
    key: str = ""  # a digest of the work and the tests
    advice: str = ""  # what a held student should do
    glance: Glance | None = None

    @property
    def points_so_far(self) -> float:
        return sum(mark.score or 0 for mark in self.marks.values())

    @property
    def total(self) -> float | None:
        """The score before any late penalty, once nothing about it is open."""
        return self.points_so_far if self.state == "graded" else None
