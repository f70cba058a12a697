"""Read source/<assignment>/ into a Master, through nbgrader's own preprocessors."""

import ast
import copy
import json
import random
import re
from dataclasses import replace
from pathlib import Path
from typing import Any
from urllib.parse import quote

import nbformat
from nbgrader import preprocessors, utils
from traitlets.config import Config

from lowrank.student_ids import STUDENT_ID
from staffroom.analysis import pycode
from staffroom.analysis.seeds import with_seed
from staffroom.course.config_files import working_in
from staffroom.course.folder import Course
from staffroom.course.needs import role_of
from staffroom.course.seed import course_seed
from staffroom.course.sources import skipped
from staffroom.model import ipynb
from staffroom.model.digests import digest
from staffroom.model.dressing import dressed
from staffroom.model.errors import Refused
from staffroom.model.master import LESSON_MARK, Cell, Master, Notebook
from staffroom.release import skips
from staffroom.release.cells import cell_faults, otter_line
from staffroom.release.exercises import link_exercises
from staffroom.release.folding import folded
from staffroom.release.markers import KINDS, Markers
from staffroom.release.nbgrader_setup import NbgraderSetup
from staffroom.release.numbering import write_numbers, write_points

_CELL_METADATA = ("nbgrader", "tags", "deletable", "editable", "jupyter", "slideshow")
_GRADING_METADATA = ("grade", "grade_id", "locked", "points", "schema_version", "solution", "task")


def read_master(course: Course, assignment: str, config: Config) -> Master:
    setup = NbgraderSetup(config)
    setup.require_followed(course)
    settings, seed = setup.settings(assignment), course_seed(course)
    with working_in(course.root):
        markers = Markers(settings)
        loaded = {path: _load_checked(path, setup, markers) for path in course.masters(assignment)}
        settings |= skips.apply(list(loaded.values()), skipped(course, assignment))
        for notebook in loaded.values():
            if LESSON_MARK in notebook.metadata:
                write_numbers(notebook.cells)
                write_points(notebook.cells)
        notebooks = [_convert(loaded[path], path, setup, markers, seed) for path in loaded]
    return Master(assignment, notebooks, settings)


def _apply(step: type, notebook: Any, path: Path, setup: NbgraderSetup) -> Any:
    resources = {"metadata": {"path": str(path.parent)}, "nbgrader": {}}
    return setup.release.step(step)(notebook, resources)[0]


def _load(path: Path, setup: NbgraderSetup) -> Any:
    try:
        notebook = nbformat.convert(nbformat.reader.reads(path.read_text("utf-8-sig")), 4)
        notebook = _apply(preprocessors.IncludeHeaderFooter, notebook, path, setup)
    except Exception as error:
        raise Refused(
            [f"{path.name} cannot be read ({str(error)[:100]}). Save it from Jupyter."]
        ) from error
    language = notebook.metadata.get("kernelspec", {}).get("language", "python")
    if language.lower() != "python":
        raise Refused([f"{path.name} is in {language}, and only Python can be graded."])
    seen = set()
    for cell in notebook.cells:
        # A missing id comes from the content, so that it stays when other cells come and go.
        while cell.get("id") in seen or not cell.get("id"):
            content = cell.metadata.get("nbgrader", {}).get("grade_id") or cell.source
            cell["id"] = digest([cell.get("id") or "", str(content)])[:8]
        seen.add(cell["id"])
    return notebook


def _load_checked(path: Path, setup: NbgraderSetup, markers: Markers) -> Any:
    notebook = _load(path, setup)
    if line := otter_line(notebook, markers):
        begin, end = markers.pairs["solution"]
        fault = (
            f"{path.name} is in Otter's format (`{line}`), so its answers would be released. Put "
            f"each solution between `### {begin}` and `### {end}` in an nbgrader answer cell, and "
            "each test in a test cell with points."
        )
        raise Refused([fault])
    enforced = [kind for kind in KINDS if setup.enforces_metadata(kind)]
    if faults := cell_faults(notebook, markers, enforced):
        raise Refused([f"{path.name}, {fault}" for fault in faults])
    return notebook


