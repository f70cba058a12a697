"""`staffroom gradescope`: the autograder zip for one released assignment."""

import json
import re
from dataclasses import asdict, dataclass
from importlib.metadata import requires
from pathlib import Path

import lowrank
from staffroom.course.files import read_tree, write_atomically, zipped
from staffroom.course.folder import Course
from staffroom.gradebook import assignments, releases, store
from staffroom.model.submission import Rules

SCRIPTS = ("setup.sh", "run_autograder")
_NOT_FOR_GRADING = re.compile(r"(nbgrader|jupyterlab|ipykernel)\b|.*extra ==")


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
    needed = [line for line in requires("lowrank-course") or () if not _NOT_FOR_GRADING.match(line)]
    if (own := course.root / "requirements.txt").exists():
        needed.append(own.read_text("utf-8-sig"))
    files = {
        **{script: (here / script).read_bytes() for script in SCRIPTS},
        "requirements.txt": "\n".join([*needed, ""]).encode(),
        "master.json": rules.master.to_json().encode(),
        "limits.json": json.dumps(asdict(rules.limits)).encode(),
        **{f"files/{name}": content for name, content in rules.files.items()},
    }
    for package in (Path(lowrank.__file__).parent, here.parent):
        for name, content in read_tree(package).items():
            if not name.startswith("lessons/"):
                files[f"packages/{package.name}/{name}"] = content
    return zipped(files, executable=SCRIPTS)
