"""What nbgrader's metadata says that a master's cell is, and whether its text agrees."""

from collections.abc import Iterator
from typing import Any

from nbgrader import utils
from nbgrader.nbgraderformat import MetadataValidator, SchemaTooNewError, SchemaTooOldError

from staffroom.model.master import Role
from staffroom.release.markers import Markers

_MAY_HOLD = {"solution": ["answer"], "hidden test": ["test"], "mark scheme": ["answer", "task"]}


def role_of(cell: Any) -> Role:
    if utils.is_task(cell):
        return "task"
    if utils.is_solution(cell):
        return "answer"
    if cell.cell_type != "code":
        return "text"
    return "test" if utils.is_grade(cell) else "provided"


def cell_faults(notebook: Any, markers: Markers) -> list[str]:
    faults, seen = [], set()
    for cell in notebook.cells:
        grade_id = str(cell.metadata.get("nbgrader", {}).get("grade_id") or "")
        found = [*markers.faults(cell.source), *_metadata_faults(cell, grade_id, markers)]
        if grade_id and role_of(cell) != "text":
            found += ["another cell has the same grade id"] * (grade_id in seen)
            seen.add(grade_id)
        faults += [f"cell `{grade_id or cell['id']}`: {fault}." for fault in found]
    return faults


def _metadata_faults(cell: Any, grade_id: str, markers: Markers) -> Iterator[str]:
    try:
        MetadataValidator().validate_cell(cell)
    except (SchemaTooOldError, SchemaTooNewError):
        yield "its nbgrader metadata is of another version; run `nbgrader update .`"
    except Exception as error:
        yield f"its nbgrader metadata is not valid ({str(error).splitlines()[0][:100]})"
    for kind, roles in _MAY_HOLD.items():
        if markers.regions(cell.source, kind) and role_of(cell) not in roles:
            yield f"it holds a {kind}, but is not marked as nbgrader's {roles[0]} cell"
    if grade_id.endswith("-hidden") and not markers.regions(cell.source, "hidden test"):
        yield "it is named hidden, but has no hidden-test markers"
