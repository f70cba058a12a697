"""The dates in course.toml: what is due when, who has longer, and what lateness costs."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, fields
from datetime import datetime, timedelta
from typing import Any, Literal
from zoneinfo import ZoneInfo

from staffroom.course.folder import Course
from staffroom.course.settings import by_assignment, require_known, require_known_sections, table
from staffroom.model.dates import moment, zone_named
from staffroom.model.errors import StaffroomError

Extension = datetime | timedelta | Literal["waived", "excused"]


@dataclass(frozen=True)
class Policy:
    """The table `[late]`."""

    percent_per_day: float = 0
    grace_minutes: float = 0
    max_percent: float = 100
    cutoff_days: float | None = None
    applied_by: str = ""  # "staffroom" or "lms", once the TA has said which

    def percent(self, days: int) -> float:
        if self.cutoff_days is not None and days > self.cutoff_days:
            return 100
        return min(days * self.percent_per_day, self.max_percent)

    @property
    def charges(self) -> bool:
        return bool(self.percent_per_day) or self.cutoff_days is not None


@dataclass(frozen=True)
class Schedule:
    """One assignment's part of course.toml. Students are keyed as they are typed there."""

    zone: ZoneInfo
    policy: Policy
    due: datetime | None = None
    extensions: dict[str, Extension] = field(default_factory=dict)
    handed_in: dict[str, datetime] = field(default_factory=dict)
    drafts: dict[str, bool] = field(default_factory=dict)  # whether the draft is to be graded
    undated: bool = False  # it has no due date on purpose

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
    require_known_sections(course)
    for section, lines in course.settings.items():
        if isinstance(lines, dict) and "timezone" in lines:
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
    due: dict[str, datetime | None] = {}
    for name, value in by_assignment(course.settings, "due", known).items():
        with _reading(f"the due date of {name}", value):
            due[name] = None if _word(value) == "none" else moment(value, zone, deadline=True)
    extensions: dict[str, dict[str, Extension]] = {name: {} for name in known}
    for name, student, value in _by_student(course, "extensions", known):
        with _reading(f"the extension of {student} for {name}", value):
            extensions[name][student] = _extension(value, zone)
    handed_in: dict[str, dict[str, datetime]] = {name: {} for name in known}
    for name, student, value in _by_student(course, "handed_in", known):
        with _reading(f"the time at which {student} handed in {name}", value):
            handed_in[name][student] = moment(value, zone, deadline=False)
    drafts: dict[str, dict[str, bool]] = {name: {} for name in known}
    for name, student, value in _by_student(course, "drafts", known):
        with _reading(f"the decision on {student}'s draft of {name}", value):
            if _word(value) not in ("grade", "ignore"):
                raise ValueError('it must be "grade" or "ignore"')
            drafts[name][student] = _word(value) == "grade"
    return Schedule(
        zone or ZoneInfo("UTC"),
        _policy(table(course.settings, "late") or _nbgraders_policy(course)),
        due.get(assignment),
        extensions[assignment],
        handed_in[assignment],
        drafts[assignment],
        undated=assignment in due and not due[assignment],
    )


def _nbgraders_policy(course: Course) -> dict[str, Any]:
    zero = course.setting("LateSubmissionPlugin", "penalty_method", "none") == "zero"
    return {"cutoff_days": 0} if zero else {}


def _word(value: object) -> str:
    return str(value).strip().lower()


def _policy(lines: dict[str, Any]) -> Policy:
    require_known(lines, [field.name for field in fields(Policy)], "[late]")
    numbers = {name: value for name, value in lines.items() if name != "applied_by"}
    if (side := _word(lines.get("applied_by", ""))) not in ("", "staffroom", "lms"):
        raise StaffroomError('course.toml: set `applied_by` to "staffroom" or "lms".')
    for name, value in numbers.items():
        most = 100 if "percent" in name else 100_000
        if type(value) not in (int, float) or not 0 <= value <= most:
            raise StaffroomError(
                f"course.toml: set `{name}` to a number from 0 to {most}, with no quotes or unit."
            )
    if not float(lines.get("cutoff_days", 0)).is_integer():
        raise StaffroomError("course.toml: set `cutoff_days` to a whole number.")
    return Policy(**numbers, applied_by=side)


def _by_student(course: Course, section: str, known: list[str]) -> Iterator[tuple[str, str, Any]]:
    for name, lines in by_assignment(course.settings, section, known).items():
        if not isinstance(lines, dict):
            raise StaffroomError(
                f"course.toml: write `[{section}.{name}]` on a line, with one student a line below."
            )
        yield from ((name, student, value) for student, value in _flattened(lines))


def _flattened(lines: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    """TOML reads an unquoted id such as ada.king as a table within a table."""
    for key, value in lines.items():
        if isinstance(value, dict):
            yield from ((f"{key}.{rest}", inner) for rest, inner in _flattened(value))
        else:
            yield key, value


def _extension(value: object, zone: ZoneInfo | None) -> Extension:
    text = _word(value)
    if text in ("waived", "excused"):
        return "waived" if text == "waived" else "excused"
    if span := re.fullmatch(r"\+?(\d{1,4}(?:\.\d+)?)\s*(minute|hour|day|week)s?", text):
        return timedelta(**{f"{span[2]}s": float(span[1])})
    try:
        return moment(value, zone, deadline=True)
    except ValueError as error:
        raise ValueError(
            f'{error}. A span such as "2 days" will do too, "waived" or "excused"'
        ) from error
