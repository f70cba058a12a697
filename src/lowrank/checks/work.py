"""Find and read the notebook that a student will hand in."""

import json
import os
import re
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from lowrank.checks import frontend, outline
from lowrank.checks.outcome import CheckFailed
from lowrank.checks.outline import Outline, Part
from lowrank.checks.personal import HEADING

_NUMBERS_FOR = re.compile(f"^{re.escape(HEADING)} `(.*)`", re.MULTILINE)


@dataclass(frozen=True)
class Work:
    parts: tuple[Part, ...]
    numbers_for: str  # the id whose personal numbers its outputs show
    folder: Path
    name: str
    version: str

    @property
    def lesson(self) -> Outline:
        """What was released. If that is not known, the notebook stands for it."""
        texts = [part.text for part in self.parts]
        found = outline.released(texts, self.folder)
        return found if found.parts else Outline(self.parts)

    def copy_of(self, original: Part) -> Part | None:
        """The student's copy of a released cell. Pasting and some editors lose a cell's marks."""
        tests = [part for part in self.parts if part.cell.tests and original.cell.tests]
        for candidates in (
            [part for part in self.parts if original.id and part.id == original.id],
            [
                part
                for part in self.parts
                if original.grade_id and part.grade_id == original.grade_id
            ],
            [part for part in tests if part.cell.code == original.cell.code],
        ):
            if candidates:
                return candidates[0]
        return None


def _read(notebook: Any, folder: Path, name: str, version: str) -> Work:
    outputs = (output for cell in notebook["cells"] for output in cell.get("outputs", ()))
    shown = _NUMBERS_FOR.findall("\n".join("".join(output.get("text", "")) for output in outputs))
    parts = tuple(outline.parts_of(notebook["cells"]))
    return Work(parts, shown[0] if shown else "", folder, name, version)


def _saved(path: Path) -> Work:
    if not path.is_file():
        nearby = ", ".join(sorted(other.name for other in path.parent.glob("*.ipynb"))) or "none"
        raise CheckFailed(
            f"There is no file {path.absolute()}",
            f"Give the name under which you saved your work (notebooks in that folder: {nearby}).",
        )
    when = time.strftime("as it was saved at %H:%M on %d %b", time.localtime(path.stat().st_mtime))
    try:
        return _read(json.loads(path.read_bytes()), path.resolve().parent, path.name, when)
    except (OSError, ValueError, LookupError, TypeError, AttributeError) as error:
        raise CheckFailed(
            f"{path.name} cannot be read as a notebook", "Save it again, as an .ipynb file."
        ) from error


def open_now() -> Work | None:
    """The notebook that the student is in, if the front end can say."""
    if notebook := frontend.colab_notebook():
        download = "as it stands now (get it with File, Download, Download .ipynb)"
        return _read(notebook, Path.cwd(), "this notebook", download)
    path = frontend.notebook_path()
    return _saved(path) if path and path.is_file() else None


def choose(path: str | os.PathLike[str] | None) -> Work | None:
    """The open lesson comes before `path`, which may name it as it was before Save As."""
    work = open_now()
    is_lesson = work and any(part.grade_id for part in work.parts)
    if work and (path is None or is_lesson):
        if path is not None and Path(path).name != work.name:
            print(f"You are in {work.name}, so that is checked, and not {Path(path).name}.")
        return work
    if path is None:
        print(
            "? Cannot tell which notebook you are in, so nothing was checked. "
            'Save it, and give its name: hand_in("my-notebook.ipynb").'
        )
        return None
    named = _saved(Path(path).expanduser())
    if work is None and frontend.kernel_shell():
        print(f"? Cannot tell whether {named.name} is the notebook that you are in. Make sure.")
    return named
