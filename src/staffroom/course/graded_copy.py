"""The notebooks in autograded/."""

import json
from typing import Any

from staffroom.course.files import write_atomically
from staffroom.course.folder import Course
from staffroom.model.answer import GradedCell
from staffroom.model.errors import StaffroomError
from staffroom.model.master import Cell, Master, Notebook
from staffroom.model.result import Result


def read_graded_copy(
    course: Course, student: str, assignment: str, notebook: Notebook
) -> list[GradedCell]:
    path = course.autograded(student, assignment) / f"{notebook.name}.ipynb"
    try:
        document = json.loads(path.read_bytes())
    except (ValueError, FileNotFoundError) as error:
        raise StaffroomError(
            f"{course.shown(path)} is missing or damaged. With the work in submitted/, "
            f"run `staffroom autograde {assignment} --student {student} --force`."
        ) from error
    originals = {cell.id: cell for cell in notebook.cells}
    found = document["metadata"].get("staffroom", {}).get("elsewhere", ())
    elsewhere = [_cell(node, None) for node in found]
    cells = [
        _cell(node, originals.get(node.get("id")))
        for node in document["cells"]
        if node.get("id") in originals or "extra" in node["metadata"].get("tags", ())
    ]
    for cell in cells:
        if cell.blank and cell.master and cell.master.marked_by_hand:
            cell.elsewhere = elsewhere
    return cells


def _cell(node: dict[str, Any], original: Cell | None) -> GradedCell:
    own = node["metadata"].get("staffroom", {})
    cell = GradedCell(
        original,
        node["cell_type"],
        outputs=node.get("outputs", []),
        saved_outputs=own.get("saved_outputs"),
        blank=own.get("blank", False),
        files=own.get("files", []),
    )
    if cell.by_student:
        cell.text = "".join(own.get("typed", node["source"]))
        cell.attachments = node.get("attachments", {})
    elif original and original.role == "test":
        cell.outputs = [] if original.hidden else cell.outputs[:-1]  # the last is the verdict
    return cell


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
