"""Why a right answer fails its tests, in an author's terms: the cell, the line and the error.

The grader keeps that from students, so the master is run again, whole, in a real kernel.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any

import nbformat

from staffroom.analysis import pycode
from staffroom.model import ipynb
from staffroom.model.errors import Refused
from staffroom.model.master import Cell, Notebook
from staffroom.model.submission import Rules
from staffroom.release import tracebacks
from staffroom.release.folding import added_title
from staffroom.release.solutions import execute_in_turn

_RECORD = f"__import__('{tracebacks.__name__}', fromlist=['record']).record(get_ipython())"
_MOST_FRAMES = 6
_INDENT = "\n      "

CellKey = tuple[str, str]  # a notebook's name, and a cell's id


@dataclass(frozen=True)
class Stop:
    """An error in one cell."""

    frames: tuple[str, ...]  # outermost first, and only those in the notebook
    message: tuple[str, ...]
    missing: str | None = None  # a name that was not defined

    @property
    def origin(self) -> tuple[str, ...]:
        """What two stops share if they have one cause."""
        return *self.frames[-1:], *self.message[:1]

    def __str__(self) -> str:
        return "".join(_INDENT + line for line in (*self.frames, *self.message))


def _cells_to_run(notebook: Notebook, answers: Mapping[str, str]) -> list[Cell]:
    """Its code, less the demos that nothing reads."""
    kept: list[Cell] = []
    read: set[str] = set()
    for cell in reversed([cell for cell in notebook.cells if cell.type == "code"]):
        as_written = cell.source.removeprefix(added_title(cell))
        cell = replace(cell, source=answers.get(cell.grade_id, as_written))
        names = pycode.names(cell.source)
        if not cell.demo or not read.isdisjoint(names.binds):
            kept.append(cell)
            read |= names.reads
    return kept[::-1]


def _stop(output: Any, cells: Sequence[Cell]) -> Stop:
    told = output["data"][tracebacks.MIME_TYPE]
    frames = [
        f"cell `{cells[number - 1].grade_id or cells[number - 1].id}`, line {line}: {text}"
        for (number, line, text), _ in groupby(told["frames"])
    ]
    return Stop(tuple(frames[-_MOST_FRAMES:]), tuple(told["message"]), told["missing"])


def _stops_in(node: Any, cells: Sequence[Cell]) -> Iterator[tuple[Cell, Stop]]:
    """A cell that lacks a name gets the stop of the cell that was to define it."""
    undefined: dict[str | None, Stop] = {}
    for cell, ran in zip(cells, node.cells[1:], strict=True):
        for output in ran.outputs:
            if tracebacks.MIME_TYPE in output.get("data", {}):
                stop = _stop(output, cells)
                asked = pycode.asked_for(cell.source) if cell.judged else []
                earlier = (undefined[n] for n in (stop.missing, *asked) if n in undefined)
                stop = next(earlier, stop)
                if cell.role != "test":
                    undefined |= dict.fromkeys(pycode.names(cell.source).binds, stop)
                yield cell, stop


def stops(rules: Rules, answers: Mapping[str, str]) -> dict[CellKey, Stop]:
    """Each cell that fails in a kernel, with these answers, by grade id, for the solutions."""
    master = rules.master
    cells = {notebook.name: _cells_to_run(notebook, answers) for notebook in master.notebooks}
    first = Cell("record", "code", "provided", _RECORD, _RECORD, {})
    nodes = {
        f"{n.name}.ipynb": nbformat.from_dict(
            ipynb.document(
                (ipynb.with_text(c, c.source) for c in (first, *cells[n.name])), n.metadata
            )
        )
        for n in master.notebooks
    }
    try:
        execute_in_turn(nodes, master, rules.files, 2 * rules.limits.cell_seconds)
    except Refused:  # the kernel died, of which the grader has told already
        return {}
    return {
        (name, cell.id): stop
        for name in cells
        for cell, stop in _stops_in(nodes[f"{name}.ipynb"], cells[name])
    }
