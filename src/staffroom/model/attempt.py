"""What an LMS's download told of the attempt that is in submitted/."""

import json
from dataclasses import dataclass, field

import msgspec

from staffroom.model.digests import Files, digest_tree
from staffroom.model.timestamps import LATE_FILE, TIMESTAMP_FILE

RECEIPT_FILE = "lms-receipt.txt"
NOT_WORK = (TIMESTAMP_FILE, LATE_FILE, RECEIPT_FILE, "submission_secret.txt")


def work_digest(files: Files) -> str:
    return digest_tree({name: files[name] for name in files if name not in NOT_WORK})[:12]


@dataclass(frozen=True)
class Collected:
    """What is known of one attempt. Times are in ISO order, and "" if unknown."""

    system: str = ""
    owner: str = ""  # the LMS's id for the person
    stem: str = ""
    digest: str = ""
    order: int = 0
    clock: str = ""  # the time as the LMS shows it
    timestamp: str = ""  # the same in UTC, if the zone is known
    late: bool = False
    modified: str = ""  # the date of its newest file
    downloaded: float = 0
    earlier: list[str] = field(default_factory=list)  # the digests of the student's other attempts
    timed: bool = False  # the LMS's files give a time for every attempt
    name: str = ""  # what the download calls the owner, where that may be a group
    first_clock: str = ""  # the first time that was given for these files
    earlier_clock: str = ""  # that of the attempt before, which this one's must follow
    on_time: bool = False  # the LMS's grade file marks other work late, and not this
    upload: str = ""  # the LMS's name for the one file that feedback must pose as
    exact: bool = False  # the LMS's site gave the time, so no file's replaces it

    def to_json(self) -> str:
        """The stored form. A field's name is never changed or reused."""
        return json.dumps(vars(self))

    @classmethod
    def from_json(cls, text: str) -> "Collected":
        return msgspec.convert(json.loads(text), cls)

    @property
    def marks(self) -> dict[str, bytes]:
        """The files that tell the grader when this was handed in."""
        time = {TIMESTAMP_FILE: f"{self.timestamp} UTC".encode()} if self.timestamp else {}
        return time | ({LATE_FILE: b""} if self.late else {})

    @property
    def lacks_time(self) -> bool:
        """Whether the LMS has a time for this that has not reached us."""
        return not self.timestamp and self.timed

    def follows(self, other: "Collected") -> bool:
        """Whether this is the later of two different attempts."""
        if self.system == other.system and self.order and other.order and self.order != other.order:
            return self.order > other.order
        if self.exact and other.timed and not other.exact:
            return True  # the site's latest is no older than a download, whatever that was dated
        fresher = (self.modified, self.downloaded) >= (other.modified, other.downloaded)
        seen = self.digest in other.earlier
        for mine, theirs in [(self.timestamp, other.timestamp), (self.clock, other.clock)]:
            if mine and theirs and mine != theirs:
                # Moodle's time is from the worksheet, which may be newer than the download.
                return mine > theirs and (fresher if seen else self.modified >= other.modified)
        return fresher and not seen
