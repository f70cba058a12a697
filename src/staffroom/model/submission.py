"""Read one folder of submitted/ into bytes, and name the result that it should get."""

from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property

from staffroom.course.folder import Course
from staffroom.course.sources import side_files
from staffroom.model.digests import Files, digest, digest_tree
from staffroom.model.limits import Limits
from staffroom.model.master import Master
from staffroom.model.timestamps import TIMESTAMP_FILE, parse_timestamp
from staffroom.runners.fingerprint import environment


@dataclass(frozen=True)
class Submission:
    files: Files
    left_out: dict[str, str] = field(default_factory=dict)  # path: why it was not read

    @property
    def timestamp(self) -> datetime | None:
        return parse_timestamp(self.files.get(TIMESTAMP_FILE, b"").decode("utf-8-sig"))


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
