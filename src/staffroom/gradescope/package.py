"""`staffroom gradescope`: the autograder zip for one released assignment."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

from staffroom.course.files import write_atomically, zipped
from staffroom.course.folder import Course
from staffroom.gradebook import assignments, releases, store
from staffroom.gradescope import UP
from staffroom.model.submission import Rules
from staffroom.runners.portable import package_files, requirements

SCRIPTS = ("setup.sh", "run_autograder")


@dataclass(frozen=True)
class Autograder:
    path: Path
    points: float


def write_autograder(course: Course, assignment: str, output: Path | None) -> Autograder:
    with store.connect(course) as db:
        (master,) = assignments.released(db, [assignment])
        rules = releases.rules(db, master, course.limits)
    output = output or course.root / "gradescope" / f"{master.assignment}-autograder.zip"
    write_atomically(output, autograder_zip(course, rules))
    return Autograder(output, master.automatic_points)


def autograder_zip(course: Course, rules: Rules) -> bytes:
    here = Path(__file__).parent
    files = {
        # Read as text, so that line ends from a checkout on Windows do not reach Linux.
        **{script: (here / script).read_text("utf-8").encode() for script in SCRIPTS},
        "requirements.txt": requirements(course, [rules.master]),
        "master.json": rules.master.to_json().encode(),
        "limits.json": json.dumps(asdict(rules.limits)).encode(),
        **{f"files/{name.replace('../', UP)}": content for name, content in rules.files.items()},
        **package_files(),
    }
    return zipped(files, executable=SCRIPTS)