def _convert(
    notebook: Any, path: Path, setup: NbgraderSetup, markers: Markers, seed: str | None
) -> Notebook:
    for cell in notebook.cells:
        cell.metadata = nbformat.from_dict(
            {k: v for k, v in cell.metadata.items() if k in _CELL_METADATA}
        )
        if seed is not None and role_of(cell) == "provided":
            cell.source = with_seed(cell.source, seed)
        marks = cell.metadata.get("nbgrader", {})
        for key in marks.keys() - set(_GRADING_METADATA):
            del marks[key]
        if role_of(cell) == "provided" and not utils.is_locked(cell):
            _adopt_solution(cell, markers)
    random.seed(path.stem)  # AUTOTEST's salts, so that an unchanged master gives the same release
    try:
        notebook = _apply(preprocessors.InstantiateTests, notebook, path, setup)
    except FileNotFoundError as error:
        name = setup.release.step(preprocessors.InstantiateTests).autotest_filename
        fault = (
            f"{path.name} has AUTOTEST lines, but there is no {name} beside it or in the course's "
            "folder. Put their templates there: `nbgrader quickstart --autotest` makes an example."
        )
        raise Refused([fault]) from error
    except Exception as error:
        cause = re.sub(r"\x1b\[[\d;]*m", "", str(error)).strip().splitlines()[-1:]
        raise Refused(
            [f"{path.name}: its AUTOTEST lines cannot be expanded ({''.join(cause)})."]
        ) from error
    full = _apply(preprocessors.LockCells, notebook, path, setup)
    full = _apply(preprocessors.ClearOutput, full, path, setup)
    try:
        stubbed = _apply(preprocessors.ClearSolutions, copy.deepcopy(full), path, setup)
    except ValueError as error:  # no stub for this spelling of the language
        raise Refused([f"{path.name}: {error}."]) from error
    cells = link_exercises(
        [_cell(a, b.source, markers) for a, b in zip(full.cells, stubbed.cells, strict=True)]
    )
    if any(cell.judged for cell in cells):
        tested = {cell.exercise for cell in cells if cell.role == "test"}
        cells = [folded(_soften(cell, markers, cell.exercise in tested)) for cell in cells]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    metadata = {"kernelspec": {**kernel, **notebook.metadata.get("kernelspec", {})}}
    if isinstance(mark := notebook.metadata.get(LESSON_MARK), dict):
        metadata[LESSON_MARK] = {key: mark[key] for key in ("lesson", "builds_on") if key in mark}
    cells = [_with_checksum(c, c.source if c.role == "test" else c.released) for c in cells]
    return Notebook(path.stem, metadata, cells)


def _adopt_solution(cell: Any, markers: Markers) -> None:
    """Without `enforce_metadata`, a plain cell that holds a solution is the student's to fill."""
    if markers.opens(cell.source, "solution"):
        marks = {"grade": False, "locked": False, "solution": True, "schema_version": 3}
        cell.metadata.nbgrader = nbformat.from_dict(marks | {"grade_id": f"cell-{cell['id']}"})


def _cell(full: Any, stubbed: str, markers: Markers) -> Cell:
    text = markers.without(markers.without(stubbed, "hidden test"), "mark scheme")
    role, source = role_of(full), full.source
    if role in ("test", "provided"):  # what nbgrader would run: it restores only a locked cell
        source = stubbed if utils.is_locked(full) else text
    pictures = {
        k: v
        for k, v in full.get("attachments", {}).items()
        if f"attachment:{quote(k)}" in text or f"attachment:{k}" in text
    }
    plain = json.loads(json.dumps([full.metadata, pictures]))
    return Cell(full["id"], full.cell_type, role, source, text, *plain)


def _soften(cell: Cell, markers: Markers, is_tested: bool) -> Cell:
    """Let Run All pass a test that fails, a value that is not filled in yet, and unused room."""
    if cell.role == "test" or (cell.role == "answer" and _stops_in_a_class(cell)):
        tags = list(dict.fromkeys([*cell.metadata.get("tags", []), "raises-exception"]))
        return replace(cell, metadata={**cell.metadata, "tags": tags})
    regions = markers.regions(cell.source, "solution")
    if cell.type != "code" or len(regions) != 1 or regions[0][:1].isspace():
        return cell
    stub = _calm_stub(cell, regions[0], is_tested)
    stretches = markers.split(cell.source, "solution")
    text = "\n".join(stub if inside else text for inside, text in stretches)
    return replace(cell, released=markers.without(text, "mark scheme")) if stub else cell


def _stops_in_a_class(cell: Cell) -> bool:
    """Whether its stub stands for whole methods, and so raises as soon as the cell runs."""
    statements = pycode.statements(cell.released) if cell.type == "code" else []
    bodies = (statement.body for statement in statements if isinstance(statement, ast.ClassDef))
    return any(isinstance(statement, ast.Raise) for body in bodies for statement in body)


def _calm_stub(cell: Cell, solution: str, is_tested: bool) -> str:
    """What stands for a solution without raising an error, or "" to keep nbgrader's stub."""
    if cell.grade_id == STUDENT_ID:
        return f'{STUDENT_ID} = "..."'
    if not (is_tested or cell.defines or cell.points is not None):
        return "# YOUR CODE HERE"
    body = pycode.statements(solution)
    if not all(isinstance(statement, ast.Assign) for statement in body):
        return ""
    bound = pycode.names_in(body).binds
    return "\n".join(f"{name} = ...  # YOUR ANSWER HERE" for name in cell.defines if name in bound)


def _with_checksum(cell: Cell, text: str) -> Cell:
    if not cell.locked and cell.role != "answer":
        return cell
    node = nbformat.from_dict({"cell_type": cell.type, "source": text, "metadata": cell.metadata})
    marks = {
        **cell.metadata["nbgrader"],
        "checksum": utils.compute_checksum(node),
        "cell_type": cell.type,
    }
    return replace(cell, metadata={**cell.metadata, "nbgrader": marks})


def released_notebook(notebook: Notebook) -> bytes:
    cells = (ipynb.with_text(_with_checksum(c, c.released), c.released) for c in dressed(notebook))
    return ipynb.to_bytes(ipynb.document(cells, notebook.metadata), for_git=True)
