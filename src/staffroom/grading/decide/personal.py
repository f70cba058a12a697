"""An answer that may belong to other personal numbers than it was judged by waits for a person."""

import ast
import copy
import re

from lowrank.checks.personal import HEADING
from staffroom.analysis import pycode, seeds
from staffroom.grading.decide.points import counted
from staffroom.grading.match.work import Work
from staffroom.grading.trace import Numbers, Trace
from staffroom.model.master import Cell
from staffroom.model.result import Wait

_REMEDY = "check the answer against the numbers that the student saw, and enter the points"
_IF_THEIRS = (
    "enter the points or, if the id is theirs, pull or collect with a roster that has it and grade "
    "again"
)
_PRINTOUT = re.compile(rf"{HEADING} `(.*)`:\n((?:(?!{HEADING}).*\n?)*)")
_NUMERAL = re.compile(r"-?\d+(?:\.\d+)?")


def doubt_about_numbers(
    work: Work, trace: Trace, test: Cell, own_ids: frozenset[str], passed: bool
) -> Wait | None:
    numbers, own = counted(work, trace, test).numbers, work.answers.get(test.exercise)
    if not numbers or not own or own.blank or not _numbers_cells(work):
        return None
    saved = [each.cell.saved.text for each in work.matched if HEADING in each.cell.saved.text]
    if not numbers.student_id:
        cause = "answers a question with personal numbers, but has no student id"
    elif numbers.student_id == work.outline.solutions_id:
        cause = "has the student id of the worked solution"
    elif own_ids and numbers.student_id not in own_ids:
        return Wait(
            "is under an id that is not known to be its student's", _IF_THEIRS, "\n".join(saved)
        )
    elif passed:
        return None
    elif not work.seed_is_known:
        cause = "does not show which of the course's seeds its numbers came from, if any"
    elif _shows_others(saved, numbers) or _draws_others(work, trace, numbers):
        cause = "shows other numbers than its student id gives"
    else:
        return None
    return Wait(cause, _REMEDY, "\n".join(saved))


def _numbers_cells(work: Work) -> list[Cell]:
    return [cell for cell in work.notebook.with_role("provided") if seeds.has_seed(cell.source)]


def _shows_others(outputs: list[str], numbers: Numbers) -> bool:
    """Only the ids and the numerals are compared, as a later release may word them otherwise."""
    printouts = [found for text in outputs for found in _PRINTOUT.findall(text)]
    if any(student != numbers.student_id for student, _ in printouts):
        return True
    shown = [_NUMERAL.findall(text) for _, text in printouts]
    drawn = map(_NUMERAL.findall, numbers.texts)
    return bool(shown) and not all(any(s[: len(d)] == d for s in shown) for d in drawn)


def _draws_others(work: Work, trace: Trace, numbers: Numbers) -> bool:
    """Whether the student's code would show others, even if its outputs were cleared."""
    printed = [out.get("text", "") for ran in trace.cells.values() for out in ran.outputs]
    return _shows_others(printed, numbers) or any(
        not _recipe(cell.released) <= _recipe(own.text)
        for cell in _numbers_cells(work)
        for own in work.copies_of(cell.id)
    )


def _recipe(source: str) -> set[str]:
    """The statements that draw the numbers, without the decorator that words them."""
    statements = [copy.copy(s) for s in pycode.statements(source)]
    for statement in statements:
        if isinstance(statement, ast.FunctionDef):
            statement.decorator_list = []
    return {ast.dump(s) for s in statements if not isinstance(s, pycode.Import)}
