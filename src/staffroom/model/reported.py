"""What an LMS's grade file says of one student and assignment."""

from dataclasses import dataclass

SOME_TIME = "0001-01-01 00:00:00"  # for work that the file shows without its time


@dataclass(frozen=True)
class Reported:
    """Times are on the LMS's clock, in ISO order, and "" if there is none."""

    handed_in: str = ""
    extension: str = ""
    draft: bool = False
    excused: bool = False
