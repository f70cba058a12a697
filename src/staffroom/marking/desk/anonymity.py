"""Hide who wrote an answer. It guards against bias, not against a marker who wants to know."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from staffroom.model.answer import GradedCell
from staffroom.model.standing import Student

HIDDEN = "░░░░"
# The line that many notebooks ask students to fill in, such as nbgrader's own `NAME = ""`.
_ASKED = re.compile(
    r"""^([ \t\#*_>-]*(?:(?:student|my|full|your)[ _]?(?:id|number|name)|(?-i:NAME|Name|ID)
    |collaborators)[*_]*[ \t]*[=:][*_]*[ \t]*)\S.*""",
    re.VERBOSE | re.IGNORECASE | re.MULTILINE,
)


def concealer(authors: list[Student]) -> Callable[[str], str]:
    """Short ids and single names stay, since 100 or Max may be part of an answer."""
    words = []
    for author in authors:
        if author.first_name and author.last_name:
            first, last = re.escape(author.first_name), re.escape(author.last_name)
            words += [rf"{first}\s+{last}", rf"{last},?\s+{first}"]
    telling = [word for a in authors for word in (a.email, a.id, a.lms_user_id) if word]
    words += [re.escape(word) for word in telling if len(word) >= (5 if word.isdigit() else 3)]
    own = rf"(?<![\w\\])(?<!\d\.)(?:{'|'.join(words) or '(?!)'})(?!\w)"
    # An embedded picture's bytes may spell a short id by chance.
    found = re.compile(rf"(;base64,[\w+/=]+)|{own}", re.IGNORECASE)
    return lambda text: found.sub(lambda m: m[1] or HIDDEN, _ASKED.sub(rf"\1{HIDDEN}", text))


def concealed(cells: list[GradedCell], authors: list[Student]) -> list[GradedCell]:
    hide = concealer(authors)

    def within(value: Any, is_text: bool = False) -> Any:
        if isinstance(value, dict):
            return {k: within(v, k.startswith(("text", "evalue"))) for k, v in value.items()}
        if isinstance(value, list):
            return [within(each, is_text) for each in value]
        return hide(value) if is_text and isinstance(value, str) else value

    return [replace(cell, text=hide(cell.text), outputs=within(cell.outputs)) for cell in cells]
