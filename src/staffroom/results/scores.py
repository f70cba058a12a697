"""Final scores: the gradebook's marks, less the late penalty under today's course.toml."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta

from staffroom.course.folder import Course
from staffroom.course.schedule import Schedule
from staffroom.gradebook import students as roll
from staffroom.gradebook.recorded import due_dates
from staffroom.gradebook.store import Database
from staffroom.model.attempt import Collected
from staffroom.model.errors import StaffroomError
from staffroom.model.group import Group
from staffroom.model.master import Master
from staffroom.model.progress import Notice, Report, silent
from staffroom.model.reported import Reported
from staffroom.model.standing import Standing
from staffroom.model.timestamps import LATE_FILE
from staffroom.model.wording import some_names
from staffroom.results.absence import class_doubts, own_doubts, stray_folder
from staffroom.results.sharing import Share
from staffroom.results.standings import shares
from staffroom.results.terms import terms_of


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
    holder: str  # the id that the work, its graded copy and its marks are kept under
    group: Group | None = None
    excused: bool = False
    doubt: str = ""  # why missing work must not count 0; it follows "missing, but"

    @property
    def penalty(self) -> float:
        """The points taken off what has been earned so far."""
        return round(max(self.standing.points_so_far, 0) * (self.lateness.percent or 0) / 100, 6)

    @property
    def final(self) -> float | None:
        total = self.standing.total
        return None if total is None else round(total - self.penalty, 6)

    @property
    def exported(self) -> float | None:
        """The score as it may leave in a file."""
        return None if self.excused else self.final


def scores(
    course: Course,
    db: Database,
    master: Master,
    report: Report = silent,
    *,
    penalties: bool = True,
    also: Iterable[str] = (),
) -> list[Score]:
    """One for each student, by id. What course.toml seems to have wrong is pointed out."""
    name, everyone = master.assignment, shares(course, db, master, also)
    scorer = _Scorer(course, db, name, penalties)
    begun = any(share.standing.state != "missing" for share in everyone)
    for unknown in scorer.terms.unknown_names:
        if begun and not unknown.only_more_time:
            raise StaffroomError(unknown.message)
        report(Notice(unknown.message))
    scored = list(map(scorer.score, everyone))
    for text in scorer.oddities(scored):
        report(Notice(f"{name}: {text}."))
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


def _deadline(
    assignment: str, schedule: Schedule, standing: Standing, said: Reported
) -> datetime | None:
    """The latest of the due date and the student's extensions: here, in nbgrader and in the LMS."""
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
    if said.extension:
        until = datetime.fromisoformat(said.extension).replace(tzinfo=schedule.zone, fold=1)
        deadlines.append(until.replace(second=59).astimezone(UTC))
    return max(deadlines, default=None)


def _days_late(schedule: Schedule, due: datetime, time: datetime) -> int:
    time = time.replace(microsecond=0) - timedelta(minutes=schedule.policy.grace_minutes)
    on_the_clock = time.astimezone(schedule.zone) - due.astimezone(schedule.zone)
    return max(1, math.ceil(on_the_clock / timedelta(1))) if time > due else 0


