"""What an LMS's grade file says of one student and assignment."""

from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Literal

SOME_TIME = "0001-01-01 00:00:00"  # for work that the file shows without its time
NO_DEADLINE = datetime(9999, 7, 1, tzinfo=UTC)  # as an extension; it is in that year in any zone


@dataclass(frozen=True)
class Reported:
    """Times are on the LMS's clock, in ISO order, and "" if there is none."""

    handed_in: str = ""
    extension: str = ""
    draft: bool = False
    excused: bool = False
    grouped: bool = False  # it says which group the student is in, if any
    # Its status is in a language that is not read. One that holds a date may be an extension.
    unread: Literal["", "status", "dated status"] = ""
    timeless: bool = False  # the file never has times or extensions; this is not stored

    @property
    def waived(self) -> bool:
        return self.extension.startswith(str(NO_DEADLINE.year))

    @property
    def allowance(self) -> str:
        """The extension in words, to follow "has"."""
        if self.waived:
            return "no deadline"
        return f"an extension until {self.extension[:16]}" if self.extension else "no extension now"

    def after(self, earlier: "Reported") -> "Reported":
        """What a file cannot tell takes back nothing that was said earlier."""
        if self.timeless:
            return replace(earlier, excused=self.excused)
        if not self.unread:
            return self
        draft = earlier.draft and earlier.handed_in == self.handed_in
        return replace(self, extension=earlier.extension, draft=draft)
