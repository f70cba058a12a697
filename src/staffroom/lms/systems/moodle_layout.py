"""Tell the columns of a Moodle worksheet in any language, by their order.

Moodle writes these, of which those in brackets may be absent:

    identifier, [full name, identity fields], status, [three override dates], [group], [marker],
    grade, maximum or scale, [workflow state], can be changed, last modified (submission), ...
"""

import re
from collections.abc import Callable

from staffroom.lms.local_dates import is_dated
from staffroom.tables.spreadsheets import Sheet

_FIRST_TIME_COLUMN = 5  # with nothing in brackets before it


def participant_word(sheet: Sheet) -> str:
    """What stands before the number at the start of every row, such as `Participante`; or ""."""
    found = [re.fullmatch(r"(\D+)\d+", row[0]) for row in sheet.rows]
    words = {match[1].strip() if match else "" for match in found}
    return words.pop() if len(words) == 1 else ""


def english_headings(sheet: Sheet, is_group: Callable[[str], bool]) -> dict[int, str]:
    """Those of the columns that can be told; none if the order is not Moodle's.

    Nothing but its names tells a group from a status, so `is_group` must know one of them.
    """
    columns = [[row[n] for row in sheet.rows] for n in range(len(sheet.header))]
    if not (times := [n for n in range(_FIRST_TIME_COLUMN, len(columns)) if _is_time(columns, n)]):
        return {}
    # The maximum is the same in every row. A scale has words in its place.
    maxima = {n: m for n in times for m in (n - 3, n - 2) if _is_one_number(columns[m])}
    time = max(maxima, default=times[0])
    most = maxima.get(time)
    grade = (most or time - 2) - 1
    headings = {0: "Identifier", grade: "Grade", time: "Last modified (submission)"}
    headings[grade + 1] = "Maximum Grade" if most else "Scale"
    # Only a marking workflow, which has a column after the maximum, puts a marker after the group.
    places = [grade - 1, grade - 2] if most == time - 3 else [grade - 1]
    group = next((n for n in places if n > 1 and any(map(is_group, columns[n]))), 0)
    if group:
        headings[group] = "Group"
    before = [n for n in range(1, group or grade) if not _are_override_dates(columns[n])]
    email = next((n for n in before if any("@" in cell for cell in columns[n])), None)
    if email:
        headings[email] = "Email address"
    # Under blind marking the status comes first, with at most a marker or a group after it.
    if email or before[2:] or (before[1:] and len(set(columns[1])) == len(sheet.rows)):
        headings.setdefault(1, "Full name")
    return headings


def _is_time(columns: list[list[str]], place: int) -> bool:
    """A column of times or dashes, after one of words."""
    timed = [[cell == "-" or is_dated(cell) for cell in columns[n]] for n in (place - 1, place)]
    return all(columns[place - 1]) and not any(timed[0]) and all(timed[1])


def _is_one_number(cells: list[str]) -> bool:
    return len(set(cells)) == 1 and bool(re.fullmatch(r"\d[\d.,]*", cells[0]))


def _are_override_dates(cells: list[str]) -> bool:
    """A status is never empty, and one that holds a date has other facts before it."""
    return all(not cell or (is_dated(cell) and " - " not in cell) for cell in cells)