class _Scorer:
    def __init__(self, course: Course, db: Database, assignment: str, penalties: bool) -> None:
        self.course, self.assignment, self.penalties = course, assignment, penalties
        self.terms = terms_of(course, db, assignment)
        self.schedule = self.terms.schedule
        self.attempts, self.said = roll.collected(db, assignment), roll.reported(db, assignment)
        self.known = {*course.sources(), *due_dates(db)}
        unplaced = [f"the line for `{s.name}` names nobody" for s in self.terms.unknown_names]
        self.unplaced = f"{unplaced[0]}: mend or remove it in course.toml" if unplaced else ""
        self.doubt = next(class_doubts(course, db, assignment), self.unplaced)
        self.own_doubts = own_doubts(course, db, assignment)

    def score(self, share: Share) -> Score:
        standing, student = share.standing, share.standing.student.id
        said, granted = self.said.get(student, Reported()), self.schedule.extensions.get(student)
        decision = self.schedule.drafts.get(student) if said.draft else True
        if decision is False:
            standing = Standing(standing.student, "missing", "only a draft, which is ignored")
        elif decision is None:
            reason = (
                'the LMS has it as a draft, not submitted: put "grade" or "ignore" under '
                f"[drafts.{self.assignment}] in course.toml"
            )
            standing = _waiting(standing, reason)
        if said.handed_in > (self.attempts.get(share.holder, Collected()).clock or said.handed_in):
            standing = _waiting(standing, "handed in again after the download; collect a new one")
        lateness, doubt = Lateness(extended=True), ""
        if granted not in ("waived", "excused"):
            lateness, unsettled = self._lateness(standing, share.holder, said)
            if not self.penalties:
                lateness = replace(lateness, percent=0)
            elif unsettled:
                standing = _waiting(standing, unsettled)
        if standing.state == "missing":
            doubt = self._doubt(student, said if decision is not False else Reported())
        excused = said.excused or granted == "excused"
        return Score(standing, lateness, share.holder, share.group, excused, doubt)

    def oddities(self, scored: list[Score]) -> Iterator[str]:
        """Signs that course.toml does not say what was meant."""
        if not self.schedule.policy.charges and any(score.lateness.days != 0 for score in scored):
            yield "late work loses nothing, as course.toml has no [late] policy"
        percents = defaultdict(set)
        for score in scored:
            if score.group and score.exported is not None:
                percents[score.group.name].add(score.lateness.percent)
        for group in (group for group, found in percents.items() if len(found) > 1):
            yield f"the penalties in group {group} differ, as its extensions do"
        for who in sorted(self.terms.outdated):
            yield f"the time of {who} under [handed_in] is that of an earlier attempt, and not used"
        usual = {
            s.holder: s.lateness for s in scored if s.standing.marks and not s.lateness.extended
        }
        if len(usual) > 1 and all(lateness.percent for lateness in usual.values()):
            yield "all the work is penalised as late: check the date under [due]"
        marked = {who: late for who, late in usual.items() if late.marked_late and late.handed_in}
        if spared := [who for who, late in marked.items() if late.due and late.days == 0]:
            yield (
                f"the LMS marks {some_names(spared)} late, but course.toml does not: "
                "check the date under [due] and the timezone"
            )
        punctual = {who for who, attempt in self.attempts.items() if attempt.on_time}
        if charged := [who for who, late in usual.items() if late.percent and who in punctual]:
            yield (
                f"the LMS has {some_names(charged)} on time, but course.toml takes a penalty: "
                "check the date under [due], and enter any override of the LMS as an extension"
            )

    def _doubt(self, student: str, said: Reported) -> str:
        if said.handed_in:
            return f"the LMS has {'a draft' if said.draft else 'work'} that is not collected"
        stray = stray_folder(self.course, student, self.assignment, self.known)
        unread = self._unread(student, said) if said.unread == "dated status" else ""
        return stray or self.doubt or self.own_doubts.get(student, unread)

    def _unread(self, student: str, said: Reported) -> str:
        if not said.unread or student in self.schedule.extensions:
            return ""
        return (
            "an extension in the LMS is read only in English: collect with an English worksheet, "
            f'or put the extension, or "0 days", under [extensions.{self.assignment}]'
        )

    def _lateness(self, standing: Standing, holder: str, said: Reported) -> tuple[Lateness, str]:
        """With what has to be settled before the penalty can be trusted."""
        schedule, policy, student = self.schedule, self.schedule.policy, standing.student.id
        due = _deadline(self.assignment, schedule, standing, said)
        if standing.state == "missing":
            return Lateness(due, due != schedule.due), ""
        recorded = standing.timestamp and standing.timestamp.replace(tzinfo=UTC)
        time = schedule.handed_in.get(student, recorded)
        marked_late = (self.course.submitted(holder, self.assignment) / LATE_FILE).exists()
        lateness = Lateness(due, due != schedule.due, time, marked_late=marked_late)
        if due and time:
            days = _days_late(schedule, due, time)
            lateness = replace(lateness, days=days, percent=policy.percent(days))
            unsettled = self.unplaced or self._unread(student, said)
            return lateness, unsettled if lateness.percent else ""
        if not policy.charges or (schedule.undated and not due):
            return replace(lateness, days=None) if marked_late else lateness, ""
        untimed = self.attempts.get(holder, Collected()).lacks_time
        if marked_late and not untimed:
            return replace(lateness, days=None, percent=None), self._how_late(lateness, student)
        if not due and (time or untimed):
            return lateness, (
                f"course.toml has a late policy, but no due date for {self.assignment}: "
                'give one under [due], or "none"'
            )
        return lateness, untimed * (
            "its hand-in time is not known: collect again with `timezone` in course.toml "
            "and a fresh grade file as --roster"
        )

    def _how_late(self, lateness: Lateness, student: str) -> str:
        table = f"[handed_in.{self.assignment}]"
        if student in self.terms.outdated:
            return (
                f"the time under {table} was there before this attempt came: put in the new "
                "one or, if it is right, add a second to it"
            )
        needed = ["the due date under [due]"] * (not lateness.due)
        needed += [f"the time under {table}"] * (not lateness.handed_in)
        return f"the LMS marks it late, but not how late: put {' and '.join(needed)} in course.toml"


def _waiting(standing: Standing, reason: str) -> Standing:
    if standing.state not in ("graded", "waiting"):
        return standing
    return replace(
        standing, state="waiting", reason="; ".join(filter(None, [standing.reason, reason]))
    )
