"""What each LMS's client provides, in terms that are the same for all."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

from staffroom.lms.downloads import Attempt
from staffroom.lms.people import Person
from staffroom.lms.system import System
from staffroom.lms_api.session import Session
from staffroom.model.digests import Files

Grade = float | Literal["excused"] | None


@dataclass(frozen=True)
class Task:
    """An assignment, as the LMS has it."""

    id: int
    title: str
    maximum: float | None
    graded_as: str  # "points", or the LMS's word for another kind of grade
    anonymous: bool = False
    in_groups: bool = False
    shares_grade: bool = False  # one member's grade goes to the whole group
    takes_pages: bool = True
    capped: bool = False  # it takes no grade below 0 or above the maximum


@dataclass(frozen=True)
class File:
    id: int  # changes whenever the content does
    name: str  # with any folders
    size: int
    url: str = field(default="", repr=False)
    text: str = ""  # the content, if it was typed into the LMS


@dataclass(frozen=True)
class HandIn:
    time: datetime
    files: tuple[File, ...]
    late: bool


@dataclass(frozen=True)
class Team:
    id: int
    name: str
    # All of them, even those who are not listed to this account. Moodle's default group may be the
    # whole class, which is too long to hash or print once for each member.
    members: tuple[int, ...] = field(compare=False, repr=False)


@dataclass
class Seat:
    """One student's place in a task."""

    user: int
    person: Person
    hand_ins: list[HandIn]  # the oldest first
    team: Team | None = None
    unlisted: int = 0  # how many earlier attempts the listing leaves out
    draft: bool = False
    extension: datetime | None = None
    grade: Grade = None  # as it was entered, before any penalty of the LMS's
    outdated: bool = False  # the grade was given to an earlier attempt
    deducted: float = 0
    graded: str = ""  # changes whenever somebody grades or comments, where the LMS tells
    files: list[str] | None = None  # the names of feedback files, the oldest first; None if unknown
    visible: bool = True  # the student can see a grade that is entered
    obstacle: str = ""  # why nothing can be sent

    @property
    def late(self) -> bool:
        return bool(self.hand_ins) and self.hand_ins[-1].late


@dataclass(frozen=True)
class Policy:
    """What the LMS does with a grade that is sent."""

    hidden_until: str = ""  # follows "until", if students do not see it at once
    takes_penalty: bool | None = None  # None if it does not tell
    refusal: str = ""  # why nothing must be sent at all
    shows: str = "Students can see their grades and feedback as soon as they are sent."  # if so


class Site(ABC):
    system: System  # under which its work is filed

    def __init__(self, session: Session) -> None:
        self.session, self.connection = session, session.connection

    @abstractmethod
    def tasks(self) -> list[Task]: ...

    @abstractmethod
    def seats(self, task: Task, assignment: str) -> list[Seat]:
        """The whole class, by listing calls alone. `assignment` is our name for the task."""

    @abstractmethod
    def policy(self, task: Task, seats: list[Seat]) -> Policy: ...

    @abstractmethod
    def fetch(self, file: File) -> bytes: ...

    @abstractmethod
    def name_attempts(self, seat: Seat, attempts: list[Attempt]) -> None:
        """Give them the names and order that they have in the LMS's download."""

    @abstractmethod
    def send(self, task: Task, seat: Seat, grade: Grade, pages: Files, *, untouched: bool) -> None:
        """In one step, and to this student alone as far as the task allows.

        A `grade` of None leaves it as it is. `untouched` says that nobody has graded or commented
        since we did. Raises `Declined` if the seat has changed since it was listed.
        """

    def add_unlisted_attempts(self, task: Task, seat: Seat) -> None:  # noqa: B027
        """Only work that is fetched needs them."""

    def add_unlisted_grades(self, task: Task, seats: list[Seat]) -> None:  # noqa: B027
        """Only `push` needs them, so only it pays for the calls."""

    def feedback_files(self, task: Task, seat: Seat) -> list[str] | None:
        """As `Seat.files`, at the price of a call if need be."""
        return seat.files
