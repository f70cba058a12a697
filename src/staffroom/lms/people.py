"""A person as one roster or download describes them."""

import re
from dataclasses import dataclass, field
from functools import cached_property

from staffroom.model.digests import digest
from staffroom.model.names import is_pseudonym, spellings, unaccented

_MAX_ID_LENGTH = 64


@dataclass(eq=False)
class Person:
    """`keys` holds one value for each kind of id, the most trusted first.

    The kinds are `lms` (the system's own number), `id`, `login`, `number` and `email`. A kind with
    a slash, such as `folder/<assignment>`, holds for that assignment only.
    """

    keys: dict[str, str]
    first_name: str = ""
    last_name: str = ""
    doubt: str = field(default="", kw_only=True)  # why this must not become a new student
    group: str = field(default="", kw_only=True)  # the known group that this is, if no one person

    @property
    def name(self) -> str:
        return f"{self.first_name} {self.last_name}".strip()

    @property
    def label(self) -> str:
        """The id that stands for this person in messages and in `--match`."""
        return next(iter(self.keys.values()))

    def __str__(self) -> str:
        return f"{self.label} ({self.name})" if self.name not in ("", self.label) else self.label

    @property
    def anonymous(self) -> bool:
        """Known only by a number that the LMS made up for one assignment."""
        return not self.name and all(map(is_pseudonym, self.keys))

    @cached_property
    def spellings(self) -> set[str]:
        return spellings(self.name or self.label)

    @property
    def proposed_id(self) -> str:
        keys = self.keys
        chosen = keys.get("id") or keys.get("login") or keys.get("email") or keys.get("number")
        if chosen:
            return safe_name(chosen.partition("@")[0])
        if any(kind.startswith("folder/") for kind in keys):
            return safe_name(self.label)
        number = keys.get("lms", "" if self.name else self.label)
        return safe_name(f"{self.name} {number}").lower()


def split_name(full: str) -> tuple[str, str]:
    """The first and the last name of `Ada Lovelace` or `Lovelace, Ada`."""
    full = " ".join(full.split())
    last, comma, first = full.rpartition(",")
    if not comma or re.fullmatch(r" ?(jr|sr|ii|iii|iv)\.?", first, re.IGNORECASE):
        *given, last = re.split(r"(?<!,) ", full)
        first = " ".join(given)
    return first.strip(), last.strip()


def safe_name(text: str) -> str:
    """A folder name that every file system, shell and nbgrader accept."""
    name = re.sub(r"[^A-Za-z0-9_.]+", "-", unaccented(text))[:_MAX_ID_LENGTH].strip("-.")
    if re.fullmatch(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", name, re.IGNORECASE):
        return f"student-{name}"
    return name or f"student-{digest([text])[:8]}"
