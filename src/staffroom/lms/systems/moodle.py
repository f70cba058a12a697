"""Moodle: `Ada Lovelace_7_assignsubmission_file/work.ipynb`, and the grading worksheet."""

import re
from contextlib import suppress
from datetime import datetime

from staffroom.lms.downloads import Clues, Download, Named, clock_time
from staffroom.lms.people import Person, split_name
from staffroom.lms.system import Columns, GradeColumn, Roster, System
from staffroom.model.errors import StaffroomError
from staffroom.model.names import spellings
from staffroom.model.reported import Reported
from staffroom.tables.spreadsheets import Row, Sheet, parse_number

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

    def owners(self, named: Named, clues: Clues) -> dict[str, Person]:
        return {match["id"]: _owner(match["id"], match["name"], clues) for match, _ in named}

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
        strangers = [e for e, row in pairs.items() if not e.group and not _fits(e.name, row.name)]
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
        if any(row[column].lower().startswith("participant") for row in sheet.rows):
            return True
        column = sheet.column("id", "identifier")
        if sheet.rows and all(re.fullmatch(r"\D+[ /]\D*\d+", row[column]) for row in sheet.rows):
            raise StaffroomError(
                f"{sheet.path} looks like a Moodle worksheet in another language. Set your "
                "language in Moodle to English, and download it again."
            )
        return False

    def id_columns(self, sheet: Sheet, usual: Columns, assignment: str) -> Columns:
        return usual | {_kind(assignment): sheet.column("identifier"), "id": None}

    def grade_columns(self, roster: Roster) -> list[GradeColumn]:
        sheet = roster.sheet
        index, most = sheet.column("grade"), sheet.column("maximum grade")
        maximum = next((row[most] for row, *_ in roster.rows.values() if row[most]), "")
        scale = "Scale" if sheet.column("scale") is not None else ""
        return [] if index is None else [GradeColumn(index, "Grade", maximum, scale)]

    def require_own(self, roster: Roster, assignment: str, clues: Clues) -> None:
        kind = _kind(assignment)
        ours = {value for other, value in clues.names if other == kind}
        if ours and ours.isdisjoint(person.keys.get(kind) for person in roster.rows):
            raise StaffroomError(
                f"{roster.sheet.path} has none of the participant numbers of {assignment}, so it "
                "is the worksheet of another assignment. Download this one's."
            )

    def reported(self, roster: Roster, column: GradeColumn | None) -> dict[Person, Reported]:
        sheet, said = roster.sheet, {}
        status, time = sheet.column("status"), sheet.column("last modified (submission)")
        for person, (row, *_) in roster.rows.items():
            extension = _EXTENSION.search(row[status])
            nothing = row[status].lower().startswith(("no submission", "reopened"))
            said[person] = Reported(
                "" if nothing else _time(sheet, row, row[time]),
                _time(sheet, row, extension[1] if extension else ""),
                draft=bool(_DRAFT.search(row[status])),
            )
        return said

    def groups(self, roster: Roster) -> dict[Person, str]:
        column = roster.sheet.column("group")
        return {
            person: "" if _NO_GROUP.match(row[column]) else row[column]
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


def _owner(number: str, name: str | None, clues: Clues) -> Person:
    """A group's folder has the group's number, which may be a participant's by chance."""
    if group := clues.group(name or number):
        return clues.group_entry(number, group)
    key = _kind(clues.assignment), number
    if name is None or (clues.groups and not _fits(name, clues.names.get(key, ""))):
        doubt = "may be a group that no worksheet or groups file has named"
        return Person({f"group/{clues.assignment}": number}, "", name or "", doubt=doubt)
    return Person(dict([key]), *split_name(name))


def _time(sheet: Sheet, row: Row, text: str) -> str:
    try:
        return str(clock_time(text)) if text.strip("-") else ""
    except ValueError as error:
        raise StaffroomError(
            f"{sheet.path}, line {row.line}: the time is `{text}`, but {error}, or use the "
            "worksheet as Moodle gives it, in English."
        ) from error
