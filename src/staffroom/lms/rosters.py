"""Read an LMS's grade file, or a simple class list, as people."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection
from pathlib import Path

from staffroom.lms.people import Person, split_name
from staffroom.lms.system import Columns, Roster
from staffroom.lms.systems import in_english, system_of
from staffroom.model.errors import StaffroomError
from staffroom.tables.spreadsheets import Row, Sheet, find_sheet, heading_key

_ID_HEADINGS = {
    "lms": ("lms user id", "canvas id", "canvas user id"),
    "id": ("id", "student id", "user id", "identifier"),
    "login": ("username", "SIS login id", "login", "login id", "netid", "user"),
    "number": ("SIS user id", "OrgDefinedId", "id number", "student number", "student no"),
    "email": ("email", "email address"),
}
_SUMMARY_ROWS = ("total", "totals", "grandtotal", "average", "mean", "median")
_LMS_COLUMNS = 6  # the fewest that a file has whose headings are known by their order


def id_columns(sheet: Sheet) -> Columns:
    return {kind: sheet.column(*headings) for kind, headings in _ID_HEADINGS.items()}


def names_in(sheet: Sheet, row: Row) -> tuple[str, str]:
    first = row[sheet.column("first name", "given name", "forename", "first")]
    last = row[sheet.column("last name", "surname", "family name", "last")]
    full = row[sheet.column("full name", "name", "student name", "student")]
    return (first, last) if first or last else split_name(full)


def is_summary(row: Row) -> bool:
    """A row such as `Total`, with nothing else in it but numbers."""
    label, *rest = (cell for cell in row.cells if cell)
    return heading_key(label) in _SUMMARY_ROWS and not re.search(r"[^\W\d]", "".join(rest))


def read_roster(path: Path, assignment: str, seen: Collection[str] = ()) -> Roster:
    """`seen` are names of groups and of a download's entries. They show which column has groups."""
    sheet = _read_table(path, seen)
    system = system_of(sheet)
    columns, listed = system.id_columns(sheet, id_columns(sheet), assignment), []
    for row in sheet.rows:
        keys = {kind: value for kind, n in columns.items() if (value := id_value(kind, row[n]))}
        first, last = names_in(sheet, row)
        only_an_id = not first and last.casefold() == keys.get("id")
        person = Person(keys, first, "" if only_an_id else last)
        if keys and not is_summary(row) and system.is_student(person):
            listed.append((person, row))
    if not listed:
        raise StaffroomError(f"{path} lists no students. Check that it is the right file.")
    for person, row in listed:
        for value in person.keys.values():
            if re.fullmatch(r"\d[.,]\d+e\+\d+", value):
                raise StaffroomError(
                    f"{path}, line {row.line}: a spreadsheet has rounded an id to `{value}`. "
                    "Use the file as the LMS gives it."
                )
    return Roster(system, sheet, distinct_people(path, listed))


def _read_table(path: Path, seen: Collection[str]) -> Sheet:
    ids = {heading_key(heading) for group in _ID_HEADINGS.values() for heading in group}

    def has(wanted: set[str], width: int) -> Sheet | None:
        return find_sheet(
            path,
            lambda cells: (
                sum(map(bool, cells)) >= width and not wanted.isdisjoint(map(heading_key, cells))
            ),
        )

    if sheet := has(ids, 2) or has(ids | {"student"}, 1):
        return in_english(sheet, seen) or sheet
    sheet = find_sheet(path, lambda cells: sum(map(bool, cells)) >= _LMS_COLUMNS)
    if translated := sheet and in_english(sheet, seen):
        return translated
    raise StaffroomError(
        f"{path} has no heading such as id, username or email. Use the grade file that the LMS "
        "exports in English, Moodle's worksheet with its columns as they came, or a CSV whose "
        "first row is id,name,email."
    )


def id_value(kind: str, cell: str) -> str:
    value = re.sub(
        r"^(\d+)[.,]0+$", r"\1", unicodedata.normalize("NFKC", cell).lstrip("#'").casefold()
    )
    if "/" in kind:  # a number that holds for one assignment, after a word for it
        return re.sub(r"\D", "", value)
    return value if re.search(r"\w", value) and (kind != "email" or "@" in value) else ""


def distinct_people(path: Path, listed: list[tuple[Person, Row]]) -> dict[Person, list[Row]]:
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
