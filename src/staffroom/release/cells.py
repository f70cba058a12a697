"""What nbgrader's metadata says that a master's cell is, and whether its text agrees."""

import re
from collections.abc import Container, Iterator
from typing import Any

from nbgrader import utils
from nbgrader.nbgraderformat import MetadataValidator, SchemaTooNewError, SchemaTooOldError

from staffroom.course.needs import role_of
from staffroom.release.markers import Markers

_OTTER_BLOCK = re.compile(r"^(# *)?(BEGIN (QUESTION|ASSIGNMENT)|ASSIGNMENT CONFIG) *$", re.M)
_OTTER_SOLUTION = re.compile(r"^ *[^#\s].*# ?SOLUTION( NO PROMPT)? *$", re.M)
_MAY_HOLD = {
    "solution": ("answer", utils.is_solution),
    "hidden test": ("test", utils.is_grade),
    "mark scheme": ("task", lambda cell: utils.is_task(cell) or utils.is_solution(cell)),
}


def otter_line(notebook: Any, markers: Markers) -> str | None:
    """A line that only Otter reads. nbgrader would release what it marks."""
    for cell in notebook.cells:
        kept = markers.without(cell.source, "solution")
        replaced_whole = utils.is_solution(cell) and not markers.opens(cell.source, "solution")
        found = _OTTER_BLOCK.search(cell.source) or (
            cell.cell_type == "code" and not replaced_whole and _OTTER_SOLUTION.search(kept)
        )
        if found and not any(marker in found[0] for marker in markers.all):
            return found[0].strip()
    return None


def cell_faults(notebook: Any, markers: Markers, enforced: Container[str]) -> list[str]:
    """What nbgrader would stop at too. The `enforced` kinds of region need their kind of cell."""
    faults, seen = [], set()
    for cell in notebook.cells:
        grade_id = str(cell.metadata.get("nbgrader", {}).get("grade_id") or "")
        found = [*_marker_faults(cell, markers, enforced), *_metadata_faults(cell)]
        if grade_id and role_of(cell) != "text":
            found += ["another cell has the same grade id"] * (grade_id in seen)
            seen.add(grade_id)
        faults += [f"cell `{grade_id or cell['id']}`: {fault}." for fault in found]
    return faults


def _marker_faults(cell: Any, markers: Markers, enforced: Container[str]) -> Iterator[str]:
    text = cell.source
    for kind, (name, fits) in _MAY_HOLD.items():
        if markers.unclosed(text, kind):
            yield from markers.mistyped(text)
            yield markers.unpaired(kind)
        elif kind in enforced and markers.opens(text, kind) and not fits(cell):
            yield f"it holds a {kind}, but is not marked as nbgrader's {name} cell"
        # Each kind is looked for in what the one before it leaves.
        replaced_whole = kind == "solution" and fits(cell) and not markers.opens(text, kind)
        text = "" if replaced_whole else markers.without(text, kind)


def _metadata_faults(cell: Any) -> Iterator[str]:
    try:
        MetadataValidator().validate_cell(cell)
    except (SchemaTooOldError, SchemaTooNewError):
        yield "its nbgrader metadata is of another version; run `nbgrader update .`"
    except Exception as error:
        yield f"its nbgrader metadata is not valid ({str(error).splitlines()[0][:100]})"
