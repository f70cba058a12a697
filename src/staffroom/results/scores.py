"""Final scores: the gradebook's marks, less the late penalty under today's course.toml."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from difflib import get_close_matches

from staffroom.course.folder import Course
from staffroom.course.schedule import Schedule, read_schedule
from staffroom.gradebook.recorded import due_dates
from staffroom.gradebook.store import Database
from staffroom.gradebook.students import collected
from staffroom.model.errors import StaffroomError
from staffroom.model.master import Master
from staffroom.model.progress import Notice, Report, silent
from staffroom.model.standing import Standing
from staffroom.model.timestamps import LATE_FILE
from staffroom.results.standings import standings


@dataclass(frozen=True)
class Lateness:
    due: datetime | None = None  # with any extension
    extended: bool = False
    handed_in: datetime | None = None
    days: int | None = 0  # None: marked late by the LMS, and nobody has said how late
    percent: float | None = 0  # None: it depends on those days
    marked_late: bool = False  # by the LMS

    def __str__(self) -> str:
        if self.days == 0:
            return "marked late by the LMS, but on time by course.toml" * self.marked_late
        how = "late" if self.days is None else f"{self.days} day{'s' * (self.days > 1)} late"
        if self.percent is None:
            return f"{how}, penalty not settled"
        return f"{how}, -{self.percent:g}%" if self.percent else f"{how}, no penalty"


@dataclass(frozen=True)
class Score:
    """Work whose penalty cannot be worked out has the state `waiting`, and a reason to match."""

    standing: Standing
    lateness: Lateness

    @property
    def penalty(self) -> float:
        """The points taken off what has been earned so far."""
        return round(max(self.standing.points_so_far, 0) * (self.lateness.percent or 0) / 100, 6)

    @property
    def final(self) -> float | None:
        total = self.standing.total
        return None if total is None else round(total - self.penalty, 6)


def schedule_of(course: Course, db: Database, assignment: str) -> Schedule:
    """The schedule in course.toml, with any due date that was entered through nbgrader."""
    entered = due_dates(db)
    schedule, theirs = read_schedule(course, assignment, list(entered)), entered[assignment]
    if theirs and schedule.due and abs(theirs - schedule.due) >= timedelta(minutes=1):
        raise StaffroomError(
            f"{assignment} is due {schedule.show(schedule.due)} in course.toml, but "
            f"{schedule.show(theirs)} in nbgrader. Remove it from course.toml, or change it under "
            "Manage Assignments in Formgrader."
        )
    return replace(schedule, due=schedule.due or theirs)


def scores(course: Course, db: Database, master: Master, report: Report = silent) -> list[Score]:
    """One for each student, by id. What course.toml seems to have wrong is pointed out."""
    name = master.assignment
    schedule, everyone = schedule_of(course, db, name), standings(course, db, master)
    ids = {standing.student.id for standing in everyone}
    named = {"extensions": set(schedule.extensions), "handed_in": set(schedule.handed_in)}
    for section, students in named.items():
        for student in sorted(students - ids):
            alike = [s for s in ids if s.lower().lstrip("0") == student.lower().lstrip("0")]
            alike += get_close_matches(student, ids, 1, 0.75)
            advice = f"Did you mean `{alike[0]}`?" if alike else "Check the id."
            report(
                Notice(
                    f"course.toml: [{section}.{name}] names `{student}`, who is not in the gradebook "
                    f"or in submitted/. {advice}"
                )
            )
    untimed = {student for student, attempt in collected(db, name).items() if attempt.lacks_time}
    scored = [_score(course, name, schedule, s, s.student.id in untimed) for s in everyone]
    if not schedule.policy.charges and any(score.lateness.days != 0 for score in scored):
        report(Notice(f"{name}: late work loses nothing, as course.toml has no [late] policy."))
    return scored


def only(course: Course, everyone: list[Score], students: Sequence[str]) -> list[Score]:
    """The scores of these students, or everyone's if none is named."""
    wanted = set(students)
    for student in sorted(wanted - {score.standing.student.id for score in everyone}):
        if not course.submitted(student, "").is_dir():
            raise StaffroomError(
                f"There is no student `{student}`. `staffroom status --all` lists the ids."
            )
    return [score for score in everyone if not wanted or score.standing.student.id in wanted]


def _deadline(assignment: str, schedule: Schedule, standing: Standing) -> datetime | None:
    """The latest of the due date and the student's extensions, here and in nbgrader."""
    student, due = standing.student.id, schedule.due
    granted, deadlines = schedule.extensions.get(student), [due] if due else []
    if isinstance(granted, datetime):
        if due and granted < due:
            raise StaffroomError(
                f"course.toml: the extension of {student} for {assignment} ends before the due "
                f"date, {schedule.show(due)}. Mend or remove it."
            )
        deadlines.append(granted)
    if due and isinstance(granted, timedelta):
        # Whole days end at the same time on the clock, even if the clocks change.
        days = timedelta(granted.days)
        deadlines.append((due.astimezone(schedule.zone) + days).astimezone(UTC) + granted - days)
    if due and standing.extension:
        deadlines.append(due + standing.extension)
    return max(deadlines, default=None)


def _days_late(schedule: Schedule, due: datetime, time: datetime) -> int:
    time = time.replace(microsecond=0) - timedelta(minutes=schedule.policy.grace_minutes)
    on_the_clock = time.astimezone(schedule.zone) - due.astimezone(schedule.zone)
    return max(1, math.ceil(on_the_clock / timedelta(1))) if time > due else 0


def _score(
    course: Course, assignment: str, schedule: Schedule, standing: Standing, untimed: bool
) -> Score:
    """`untimed`: the LMS has a time for this work that was not collected."""
    student, policy = standing.student.id, schedule.policy
    if schedule.extensions.get(student) == "waived":
        return Score(standing, Lateness(extended=True))
    due = _deadline(assignment, schedule, standing)
    recorded = standing.timestamp and standing.timestamp.replace(tzinfo=UTC)
    time = schedule.handed_in.get(student, recorded)
    marked_late = (course.submitted(student, assignment) / LATE_FILE).exists()
    lateness = Lateness(due, due != schedule.due, time, marked_late=marked_late)
    if due and time:
        days = _days_late(schedule, due, time)
        return Score(standing, replace(lateness, days=days, percent=policy.percent(days)))
    if marked_late and not policy.charges:
        return Score(standing, replace(lateness, days=None))
    if marked_late:
        needed = ["the due date under [due]"] * (not due)
        needed += [f"the time under [handed_in.{assignment}]"] * (not time)
        reason = (
            f"the LMS marks it late, but not how late: put {' and '.join(needed)} in course.toml"
        )
        return Score(_waiting(standing, reason), replace(lateness, days=None, percent=None))
    if untimed and due and policy.charges:
        reason = (
            "its hand-in time is not known: collect again with `timezone` in course.toml "
            "and, for Moodle, the worksheet as --roster"
        )
        standing = _waiting(standing, reason)
    return Score(standing, lateness)


def _waiting(standing: Standing, reason: str) -> Standing:
    if standing.state not in ("graded", "waiting"):
        return standing
    return replace(
        standing, state="waiting", reason="; ".join(filter(None, [standing.reason, reason]))
    )
