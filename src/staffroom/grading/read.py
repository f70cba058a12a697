"""The one reader of students' notebooks. It is lenient, and keeps each cell's saved output."""

import json
import re
from dataclasses import dataclass, field
from typing import Any

from staffroom.model.dressing import undressed
from staffroom.model.errors import Held
from staffroom.model.limits import MEGABYTE, Limits
from staffroom.sandbox.capture import PICTURES

MAX_NESTING = 100
MAX_CELLS = 2000
MAX_CODE_CHARACTERS = 1_000_000
MAX_SAVED_CHARACTERS = 2000

_PICTURE = re.compile(r"[A-Za-z0-9+/=\s]*|.*<svg.*", re.DOTALL)  # in base64, or a drawing
_PYTHON = re.compile(r"3\.(\d{1,2})\b")
_FENCED = re.compile(r"^ *```\w*\n(.*?)\n *```", re.DOTALL | re.MULTILINE)


@dataclass(frozen=True)
class Saved:
    """What a cell showed in the student's kernel. It may call a person, but earns no point."""

    text: str = ""
    ran: bool = False
    failed: bool = False
    complained: bool = False  # it wrote to stderr
    outputs: list[dict[str, Any]] = field(default_factory=list, compare=False)  # unchecked


@dataclass(frozen=True)
class StudentCell:
    type: str
    text: str
    id: str = ""
    grade_id: str = ""
    is_test: bool = False
    attachments: dict[str, dict[str, str]] = field(default_factory=dict)
    saved: Saved = Saved()
    parts: tuple[str, ...] = ()  # the cells of which it was put together, if it was split

    @property
    def code(self) -> str:
        """Its text, or the code in it if it was turned into Markdown."""
        fenced = _FENCED.findall(self.text) if self.type != "code" else []
        return "\n".join(fenced) or self.text


@dataclass(frozen=True)
class StudentNotebook:
    cells: list[StudentCell]
    python: tuple[int, int] | None  # the version that saved it, if it says


def _part(container: Any, key: str, kind: type) -> Any:
    value = container.get(key) if isinstance(container, dict) else None
    return value if isinstance(value, kind) else kind()


def _text(value: Any) -> str:
    lines = value if isinstance(value, list) else [value]
    text = "".join(line for line in lines if isinstance(line, str))
    return text.replace("\r\n", "\n").replace("\0", "").encode(errors="replace").decode()


def _saved(cell: dict[str, Any]) -> Saved:
    outputs = [output for output in _part(cell, "outputs", list) if isinstance(output, dict)]
    ran = bool(cell.get("execution_count") or cell.get("prompt_number"))
    if not outputs:
        return Saved(ran=ran)
    text = "".join(_text(o.get("text", o.get("evalue"))) for o in outputs)
    if len(text) > MAX_SAVED_CHARACTERS:  # a check gives its verdict after all that was printed
        half = MAX_SAVED_CHARACTERS // 2
        text = f"{text[:half]}\n…\n{text[-half:]}"
    return Saved(
        text,
        ran,
        any("ename" in o for o in outputs),
        any("stderr" in (o.get("name"), o.get("stream")) for o in outputs),
        outputs,
    )


def _cell(cell: dict[str, Any]) -> StudentCell:
    metadata = _part(cell, "metadata", dict)
    marks = _part(metadata, "nbgrader", dict)
    pictures = {
        _text(name): {kind: _text(bundle[kind])}
        for name, bundle in _part(cell, "attachments", dict).items()
        for kind in PICTURES
        if isinstance(bundle, dict) and kind in bundle and _PICTURE.fullmatch(_text(bundle[kind]))
    }
    heading = "#" * min(_part(cell, "level", int), 6) + " " if "level" in cell else ""
    return StudentCell(
        "code" if cell.get("cell_type") == "code" else "markdown",
        heading + undressed(_text(cell.get("source", cell.get("input")))),
        _part(cell, "id", str) or _part(metadata, "id", str),
        _part(marks, "grade_id", str),
        bool(marks.get("grade") and not marks.get("solution")),
        pictures,
        _saved(cell),
    )


def _too_deep(document: Any) -> bool:
    level = [document]
    for _ in range(MAX_NESTING):
        parts = (part.values() if isinstance(part, dict) else part for part in level)
        level = [inner for part in parts for inner in part if isinstance(inner, dict | list)]
        if not level:
            return False
    return True


def _too_long(cause: str) -> Held:
    return Held(
        cause,
        for_staff="Ask for a shorter notebook.",
        for_student="Delete what your answers do not need, and hand the notebook in again.",
    )


def read_notebook(name: str, content: bytes, limits: Limits) -> StudentNotebook | None:
    """None if this is not a notebook. Raises Held past a limit."""
    if not content[:64].translate(None, b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"{"):
        return None
    if len(content) > limits.notebook_mb * MEGABYTE:
        return None
    too_deep = Held(
        f"`{name}` is nested more than {MAX_NESTING} deep",
        for_staff="Ask for a fresh save.",
        for_student="Clear all outputs, save the notebook, and hand it in again.",
    )
    try:
        document = json.loads(content, strict=False)
    except RecursionError:
        raise too_deep from None
    except ValueError:
        return None
    if sheets := _part(document, "worksheets", list):  # nbformat 3
        document["cells"] = [cell for sheet in sheets for cell in _part(sheet, "cells", list)]
    if not isinstance(document.get("cells"), list):
        return None
    if len(document["cells"]) > MAX_CELLS:
        raise _too_long(f"`{name}` has more than {MAX_CELLS} cells")
    if _too_deep(document):
        raise too_deep
    cells = [_cell(cell) for cell in document["cells"] if isinstance(cell, dict)]
    if sum(len(cell.text) for cell in cells if cell.type == "code") > MAX_CODE_CHARACTERS:
        raise _too_long(f"`{name}` has more than {MAX_CODE_CHARACTERS:,} characters of code")
    language = _part(_part(document, "metadata", dict), "language_info", dict)
    version = _PYTHON.match(_part(language, "version", str))
    return StudentNotebook(cells, (3, int(version[1])) if version else None)
