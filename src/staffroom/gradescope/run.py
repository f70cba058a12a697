"""Grade <root>/submission into <root>/results/results.json."""

import json
import sys
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Any

from staffroom.course.files import read_tree, write_atomically
from staffroom.course.submitted import read_submission
from staffroom.grading.grade import grade
from staffroom.model.limits import Limits
from staffroom.model.master import Master
from staffroom.model.result import Result
from staffroom.model.submission import Rules
from staffroom.runners import canary
from staffroom.runners.pool import modules_to_preload
from staffroom.sandbox.confine import best_in_a_container
from staffroom.sandbox.launcher import Launcher

MAX_SECONDS = 480  # Gradescope allows ten minutes by default


def results(master: Master, result: Result) -> dict[str, Any]:
    """Hidden tests show once grades are published. Written answers are left to Gradescope."""
    if result.held:
        output = f"NOT GRADED: {result.held} Please submit the notebook again."
        return {"score": 0, "output": output, "stdout_visibility": "hidden", "tests": []}
    tests = []
    for notebook, cell in master.scored():
        if cell.role == "test":
            outcome = result.notebooks[notebook.name].outcomes[cell.grade_id]
            prefix = f"{notebook.name}: " if len(master.notebooks) > 1 else ""
            tests.append(
                {
                    "name": prefix + cell.grade_id,
                    "score": outcome.score,
                    "max_score": cell.points,
                    "status": "passed" if outcome.status == "passed" else "failed",
                    "output": outcome.message,
                    "output_format": "text",
                    "visibility": "after_published" if cell.hidden else "visible",
                }
            )
    return {
        "score": sum(test["score"] or 0 for test in tests),
        "output": "\n".join(result.notes),
        "output_format": "text",
        "stdout_visibility": "hidden",
        "tests": tests,
    }


def main(root: Path) -> None:
    source = root / "source"
    master = Master.from_json((source / "master.json").read_text())
    limits = Limits(**json.loads((source / "limits.json").read_text()))
    limits = replace(limits, submission_seconds=min(limits.submission_seconds, MAX_SECONDS))
    rules = Rules(master, read_tree(source / "files"), limits)
    # Without Landlock, the student's code runs as `nobody`, whom this shuts out.
    root.chmod(0o700)
    with closing(Launcher(best_in_a_container(), [root], modules_to_preload([master]))) as launcher:
        canary.require_full_marks(master, grade(rules, canary.solution(master), launcher))
        result = grade(rules, read_submission(root / "submission", limits), launcher)
    write_atomically(root / "results/results.json", json.dumps(results(master, result)).encode())


if __name__ == "__main__":
    main(Path(sys.argv[1]))
