"""The notebooks in autograded/."""

import json
from dataclasses import dataclass
from typing import Any

from staffroom.course.files import write_atomically
from staffroom.course.folder import Course
from staffroom.model.errors import StaffroomError
from staffroom.model.master import Cell, Master, Notebook
from staffroom.model.result import Result


@dataclass(frozen=True)
class GradedCell:
    """Only what is the student's: `text` is as typed, and empty for an instructor's cell."""

    master: Cell | None  # None for an extra cell
    type: str
    text: str
    attachments: dict[str, Any]
    outputs: list[dict[str, Any]]


def read_graded_copy(
    course: Course, student: str, assignment: str, notebook: Notebook
) -> list[GradedCell]:
    path = course.autograded(student, assignment) / f"{notebook.name}.ipynb"
    try:
        cells = json.loads(path.read_bytes())["cells"]
    except (ValueError, FileNotFoundError) as error:
        raise StaffroomError(
            f"{course.shown(path)} is missing or damaged. With the work in submitted/, "
            f"run `staffroom autograde {assignment} --student {student} --force`."
        ) from error
    originals = {cell.id: cell for cell in notebook.cells}
    graded = []
    for cell in cells:
        original = originals.get(cell.get("id"))
        if original is None and "extra" not in cell["metadata"].get("tags", ()):
            continue
        own = original is None or original.role == "answer"
        outputs = cell.get("outputs", [])
        if original and original.role == "test":
            outputs = [] if original.hidden else outputs[:-1]  # the last is the verdict
        text, attachments = (cell["source"], cell.get("attachments", {})) if own else ("", {})
        if own:
            text = cell["metadata"].get("staffroom", {}).get("typed", text)
        graded.append(GradedCell(original, cell["cell_type"], "".join(text), attachments, outputs))
    return graded


def has_graded_copy(course: Course, master: Master, student: str, key: str) -> bool:
    """Whether autograded/ holds the notebooks of the result with this key, which each ends with."""
    try:
        for notebook in master.notebooks:
            path = course.autograded(student, master.assignment) / f"{notebook.name}.ipynb"
            with path.open("rb") as stream:
                stream.seek(max(path.stat().st_size - 1024, 0))
                if key.encode() not in stream.read():
                    return False
    except FileNotFoundError:
        return False
    return True


def write_graded_copy(course: Course, student: str, assignment: str, result: Result) -> None:
    for name, graded in result.notebooks.items():
        write_atomically(course.autograded(student, assignment) / f"{name}.ipynb", graded.content)
