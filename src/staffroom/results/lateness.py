"""A student's deadline, how late their work is, and what that costs."""

import math
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from staffroom.course.schedule import Schedule
from staffroom.model.errors import StaffroomError
from staffroom.model.reported import Reported


@dataclass(frozen=True)
class Lateness:
    due: datetime | None = None  # with any extension
    extended: bool = False
    handed_in: datetime | None = None
    days: int | None = 0  # None: marked late by the LMS, and nobody has said how late
    percent: float | None = 0  # None: it depends on those days, or on those of other work
    marked_late: bool = False  # by the LMS
    slip_days: int = 0  # those of `days` that slip days pay for
    slip_days_left: int | None = None  # after this; None if there are none, or it is not known
    refused: datetime | None = None  # when later work came, which is past the cutoff

    def __str__(self) -> str:
        if self.days == 0:
            return "marked late by the LMS, but on time by course.toml" * self.marked_late
        how = "late" if self.days is None else f"{_counted(self.days, 'day')} late"
        if self.percent is None:
            return f"{how}, penalty not settled"
        if self.slip_days:
            how += f", {_counted(self.slip_days, 'slip day')} used"
        return f"{how}, -{self.percent:g}%" if self.percent else f"{how}, no penalty"

    @property
    def balance(self) -> str:
        left = self.slip_days_left
        return "" if left is None else f"{_counted(left, 'slip day')} left"


def _counted(number: int, unit: str) -> str:
    return f"{number} {unit}" if number == 1 else f"{number} {unit}s"


def deadline(
    assignment: str, schedule: Schedule, student: str, in_nbgrader: timedelta | None, said: Reported
) -> datetime | None:
    """The latest of the due date and the student's extensions: here, in nbgrader and in the LMS."""
    due = schedule.due
    deadlines = [due] if due else []
    for granted in schedule.granted(student):
        if isinstance(granted, datetime):
            if due and granted < due:
                raise StaffroomError(
                    f"The extension of {student} for {assignment} ends before the due date, "
                    f"{schedule.show(due)}. Mend or remove it under [extensions]."
                )
            deadlines.append(granted)
        if due and isinstance(granted, timedelta):
            # Whole days end at the same time on the clock, even if the clocks change.
            days = timedelta(granted.days)
            whole_days_on = (due.astimezone(schedule.zone) + days).astimezone(UTC)
            deadlines.append(whole_days_on + granted - days)
    if due and in_nbgrader:
        deadlines.append(due + in_nbgrader)
    if said.extension:
        until = datetime.fromisoformat(said.extension).replace(tzinfo=schedule.zone, fold=1)
        deadlines.append(until.replace(second=59).astimezone(UTC))
    return max(deadlines, default=None)


def days_late(schedule: Schedule, due: datetime, time: datetime) -> int:
    time = time.replace(microsecond=0) - timedelta(minutes=schedule.policy.grace_minutes)
    on_the_clock = time.astimezone(schedule.zone) - due.astimezone(schedule.zone)
    return max(1, math.ceil(on_the_clock / timedelta(1))) if time > due else 0
