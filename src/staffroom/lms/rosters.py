"""Read an LMS's grade file, or a simple class list, as people and grade columns."""

import re
import unicodedata
from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from staffroom.course.spreadsheets import Row, Sheet, find_sheet, heading_key
from staffroom.lms.downloads import PLAIN, clock_time
from staffroom.lms.people import Person, split_name
from staffroom.model.errors import StaffroomError

_ID_HEADINGS = {
    "lms": ("lms user id", "canvas id"),
    "id": ("id", "student id", "user id", "identifier"),
    "login": ("username", "SIS login id", "login", "login id", "netid", "user"),
    "number": ("SIS user id", "OrgDefinedId", "id number", "student number", "student no"),
    "email": ("email", "email address"),
}
_SUMMARY_ROWS = ("total", "totals", "grandtotal", "average", "mean", "median")
_GRADE_HEADINGS = {
    "Brightspace": r"(?P<title>.+?) Points Grade(?: <.*?MaxPoints: ?(?P<most>[\d.,]+).*>| <.*>)?",
    "Blackboard": r"(?P<title>.+?) ?(?:\[[^][:]*: ?(?P<most>[\d.,]+) ?(?P<shown>[^][]*)\] ?)?\|\d+",
    "Canvas": r"(?P<title>.+?) ?\(\d+\)",
    PLAIN: r"(?P<title>.+)",
}


@dataclass(frozen=True)
class GradeColumn:
    index: int
    title: str
    maximum: str = ""  # as the file has it
    shown_as: str = ""  # Blackboard's Score, Percentage, Letter...


@dataclass(frozen=True)
class Roster:
    system: str
    sheet: Sheet
    rows: dict[Person, list[Row]]

    def grade_columns(self) -> list[GradeColumn]:
        sheet = self.sheet
        if self.system == "Moodle":
            index, most = sheet.column("grade"), sheet.column("maximum grade")
            maximum = next((row[most] for row, *_ in self.rows.values() if row[most]), "")
            scale = "Scale" if sheet.column("scale") is not None else ""
            return [] if index is None else [GradeColumn(index, "Grade", maximum, scale)]
        possible = next(
            (row for row in sheet.rows if "points possible" in map(str.lower, row.cells)), None
        )
        columns = []
        for index, heading in enumerate(sheet.header):
            if found := _grade_heading(self.system, heading):
                facts = found.groupdict("")
                maximum = facts.get("most") or (possible[index] if possible else "")
                columns.append(GradeColumn(index, facts["title"], maximum, facts.get("shown", "")))
        return columns

    def handed_in(self) -> dict[Person, datetime]:
        """The times in Moodle's worksheet, on Moodle's clock."""
        column, times = self.sheet.column("last modified (submission)"), {}
        for person, (row, *_) in self.rows.items():
            try:
                if row[column].strip("-"):
                    times[person] = clock_time(row[column])
            except ValueError as error:
                raise StaffroomError(
                    f"{self.sheet.path}, line {row.line}: the time is `{row[column]}`, but "
                    f"{error}, or use the worksheet as Moodle gives it, in English."
                ) from error
        return times


def _grade_heading(system: str, heading: str) -> re.Match[str] | None:
    plain = " ".join(unicodedata.normalize("NFKC", heading).split())
    return re.fullmatch(_GRADE_HEADINGS[system], plain, re.IGNORECASE)


