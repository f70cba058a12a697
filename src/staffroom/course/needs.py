"""The exercises among a master's cells, and which of them need which."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import nbformat
from nbgrader import utils

from staffroom.course.folder import Course
from staffroom.model.errors import Refused
from staffroom.model.master import Role

TAG = "needs:"  # then an exercise's id; the cell goes with that exercise
ESSENTIAL = "essential"  # the tag of an exercise that cannot be skipped

Node = Any  # a cell, as nbformat gives it


def role_of(cell: Any) -> Role:
    if utils.is_task(cell):
        return "task"
    if utils.is_solution(cell):
        return "answer"
    if cell.cell_type != "code":
        return "text"
    return "test" if utils.is_grade(cell) else "provided"


def _grade_id(cell: Node) -> str:
    return str(cell.metadata.get("nbgrader", {}).get("grade_id", ""))


def needed_by(cell: Node) -> set[str]:
    return {tag.removeprefix(TAG) for tag in cell.metadata.get("tags", ()) if tag.startswith(TAG)}


def exercises(cells: Sequence[Node]) -> dict[str, list[int]]:
    """The places of each one's cells: its answer or task, and the tests that follow."""
    found: dict[str, list[int]] = {}
    own: list[int] = []
    for place, cell in enumerate(cells):
        if role_of(cell) in ("answer", "task"):
            own = found.setdefault(_grade_id(cell), [])
        if role_of(cell) in ("answer", "task", "test"):
            own.append(place)
    return found


def scored(cells: Sequence[Node]) -> list[str]:
    return [
        name
        for name, places in exercises(cells).items()
        if any(cells[place].metadata.nbgrader.get("points") for place in places)
    ]


def with_dependants(cells: Sequence[Node], skip: Sequence[str]) -> set[str]:
    """These exercises, and those that need one of them."""
    needs = {
        name: set().union(*(needed_by(cells[place]) for place in places))
        for name, places in exercises(cells).items()
    }
    gone = set(skip) & needs.keys()
    while more := {name for name in needs.keys() - gone if needs[name] & gone}:
        gone |= more
    for name in sorted(gone):
        if ESSENTIAL in cells[exercises(cells)[name][0]].metadata.get("tags", ()):
            raise Refused([f"`{name}` cannot be skipped: the rest of the notebook builds on it."])
    return gone


def gone_with(course: Course, assignment: str, skip: Sequence[str]) -> set[str]:
    """All the exercises that an assignment loses when these are skipped."""
    gone = set(skip)
    for path in course.masters(assignment):
        with suppress(ValueError, AttributeError, Refused):  # its own release names the fault
            gone |= with_dependants(nbformat.reader.reads(path.read_text("utf-8-sig")).cells, skip)
    return gone
