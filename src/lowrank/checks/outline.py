"""A lesson's cells, each with its role and the heading that it stands under.

A release keeps its own outline in `lowrank/released.json`, so that a cell is still known after a
student has changed or deleted it.
"""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from functools import cache, cached_property
from itertools import chain, compress
from pathlib import Path
from typing import Any

from lowrank.checks import cell_text
from lowrank.checks.cell_text import CellText
from lowrank.student_ids import STUDENT_ID

FILE = "lowrank/released.json"

_OWN_FOLDER = Path(__file__).resolve().parents[2]
_HEADING_OR_CODE = re.compile(r"^```.*?^```|^#{1,6} +([^\n]+)", re.MULTILINE | re.DOTALL)
_POINTS = re.compile(r"\s*\([^()]*\bpoints?\)")


@dataclass(frozen=True)
class Part:
    """One cell."""

    role: str  # "answer", "written", "test", "provided" or "text"
    text: str
    id: str = ""
    grade_id: str = ""
    heading: str = ""
    points: float = 0
    bonus: bool = False

    @property
    def is_code(self) -> bool:
        return self.role not in ("written", "text")

    @property
    def cell(self) -> CellText:
        return cell_text.read(self.text if self.is_code else "")


def _role(cell: Mapping[str, Any], marks: Mapping[str, Any]) -> str:
    if cell.get("cell_type") != "code":
        return "written" if marks.get("solution") else "text"
    return "answer" if marks.get("solution") else "test" if marks.get("grade") else "provided"


def parts_of(cells: Iterable[Mapping[str, Any]]) -> Iterator[Part]:
    """From the cells of a notebook's JSON."""
    heading = ""
    for cell in cells:
        metadata, text = cell.get("metadata", {}), "".join(cell["source"])
        marks = metadata.get("nbgrader", {})
        role = _role(cell, marks)
        if role == "text":
            for found in filter(None, _HEADING_OR_CODE.findall(text)):
                heading = _POINTS.sub("", found).strip(" #*")
        cell_id = cell.get("id") or metadata.get("id", "")
        points, bonus = marks.get("points") or 0, "bonus" in metadata.get("tags", ())
        yield Part(role, text, cell_id, marks.get("grade_id", ""), heading, points, bonus)


@dataclass(frozen=True)
class Outline:
    parts: tuple[Part, ...] = ()
    is_released: bool = False  # or else it is a student's own copy, which may lack cells

    @cached_property
    def tested(self) -> tuple[str, ...]:
        """Every name that a visible check takes, in the lesson's order."""
        return tuple(dict.fromkeys(name for part in self.parts for name in part.cell.tests))

    @cached_property
    def answers(self) -> tuple[str, ...]:
        """The names that should be checked. A copy may have lost an answer's check."""
        names = [name for name in self.tested if name != STUDENT_ID]
        for part in self.parts:
            is_exercise = part.role == "answer" and part.grade_id in part.cell.sets - {STUDENT_ID}
            if is_exercise and not self.is_released:
                names.append(part.grade_id)
        return tuple(dict.fromkeys(names))

    @cached_property
    def personal(self) -> tuple[str, ...]:
        """The answers whose numbers come from the student's id."""
        checks = [s.tests for part in self.parts for s in part.cell if STUDENT_ID in s.tests]
        return tuple(name for names in checks for name in names if name != STUDENT_ID)

    @cached_property
    def optional(self) -> tuple[Part, ...]:
        """Each answer whose only points are a bonus, and the tests that follow it."""
        exercises: list[list[Part]] = []
        for part in self.parts:
            if part.role in ("answer", "written"):
                exercises.append([part])
            elif part.role == "test" and exercises:
                exercises[-1].append(part)
        is_bonus = ({part.bonus for part in parts if part.points} == {True} for parts in exercises)
        return tuple(chain.from_iterable(compress(exercises, is_bonus)))

    def is_optional(self, name: str) -> bool:
        """Whether only bonus exercises check this name."""
        checks = [part for part in self.parts if name in part.cell.tests]
        return bool(checks) and all(part in self.optional for part in checks)

    def check_of(self, name: str) -> Part | None:
        """Of the cells that check this name, the one that checks the fewest others."""
        checks = (part for part in self.parts if name in part.cell.tests)
        return min(checks, key=lambda part: len(part.cell.tests), default=None)

    def points_of(self, test: str, names: Iterable[str]) -> float | None:
        """Those of the cell that holds this check of these names, if that is known."""
        for part in self.parts:
            checks = (s for s in part.cell if s.tests and getattr(s.node, "name", "") == test)
            if any(set(names) <= set(check.tests) for check in checks):
                return part.points
        return None

    def provides(self, cell: CellText) -> bool:
        return any(part.role == "provided" and part.cell.text == cell.text for part in self.parts)

    def maker(self, name: str, reader: CellText | None = None) -> Part | None:
        """The cell that sets `name`: the last one above `reader`, or else the first."""
        found = None
        for part in self.parts:
            if reader and part.is_code and part.cell.text == reader.text and found:
                return found
            if name in part.cell.sets:
                found = part
        return next((part for part in self.parts if name in part.cell.sets), None)

    def label(self, name: str) -> str:
        """An answer as the page names it: a function by its name, and a value by its question."""
        part = self.maker(name)
        if not (part and part.role == "answer" and part.heading):
            return name
        speaks_for_itself = re.search(rf"\b(def|class) {name}\b", part.text)
        return (
            name if speaks_for_itself or f"`{name}`" in part.heading else f"{part.heading} ({name})"
        )


@cache
def _released(folder: Path) -> tuple[Outline, ...]:
    with suppress(FileNotFoundError):
        notebooks = json.loads((folder / FILE).read_bytes())
        return tuple(
            Outline(tuple(Part(**part) for part in parts), is_released=True) for parts in notebooks
        )
    return ()


def released(texts: Iterable[str], folder: Path = _OWN_FOLDER) -> Outline:
    """Of the notebooks released in `folder`, the one with most of these cells. It may be empty."""
    known = set(map(cell_text.without_guard, texts))
    return max(
        _released(folder),
        key=lambda outline: sum(part.text in known for part in outline.parts),
        default=Outline(),
    )


def _without_prose(part: Part) -> Part:
    return replace(part, text="") if part.role == "text" else part


def to_json(notebooks: Iterable[Iterable[Mapping[str, Any]]]) -> bytes:
    """The content of `FILE`, given each released notebook's cells."""
    outlines = [[asdict(_without_prose(part)) for part in parts_of(cells)] for cells in notebooks]
    return json.dumps(outlines).encode()
