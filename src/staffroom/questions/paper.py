"""A released quiz as it is printed for one id."""

import ast
from collections.abc import Iterator, Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass
from typing import Any

from lowrank.checks.personal import PersonalQuestion
from lowrank.checks.quiz import Key, QuizQuestion
from lowrank.student_ids import STUDENT_ID
from staffroom.analysis import pycode
from staffroom.model.digests import digest
from staffroom.model.exercises import Exercise, scored_exercises
from staffroom.model.master import Cell, Master


@dataclass(frozen=True)
class Box:
    """Where one answer is written. Without a key, as for a written answer, `answer` is empty."""

    label: str
    points: float
    answer: str = ""
    slips: Sequence[tuple[str, str]] = ()  # what each gives, and its name


@dataclass(frozen=True)
class PrintedQuestion:
    title: str
    texts: list[str]  # Markdown
    boxes: list[Box]


@dataclass(frozen=True)
class Paper:
    id: str
    name: str
    code: str  # the same for the same numbers, to tie a paper to its key
    questions: list[PrintedQuestion]


class Printer:
    """It reads the master as it was released, so a paper follows the instructor's edits."""

    def __init__(self, master: Master) -> None:
        self._questions = [QuestionPrinter(exercise) for exercise in scored_exercises(master)]

    def paper(self, student: str, name: str = "") -> Paper:
        drawn = (each.describe(student) for q in self._questions for each in q.personal)
        code = digest(drawn)[:4].upper()
        return Paper(student, name, code, [q.printed(student) for q in self._questions])


class QuestionPrinter:
    def __init__(self, exercise: Exercise) -> None:
        self._exercise = exercise
        self._values = [_values_in(cell) for cell in exercise.scored]
        found = (v for values in self._values for v in values if isinstance(v, PersonalQuestion))
        self.personal = list({each.recipe.__name__: each for each in found}.values())

    def printed(self, student: str) -> PrintedQuestion:
        return PrintedQuestion(
            self._exercise.title, list(self._texts(student)), list(self._boxes(student))
        )

    def _texts(self, student: str) -> Iterator[str]:
        cell = self._exercise.cell
        yield from (each.released for each in self._exercise.prompt)
        for each in self.personal:
            if isinstance(each, QuizQuestion):
                yield each.markdown(student)
            else:
                yield _verbatim(each.describe(student))
        if cell.role == "task":
            yield cell.released
        elif cell.type == "code" and not self.personal:
            yield _verbatim(cell.released)

    def _boxes(self, student: str) -> Iterator[Box]:
        scored = self._exercise.scored
        for number, (cell, values) in enumerate(zip(scored, self._values, strict=True), 1):
            label, points = f"Part {number}" if scored[1:] else "Answer", cell.points or 0
            if key := next((value for value in values if isinstance(value, Key)), None):
                right, slips = key.of(student)
                yield Box(label, points, right, [(v, slip.name) for slip, v in slips.items()])
            else:
                yield Box(label, points)


def _verbatim(text: str) -> str:
    return f"```\n{text}\n```"


def _values_in(test: Cell) -> list[Any]:
    """What a test's checks work with. The checks themselves are not run."""
    if not test.judged:
        return []
    statements = [s for s in pycode.statements(test.source) if isinstance(s, ast.Assign)]
    variables: dict[str, Any] = {"__name__": "test"}
    if STUDENT_ID in pycode.asked_for(test.source):
        with redirect_stdout(None):
            exec(test.preamble or "", variables)
            exec(compile(ast.Module([*statements], []), test.grade_id, "exec"), variables)
    return list(variables.values())
