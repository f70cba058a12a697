"""Read a student's notebook leniently, keeping only each cell's text and what identifies it."""

import json
import re
from dataclasses import dataclass, field
from typing import Any

from staffroom.model.errors import Held
from staffroom.model.limits import MEGABYTE, Limits
from staffroom.sandbox.capture import PICTURES

MAX_NESTING = 100
MAX_CELLS = 2000
MAX_CODE_CHARACTERS = 1_000_000

_BASE64 = re.compile(r"[A-Za-z0-9+/=\s]*")


@dataclass(frozen=True)
class StudentCell:
    type: str
    text: str
    id: str = ""
    grade_id: str = ""
    is_test: bool = False
    pictures: dict[str, dict[str, str]] = field(default_factory=dict)


def _part(container: Any, key: str, kind: type) -> Any:
    value = container.get(key) if isinstance(container, dict) else None
    return value if isinstance(value, kind) else kind()


def _text(value: Any) -> str:
    lines = value if isinstance(value, list) else [value]
    text = "".join(line for line in lines if isinstance(line, str))
    return text.replace("\r\n", "\n").replace("\0", "").encode(errors="replace").decode()


def _cell(cell: dict[str, Any]) -> StudentCell:
    metadata = _part(cell, "metadata", dict)
    marks = _part(metadata, "nbgrader", dict)
    pictures = {
        _text(name): {kind: _text(bundle[kind])}
        for name, bundle in _part(cell, "attachments", dict).items()
        for kind in PICTURES
        if isinstance(bundle, dict) and kind in bundle and _BASE64.fullmatch(_text(bundle[kind]))
    }
    return StudentCell(
        "code" if cell.get("cell_type") == "code" else "markdown",
        _text(cell.get("source")),
        _part(cell, "id", str) or _part(metadata, "id", str),
        _part(marks, "grade_id", str),
        bool(marks.get("grade") and not marks.get("solution")),
        pictures,
    )


def _too_deep(document: Any) -> bool:
    level = [document]
    for _ in range(MAX_NESTING):
        parts = (part.values() if isinstance(part, dict) else part for part in level)
        level = [inner for part in parts for inner in part if isinstance(inner, dict | list)]
        if not level:
            return False
    return True


def read_notebook(name: str, content: bytes, limits: Limits) -> list[StudentCell] | None:
    """The cells, or None if this is not a notebook. Raises Held past a limit."""
    if not content[:64].translate(None, b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"{"):
        return None
    if len(content) > limits.notebook_mb * MEGABYTE:
        return None
    too_deep = Held(f"`{name}` is nested more than {MAX_NESTING} deep. Ask for a fresh save.")
    try:
        document = json.loads(content, strict=False)
    except RecursionError:
        raise too_deep from None
    except ValueError:
        return None
    if not isinstance(document.get("cells"), list):
        return None
    if len(document["cells"]) > MAX_CELLS:
        raise Held(f"`{name}` has more than {MAX_CELLS} cells. Ask for a shorter notebook.")
    if _too_deep(document):
        raise too_deep
    cells = [_cell(cell) for cell in document["cells"] if isinstance(cell, dict)]
    if sum(len(cell.text) for cell in cells if cell.type == "code") > MAX_CODE_CHARACTERS:
        raise Held(
            f"`{name}` has more than {MAX_CODE_CHARACTERS:,} characters of code. "
            "Ask for a shorter notebook."
        )
    return cells
