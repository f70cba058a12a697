"""A download as people's attempts, and what helps a system to read its names."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import cached_property

from staffroom.lms.archives import Entry
from staffroom.lms.people import Person, split_name
from staffroom.model.dates import moment
from staffroom.model.errors import StaffroomError
from staffroom.model.master import Master
from staffroom.model.names import FIRM_KINDS
from staffroom.tables.spreadsheets import heading_key

Key = tuple[str, str]  # a kind of id, and its value
Named = list[tuple[re.Match[str], Entry]]


@dataclass
class Attempt:
    stem: str  # how the LMS starts the names of its files, which feedback has to repeat
    entries: list[Entry] = field(default_factory=list)
    order: int = 0  # grows from attempt to attempt; 0 if the names do not tell
    clock: datetime | None = None  # in the LMS's zone, which it does not name
    exact: bool = False  # the site gave that time, in no zone that could be mistaken
    late: bool = False
    on_time: bool = False  # the LMS's grade file marks other work late, and not this
    receipt: bytes = b""
    name: str = ""  # what the owner is called, where a group's name may stand beside a member's id
    upload: str = ""  # the LMS's name for the one file that feedback must pose as


@dataclass
class Download:
    attempts: dict[Person, list[Attempt]]  # the oldest first
    strays: list[Entry]


@dataclass(frozen=True)
class Clues:
    """What the gradebook and the files given beside the download know."""

    master: Master
    names: dict[Key, str]  # of the owner of each id; "" if they have none
    listed: set[Key]  # the ids of students who are on a roster
    groups: set[str]

    @property
    def assignment(self) -> str:
        return self.master.assignment

    @cached_property
    def keys_by_id(self) -> dict[str, list[Key]]:
        """Ids and usernames in lower case, with their keys in `names`."""
        found = defaultdict(list)
        for kind, value in self.names:
            if kind in FIRM_KINDS:
                found[value].append((kind, value))
        return dict(found)

    @cached_property
    def _groups_by_key(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for group in self.groups:
            found[heading_key(group)].append(group)
        return dict(found)

    def group(self, name: str) -> str:
        """The one group that is called so, with or without its case and punctuation, or ""."""
        if name in self.groups:
            return name
        alike = self._groups_by_key.get(heading_key(name), [])
        return alike[0] if name and len(alike) == 1 else ""

    def group_entry(self, label: str, group: str) -> Person:
        return Person({f"group/{self.assignment}": label}, "", group, group=group)

    def owner(self, keys: dict[str, str], label: str, name: str) -> Person:
        """For a `label` that is a student's id or else a group's name."""
        listed = not self.listed.isdisjoint(self.keys_by_id.get(label.casefold(), ()))
        if not listed and (group := self.group(label)):
            return self.group_entry(next(iter(keys.values())), group)
        return Person(keys, *split_name(name))


def clock_time(text: str) -> datetime:
    return moment(text, UTC, deadline=False).replace(tzinfo=None)


def unreadable_date(name: str) -> StaffroomError:
    return StaffroomError(
        f"The date in `{name}` cannot be read. Set your language in the LMS to English, "
        "and download again."
    )
