"""The dates in course.toml: what is due when, who has longer, and what lateness costs."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, fields
from datetime import datetime, timedelta
from typing import Any, Literal
from zoneinfo import ZoneInfo

from staffroom.course.folder import Course
from staffroom.course.settings import (
    by_assignment,
    flattened,
    require_known,
    require_known_sections,
    table,
)
from staffroom.model.dates import moment, zone_named
from staffroom.model.errors import StaffroomError

Extension = datetime | timedelta | Literal["waived", "excused"]
EVERY = "*"  # in place of an assignment's name


@dataclass(frozen=True)
class Policy:
    """The table `[late]`."""

    percent_per_day: float = 0
    grace_minutes: float = 0
    max_percent: float = 100
    cutoff_days: int | None = None
    slip_days: int = 0  # each student's, for the term
    applied_by: str = ""  # "staffroom" or "lms", once the TA has said which

    def is_past_cutoff(self, days: int) -> bool:
        return self.cutoff_days is not None and days > self.cutoff_days

    def percent(self, days: int) -> float:
        if self.is_past_cutoff(days):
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
    accommodations: dict[str, Extension] = field(default_factory=dict)  # for every assignment
    supervised: bool = False  # it is sat in a room, at one time

    @property
    def slip_days(self) -> int:
        """They are spent in order of due date, and on work that is taken home."""
        return self.policy.slip_days if self.due and not self.supervised else 0

    def granted(self, student: str) -> list[Extension]:
        for_the_term = self.accommodations.get(student)
        if self.supervised and for_the_term != "excused":
            for_the_term = None
        return [each for each in (self.extensions.get(student), for_the_term) if each is not None]

    def show(self, time: datetime) -> str:
        return f"{time.astimezone(self.zone):%a %Y-%m-%d %H:%M %Z}"


@contextmanager
def _reading(file: str, setting: str, value: object) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise StaffroomError(f"{file}: {setting} is `{value}`, but {error}.") from error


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
        with _reading("course.toml", f"the due date of {name}", value):
            due[name] = None if _word(value) == "none" else moment(value, zone, deadline=True)
    extensions: dict[str, dict[str, Extension]] = {name: {} for name in (*known, EVERY)}
    for file, name, student, value in _by_student(course, "extensions", [*known, EVERY]):
        whole_term = name == EVERY
        which = "every assignment" if whole_term else name
        with _reading(file, f"the extension of {student} for {which}", value):
            extensions[name][student] = _span(value) if whole_term else _extension(value, zone)
    handed_in: dict[str, dict[str, datetime]] = {name: {} for name in known}
    for file, name, student, value in _by_student(course, "handed_in", known):
        with _reading(file, f"the time at which {student} handed in {name}", value):
            handed_in[name][student] = moment(value, zone, deadline=False)
    drafts: dict[str, dict[str, bool]] = {name: {} for name in known}
    for file, name, student, value in _by_student(course, "drafts", known):
        with _reading(file, f"the decision on {student}'s draft of {name}", value):
            if _word(value) not in ("grade", "ignore"):
                raise ValueError('it must be "grade" or "ignore"')
            drafts[name][student] = _word(value) == "grade"
    return Schedule(
        zone or ZoneInfo("UTC"),
        read_policy(course),
        due.get(assignment),
        extensions[assignment],
        handed_in[assignment],
        drafts[assignment],
        undated=assignment in due and not due[assignment],
        accommodations=extensions[EVERY],
    )


def read_supervised(course: Course, released: Sequence[str]) -> dict[str, bool]:
    """The table `[supervised]`, for the assignments that it names."""
    said = by_assignment(course.settings, "supervised", sorted({*course.sources(), *released}))
    for name, value in said.items():
        if not isinstance(value, bool):
            raise StaffroomError(
                f"course.toml: under [supervised], set {name} to true or false, with no quotes."
            )
    return said


def _nbgraders_policy(course: Course) -> dict[str, Any]:
    zero = course.setting("LateSubmissionPlugin", "penalty_method", "none") == "zero"
    return {"cutoff_days": 0} if zero else {}


def _word(value: object) -> str:
    return str(value).strip().lower()


def read_policy(course: Course) -> Policy:
    lines = table(course.settings, "late") or _nbgraders_policy(course)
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
    for name in numbers.keys() & {"cutoff_days", "slip_days"}:
        if not float(numbers[name]).is_integer():
            raise StaffroomError(f"course.toml: set `{name}` to a whole number.")
        numbers[name] = int(numbers[name])
    if side == "lms" and numbers.get("slip_days"):
        raise StaffroomError(
            'course.toml: the LMS knows nothing of `slip_days`, so set `applied_by = "staffroom"` '
            "and turn the LMS's late policy off, or remove `slip_days`."
        )
    return Policy(**numbers, applied_by=side)


def _by_student(
    course: Course, section: str, known: list[str]
) -> Iterator[tuple[str, str, str, Any]]:
    """The file, assignment, student and value of each line."""
    seen: dict[tuple[str, str], Any] = {}
    for file, settings in course.settings_files.items():
        for name, lines in by_assignment(settings, section, known, file).items():
            if not isinstance(lines, dict):
                raise StaffroomError(
                    f"{file}: write `[{section}.{name}]` on a line, with one student a line below."
                )
            for student, value in flattened(lines):
                if seen.setdefault((name, student), value) != value:
                    raise StaffroomError(
                        f"course.toml and students.toml both have a line for {student} under "
                        f"[{section}.{name}]. Keep one."
                    )
                yield file, name, student, value


def _span(value: object) -> Extension:
    text = _word(value)
    if text in ("waived", "excused"):
        return "waived" if text == "waived" else "excused"
    if span := re.fullmatch(r"\+?(\d{1,4}(?:\.\d+)?)\s*(minute|hour|day|week)s?", text):
        return timedelta(**{f"{span[2]}s": float(span[1])})
    raise ValueError('it must be a span such as "2 days", or "waived"')


def _extension(value: object, zone: ZoneInfo | None) -> Extension:
    with suppress(ValueError):
        return _span(value)
    try:
        return moment(value, zone, deadline=True)
    except ValueError as error:
        raise ValueError(
            f'{error}. A span such as "2 days" will do too, "waived" or "excused"'
        ) from error
