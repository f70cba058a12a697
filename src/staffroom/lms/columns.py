"""Find an assignment's column in a grade file, and the scale that it is kept on."""

import math
import re

from staffroom.lms.system import GradeColumn, Roster
from staffroom.model.errors import StaffroomError
from staffroom.model.master import Master
from staffroom.tables.spreadsheets import heading_key, parse_number

_FILLER = re.compile(r"(?:assignment|homework|hw|lab|lesson|notebook|week|ps)?0*(\d*)(.*)")
_NOT_POINTS = ("percentage", "letter", "text", "completeincomplete", "scale")


def find_column(roster: Roster, assignment: str, typed: str | None) -> GradeColumn | None:
    columns, header = roster.system.grade_columns(roster), roster.sheet.header
    if typed:
        chosen = [c for c in columns if heading_key(header[c.index]) == heading_key(typed)]
        chosen = chosen or [c for c in columns if heading_key(c.title) == heading_key(typed)]
    elif roster.system.one_assignment:
        chosen = columns
    else:
        chosen = [c for c in columns if heading_key(c.title) == heading_key(assignment)]
        chosen = chosen or [c for c in columns if _is_title_of(c.title, assignment)]
    return chosen[0] if len(chosen) == 1 else None


def _is_title_of(title: str, assignment: str) -> bool:
    """`Lab 2: PCA from scratch` is 02-pca-from-scratch, but `Lab 2` alone might be anything."""
    theirs, ours = (_FILLER.fullmatch(heading_key(text)) for text in (title, assignment))
    assert theirs and ours
    return (
        bool(ours[2])
        and theirs[2] == ours[2]
        and (theirs[1] == ours[1] or not theirs[1] or not ours[1])
    )


def no_column(roster: Roster, wanted: str) -> StaffroomError:
    headings = [
        f"`{roster.sheet.header[column.index]}`" for column in roster.system.grade_columns(roster)
    ]
    remedy = (
        f"Name one assignment, and choose with --column from: {', '.join(headings)}."
        if headings
        else "Make the assignment's column in the LMS, and export the file again."
    )
    return StaffroomError(f"{roster.sheet.path} has no single grade column for {wanted}. {remedy}")


def scale_factor(roster: Roster, column: GradeColumn, master: Master, scale: bool | None) -> float:
    """What to multiply our points by. `scale` is None unless the TA has chosen."""
    where = f"{roster.sheet.path}: `{roster.sheet.header[column.index]}`"
    if heading_key(column.shown_as) in _NOT_POINTS:
        raise StaffroomError(
            f"{where} is kept as {column.shown_as}, not as points. Change that in the LMS, "
            "and export the file again."
        )
    if scale is False or not (column.maximum or scale):
        return 1
    try:
        maximum = parse_number(column.maximum)
    except ValueError as error:
        raise StaffroomError(
            f"{where} has no readable maximum ({error}). Export the file again, or add --no-scale "
            "to enter the points as they are."
        ) from error
    if math.isclose(maximum, master.points, abs_tol=0.005):
        return 1
    if scale and maximum > 0 and master.points > 0:
        return maximum / master.points
    raise StaffroomError(
        f"{where} is out of {maximum:g}, but {master.assignment} is out of {master.points:g}. "
        "Add --scale to convert the scores, or --no-scale to enter the points as they are."
    )
