"""Tell a student how far they are: in this kernel, and in the file that they will hand in."""

import json
import os
import sys
import time
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from textwrap import shorten
from typing import Any

from lowrank.checks import frontend, rehearsal
from lowrank.checks.outcome import CheckFailed

_PLACEHOLDER = "YOUR ANSWER HERE"
_ERRORS_SHOWN = 3
_HEADINGS = {
    "passed": "✓ Passed",
    "failed": "✗ Not right yet",
    "blank": "○ Not attempted",
    "changed": "? Changed since its check ran",
}

frontend.show_not_attempted_calmly()  # here, so that importing `lowrank.checks` is enough


def _print_states(states: Mapping[str, str]) -> None:
    if not states:
        print("No check has run yet.")
        return
    passed = sum(state == "passed" for state in states.values())
    print(f"Visible checks passed: {passed} of the {len(states)} that have run.")
    for state, heading in _HEADINGS.items():
        if names := [name for name in states if states[name] == state]:
            print(f"{heading}: {', '.join(names)}")


def progress() -> None:
    """Say which of the checks that have run in this kernel pass."""
    _print_states(rehearsal.states(sys._getframe(1).f_globals))


@dataclass(frozen=True)
class _Work:
    """A notebook to hand in. Each cell's source is one string."""

    cells: list[dict[str, Any]]
    folder: Path
    name: str
    version: str


def _cells(notebook: Any) -> list[dict[str, Any]]:
    return [{**cell, "source": "".join(cell["source"])} for cell in notebook["cells"]]


def _saved(path: Path) -> _Work:
    if not path.is_file():
        nearby = ", ".join(sorted(other.name for other in path.parent.glob("*.ipynb"))) or "none"
        raise CheckFailed(
            f"There is no file {path.absolute()}",
            f"Give the name under which you saved your work (notebooks in that folder: {nearby}).",
        )
    try:
        cells = _cells(json.loads(path.read_bytes()))
    except (OSError, ValueError, LookupError, TypeError) as error:
        raise CheckFailed(
            f"{path.name} cannot be read as a notebook", "Save it again, as an .ipynb file."
        ) from error
    when = time.strftime("%H:%M on %d %b", time.localtime(path.stat().st_mtime))
    return _Work(cells, path.resolve().parent, path.name, f"as it was saved at {when}")


def _open_work() -> _Work | None:
    """The notebook that the student is in, if the front end can say."""
    if notebook := frontend.colab_notebook():
        download = "as it stands now (get it with File, Download, Download .ipynb)"
        return _Work(_cells(notebook), Path.cwd(), "this notebook", download)
    path = frontend.notebook_path()
    return _saved(path) if path and path.is_file() else None


def _choose(path: str | os.PathLike[str] | None) -> _Work | None:
    """The open lesson comes before `path`, which may name it as it was before Save As."""
    work = _open_work()
    is_lesson = work and any("nbgrader" in cell.get("metadata", {}) for cell in work.cells)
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


def _blank_written_answers(cells: list[dict[str, Any]]) -> list[str]:
    blank = []
    for number, cell in enumerate(cells, 1):
        marks, text = cell.get("metadata", {}).get("nbgrader", {}), cell["source"].strip()
        untouched = text == _PLACEHOLDER or (marks.get("solution") and not text)
        if cell.get("cell_type") == "markdown" and untouched:
            blank.append(marks.get("grade_id", f"cell {number}"))
    return blank


def hand_in(path: str | os.PathLike[str] | None = None, seconds: float = 300) -> None:
    """Run this notebook, as saved, in a fresh process. Say what is left, and what to hand in.

    `path` is needed only where the front end cannot say which notebook is open. This sends the
    work nowhere, and gives up after `seconds`.
    """
    if rehearsal.under_way() or (work := _choose(path)) is None:
        return
    sources = [cell["source"] for cell in work.cells if cell.get("cell_type") == "code"] or [""]
    print(f"Running {work.name} from the top, {work.version}...", flush=True)
    run = rehearsal.rehearse(sources, work.folder, seconds)

    def describe(index: int) -> str:
        first_line = sources[index].strip().partition("\n")[0]
        return f"Code cell {index + 1} (`{first_line[:50]}`)"

    _print_states(run.states)
    here = rehearsal.states(sys._getframe(1).f_globals)
    if lost := [n for n in run.states if here.get(n) == "passed" != run.states[n]]:
        print(
            f"? Passed here, but not from the top: {', '.join(lost)}. Save the notebook. If you "
            "have, look for something that they use which is defined below them, or no longer."
        )
    if blank := _blank_written_answers(work.cells):
        print(f"○ Written answers still blank: {', '.join(blank)}")
    for index, error in run.errors[:_ERRORS_SHOWN]:
        print(f"✗ {describe(index)} stopped with {shorten(error, 160)}")
    if len(run.errors) > _ERRORS_SHOWN:
        print(f"✗ Later cells that also stopped: {len(run.errors) - _ERRORS_SHOWN}")
    if run.stuck_at is not None:
        how = f"was still running after {seconds:g} s" if run.timed_out else "crashed Python"
        print(f"✗ {describe(run.stuck_at)} {how}, so the cells below it did not run.")
    if set(run.states.values()) == {"passed"} and not (blank or run.errors or run.stuck_at):
        print("Your work is ready to hand in. Hidden tests and written answers are marked later.")
    _print_files(work, run.files)


def _print_files(work: _Work, needed: list[str]) -> None:
    print(f"Files to hand in:\n    {work.name}")
    for path in map(Path, needed):
        if not path.is_relative_to(work.folder):
            print(f"    {path} (the notebook needs it: move it into the notebook's folder first)")
        elif path != work.folder / work.name:
            print(f"    {path.relative_to(work.folder)} (the notebook needs it)")
