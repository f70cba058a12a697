"""A submission's files, the rules that it is graded by, and the key that names its result."""

import ast
import json
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property

from staffroom.model import pycode
from staffroom.model.digests import Files, digest, digest_tree
from staffroom.model.limits import Limits
from staffroom.model.master import Cell, Master
from staffroom.model.timestamps import TIMESTAMP_FILE, Clock, parse_timestamp


@dataclass(frozen=True)
class Submission:
    files: Files
    left_out: dict[str, str] = field(default_factory=dict)  # path: why it was not read
    clock: Clock = Clock()

    @property
    def timestamp(self) -> datetime | None:
        return parse_timestamp(self.files.get(TIMESTAMP_FILE, b"").decode("utf-8-sig"), self.clock)

    @property
    def time_key(self) -> str:
        """Empty, unless the course's settings change what the timestamp means."""
        readings = []
        for submission in (self, replace(self, clock=Clock())):
            try:
                readings.append(str(submission.timestamp))
            except ValueError:
                readings.append("unclear")
        return "" if readings[0] == readings[1] else digest(readings)[:8]

    @cached_property
    def _files_digest(self) -> str:
        return digest_tree(self.files)

    def work_key(self, tests_key: str) -> str:
        """Names this work under those tests. A grade stands for as long as its key starts so."""
        return digest((tests_key, self._files_digest, *self.left_out))


def _substance(cell: Cell) -> str:
    tree = pycode.parse(cell.source) if cell.type == "code" else None
    return ast.dump(tree) if tree else cell.source


def digest_tests(master: Master, files: Files) -> str:
    """What an instructor can change that withdraws a grade. Prose and comments do not."""
    cells = [
        [notebook.name, cell.id, cell.role, cell.grade_id, cell.points, _substance(cell)]
        for notebook in master.notebooks
        for cell in notebook.cells
        if cell.role != "text"
    ]
    described = json.dumps([cells, master.settings, master.executable], sort_keys=True)
    return digest((described, digest_tree(files)))


@dataclass(frozen=True)
class Rules:
    """All that decides a result, apart from the submission."""

    master: Master
    files: Files
    limits: Limits
    tests_key: str = ""  # given by the gradebook when these tests were first released
    grader: str = ""  # a digest of the grader's code and libraries

    @cached_property
    def circumstances(self) -> str:
        limits = json.dumps(vars(self.limits), sort_keys=True)
        return digest((self.master.to_json(), digest_tree(self.files), limits, self.grader))[:16]

    def key(self, submission: Submission) -> str:
        """Equal keys mean equal results. A change to the second part only asks for a regrade."""
        return f"{submission.work_key(self.tests_key)}-{self.circumstances}{submission.time_key}"
