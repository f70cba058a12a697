"""Moodle: `Ada Lovelace_7_assignsubmission_file/work.ipynb`, and the grading worksheet."""

import html
import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from datetime import datetime

from staffroom.lms.downloads import Clues, Download, Named, clock_time
from staffroom.lms.local_dates import is_dated, local_time
from staffroom.lms.people import Person, split_name
from staffroom.lms.system import Columns, GradeColumn, Roster, System
from staffroom.lms.systems.moodle_layout import english_headings, participant_word
from staffroom.model.attempt import Collected
from staffroom.model.errors import StaffroomError
from staffroom.model.names import spellings
from staffroom.model.reported import Reported
from staffroom.tables.spreadsheets import Row, Sheet, heading_key, parse_number

# Status joins its facts with " - " or, in old versions, with line breaks.
_EXTENSION = re.compile(r"extension granted until:?\s*(.+?)\s*(?:\s-\s|\n|$)", re.IGNORECASE)
_DRAFT = re.compile(r"\bdraft\b", re.IGNORECASE)
_LATE = re.compile(r"\blate\b", re.IGNORECASE)
_NO_GROUP = re.compile(r"-*$|(not a member of any|member of more than one) group", re.IGNORECASE)


def _kind(assignment: str) -> str:
    """Participants are numbered anew for each assignment."""
    return f"moodle/{assignment}"


def _fits(shown: str, name: str) -> bool:
    """Some sites put a username beside the name in the download, and some versions a group."""
    return not name or any(a in b for a in spellings(name) for b in spellings(shown))


def _group_name(cell: str) -> str:
    return unicodedata.normalize("NFC", html.unescape(cell))


def _folder_name(group: str) -> str:
    """Moodle writes the name as HTML, and then takes out what a file's name cannot have."""
    written = html.escape(group, quote=False).replace("_", " ")
    return re.sub(r"""[&<>"`|':\\/]""", "", written)


class Moodle(System):
    name = "Moodle"
    # Only the default group has no number.
    entry_name = (
        r"(?P<stem>(?:(?P<name>.*?)_)?(?P<id>(?(name)\d+|[^_]+)))"
        r"_assignsubmission_[a-z]+(?:_(?P<file>.*))?"
    )
    feedback_name = "{stem}_assignsubmission_file/{file}"
    time_advice = (
        "Moodle has them in the grading worksheet: run this again with a fresh one as --roster."
    )
    one_assignment = True
    late_policy = True  # from version 5

    def owners(self, named: Named, clues: Clues) -> dict[str, Person]:
        names = {match["id"]: match["name"] for match, _ in named}
        by_folder = defaultdict(list)
        for group in clues.groups:
            by_folder[_folder_name(group)].append(group)
        blind, owners = _are_hidden(list(names.values())), {}
        for number, name in names.items():
            alike = by_folder[name or number]
            if group := alike[0] if len(alike) == 1 else clues.group(name or number):
                owners[number] = clues.group_entry(number, group)
            else:
                owners[number] = _owner(number, "" if blind else name, clues)
        return owners

    def join(self, download: Download, roster: Roster, assignment: str) -> None:
        kind, groups = _kind(assignment), self.groups(roster)
        rows = {person.keys.get(kind): person for person in roster.rows}
        members = {group: person for person, group in groups.items()}
        pairs = {
            entry: row
            for entry in download.attempts
            if (
                row := members.get(entry.group)
                if entry.group
                else rows.get(entry.keys.get(kind, ""))
            )
        }
        hidden = ("", heading_key(participant_word(roster.sheet)))
        named = [e for e in pairs if not e.group and heading_key(e.name) not in hidden]
        strangers = [entry for entry in named if not _fits(entry.name, pairs[entry].name)]
        if not pairs or 2 * len(strangers) > len(pairs):
            raise StaffroomError(
                f"{roster.sheet.path} is not the worksheet of this download: its participants "
                "differ. Moodle numbers them anew for each assignment, so download this one's."
            )
        said = self.reported(roster, None)
        status = roster.sheet.column("status")
        late = {person for person, (row, *_) in roster.rows.items() if _LATE.search(row[status])}
        for entry, row in pairs.items():
            if said[row].handed_in:
                attempt = download.attempts[entry][-1]
                attempt.clock = datetime.fromisoformat(said[row].handed_in)
                attempt.late, attempt.on_time = row in late, bool(late) and row not in late

    def wrote(self, sheet: Sheet) -> bool:
        column = sheet.column("identifier")
        numbered = any(row[column].lower().startswith("participant") for row in sheet.rows)
        return numbered or bool(sheet.read_as)

    def in_english(self, sheet: Sheet, seen: Collection[str]) -> Sheet | None:
        word = participant_word(sheet)
        if not word or self.wrote(sheet):
            return None
        entries = (name for name in seen if re.fullmatch(self.entry_name, name))
        known = {*seen, *(name.partition("_")[0] for name in entries)} - {""}

        def is_group(cell: str) -> bool:
            return not known.isdisjoint([_group_name(cell), _folder_name(_group_name(cell))])

        if headings := english_headings(sheet, is_group):
            return replace(sheet, read_as=headings)
        if re.search(r"[ /]", sheet.rows[0][0]):
            raise StaffroomError(
                f"{sheet.path} looks like a Moodle worksheet in another language, but its "
                "columns are not in Moodle's order. Use it as Moodle gives it."
            )
        return None

    def id_columns(self, sheet: Sheet, usual: Columns, assignment: str) -> Columns:
        return usual | {_kind(assignment): sheet.column("identifier"), "id": None}

    def grade_columns(self, roster: Roster) -> list[GradeColumn]:
        sheet = roster.sheet
        index, most = sheet.column("grade"), sheet.column("maximum grade")
        maximum = next((row[most] for row, *_ in roster.rows.values() if row[most]), "")
        scale = "Scale" if sheet.column("scale") is not None else ""
        return [] if index is None else [GradeColumn(index, "Grade", maximum, scale)]

    def other_grades(self, roster: Roster) -> set[int]:
        return set()

    def require_own(self, roster: Roster, assignment: str, clues: Clues) -> None:
        kind = _kind(assignment)
        ours = {value for other, value in clues.names if other == kind}
        if ours and ours.isdisjoint(person.keys.get(kind) for person in roster.rows):
            raise StaffroomError(
                f"{roster.sheet.path} has none of the participant numbers of {assignment}, so it "
                "is the worksheet of another assignment. Download this one's."
            )

    def reported(self, roster: Roster, column: GradeColumn | None) -> dict[Person, Reported]:
        sheet, said, overrides = roster.sheet, {}, _overrides(roster)
        status, time = sheet.column("status"), sheet.column("last modified (submission)")
        grouped = sheet.column("group") is not None
        for person, (row, *_) in roster.rows.items():
            if sheet.read_as:
                said[person] = replace(_unread(sheet, row), grouped=grouped)
                continue
            extension = _EXTENSION.search(row[status])
            nothing = row[status].lower().startswith(("no submission", "reopened"))
            said[person] = Reported(
                "" if nothing else _time(sheet, row, row[time]),
                max(
                    _time(sheet, row, extension[1] if extension else ""), overrides.get(person, "")
                ),
                draft=bool(_DRAFT.search(row[status])),
                grouped=grouped,
            )
        return said

    def groups(self, roster: Roster) -> dict[Person, str]:
        column = roster.sheet.column("group")
        return {
            person: "" if _NO_GROUP.match(row[column]) else _group_name(row[column])
            for person, (row, *_) in roster.rows.items()
            if column is not None
        }

    def refusal(self, roster: Roster, row: Row, points: float) -> str:
        if row[roster.sheet.column("grade can be changed")].lower() == "no":
            return "the grade is locked or overridden in Moodle's gradebook"
        with suppress(ValueError):
            if not 0 <= points <= parse_number(row[roster.sheet.column("maximum grade")]) + 1e-6:
                return "Moodle takes only grades from 0 to the maximum"
        return ""

    def is_default_group(self, attempt: Collected) -> bool:
        return not attempt.owner.isdigit()

    def feedback_refusal(self, attempt: Collected) -> str:
        if self.is_default_group(attempt):
            return f"Moodle skips feedback files for `{attempt.owner}`, which is no real group"
        return ""


