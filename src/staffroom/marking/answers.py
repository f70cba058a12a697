"""The answers that a person marks, and the ticket that ties a sheet's row to one."""

from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from staffroom.gradebook.marks import Field
from staffroom.model.digests import digest
from staffroom.model.exercises import Exercise, scored_exercises
from staffroom.model.master import Master
from staffroom.model.standing import Standing
from staffroom.tables.spreadsheets import format_number, parse_number

HEADINGS = ("student", "answer", "mark", "comment", "ticket")
FOR_READING = "read-me"  # in place of a ticket


class Ticket(NamedTuple):
    """Digests of a row as it was handed out. A spreadsheet leaves it alone, unlike the id 00123."""

    who: str  # the assignment, the question and the student
    answer: str  # and the points that it is out of
    mark: str
    comment: str

    def __str__(self) -> str:
        return "-".join(self)


def fingerprint(value: str) -> str:
    """The same however a spreadsheet saves line breaks and spaces."""
    return digest(value.split())[:6]


@dataclass(frozen=True)
class Answer:
    assignment: str
    question: Exercise
    standing: Standing

    @property
    def who(self) -> str:
        return self.who_as(self.standing.student.id)

    def who_as(self, student: str) -> str:
        return "t" + digest([self.assignment, *self.question.key, student])[:14]

    @property
    def label(self) -> str:
        """The student's id, in a form that a spreadsheet does not take for a number or a date."""
        student = self.standing.student.id
        return student if student[0].isalpha() else f"id {student}"

    @property
    def is_test(self) -> bool:
        """A test has no comment of its own, but a reason that goes with its mark."""
        return self.question.cell.role == "test"

    def stored(self, field: Field) -> float | str | None:
        mark = self.standing.marks[self.question.key]
        if field == "mark":
            return mark.manual
        return (
            mark.reason or None if self.is_test else self.standing.comments.get(self.question.key)
        )

    def shown(self, field: Field) -> str:
        """What a sheet starts with. A mark that needs another look is left out."""
        value = self.stored(field)
        if field == "comment" or value is None:
            return str(value or "")
        return "" if self.standing.marks[self.question.key].waiting else format_number(float(value))

    @property
    def ticket(self) -> Ticket:
        notebook, cell = self.question.notebook, self.question.cell
        answer = f"{self.standing.answers.get((notebook, cell.exercise))} {cell.points}"
        parts = (answer, self.shown("mark"), self.shown("comment"))
        return Ticket(self.who, *map(fingerprint, parts))


def parse_mark(typed: str, points: float) -> float:
    """A number, or one such as 3/4 that is out of the right points."""
    earned, slash, most = typed.partition("/")
    with suppress(ValueError):
        if not slash or parse_number(most) == points:
            return parse_number(earned)
    raise ValueError(f"`{typed}` is not a mark. Write a number from 0 to {format_number(points)}.")


def questions(master: Master) -> list[Exercise]:
    """The answers and tasks that carry points of their own."""
    exercises = scored_exercises(master)
    return [e for e in exercises if e.cell.role != "test" and e.cell.points is not None]


def paper_questions(master: Master) -> list[tuple[str, Exercise]]:
    """On paper a person marks the tests too. Each scored cell, with its name there."""
    return [
        (
            exercise.title.partition(":")[0] + (f", part {number}" if exercise.scored[1:] else ""),
            Exercise(exercise.notebook, cell, exercise.prompt, [cell]),
        )
        for exercise in scored_exercises(master)
        for number, cell in enumerate(exercise.scored, 1)
    ]
