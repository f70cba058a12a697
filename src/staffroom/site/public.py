"""What is public. The rest of `site` sees no master, only the `Lesson`s that are made here.

Each rule lets something in, so that whatever no rule knows stays out.
"""

import ast
import io
import json
import re
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from lowrank.checks.cell_text import TITLE
from lowrank.checks.personal import STUDENT_ID
from staffroom.analysis import pycode
from staffroom.course.folder import Course
from staffroom.markup import pictures
from staffroom.model.dressing import undressed
from staffroom.model.errors import StaffroomError
from staffroom.model.master import LESSON_MARK, Cell, Master, Notebook
from staffroom.questions import practice

PRIVATE, PRIVATE_FOLD, NOTEBOOK_ONLY = "private", "private-fold", "notebook-only"  # cells' tags

_DEFINITIONS, _IMPORTS = (ast.FunctionDef, ast.ClassDef), (ast.Import, ast.ImportFrom)
_UNREADABLE = (FileNotFoundError, ValueError, LookupError, TypeError)
_CHECKING = {"check", "expect"}
_FOLDED_ANSWER = re.compile(r"<details[^>]*>(?!\s*<summary>\s*Hint).*?</details>", re.S | re.I)


@dataclass(frozen=True)
class Passage:
    """A cell, as far as it is public.

    `personal` is the place of a student's own numbers, and `answer` that of their answer.
    """

    kind: Literal["prose", "exercise", "provided", "demo", "personal", "answer"]
    text: str = ""
    tags: Sequence[str] = ()
    outputs: Sequence[Mapping[str, Any]] = ()  # each by media type
    withheld: bool = False  # it has output that is not shown


@dataclass(frozen=True)
class Lesson:
    name: str
    points: float
    builds_on: Sequence[str]
    passages: Sequence[Passage]
    pictures: Mapping[str, str] = field(repr=False)  # those in its prose, by address
    archive: bytes = field(repr=False)  # the zip; the next two are taken from it
    notebook: bytes = field(repr=False)
    practice: bytes | None = field(repr=False)


def is_lesson(master: Master) -> bool:
    """The mark names its folder, so that a lesson which is copied to make an exam has none."""
    marks = [notebook.metadata.get(LESSON_MARK, {}) for notebook in master.notebooks]
    return [mark.get("lesson") for mark in marks] == [master.assignment]


def how_to_mark(name: str) -> str:
    mark = json.dumps({LESSON_MARK: {"lesson": name}}, ensure_ascii=False)[1:-1]
    return (
        f"To publish one, such as {name}, add {mark} to its notebook's metadata (in JupyterLab: "
        "Property Inspector, Advanced Tools), and release it again. It must be the only notebook "
        "in its folder. Never do this to an exam."
    )


def read_lesson(course: Course, master: Master) -> Lesson:
    """From the release that the gradebook holds, its zip, and its worked solution's outputs."""
    (notebook,), name = master.notebooks, master.assignment
    archive, files = _handed_out(course, master)
    in_prose = {}
    for path, content in files.items():
        if any(path in cell.released for cell in notebook.cells if cell.type == "markdown"):
            in_prose[path] = pictures.embed_file(path, content) or ""
    for cell in notebook.with_role("text", "task"):
        in_prose |= pictures.attached(cell.attachments)
    builds_on = notebook.metadata[LESSON_MARK].get("builds_on", [])
    return Lesson(
        name,
        master.points,
        list(map(str, builds_on if isinstance(builds_on, list) else [builds_on])),
        list(_passages(notebook, _worked_outputs(course, name, notebook))),
        in_prose,
        archive,
        files[f"{notebook.name}.ipynb"],
        files.get(practice.FILE),
    )


def _out_of_step(path: str, name: str) -> StaffroomError:
    return StaffroomError(
        f"{path} is missing, or is not that of the last release. Run `staffroom release {name}`."
    )


def _cells(notebook: bytes) -> list[Any]:
    return json.loads(notebook)["cells"]


