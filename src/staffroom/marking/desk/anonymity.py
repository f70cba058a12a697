"""Hide who wrote an answer. It guards against bias, not against a marker who wants to know."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from staffroom.course.graded_copy import GradedCell
from staffroom.model.standing import Student

HIDDEN = "░░░░"
# The line that many notebooks ask students to fill in, such as nbgrader's own `NAME = ""`.
_ASKED = re.compile(
    r"""^([ \t\#*_>-]*(?:(?:student|my|full|your)[ _]?(?:id|number|name)|(?-i:NAME|Name|ID)
    |collaborators)[*_]*[ \t]*[=:][*_]*[ \t]*)\S.*""",
    re.VERBOSE | re.IGNORECASE | re.MULTILINE,
)


def concealer(student: Student) -> Callable[[str], str]:
    """Short ids and single names stay, since 100 or Max may be part of an answer."""
    telling = [student.email, student.id, student.lms_user_id]
    words = [re.escape(w) for w in telling if w and len(w) >= (5 if w.isdigit() else 3)]
    if student.first_name and student.last_name:
        first, last = re.escape(student.first_name), re.escape(student.last_name)
        words = [rf"{first}\s+{last}", rf"{last},?\s+{first}", *words]
    own = re.compile(rf"(?<![\w\\])(?<!\d\.)(?:{'|'.join(words) or '(?!)'})(?!\w)", re.IGNORECASE)
    return lambda text: own.sub(HIDDEN, _ASKED.sub(rf"\1{HIDDEN}", text))


def concealed(cells: list[GradedCell], student: Student) -> list[GradedCell]:
    hide = concealer(student)

    def within(value: Any, is_text: bool = False) -> Any:
        if isinstance(value, dict):
            return {k: within(v, k.startswith(("text", "evalue"))) for k, v in value.items()}
        if isinstance(value, list):
            return [within(each, is_text) for each in value]
        return hide(value) if is_text and isinstance(value, str) else value

    return [replace(cell, text=hide(cell.text), outputs=within(cell.outputs)) for cell in cells]
