"""An assignment as it was last released: all that grading and feedback need of its master."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

import msgspec

Role = Literal["text", "provided", "answer", "test", "task"]
LESSON_MARK = "staffroom"  # the key, in a notebook's metadata, that lets it onto the site


@dataclass(frozen=True)
class Cell:
    """One cell of a master.

    `source` is the instructor's whole text, with any solution, hidden test or mark scheme, and
    `released` is what students were given. Only `released` may be shown to them.
    """

    id: str
    type: str
    role: Role
    source: str
    released: str
    metadata: dict[str, Any]
    attachments: dict[str, Any] = field(default_factory=dict)
    exercise: str = ""  # for an answer or task its grade id; for a test, that of its answer
    defines: list[str] = field(default_factory=list)  # names that tests take from this answer
    preamble: str | None = None  # for a test judged outside: the provided code that it needs

    @cached_property
    def grade_id(self) -> str:
        return str(self.metadata.get("nbgrader", {}).get("grade_id", ""))

    @cached_property
    def points(self) -> float | None:
        """The most that this cell can score, or None if it is not scored."""
        marks = self.metadata.get("nbgrader", {})
        return float(marks["points"]) if marks.get("grade") or marks.get("task") else None

    @property
    def bonus(self) -> bool:
        """Whether its points add to a score and not to the maximum."""
        return self.points is not None and "bonus" in self.metadata.get("tags", ())

    @property
    def out_of(self) -> float:
        """What it adds to the maximum."""
        return 0 if self.bonus else self.points or 0

    @property
    def locked(self) -> bool:
        marks = self.metadata.get("nbgrader", {})
        return self.role != "answer" and bool(marks.get("grade") or marks.get("locked"))

    @property
    def marked_by_hand(self) -> bool:
        return self.role != "test" and self.points is not None

    def is_skipped(self, master: "Master") -> bool:
        """Whether it is tagged for nbgrader not to run it."""
        return master.settings.get("skip_tag", "skip-execution") in self.metadata.get("tags", ())

    @property
    def demo(self) -> bool:
        return self.role == "provided" and "demo" in self.metadata.get("tags", ())

    @property
    def judged(self) -> bool:
        """Whether this is a test written with lowrank.checks."""
        return self.preamble is not None

    @property
    def hidden(self) -> bool:
        return self.role == "test" and self.source != self.released


@dataclass(frozen=True)
class Notebook:
    name: str
    metadata: dict[str, Any]
    cells: list[Cell]

    def with_role(self, *roles: Role) -> list[Cell]:
        return [cell for cell in self.cells if cell.role in roles]


@dataclass(frozen=True)
class Master:
    assignment: str
    notebooks: list[Notebook]
    settings: dict[str, Any] = field(default_factory=dict)  # those of nbgrader's that grading obeys
    executable: list[str] = field(default_factory=list)  # the side files that may be run

    def scored(self) -> Iterator[tuple[Notebook, Cell]]:
        """Every cell that carries points, in reading order."""
        for notebook in self.notebooks:
            yield from ((notebook, cell) for cell in notebook.cells if cell.points is not None)

    @property
    def points(self) -> float:
        """The maximum, which a bonus can take a score beyond."""
        return sum(cell.out_of for _, cell in self.scored())

    @property
    def automatic_points(self) -> float:
        return sum(cell.out_of for _, cell in self.scored() if cell.role == "test")

    def to_json(self) -> str:
        """The stored form. A new field of any of these classes needs a default."""
        return json.dumps(msgspec.to_builtins(self), sort_keys=True)

    @classmethod
    def from_json(cls, text: str) -> "Master":
        return msgspec.convert(json.loads(text), cls)
