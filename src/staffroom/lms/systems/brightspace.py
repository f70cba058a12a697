"""Brightspace: `101-55 - Ada Lovelace - Sep 24, 2024 926 PM/work.ipynb`, and the grades' export."""

import re

from staffroom.lms.archives import Entry
from staffroom.lms.downloads import Attempt, Clues, Named, clock_time, unreadable_date
from staffroom.lms.people import Person, split_name
from staffroom.lms.system import Roster, System, date_attempt
from staffroom.model.names import spellings
from staffroom.tables.spreadsheets import Sheet


class Brightspace(System):
    name = "Brightspace"
    entry_name = (
        r"(?P<stem>(?P<id>\d+)-\d+ - (?P<name>.+?) ?- "
        r"(?P<time>(?:[^-]*\d{4}[^-]*?|\d{4}-\d\d-\d\d)\s\d{1,2}[:_.]?\d\d(?:\s?[AaPp]\.?[Mm]\.?)?))"
        r"(?: - (?P<file>.+))?"
    )
    grade_heading = r"(?P<title>.+?) Points Grade(?: <.*?MaxPoints: ?(?P<most>[\d.,]+).*>| <.*>)?"
    feedback_name = "{stem}/{file}"

    def owners(self, named: Named, clues: Clues) -> dict[str, Person]:
        names = {match["id"]: match["name"] for match, _ in named}
        usual = all(map(_starts_like_a_username, names.values()))
        return {number: _owner(number, name, clues, usual) for number, name in names.items()}

    def add(self, attempt: Attempt, match: re.Match[str], entry: Entry) -> None:
        try:
            time = re.sub(r"(\d\d?)[:_.]?(\d\d)(\D*)$", r"\1:\2\3", match["time"])
            date_attempt(attempt, attempt.clock or clock_time(time))
        except ValueError as error:
            raise unreadable_date(match.string) from error
        super().add(attempt, match, entry)

    def wrote(self, sheet: Sheet) -> bool:
        marked = sheet.column("OrgDefinedId", "End-of-Line Indicator") is not None
        return marked or super().wrote(sheet)

    def other_grades(self, roster: Roster) -> set[int]:
        words = re.compile(r" (Grade Symbol|Scheme Symbol|Text Grade)\b")
        worded = {n for n, heading in enumerate(roster.sheet.header) if words.search(heading)}
        return super().other_grades(roster) | worded


def _starts_like_a_username(name: str) -> bool:
    first, *rest = name.split()
    return len(rest) > 1 and not rest[0].islower() and bool(re.search(r"^[a-z]|\d", first))


def _owner(number: str, name: str, clues: Clues, usual: bool) -> Person:
    """A group's name may be followed by its sender's, and a student's may follow a username."""
    if group := clues.group(name) or clues.group(name.rpartition(" - ")[0]):
        return clues.group_entry(number, group)
    word, _, rest = name.partition(" ")
    key = max(clues.keys_by_id.get(word.casefold(), []), default=None)
    if (key and spellings(clues.names[key]) & spellings(rest)) or (
        _starts_like_a_username(name) and (key or usual)
    ):
        kind = key[0] if key and key[0] != "former" else "login"
        return Person({"lms": number, kind: word.casefold()}, *split_name(rest))
    return Person({"lms": number}, *split_name(name))