class PulledMoodle(Moodle):
    """The site numbers people otherwise than a download does, so the two are kept apart."""

    name = "Moodle's site"

    def is_default_group(self, attempt: Collected) -> bool:
        return attempt.owner == "group-0"

    def feedback_refusal(self, attempt: Collected) -> str:
        if attempt.stem:
            return ""
        if self.is_default_group(attempt):
            return "Moodle skips feedback files for its default group: use `staffroom push`"
        return (
            "Moodle told this token no participant number, which a zip needs: use `staffroom "
            "push`, or `collect` the download first"
        )


def _are_hidden(names: list[str | None]) -> bool:
    """Blind marking calls everyone by one word, which is `Participant` in English."""
    word = names[0]
    if not word or " " in word or len(set(names)) > 1:
        return False
    return len(names) > 1 or word == "Participant"


def _owner(number: str, name: str | None, clues: Clues) -> Person:
    """A group's folder has the group's number, which may be a participant's by chance."""
    key = _kind(clues.assignment), number
    if name is None or (name and clues.groups and not _fits(name, clues.names.get(key, ""))):
        doubt = "may be a group that no worksheet or groups file has named"
        return Person({f"group/{clues.assignment}": number}, "", name or "", doubt=doubt)
    return Person(dict([key]), *split_name(name))


def _overrides(roster: Roster) -> dict[Person, str]:
    """Once anyone has an override, each row has a due date. The earliest extends nothing."""
    sheet, column = roster.sheet, roster.sheet.column("due date")
    dates = {person: _time(sheet, row, row[column]) for person, (row, *_) in roster.rows.items()}
    earliest = min(filter(None, dates.values()), default="")
    return {person: date for person, date in dates.items() if date > earliest}


def _unread(sheet: Sheet, row: Row) -> Reported:
    """A row in another language. Only an extension or an override puts a date before the grade."""
    time = _time(sheet, row, row[sheet.column("last modified (submission)")])
    dated = any(map(is_dated, row.cells[: sheet.column("grade")]))
    return Reported(time, unread="dated status" if dated else "status")


def _time(sheet: Sheet, row: Row, text: str) -> str:
    read = local_time if sheet.read_as else clock_time
    try:
        return str(read(text)) if text.strip("-") else ""
    except ValueError as error:
        raise StaffroomError(
            f"{sheet.path}, line {row.line}: the time is `{text}`, but {error}. Use the "
            "worksheet as Moodle gives it, with your language set to English."
        ) from error
