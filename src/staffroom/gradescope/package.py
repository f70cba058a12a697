"""`staffroom gradescope`: the autograder zip for one released assignment."""

import json
import re
from dataclasses import asdict
from importlib.metadata import requires
from pathlib import Path

import lowrank
from staffroom.course.files import read_tree, zipped
from staffroom.course.folder import Course
from staffroom.model.submission import Rules

SCRIPTS = ("setup.sh", "run_autograder")
_NOT_FOR_GRADING = re.compile(r"(nbgrader|jupyterlab|ipykernel)\b|.*extra ==")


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
