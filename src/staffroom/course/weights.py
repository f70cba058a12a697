"""The table `[totals]` of course.toml: how assignments add up to a course total."""

from collections.abc import Sequence
from dataclasses import dataclass

from staffroom.course.folder import Course
from staffroom.course.settings import by_assignment, require_known, require_known_sections, table
from staffroom.model.errors import StaffroomError
from staffroom.tables.spreadsheets import parse_number


@dataclass(frozen=True)
class Weighting:
    weights: dict[str, float]  # empty if all weigh the same
    drop_lowest: int


def read_weighting(course: Course, released: Sequence[str]) -> Weighting:
    require_known_sections(course)
    totals = table(course.settings, "totals")
    require_known(totals, ["drop_lowest", "weights"], "[totals]")
    drop = totals.get("drop_lowest", 0)
    if type(drop) is not int or drop < 0:
        raise StaffroomError("course.toml: set `drop_lowest` to a whole number, with no quotes.")
    if "drop_lowest" in table(totals, "totals.weights"):
        raise StaffroomError("course.toml: move `drop_lowest` up, to just below [totals].")
    given = by_assignment(totals, "totals.weights", sorted({*course.sources(), *released}))
    if len({str(value).rstrip().endswith("%") for value in given.values() if value}) > 1:
        raise StaffroomError("course.toml: write every weight as a percentage, or none of them.")
    return Weighting({name: _weight(name, value) for name, value in given.items()}, drop)


def _weight(assignment: str, value: object) -> float:
    try:
        if (weight := parse_number(str(value).strip().removesuffix("%"))) >= 0:
            return weight
    except ValueError:
        pass
    raise StaffroomError(
        f"course.toml: the weight of {assignment} is `{value}`. Write a number, 0 or more."
    )
