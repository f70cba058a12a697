"""Tell a student how far they are: in this kernel, and in the file that they will hand in."""

import json
import os
import sys
from collections.abc import Mapping
from pathlib import Path
from textwrap import shorten
from typing import Any

from lowrank.checks import rehearsal
from lowrank.checks.outcome import CheckFailed

_PLACEHOLDER = "YOUR ANSWER HERE"
_ERRORS_SHOWN = 3
_HEADINGS = {
    "passed": "✓ Passed",
    "failed": "✗ Not right yet",
    "blank": "○ Not attempted",
    "changed": "? Changed since its check ran",
}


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


def _read_cells(path: Path) -> list[dict[str, Any]]:
    """The notebook's cells, each with its source as one string."""
    if not path.is_file():
        nearby = ", ".join(sorted(other.name for other in path.parent.glob("*.ipynb"))) or "none"
        raise CheckFailed(
            f"There is no file {path.absolute()}",
            f"Give the name under which you saved your work (notebooks in that folder: {nearby}).",
        )
    try:
        cells = json.loads(path.read_bytes())["cells"]
        return [{**cell, "source": "".join(cell["source"])} for cell in cells]
    except (OSError, ValueError, LookupError, TypeError) as error:
        raise CheckFailed(
            f"{path.name} cannot be read as a notebook", "Save it again, as an .ipynb file."
        ) from error


def _blank_written_answers(cells: list[dict[str, Any]]) -> list[str]:
    blank = []
    for number, cell in enumerate(cells, 1):
        marks, text = cell.get("metadata", {}).get("nbgrader", {}), cell["source"].strip()
        untouched = text == _PLACEHOLDER or (marks.get("solution") and not text)
        if cell.get("cell_type") == "markdown" and untouched:
            blank.append(marks.get("grade_id", f"cell {number}"))
    return blank


def hand_in(path: str | os.PathLike[str], seconds: float = 300) -> None:
    """Run the saved notebook from the top in a fresh process, and say what is left to do.

    This sends nothing anywhere, and gives up after `seconds`.
    """
    if rehearsal.under_way():
        return
    notebook = Path(path).expanduser()
    cells = _read_cells(notebook)
    sources = [cell["source"] for cell in cells if cell.get("cell_type") == "code"] or [""]
    print(f"Running {notebook.name} from the top, as it was last saved...", flush=True)
    run = rehearsal.rehearse(sources, notebook.resolve().parent, seconds)

    def describe(index: int) -> str:
        first_line = sources[index].strip().partition("\n")[0]
        return f"Code cell {index + 1} (`{first_line[:50]}`)"

    _print_states(run.states)
    if blank := _blank_written_answers(cells):
        print(f"○ Written answers still blank: {', '.join(blank)}")
    for index, error in run.errors[:_ERRORS_SHOWN]:
        print(f"✗ {describe(index)} stopped with {shorten(error, 160)}")
    if len(run.errors) > _ERRORS_SHOWN:
        print(f"✗ Later cells that also stopped: {len(run.errors) - _ERRORS_SHOWN}")
    if run.stuck_at is not None:
        how = f"was still running after {seconds:g} s" if run.timed_out else "crashed Python"
        print(f"✗ {describe(run.stuck_at)} {how}, so the cells below it did not run.")
    if set(run.states.values()) == {"passed"} and not (blank or run.errors or run.stuck_at):
        print("The file is ready to hand in. Hidden tests and written answers are marked later.")
