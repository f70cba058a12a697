"""Fold the checks and the set-up of a lesson written with lowrank.checks, each to one line."""

from dataclasses import replace
from typing import Any

from lowrank.checks.cell_text import TITLE
from staffroom.analysis import pycode
from staffroom.model.master import Cell

_FOLD_KEYS = ("jupyter", "cellView")


def added_title(cell: Cell) -> str:
    return f"{TITLE} Check {cell.exercise}: run this cell\n"


def folded(cell: Cell) -> Cell:
    """A check gains a title. Provided code is folded if its author gave it one."""
    if cell.judged and pycode.statements(cell.released):
        if not cell.released.startswith((TITLE, "%%")):
            title = added_title(cell)
            cell = replace(cell, source=title + cell.source, released=title + cell.released)
    elif not (cell.role == "provided" and cell.released.startswith(TITLE)):
        return cell
    jupyter = {"source_hidden": True, **cell.metadata.get("jupyter", {})}
    return replace(cell, metadata={**cell.metadata, "jupyter": jupyter, "cellView": "form"})


def fold_metadata(cell: Cell) -> dict[str, Any]:
    """The part of a cell's metadata that says whether it is folded."""
    return {key: cell.metadata[key] for key in _FOLD_KEYS if key in cell.metadata}
