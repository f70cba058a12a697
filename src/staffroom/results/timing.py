"""Which of a student's attempts counts, and how late it is.

The two hang together: slip days move the cutoff, and the attempt that counts spends them. Both
follow from hand-in times alone, so neither waits for grading.
"""

from dataclasses import dataclass, replace
from datetime import UTC, datetime

from staffroom.course.folder import Course
from staffroom.course.submitted import read_submission
from staffroom.gradebook.groups import groups
from staffroom.gradebook.store import Database
from staffroom.gradebook.students import reported
from staffroom.gradebook.times import RecordedTime
from staffroom.model.attempt import work_digest
from staffroom.model.reported import Reported
from staffroom.model.timestamps import TIMESTAMP_FILE
from staffroom.results.absence import class_doubts, own_doubts
from staffroom.results.attempts import Attempt, Attempts
from staffroom.results.lateness import Lateness, days_late, deadline
from staffroom.results.terms import terms_of


@dataclass(frozen=True)
class Balance:
    """A student's slip days."""

    left: int
    unknown: str = ""  # an assignment whose lateness is not known, so that fewer may be left


Balances = dict[str, Balance]  # by student, but for those who have all their days


class Timing:
    """One assignment's. A `holder` is the member of a group under whom its work is filed."""

    def __init__(self, course: Course, db: Database, name: str, balances: Balances) -> None:
        self.course, self.db, self.name = course, db, name
        self.terms, self.said = terms_of(course, db, name), reported(db, name)
        self.schedule, self.policy = self.terms.schedule, self.terms.schedule.policy
        self.attempts = Attempts(course, db, name, self.schedule)
        self._teams = {member: team for team in groups(db, name) for member in team.members}
        self._balances = balances
        unplaced = [f"the line for `{s.name}` names nobody" for s in self.terms.unknown_names]
        self.unplaced = f"{unplaced[0]}: mend or remove it" if unplaced else ""

    def _balance(self, student: str) -> Balance:
        whole = Balance(self.schedule.slip_days)
        return self._balances.get(student, whole) if whole.left else whole

    def _has_no_deadline(self, student: str) -> bool:
        in_the_lms = self.said.get(student, Reported()).waived
        return in_the_lms or not {"waived", "excused"}.isdisjoint(self.schedule.granted(student))

    def is_excused(self, student: str) -> bool:
        in_the_lms = self.said.get(student, Reported()).excused
        return in_the_lms or "excused" in self.schedule.granted(student)

    def _deadline(self, student: str, holder: str) -> datetime | None:
        if self._has_no_deadline(student):
            return None
        in_nbgrader = self.attempts.recorded.get(holder, RecordedTime()).extension
        said = self.said.get(student, Reported())
        return deadline(self.name, self.schedule, student, in_nbgrader, said)

    def _admits(self, student: str, holder: str, attempt: Attempt) -> bool:
        due = self._deadline(student, holder)
        days = days_late(self.schedule, due, attempt.time) if due and attempt.time else 0
        return not self.policy.is_past_cutoff(days - self._balance(student).left)

    def _last_admitted(self, student: str, holder: str) -> Attempt | None:
        if self._admits(student, holder, latest := self.attempts.latest(holder)):
            return latest
        admitted = [a for a in self.attempts.earlier(holder) if self._admits(student, holder, a)]
        return max(admitted, key=_in_order, default=None)

    def counted(self, holder: str) -> Attempt:
        """The latest attempt, unless that would cost someone work that beat their cutoff."""
        latest = self.attempts.latest(holder)
        if self.policy.cutoff_days is None:
            return latest
        members = self._teams[holder].members if holder in self._teams else [holder]
        own = (self._last_admitted(m, holder) for m in members if not self.is_excused(m))
        return min((a for a in own if a and a != latest), key=_in_order, default=latest)

    def without_work(self, student: str) -> Lateness:
        due, balance = self._deadline(student, student), self._balance(student)
        extended = self._has_no_deadline(student) or due != self.schedule.due
        known = self.schedule.slip_days and not balance.unknown
        return Lateness(due, extended, slip_days_left=balance.left if known else None)

    def lateness(self, student: str, holder: str) -> tuple[Lateness, str]:
        """With what has to be settled before the penalty can be trusted."""
        attempt, latest = self.counted(holder), self.attempts.latest(holder)
        lateness, unsettled = self.without_work(student), ""
        if not self._has_no_deadline(student):
            due = self._deadline(student, holder)
            lateness = replace(
                lateness,
                due=due,
                extended=due != self.schedule.due,
                handed_in=attempt.time,
                marked_late=attempt.marked_late,
            )
            if due and attempt.time:
                days = days_late(self.schedule, due, attempt.time)
                lateness, unsettled = self._charged(replace(lateness, days=days), student)
            else:
                lateness, unsettled = self._undated(lateness, student, attempt)
        if attempt != latest:
            lateness = replace(lateness, refused=latest.time)
            unsettled = self._doubt_of_choice(student, holder, attempt) or unsettled
        return lateness, unsettled

    def _charged(self, lateness: Lateness, student: str) -> tuple[Lateness, str]:
        days, balance = lateness.days or 0, self._balance(student)
        spent = min(days, balance.left)
        if self.policy.is_past_cutoff(days - spent) or self.is_excused(student):
            spent = 0
        percent = self.policy.percent(days - spent)
        if balance.unknown and percent != self.policy.percent(days):
            return replace(lateness, percent=None), (
                f"how many slip days are left depends on {balance.unknown}, where the lateness "
                f"is not known: see `staffroom status {balance.unknown}`"
            )
        left = None if lateness.slip_days_left is None else balance.left - spent
        lateness = replace(lateness, percent=percent, slip_days=spent, slip_days_left=left)
        return lateness, (self.unplaced or self.unread(student)) if percent else ""

    def _undated(self, lateness: Lateness, student: str, attempt: Attempt) -> tuple[Lateness, str]:
        """For work that lacks a deadline or a time."""
        if attempt.may_be_late:
            lateness = replace(lateness, slip_days_left=None)
        if not self.policy.charges or (self.schedule.undated and not lateness.due):
            return replace(lateness, days=None) if attempt.marked_late else lateness, ""
        if attempt.marked_late and not attempt.untimed:
            return replace(lateness, days=None, percent=None), self._how_late(lateness, student)
        if not lateness.due and (attempt.time or attempt.untimed):
            return lateness, (
                f"course.toml has a late policy, but no due date for {self.name}: "
                'give one under [due], or "none"'
            )
        if attempt.untimed:
            return lateness, (
                "its hand-in time is not known: collect again with `timezone` in course.toml "
                "and a fresh grade file as --roster"
            )
        return lateness, ""

    def _how_late(self, lateness: Lateness, student: str) -> str:
        table = f"[handed_in.{self.name}]"
        if student in self.terms.outdated:
            return (
                f"the time under {table} was there before this attempt came: put in the new "
                "one or, if it is right, add a second to it"
            )
        needed = []
        if not lateness.due:
            needed.append("the due date under [due] in course.toml")
        if not lateness.handed_in:
            needed.append(f"the time under {table} in students.toml")
        return f"the LMS marks it late, but not how late: put {' and '.join(needed)}"

    def _doubt_of_choice(self, student: str, holder: str, attempt: Attempt) -> str:
        """Why this earlier attempt may not be the one that counts for this student."""
        if self._last_admitted(student, holder) not in (attempt, None):
            return (
                "the group's later work is within this member's cutoff, but not every member's: "
                "give the group an extension, or grade this member alone (docs/lateness.md)"
            )
        rivals = [a for a in self.attempts.earlier(holder) if not a.time]
        if attempt.folder and not attempt.time and (attempt.may_be_late or rivals[1:]):
            return (
                "the latest work is past the cutoff, and the times of earlier attempts are not "
                f"known: put each in a {TIMESTAMP_FILE} in its folder, in "
                f"{self.course.shown(attempt.folder.parent)}/"
            )
        return self.unplaced or self.unread(student)

    def unread(self, student: str) -> str:
        if not self.said.get(student, Reported()).unread or student in self.schedule.extensions:
            return ""
        return (
            "an extension in the LMS is read only in English: collect with an English worksheet, "
            f'or put the extension, or "0 days", under [extensions.{self.name}]'
        )

    def balances_after(self) -> Balances:
        all_in_doubt = any(class_doubts(self.course, self.db, self.name))
        in_doubt = own_doubts(self.course, self.db, self.name)
        balances = dict(self._balances)
        for student in self.terms.students:
            balance = self._balance(student)
            if not balance.left or self.is_excused(student) or self._has_no_deadline(student):
                continue
            spent = self._spent(student, may_have_work=all_in_doubt or student in in_doubt)
            if spent is None:
                balances[student] = replace(balance, unknown=balance.unknown or self.name)
            elif spent:
                balances[student] = replace(balance, left=balance.left - spent)
        return balances

    def _spent(self, student: str, may_have_work: bool) -> int | None:
        """The slip days that this assignment takes, or None if that is not known."""
        said, holders = self.said.get(student, Reported()), self._holders(student)
        decision = self.schedule.drafts.get(student) if said.draft else True
        if decision is False:
            return 0
        if not holders:
            return None if may_have_work or said.handed_in else 0
        if holders[1:] or self.is_uncollected(student, holders[0]):
            return None
        lateness, unsettled = self.lateness(student, holders[0])
        if self.counted(holders[0]).may_be_late or unsettled:
            return None
        in_doubt = decision is None or self.unplaced or self.unread(student)
        return None if lateness.slip_days and in_doubt else lateness.slip_days

    def is_uncollected(self, student: str, holder: str) -> bool:
        """Whether the LMS has later work than was downloaded."""
        facts = self.attempts.collected.get(holder)
        return bool(facts and "" < facts.clock < self.said.get(student, Reported()).handed_in)

    def _holders(self, student: str) -> list[str]:
        """Several, while a person has yet to choose among a group's different work."""
        team = self._teams.get(student)
        found = [m for m in (team.members if team else [student]) if m in self.attempts.holders]
        if team and team.chosen in found:
            return [team.chosen]
        if found[1:]:
            folders = (self.course.submitted(member, self.name) for member in found)
            work = {work_digest(read_submission(f, self.course.limits).files) for f in folders}
            if len(work) == 1:
                return [min(found, key=lambda member: _in_order(self.counted(member)))]
        return found


def _in_order(attempt: Attempt) -> tuple[bool, datetime, bool]:
    """Of two at one time, the one that still has its files is the later."""
    time = attempt.time or datetime.min.replace(tzinfo=UTC)
    return attempt.may_be_late, time, attempt.folder is not None
