"""Blackboard: `Lab 2_ada_attempt_2024-09-24-21-26-00_work.ipynb`, and Grade Center's download."""

import re
from datetime import datetime

from staffroom.lms.archives import Entry
from staffroom.lms.downloads import Attempt, Clues, Named, unreadable_date
from staffroom.lms.people import Person
from staffroom.lms.system import GradeColumn, Roster, System, date_attempt
from staffroom.model.errors import StaffroomError
from staffroom.model.names import spellings
from staffroom.model.reported import SOME_TIME, Reported
from staffroom.tables.spreadsheets import Sheet

_MAX_RECEIPT_BYTES = 2**20


class Blackboard(System):
    name = "Blackboard"
    entry_name = (
        r"(?P<stem>(?P<id>.+?_.+?)_attempt_(?P<time>\d{4}(?:-\d\d){5}))(?:\.txt|_(?P<file>.+))"
    )
    grade_heading = (
        r"(?P<title>.+?) ?(?:\[[^][:]*: ?(?P<most>[\d.,]+) ?(?P<shown>[^][]*)\] ?)?\|\d+"
    )
    feedback_name = "{stem}_{file}"

    def owners(self, named: Named, clues: Clues) -> dict[str, Person]:
        """Its names start with `<title>_<username or group>`, and both may hold underscores."""
        starts, names, logins = {match["id"] for match, _ in named}, {}, set(clues.keys_by_id)
        for match, entry in named:
            if _is_receipt(match, entry):
                text = entry.read().decode(errors="replace")
                if line := re.match(r"[^:\n]*: *(.*) \((.+)\)\s", text):
                    names[match["id"]] = line[1]
                    logins.add(line[2].casefold())
        cut = _end_of_title(starts, logins, clues)
        return {
            start: clues.owner({"login": start[cut:].casefold()}, start[cut:], names.get(start, ""))
            for start in starts
        }

    def add(self, attempt: Attempt, match: re.Match[str], entry: Entry) -> None:
        try:
            date_attempt(attempt, datetime.strptime(match["time"], "%Y-%m-%d-%H-%M-%S"))
        except ValueError as error:
            raise unreadable_date(match.string) from error
        if _is_receipt(match, entry):
            attempt.receipt = entry.read()
        else:
            super().add(attempt, match, entry)

    def wrote(self, sheet: Sheet) -> bool:
        marked = sheet.column("last access") is not None
        return sheet.column("username") is not None and (marked or super().wrote(sheet))

    def reported(self, roster: Roster, column: GradeColumn | None) -> dict[Person, Reported]:
        return {
            person: Reported(SOME_TIME if row[column.index].lower().startswith("needs ") else "")
            for person, (row, *_) in roster.rows.items()
            if column
        }


def _is_receipt(match: re.Match[str], entry: Entry) -> bool:
    return entry.parts == (f"{match['stem']}.txt",) and entry.size < _MAX_RECEIPT_BYTES


def _end_of_title(starts: set[str], logins: set[str], clues: Clues) -> int:
    first = min(starts)
    cuts = [m.end() for m in re.finditer("_", first)]
    cuts = [cut for cut in cuts if all(start.startswith(first[:cut]) for start in starts)]
    if not cuts:
        raise StaffroomError("This download mixes several assignments. Download each by itself.")

    def evidence(cut: int) -> tuple[int, bool, bool]:
        """Then the longer of two known usernames wins, and failing all, the longer title."""
        hits = sum(s[cut:].casefold() in logins or bool(clues.group(s[cut:])) for s in starts)
        ours = bool(spellings(first[:cut]) & spellings(clues.assignment))
        return hits, ours, not hits and len(starts) > 1 and cut == cuts[-1]

    best = max(cuts, key=evidence)
    if cuts[1:] and not any(evidence(best)):
        raise StaffroomError(
            f"It is not clear where the username starts in `{first}`. "
            "Add --roster with Blackboard's grade file."
        )
    return best