def _handed_out(course: Course, master: Master) -> tuple[bytes, dict[str, bytes]]:
    """The zip and its files, once it is shown to hold no notebook but the released one."""
    (notebook,), name = master.notebooks, master.assignment
    path = course.release_zip(name)
    try:
        content = path.read_bytes()
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            files = {p.removeprefix(f"{name}/"): archive.read(p) for p in archive.namelist()}
        handed_out = {
            file: [(undressed("".join(c["source"])), c.get("outputs", [])) for c in _cells(each)]
            for file, each in files.items()
            if file.endswith(".ipynb")
        }
    except (*_UNREADABLE, zipfile.BadZipFile) as error:
        raise _out_of_step(course.shown(path), name) from error
    released: list[Any] = [(undressed(cell.released), []) for cell in notebook.cells]
    if handed_out != {f"{notebook.name}.ipynb": released}:
        raise _out_of_step(course.shown(path), name)
    return content, files


def _worked_outputs(course: Course, name: str, notebook: Notebook) -> dict[str, list[Any]]:
    """Those of the demonstrations, by cell id."""
    path = course.solutions(name) / f"{notebook.name}.ipynb"
    demos = {cell.id: cell.released for cell in notebook.cells if cell.demo}
    try:
        cells = [cell for cell in _cells(path.read_bytes()) if cell["id"] in demos]
        if {cell["id"]: "".join(cell["source"]) for cell in cells} == demos:
            return {cell["id"]: list(_results(cell["outputs"])) for cell in cells}
    except _UNREADABLE as error:
        raise _out_of_step(course.shown(path), name) from error
    raise _out_of_step(course.shown(path), name)


def _results(outputs: list[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    """No error and no warning, since those quote the solution's lines."""
    for output in outputs:
        if output.get("name") == "stdout":
            yield {"text/plain": "".join(output["text"])}
        elif "data" in output:
            shown = (kind for kind in output["data"] if kind.startswith(("text/", "image/")))
            yield {kind: "".join(output["data"][kind]) for kind in shown}


def _passages(notebook: Notebook, outputs: Mapping[str, list[Any]]) -> Iterator[Passage]:
    answers: set[str] = set()  # names that hold an answer's value, or something made from one
    for cell in notebook.cells:
        tags = _tags(cell)
        if cell.type == "markdown" and cell.role in ("text", "task"):
            text = _FOLDED_ANSWER.sub("", cell.released) if PRIVATE_FOLD in tags else cell.released
            passage = None if PRIVATE in tags else Passage("prose", text, tags)
        elif cell.type == "code" and cell.role == "answer":
            answers |= _values_set(cell)
            is_function = re.search(r"^(def|class) ", cell.released, re.MULTILINE)
            passage = Passage("exercise", cell.released) if is_function else Passage("answer")
        elif cell.role == "answer":
            passage = Passage("answer")
        elif cell.type == "code" and cell.role == "provided":
            reads = pycode.names(cell.released).reads
            may_use_answer = not answers.isdisjoint(reads) or pycode.parse(cell.released) is None
            if may_use_answer:
                answers |= _values_set(cell)
            passage = _provided(cell, outputs.get(cell.id, []), may_use_answer or PRIVATE in tags)
        else:
            passage = None
        if passage and NOTEBOOK_ONLY not in tags:
            yield passage


def _tags(cell: Cell) -> list[str]:
    """`Private` must do as well as `private`."""
    return [str(tag).strip().lower() for tag in cell.metadata.get("tags", ())]


def _values_set(cell: Cell) -> set[str]:
    """A function of an answer's is there to be used on other data, but a value is the answer."""
    harmless = (*_IMPORTS, *_DEFINITIONS) if cell.role == "answer" else _IMPORTS
    statements = [s for s in pycode.statements(cell.source) if not isinstance(s, harmless)]
    return set(pycode.names_in(statements).binds)


def _provided(cell: Cell, outputs: list[Any], is_private: bool) -> Passage | None:
    reads = pycode.names(cell.released).reads
    tags = _tags(cell)
    if STUDENT_ID in reads:
        return Passage("personal")
    if cell.released.startswith(TITLE) or not _CHECKING.isdisjoint(reads):  # it serves the checks
        return None
    if not cell.demo:
        return None if PRIVATE in tags else Passage("provided", cell.released)
    return Passage("demo", cell.released, tags, [] if is_private else outputs, is_private)
