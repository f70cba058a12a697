"""Grade <root>/submission into <root>/results/results.json."""

import json
import os
import sys
import threading
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Any

from staffroom.course.files import read_tree, write_atomically
from staffroom.course.submitted import read_submission
from staffroom.gradescope import UP, machine
from staffroom.grading.grade import grade
from staffroom.model.errors import StaffroomError
from staffroom.model.limits import Limits
from staffroom.model.master import Master
from staffroom.model.result import Result
from staffroom.model.submission import Rules
from staffroom.runners import canary
from staffroom.runners.pool import modules_to_preload
from staffroom.sandbox.confine import best_in_a_container
from staffroom.sandbox.launcher import Launcher

_UNFINISHED = "grading did not finish within this machine's time or memory."


def _not_graded(reason: str) -> dict[str, Any]:
    output = f"NOT GRADED: {reason}"
    return {
        "score": 0,
        "output": output,
        "output_format": "text",
        "stdout_visibility": "hidden",
        "tests": [],
    }


def results(master: Master, result: Result) -> dict[str, Any]:
    """Hidden tests show once grades are published. Written answers are left to Gradescope."""
    if result.held:
        return _not_graded(" ".join(result.notes))
    tests, notes = [], list(result.notes)
    for notebook, cell in master.scored():
        if cell.role == "test":
            outcome = result.notebooks[notebook.name].outcomes[cell.grade_id]
            name = (f"{notebook.name}: " if len(master.notebooks) > 1 else "") + cell.grade_id
            name += " (bonus)" if cell.bonus else ""
            output = outcome.message
            if outcome.wait:
                output = f"This needs a person: {outcome.wait.cause}."
                # A cause can quote what student code chose, such as a hidden test's input.
                cause = "" if cell.hidden else f": {outcome.wait.cause}"
                notes.append(f"`{name}` needs a person{cause}")
                name += " (needs a person)"
            tests.append(
                {
                    "name": name,
                    "score": outcome.score or 0,
                    "max_score": cell.out_of,
                    "status": "passed" if outcome.status == "passed" else "failed",
                    "output": output,
                    "output_format": "text",
                    "visibility": "after_published" if cell.hidden else "visible",
                }
            )
    return {
        "score": sum(test["score"] or 0 for test in tests),
        "output": "\n".join(notes),
        "output_format": "text",
        "stdout_visibility": "hidden",
        "tests": tests,
    }


def _grade(root: Path) -> dict[str, Any]:
    source = root / "source"
    master = Master.from_json((source / "master.json").read_text())
    limits = Limits(**json.loads((source / "limits.json").read_text()))
    files = {name.replace(UP, "../"): file for name, file in read_tree(source / "files").items()}
    rules = Rules(master, files, limits)
    root.chmod(0o700)  # without Landlock, this is what shuts the student's user out
    with closing(Launcher(best_in_a_container(), [root], modules_to_preload([master]))) as launcher:
        canary.require_full_marks(master, grade(rules, canary.solution(master), launcher))
        rules = replace(rules, limits=machine.fitted(limits))
        if rules.limits.memory_mb < limits.memory_mb:
            canary.require_full_marks(master, grade(rules, canary.solution(master), launcher))
        return results(master, grade(rules, read_submission(root / "submission", limits), launcher))


def main(root: Path, seconds: float = machine.WALL_SECONDS) -> None:
    """A report is written first, and stands if this process is killed or runs out of time."""

    def write(report: dict[str, Any]) -> None:
        write_atomically(root / "results/results.json", json.dumps(report).encode())

    write(_not_graded(f"this needs a person: {_UNFINISHED}"))
    deadline = threading.Timer(seconds, os._exit, [0])
    deadline.daemon = True
    deadline.start()
    try:
        write(_grade(root))
    except StaffroomError as error:
        # The cause may quote a hidden test, so it goes where only the staff see it.
        write(_not_graded("this needs a person: the autograder itself failed. Tell the staff."))
        sys.stderr.write(f"{error}\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
