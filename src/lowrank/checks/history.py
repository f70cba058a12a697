"""What has run in this kernel: which cell last set each name, and whether it got that far."""

import ast
import traceback
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np

from lowrank.checks import outline
from lowrank.checks.cell_text import CellText

_MOST_ENTRIES = 100


@dataclass(frozen=True)
class Run:
    """The latest run of a cell that sets, or used to set, one name."""

    cell: CellText
    cell_id: str
    done: bool  # whether it did set the name
    error: BaseException | None


runs: dict[str, Run] = {}
texts: set[str] = set()


def lesson() -> outline.Outline:
    """The released notebook that this kernel is running."""
    return outline.released(texts)


def _line_reached(error: BaseException | None) -> float:
    if error is None:
        return float("inf")
    frames = traceback.walk_tb(error.__traceback__)
    return next((line for frame, line in frames if frame.f_code.co_name == "<module>"), 0)


def record(cell: CellText, cell_id: str, error: BaseException | None) -> None:
    """Note a run of one of the student's cells. Not every front end gives `cell_id`."""
    reached = _line_reached(error)
    finished = [statement for statement in cell if (statement.node.end_lineno or 0) < reached]
    done = {name for statement in finished for name in statement.sets} if error else cell.sets
    earlier = {name for name, run in runs.items() if cell_id and run.cell_id == cell_id}
    for name in cell.sets | earlier:
        runs[name] = Run(cell, cell_id, name in done, error)


def record_earlier(cells: Iterable[CellText]) -> None:
    """Those that ran before anything watched. Each is taken to have ended, if it is valid."""
    for cell in cells:
        record(cell, "", SyntaxError("invalid syntax") if cell.statements is None else None)


def forget(names: Iterable[str]) -> None:
    for name in names:
        runs.pop(name, None)


def _is_own_work(name: str) -> bool:
    return name in runs and not any(s.imports and name in s.sets for s in runs[name].cell)


def behind(names: Iterable[str]) -> dict[str, Run]:
    """The runs that set these names, and those that set whatever their functions read."""
    found: dict[str, Run] = {}
    waiting = [name for name in names if name in runs]
    while waiting:
        name = waiting.pop(0)
        if name in found:
            continue
        found[name] = runs[name]
        for statement in runs[name].cell:
            if name in statement.sets and isinstance(statement.node, ast.FunctionDef):
                waiting += filter(_is_own_work, sorted(statement.reads))
    return found


def fingerprint(answer: Any) -> str:
    """The same for two runs of a number, an array or a text, but for rounding. Otherwise ""."""
    if isinstance(answer, str):
        return answer
    if isinstance(answer, int | float | np.number | np.ndarray | list | tuple):
        with suppress(Exception):  # a list may hold anything
            return " ".join(
                f"{entry:.6g}" for entry in np.asarray(answer, complex).flat[:_MOST_ENTRIES]
            )
    return ""