def read_roster(path: Path, assignment: str) -> Roster:
    sheet = _read_table(path)
    system = _system(sheet)
    columns = {kind: sheet.column(*headings) for kind, headings in _ID_HEADINGS.items()}
    if system == "Canvas":
        columns |= {"lms": columns["id"], "id": None}
    elif system == "Moodle":
        columns |= {f"moodle/{assignment}": sheet.column("identifier"), "id": None}
    elif system != PLAIN:
        columns |= {"number": sheet.column(*_ID_HEADINGS["number"], "student id"), "id": None}
    full = sheet.column("full name", "name", "student name", "student")
    if system == PLAIN and all(column is None for column in columns.values()):
        columns["id"], full = sheet.column("student"), sheet.column("full name", "name")
    first = sheet.column("first name", "given name", "forename", "first")
    last = sheet.column("last name", "surname", "family name", "last")
    listed = []
    for row in sheet.rows:
        keys = {kind: _key(kind, row[column]) for kind, column in columns.items()}
        keys = {kind: value for kind, value in keys.items() if value}
        name = (row[first], row[last]) if row[first] or row[last] else split_name(row[full])
        summary = heading_key(row[0]) in _SUMMARY_ROWS and len(keys) == 1 and not any(name)
        if keys and not summary and not (system == "Canvas" and name == ("Test", "Student")):
            listed.append((Person(keys, *name), row))
    if not listed:
        raise StaffroomError(f"{path} lists no students. Check that it is the right file.")
    if all(re.fullmatch(r"\D+[ /]\D*\d+", p.keys.get("id", "")) for p, _ in listed):
        raise StaffroomError(
            f"{path} looks like a Moodle worksheet in another language. Set your language in "
            "Moodle to English, and download it again."
        )
    for person, row in listed:
        for value in person.keys.values():
            if re.fullmatch(r"\d[.,]\d+e\+\d+", value):
                raise StaffroomError(
                    f"{path}, line {row.line}: a spreadsheet has rounded an id to `{value}`. "
                    "Use the file as the LMS gives it."
                )
    return Roster(system, sheet, _distinct(path, listed))


def _read_table(path: Path) -> Sheet:
    ids = {heading_key(heading) for group in _ID_HEADINGS.values() for heading in group}

    def has(wanted: set[str], width: int) -> Sheet | None:
        return find_sheet(
            path,
            lambda cells: (
                sum(map(bool, cells)) >= width and not wanted.isdisjoint(map(heading_key, cells))
            ),
        )

    if sheet := has(ids, 2) or has(ids | {"student"}, 1):
        return sheet
    raise StaffroomError(
        f"{path} has no heading such as id, username or email. Use the grade file that the LMS "
        "exports, in English, or a CSV whose first row is id,name,email."
    )


def _system(sheet: Sheet) -> str:
    def has(*headings: str) -> bool:
        return sheet.column(*headings) is not None

    def grades(system: str) -> bool:
        return any(_grade_heading(system, heading) for heading in sheet.header)

    participant = sheet.column("identifier")
    if any(row[participant].lower().startswith("participant") for row in sheet.rows):
        return "Moodle"
    if has("OrgDefinedId", "End-of-Line Indicator") or grades("Brightspace"):
        return "Brightspace"
    if has("username") and (grades("Blackboard") or has("last access")):
        return "Blackboard"
    if has("id") and (has("SIS login id", "SIS user id") or grades("Canvas")):
        return "Canvas"
    return PLAIN


def _key(kind: str, cell: str) -> str:
    value = re.sub(
        r"^(\d+)[.,]0+$", r"\1", unicodedata.normalize("NFKC", cell).lstrip("#'").casefold()
    )
    if kind.startswith("moodle/"):
        return re.sub(r"\D", "", value)
    return value if re.search(r"\w", value) and (kind != "email" or "@" in value) else ""


def _distinct(path: Path, listed: list[tuple[Person, Row]]) -> dict[Person, list[Row]]:
    """Join repeated rows, and forget any lesser id that two people share."""
    rows: dict[Person, list[Row]] = defaultdict(list)
    people: dict[tuple[str, str], Person] = {}
    for person, row in listed:
        earlier = people.setdefault(next(iter(person.keys.items())), person)
        if (earlier.keys, earlier.spellings) != (person.keys, person.spellings):
            raise StaffroomError(
                f"{path}: lines {rows[earlier][0].line} and {row.line} differ, but both are for "
                f"`{person.label}`. Mend or remove one."
            )
        rows[earlier].append(row)
    holders = defaultdict(list)
    for person in rows:
        for key in person.keys.items():
            holders[key].append(person)
    for (kind, _), sharing in holders.items():
        for person in sharing:
            if sharing[1:] and kind != next(iter(person.keys)):
                del person.keys[kind]
    return dict(rows)
