"""Write the numbers and points in a lesson's text from its cells."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import count
from typing import Any

from staffroom.tables.spreadsheets import format_number

_HEADING_OR_CODE = re.compile(r"^```.*?^```|^(#{1,6}) +([^\n]+)", re.MULTILINE | re.DOTALL)
_NUMBERED = re.compile(r"^(?:#+ (Exercise|Question)|##) (\d+)(?(1)\b|\. )", re.MULTILINE)
_REFERENCE = re.compile(r"(?<!# )\b(exercise|question|section|part) (\d+)\b", re.IGNORECASE)
_HINT = re.compile(r"(?<=<summary>Hint )\d+")
_LIST = re.compile(r"(?:^\d+\. .*\n*)+", re.MULTILINE)
_ITEM = re.compile(r"^\d+", re.MULTILINE)
_POINTS = re.compile(r"\(\d+(?:\.\d+)? points?\)")
_TOTAL = re.compile(r"(?<=\*\*Points:\*\* )\d+(?:\.\d+)?")

Node = Any  # a cell, as nbformat gives it


def write_numbers(cells: Sequence[Node]) -> None:
    """Count off exercises, questions and sections. References follow their headings."""
    texts = [cell for cell in cells if cell.cell_type == "markdown"]
    counts: Counter[str] = Counter()
    renumbered: dict[tuple[str, str], str] = {}

    def heading(found: re.Match[str]) -> str:
        kind = (found[1] or "section").lower()
        counts[kind] += 1
        renumbered.setdefault((kind, found[2]), str(counts[kind]))
        return found[0].replace(found[2], str(counts[kind]))

    def reference(found: re.Match[str]) -> str:
        kind = found[1].lower().replace("part", "section")
        return f"{found[1]} {renumbered.get((kind, found[2]), found[2])}"

    for cell in texts:
        cell.source = _NUMBERED.sub(heading, cell.source)
    for cell in texts:
        cell.source = _REFERENCE.sub(reference, cell.source)


def with_lists_counted(text: str) -> str:
    """For a cell that has lost some hints, or items of a numbered list."""

    def counted(number: re.Pattern[str], within: str) -> str:
        numbers = count(1)
        return number.sub(lambda _: str(next(numbers)), within)

    return _LIST.sub(lambda found: counted(_ITEM, found[0]), counted(_HINT, text))


def write_points(cells: Sequence[Node]) -> None:
    """A heading's are those of the cells down to the next heading of its rank."""
    headings = [
        (place, found)
        for place, cell in enumerate(cells)
        if cell.cell_type == "markdown" and not cell.metadata.get("nbgrader", {}).get("solution")
        for found in _HEADING_OR_CODE.finditer(cell.source)
        if found[1]
    ]
    for index, (start, found) in reversed(list(enumerate(headings))):
        ends = (place for place, later in headings[index + 1 :] if len(later[1]) <= len(found[1]))
        points = _sum(cells[start : next(ends, len(cells))])
        heading = _POINTS.sub(f"({points} {'point' if points == '1' else 'points'})", found[0])
        text = cells[start].source
        cells[start].source = text[: found.start()] + heading + text[found.end() :]
    most = _sum(cell for cell in cells if "bonus" not in cell.metadata.get("tags", ()))
    for cell in cells:
        if cell.cell_type == "markdown":
            cell.source = _TOTAL.sub(most, cell.source)


def _sum(cells: Iterable[Node]) -> str:
    marks = (cell.metadata.get("nbgrader", {}) for cell in cells)
    return format_number(sum(float(m["points"]) for m in marks if m.get("grade") or m.get("task")))
