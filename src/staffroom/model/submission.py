"""A submission's files, the rules that it is graded by, and the key that names its result."""

import json
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property

from staffroom.model.digests import Files, digest, digest_tree
from staffroom.model.limits import Limits
from staffroom.model.master import Master
from staffroom.model.timestamps import TIMESTAMP_FILE, Clock, parse_timestamp


@dataclass(frozen=True)
class Submission:
    files: Files
    left_out: dict[str, str] = field(default_factory=dict)  # path: why it was not read
    clock: Clock = Clock()
    own_ids: frozenset[str] = frozenset()  # for a quiz, those that its student may type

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


@dataclass(frozen=True, eq=False)
class Rules:
    """All that decides a result, apart from the submission."""

    master: Master
    files: Files
    limits: Limits
    tests_key: str = ""  # given by the gradebook when these tests were first released
    grader: str = ""  # a digest of the grader's code and libraries
    handed_out: frozenset[str] = frozenset()  # digests of the other files that students were given

    @cached_property
    def circumstances(self) -> str:
        limits = json.dumps(vars(self.limits), sort_keys=True)
        return digest((self.master.to_json(), digest_tree(self.files), limits, self.grader))[:16]

    def key(self, submission: Submission) -> str:
        """Equal keys mean equal results. A change to the second part only asks for a regrade."""
        ids = digest(sorted(submission.own_ids))[:8] if submission.own_ids else ""
        work = submission.work_key(self.tests_key)
        return f"{work}-{self.circumstances}{submission.time_key}{ids}"
