"""What `push` would change for each student, or why it leaves them alone. It sends nothing."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from staffroom.course.folder import Course
from staffroom.gradebook import transfers
from staffroom.gradebook.store import Database
from staffroom.gradebook.transfers import Pushed
from staffroom.lms.final_grades import FinalGrades, is_same_grade
from staffroom.lms.grade_rows import identify_rows
from staffroom.lms_api.listing import Listing
from staffroom.lms_api.page_names import latest_version, version_of
from staffroom.lms_api.site import Grade, Policy, Seat
from staffroom.model.master import Master
from staffroom.model.progress import Report
from staffroom.model.wording import some_names
from staffroom.results.freshness import stamp
from staffroom.results.scores import Score, scores
from staffroom.tables.spreadsheets import format_number


@dataclass
class Change:
    """What one student should have in the LMS."""

    student: str
    seat: Seat
    before: Pushed  # what we last sent them
    grade: Grade = None
    page: str = ""  # its version; "" if there is none to send
    score: Score | None = None  # as the page shows it
    obstacle: str = ""

    @property
    def new_grade(self) -> bool:
        return not is_same(self.seat.grade, self.grade) or self.seat.outdated

    @property
    def new_page(self) -> bool:
        if self.seat.files is not None:
            return self.page not in ("", latest_version(self.seat.files))
        stands = self.before.confirmed and self.seat.grade is not None
        return self.page not in ("", self.before.page if stands else "")

    @property
    def is_needed(self) -> bool:
        return not self.obstacle and (self.new_grade or self.new_page)

    def __str__(self) -> str:
        if self.obstacle:
            return f"{self.student}: left as it was: {self.obstacle}"
        grade = shown(self.grade)
        if not self.new_grade:
            return f"{self.student}: feedback; the grade stays {grade}"
        if self.seat.grade not in (None, self.grade):
            grade = f"from {shown(self.seat.grade)} to {grade}"
        return f"{self.student}: {grade}{', with feedback' if self.new_page else ''}"


@dataclass
class Plan:
    # Each holds one student's, or those of a group that shares a grade.
    batches: list[list[Change]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # on those who have no batch
    advice: list[str] = field(default_factory=list)

    @property
    def changes(self) -> list[Change]:
        return [change for batch in self.batches for change in batch]


def is_same(one: Grade, other: Grade) -> bool:
    if isinstance(one, int | float) and isinstance(other, int | float):
        return is_same_grade(one, other)
    return one == other


def shown(grade: Grade) -> str:
    return format_number(grade) if isinstance(grade, int | float) else grade or "no grade"


@dataclass
class Planner:
    course: Course
    db: Database
    master: Master
    listing: Listing
    policy: Policy
    factor: float
    missing_zero: bool

    def plan(self, report: Report) -> Plan:
        course, db, master, listing = self.course, self.db, self.master, self.listing
        rows = identify_rows(course, db, master, listing.roster, listing.column)
        self._grades = FinalGrades(course, db, master, listing, self.missing_zero, report)
        self._pages = self._grades.scores
        if self._grades.applied_by == "lms":  # feedback follows [late], whoever takes the penalty
            self._pages = {s.standing.student.id: s for s in scores(course, db, master)}
        self._stale = {seat.user for work in listing.not_pulled() for seat in work.seats}
        sent, plan = transfers.pushed(db, master.assignment, listing.source), Plan()
        units = defaultdict(list)
        for seat in listing.seats:
            if seat.person in rows.doubts:
                plan.notes.append(f"{seat.person}: left as it was: {rows.doubts[seat.person]}")
                continue
            student = rows.found[seat.person]
            change = Change(student, seat, sent.get(student, Pushed()))
            change.obstacle = self._decide(change) or self._obstacle(change)
            units[(listing.task.shares_grade and seat.team) or seat.user].append(change)
        for batch in units.values():
            if listing.task.shares_grade and batch[0].seat.team:
                self._require_agreement(batch)
            plan.batches.append(sorted(batch, key=lambda change: change.grade != "excused"))
        plan.notes += [
            f"{s}: has work, but is not listed in {listing.name}" for s in rows.without_row
        ]
        plan.advice += self._advice()
        return plan

    def _decide(self, change: Change) -> str:
        """Set the grade and the page, or say why there is none."""
        seat, lms = change.seat, self.listing
        if seat.user in self._stale and seat.grade != "excused":
            return f"{lms.name} has newer work or dates: run `staffroom pull {lms.assignment}`"
        decision = self._grades.decide(change.student, has_entry=bool(seat.grade))
        if decision.excused:
            change.grade = "excused"
            return "" if lms.site.system.excused_mark else "excused; record that in the LMS"
        if decision.points is None:
            return decision.why
        change.grade = float(format_number(decision.points * self.factor))
        score = self._pages[change.student]
        if score.standing.state == "graded" and lms.task.takes_pages:
            change.page, change.score = version_of(stamp(score)), score
        return ""

    def _is_ours(self, change: Change) -> bool:
        """Until a change has been read back, the LMS may hold the grade before it or after."""
        ours = [None, change.before.grade]
        if not change.before.confirmed:
            ours.append(change.before.replaced)
        return any(is_same(change.seat.grade, grade) for grade in ours)

    def _obstacle(self, change: Change) -> str:
        seat, task, lms = change.seat, self.listing.task, self.listing.name
        if change.new_grade and not self._is_ours(change):
            return (
                f"{lms} has {shown(seat.grade)}, which was not sent from here; "
                f"empty it there to send {shown(change.grade)}"
            )
        if isinstance(change.grade, float) and change.new_grade:
            if task.capped and not 0 <= change.grade <= (task.maximum or 0):
                return f"{lms} takes only grades from 0 to the maximum, not {shown(change.grade)}"
            if seat.late and self.policy.takes_penalty and self._grades.applied_by == "staffroom":
                return (
                    f"late, and {lms} would take a penalty of its own: turn its late policy off, "
                    'or put applied_by = "lms" under [late]'
                )
        return seat.obstacle

    def _require_agreement(self, batch: list[Change]) -> None:
        """A member who is excused keeps that, whatever the others get."""
        team = batch[0].seat.team
        assert team
        reached = [change for change in batch if change.obstacle or change.grade != "excused"]
        if len(batch) < len(team.members):
            why = "not all of them are known students here"
        elif blocked := [change.student for change in reached if change.obstacle]:
            why = f"none can be sent for {some_names(blocked)}"
        elif len({change.grade for change in reached}) > 1:
            why = "theirs differ; have it grade each student individually"
        else:
            return
        for change in reached:
            if change.is_needed and change.new_grade:
                change.obstacle = (
                    f"{self.listing.name} gives all of {team.name} one grade, and {why}"
                )

    def _advice(self) -> Iterator[str]:
        task, lms = self.listing.task, self.listing.name
        if self.factor != 1:
            yield f"The scores are scaled from {self.master.points:g} points to {task.maximum:g}."
        yield from self._grades.advice()
        if self._grades.applied_by == "lms" and self.policy.takes_penalty is False:
            yield f"{lms}'s own late policy is off, so late work loses nothing."
        if not task.takes_pages:
            yield f"No page is sent: turn on Feedback files in the settings of `{task.title}`."
