"""The dates in course.toml: what is due when, who has longer, and what lateness costs."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, fields
from datetime import datetime, timedelta
from typing import Any, Literal
from zoneinfo import ZoneInfo

from staffroom.course.folder import Course, choose
from staffroom.model.dates import moment, zone_named
from staffroom.model.errors import StaffroomError

_SECTIONS = (
    *("timezone", "late", "due", "extensions", "handed_in", "limits"),
    *("gate", "accepted", "data"),
)

Extension = datetime | timedelta | Literal["waived"]


@dataclass(frozen=True)
class Policy:
    """The table `[late]`."""

    percent_per_day: float = 0
    grace_minutes: float = 0
    max_percent: float = 100
    cutoff_days: float | None = None

    def percent(self, days: int) -> float:
        if self.cutoff_days is not None and days > self.cutoff_days:
            return 100
        return min(days * self.percent_per_day, self.max_percent)

    @property
    def charges(self) -> bool:
        return bool(self.percent_per_day) or self.cutoff_days is not None


@dataclass(frozen=True)
class Schedule:
    """One assignment's part of course.toml. Students are keyed by id."""

    zone: ZoneInfo
    policy: Policy
    due: datetime | None = None
    extensions: dict[str, Extension] = field(default_factory=dict)
    handed_in: dict[str, datetime] = field(default_factory=dict)

    def show(self, time: datetime) -> str:
        return f"{time.astimezone(self.zone):%a %Y-%m-%d %H:%M %Z}"


@contextmanager
def _reading(setting: str, value: object) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise StaffroomError(f"course.toml: {setting} is `{value}`, but {error}.") from error


def course_zone(course: Course) -> ZoneInfo | None:
    """The zone of every time that names none of its own."""
    _require_known(course.settings, _SECTIONS, "the top level")
    for section, table in course.settings.items():
        if isinstance(table, dict) and "timezone" in table:
            raise StaffroomError(f"course.toml: move `timezone` from [{section}] to the very top.")
    if (name := course.settings.get("timezone")) is None:
        return None
    try:
        return zone_named(str(name))
    except ValueError as error:
        raise StaffroomError(f"course.toml: {error}.") from error


def read_schedule(course: Course, assignment: str, released: Sequence[str]) -> Schedule:
    """Every assignment's dates are checked, so that a mistake shows on the day it is made."""
    zone, known = course_zone(course), sorted({*course.sources(), *released})
    due: dict[str, datetime] = {}
    for name, value in _by_assignment(course, "due", known).items():
        with _reading(f"the due date of {name}", value):
            due[name] = moment(value, zone, deadline=True)
    extensions: dict[str, dict[str, Extension]] = {name: {} for name in known}
    for name, student, value in _by_student(course, "extensions", known):
        with _reading(f"the extension of {student} for {name}", value):
            extensions[name][student] = _extension(value, zone)
    handed_in: dict[str, dict[str, datetime]] = {name: {} for name in known}
    for name, student, value in _by_student(course, "handed_in", known):
        with _reading(f"the time at which {student} handed in {name}", value):
            handed_in[name][student] = moment(value, zone, deadline=False)
    return Schedule(
        zone or ZoneInfo("UTC"),
        _policy(_table(course.settings, "late")),
        due.get(assignment),
        extensions[assignment],
        handed_in[assignment],
    )


def _require_known(table: dict[str, Any], known: Sequence[str], where: str) -> None:
    for name in table:
        if name not in known:
            raise StaffroomError(
                f"course.toml: {where} has no `{name}`. Use one of {', '.join(known)}, "
                "or move the line under its own [heading]."
            )


def _table(settings: dict[str, Any], name: str) -> dict[str, Any]:
    table = settings.get(name, {})
    if not isinstance(table, dict):
        raise StaffroomError(f"course.toml: write `[{name}]` on a line, with its settings below.")
    return table


def _policy(table: dict[str, Any]) -> Policy:
    _require_known(table, [field.name for field in fields(Policy)], "[late]")
    for name, value in table.items():
        most = 100 if "percent" in name else 100_000
        if type(value) not in (int, float) or not 0 <= value <= most:
            raise StaffroomError(
                f"course.toml: set `{name}` to a number from 0 to {most}, with no quotes or unit."
            )
    if not float(table.get("cutoff_days", 0)).is_integer():
        raise StaffroomError("course.toml: set `cutoff_days` to a whole number.")
    return Policy(**table)


def _by_assignment(course: Course, section: str, known: Sequence[str]) -> dict[str, Any]:
    values = {}
    for typed, value in _table(course.settings, section).items():
        (name,) = choose([typed], known, f"for [{section}] in course.toml")
        if name in values:
            raise StaffroomError(f"course.toml: [{section}] names {name} twice. Keep one.")
        values[name] = value
    return values


def _by_student(course: Course, section: str, known: list[str]) -> Iterator[tuple[str, str, Any]]:
    for name, table in _by_assignment(course, section, known).items():
        if not isinstance(table, dict):
            raise StaffroomError(
                f"course.toml: write `[{section}.{name}]` on a line, with one student a line below."
            )
        yield from ((name, student, value) for student, value in _flattened(table))


def _flattened(table: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    """TOML reads an unquoted id such as ada.king as a table within a table."""
    for key, value in table.items():
        if isinstance(value, dict):
            yield from ((f"{key}.{rest}", inner) for rest, inner in _flattened(value))
        else:
            yield key, value


def _extension(value: object, zone: ZoneInfo | None) -> Extension:
    text = str(value).strip().lower()
    if text == "waived":
        return "waived"
    if span := re.fullmatch(r"\+?(\d{1,4}(?:\.\d+)?)\s*(minute|hour|day|week)s?", text):
        return timedelta(**{f"{span[2]}s": float(span[1])})
    try:
        return moment(value, zone, deadline=True)
    except ValueError as error:
        raise ValueError(f'{error}. A span such as "2 days" will do too, or "waived"') from error
