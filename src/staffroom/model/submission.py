"""Read one folder of submitted/ into bytes, and name the result that it should get."""

import sys
from dataclasses import dataclass, field
from datetime import datetime
from functools import cache, cached_property
from importlib.metadata import version
from pathlib import Path

import lowrank
from staffroom.course.files import read_tree
from staffroom.course.folder import Course
from staffroom.model.digests import Files, digest, digest_tree
from staffroom.model.limits import Limits
from staffroom.model.master import Master
from staffroom.model.timestamps import TIMESTAMP_FILE, parse_timestamp

_LIBRARIES = ("numpy", "scipy", "scikit-learn", "pandas", "matplotlib", "ipython")


@dataclass(frozen=True)
class Submission:
    files: Files
    left_out: dict[str, str] = field(default_factory=dict)  # path: why it was not read

    @property
    def timestamp(self) -> datetime | None:
        return parse_timestamp(self.files.get(TIMESTAMP_FILE, b"").decode("utf-8-sig"))


@cache
def environment() -> dict[str, str]:
    """The code and libraries that decide a score, each with its version or digest."""
    package = Path(__file__).parent
    grader = {
        path.relative_to(package).as_posix(): path.read_bytes()
        for pattern in ("grading/*.py", "sandbox/*.py", "pycode.py")
        for path in package.glob(pattern)
    }
    return {
        "python": f"{sys.version_info.major}.{sys.version_info.minor}",
        "staffroom": digest_tree(grader)[:12],
        "lowrank": digest_tree(read_tree(Path(lowrank.__file__).parent))[:12],
        **{name: version(name) for name in _LIBRARIES},
    }


def side_files(course: Course, assignment: str) -> dict[str, bytes]:
    """What source/<assignment>/ supplies beside its notebooks."""
    files = read_tree(course.source(assignment))
    return {name: files[name] for name in files if "/" in name or not name.endswith(".ipynb")}


@dataclass(frozen=True)
class Rules:
    """All that decides a result, apart from the submission."""

    master: Master
    files: Files
    limits: Limits

    @classmethod
    def of(cls, course: Course, master: Master) -> "Rules":
        return cls(master, side_files(course, master.assignment), course.limits)

    @cached_property
    def _tests_digest(self) -> str:
        return digest((self.master.to_json(), digest_tree(self.files)))

    def work_key(self, submission: Submission) -> str:
        """Names this work under these tests. A result stands for as long as its key starts so."""
        return digest((self._tests_digest, digest_tree(submission.files), *submission.left_out))

    def key(self, submission: Submission) -> str:
        """Equal keys mean equal results: this adds the limits, the grader and its libraries."""
        return f"{self.work_key(submission)}-{digest(map(repr, (self.limits, environment())))[:16]}"
