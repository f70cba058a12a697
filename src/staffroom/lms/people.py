"""A person as one roster or download describes them."""

import re
import unicodedata
from dataclasses import dataclass, field
from functools import cached_property

from staffroom.model.digests import digest

_MAX_ID_LENGTH = 64
_UNACCENTED = str.maketrans({"ø": "o", "Ø": "O", "ł": "l", "Ł": "L", "đ": "d", "Đ": "D", "ß": "ss"})


@dataclass(eq=False)
class Person:
    """`keys` holds one value for each kind of id, the most trusted first.

    The kinds are `lms` (the system's own number), `id`, `login`, `number` and `email`. A kind with
    a slash, such as `moodle/<assignment>`, holds for that assignment only.
    """

    keys: dict[str, str]
    first_name: str = ""
    last_name: str = ""
    doubt: str = field(default="", kw_only=True)  # why this must not become a new student

    @property
    def name(self) -> str:
        return f"{self.first_name} {self.last_name}".strip()

    @property
    def label(self) -> str:
        """The id that stands for this person in messages and in `--match`."""
        return next(iter(self.keys.values()))

    def __str__(self) -> str:
        return f"{self.label} ({self.name})" if self.name not in ("", self.label) else self.label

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


def _unaccented(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text)
    return re.sub("[\u0300-\u036f'\u2019]", "", letters).translate(_UNACCENTED)


def spellings(name: str) -> set[str]:
    """The name's letters, starting from each of its words: two names agree if these overlap."""
    words = re.sub(r"[,_\s]+", " ", _unaccented(name).casefold()).replace("-", " ").split()
    words = ["".join(c for c in word if unicodedata.category(c)[0] in "LMN") for word in words]
    return {"".join(words[start:] + words[:start]) for start in range(len(words))} - {""}


def safe_name(text: str) -> str:
    """A folder name that every file system, shell and nbgrader accept."""
    name = re.sub(r"[^A-Za-z0-9_.]+", "-", _unaccented(text))[:_MAX_ID_LENGTH].strip("-.")
    if re.fullmatch(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", name, re.IGNORECASE):
        return f"student-{name}"
    return name or f"student-{digest([text])[:8]}"
