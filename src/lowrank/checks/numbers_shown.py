"""Remember whose numbers were on the page when each personal question was answered."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from lowrank.checks import history, work
from lowrank.checks.cell_text import CellText
from lowrank.checks.outcome import CheckFailed
from lowrank.student_ids import STUDENT_ID, plain_id


@dataclass
class _Memory:
    shown_for: str = ""  # the id whose numbers were last shown
    opened: work.Work | None = None  # the saved notebook, as it was when they first were
    answered: dict[str, tuple[tuple[str, str], str]] = field(default_factory=dict)


_memory = _Memory()


def after_lessons_cell(
    cell: CellText, variables: Mapping[str, Any], error: BaseException | None
) -> None:
    if error or cell.tests or STUDENT_ID not in cell.reads:
        return
    if not _memory.shown_for:
        with suppress(CheckFailed):
            _memory.opened = work.open_now()
    _memory.shown_for = plain_id(variables.get(STUDENT_ID))


def after_students_cell(cell: CellText, variables: Mapping[str, Any]) -> None:
    """An answer that is run again, with the same text and value, is still for its old numbers."""
    for name in cell.sets.intersection(history.lesson().personal, variables):
        answer = cell.text, history.fingerprint(variables[name])
        if name not in _memory.answered:
            _memory.answered[name] = answer, _id_when_saved(cell) or _memory.shown_for
        elif _memory.answered[name][0] != answer:
            _memory.answered[name] = answer, _memory.shown_for


def _id_when_saved(cell: CellText) -> str:
    """For a number that was typed before this kernel started. A formula follows the new numbers."""
    opened = _memory.opened
    if opened and not cell.reads and any(part.text == cell.text for part in opened.parts):
        return opened.numbers_for
    return ""


def answered_for(name: str) -> str:
    """The id whose numbers this answer was given for, or "" if that is not known."""
    return _memory.answered[name][1] if name in _memory.answered else ""
