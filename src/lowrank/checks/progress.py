"""Tell a student how far they are: in this kernel, and in the file that they will hand in."""

import os
import sys
from collections.abc import Mapping
from pathlib import Path

from lowrank.checks import frontend, history, kernel, lesson, readiness, rehearsal, work
from lowrank.checks.outline import Outline

_HEADINGS = {
    kernel.PASSED: "✓ Passed",
    kernel.PARTIAL: "◐ Partly right",
    kernel.FAILED: "✗ Not right yet",
    kernel.BLANK: "○ Not attempted",
    kernel.CHANGED: "? Changed since its check ran",
}


def _print_states(states: Mapping[str, str], outline: Outline) -> None:
    if not states:
        print("No check has run yet.")
        return
    checks = {name: outline.check_of(name) or name for name in states}  # two names may share one
    run = set(checks.values())
    passed = run - {checks[name] for name in states if states[name] != kernel.PASSED}
    print(f"Visible checks passed: {len(passed)} of the {len(run)} that have run.")
    for state, heading in _HEADINGS.items():
        if names := [name for name in states if states[name] == state]:
            print(f"{heading}: {', '.join(map(outline.label, names))}")
    if unchecked := [name for name in outline.answers if name not in states]:
        print(f"○ Its check has not run: {', '.join(map(outline.label, unchecked))}")


def progress() -> None:
    """Say which of the checks pass in this kernel."""
    if not frontend.is_grading():
        variables = lesson.students(sys._getframe(1).f_globals)
        _print_states(kernel.states(variables), history.lesson())


def hand_in(path: str | os.PathLike[str] | None = None, seconds: float = 300) -> None:
    """Run this notebook, as saved, in a fresh process. Say what is left, and what to hand in.

    `path` is needed only where the front end cannot say which notebook is open. This sends the
    work nowhere, and gives up after `seconds`.
    """
    if frontend.is_grading() or rehearsal.under_way() or (saved := work.choose(path)) is None:
        return
    if unsaved := readiness.unsaved(saved):
        print(unsaved)
        return
    print(f"Running {saved.name} from the top, {saved.version}...", flush=True)
    steps = readiness.steps(saved)
    run = rehearsal.rehearse([step.text for step in steps], saved.folder, seconds)
    _print_states(run.states, saved.lesson)
    variables = lesson.students(sys._getframe(1).f_globals)
    left = list(readiness.what_is_left(saved, steps, run, variables, seconds))
    for line in left:
        print(line)
    if run.states and readiness.checks_are_done(saved, run) and not left:
        if blank := readiness.blank_bonuses(saved, run):
            print(f"A bonus may stay blank: {', '.join(map(saved.lesson.label, blank))}.")
        print("Your work is ready to hand in. Hidden tests and written answers are marked later.")
    _print_files(saved, run.files)


def _print_files(saved: work.Work, needed: list[str]) -> None:
    print(f"Files to hand in:\n    {saved.name}")
    for path in map(Path, needed):
        if not path.is_relative_to(saved.folder):
            print(f"    {path} (the notebook needs it: move it into the notebook's folder first)")
        elif path != saved.folder / saved.name:
            print(f"    {path.relative_to(saved.folder)} (the notebook needs it)")
