"""`staffroom push`: send final grades and feedback pages, and read them back.

What is about to be sent is recorded first. So after a kill, either grade counts as ours, and the
next run sends only what the LMS turns out to lack.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from staffroom.course.folder import Course
from staffroom.gradebook import assignments, store, transfers
from staffroom.gradebook.transfers import Pushed
from staffroom.lms.columns import scale_factor
from staffroom.lms.fill import Choices
from staffroom.lms.final_grades import require_all_matched
from staffroom.lms_api.listing import Listing, connected
from staffroom.lms_api.page_names import latest_version, page_name
from staffroom.lms_api.plan import Change, Plan, Planner, is_same, shown
from staffroom.lms_api.session import Declined
from staffroom.lms_api.site import Policy, Seat
from staffroom.model.errors import StaffroomError
from staffroom.model.progress import Report, Step, silent
from staffroom.pages.feedback import PageWriter


@dataclass
class Delivery:
    assignment: str
    where: str
    changed: int = 0  # or to be changed
    unchanged: int = 0
    left: int = 0
    failed: int = 0
    notes: list[str] = field(default_factory=list)  # on single students
    advice: list[str] = field(default_factory=list)


def push(
    course: Course, wanted: str, choices: Choices, *, send: bool, report: Report = silent
) -> Delivery:
    with connected(course, report) as site, course.exclusive(report), store.connect(course) as db:
        (master,) = assignments.released(db, [wanted])
        listing = Listing(course, db, site, master.assignment, choices.column)
        task = listing.task
        _require_fit(db, listing)
        factor = scale_factor(listing.roster, listing.column, master, choices.scale)
        site.add_unlisted_grades(task, listing.seats)
        policy = site.policy(task, listing.seats)
        if policy.refusal:
            raise StaffroomError(f"{listing.where} {policy.refusal}, then run this again.")
        if choices.missing_zero:
            require_all_matched(course, master.assignment)
        planner = Planner(course, db, master, listing, policy, factor, choices.missing_zero)
        sender = _Sender(db, listing, PageWriter(course, db, master))
        sender.settle_earlier(plan := planner.plan(report))
        needed = [change for change in plan.changes if change.is_needed]
        seats = listing.seats
        if send and needed:
            sender.send_all(plan, report)
            seats = site.seats(task, master.assignment)
            site.add_unlisted_grades(task, seats)
            policy = site.policy(task, seats)
            sender.read_back(needed, seats)
    left = [str(change) for change in plan.changes if change.obstacle] + plan.notes
    done = [change for change in needed if change.student not in sender.failures]
    return Delivery(
        master.assignment,
        listing.where,
        changed=len(done),
        unchanged=sum(not (change.obstacle or change.is_needed) for change in plan.changes),
        left=len(left),
        failed=len(sender.failures),
        notes=[*map(str, done), *sender.remarks, *left, *sender.failures.values()],
        advice=[*plan.advice, *_who_sees(listing, plan, seats, policy)],
    )


def _require_fit(db: store.Database, listing: Listing) -> None:
    name, kind = listing.assignment, listing.task.graded_as
    if kind != "points":
        raise StaffroomError(f"{listing.where} has the grading type `{kind}`. Change it to points.")
    if transfers.pulled(db, name) and listing.source not in transfers.sources(db, name):
        raise StaffroomError(
            f"The work of {name} was not pulled from {listing.where}. If that is the right one, "
            "pull from it first."
        )


def _who_sees(listing: Listing, plan: Plan, seats: list[Seat], policy: Policy) -> Iterator[str]:
    graded = {change.seat.user for change in plan.changes if not change.obstacle}
    hidden = sum(not seat.visible for seat in seats if seat.user in graded)
    until = policy.hidden_until or f"you show them in {listing.name}"
    if hidden and hidden == len(graded):
        yield f"Students cannot see their grades or feedback until {until}."
    elif hidden:
        yield f"{hidden} of {len(graded)} students cannot see theirs until {until}; the rest can."
    elif graded:
        yield policy.shows


class _Sender:
    def __init__(self, db: store.Database, listing: Listing, writer: PageWriter) -> None:
        self._db, self._listing, self._writer = db, listing, writer
        self._site, self._task = listing.site, listing.task
        self.failures: dict[str, str] = {}  # by student
        self.remarks: list[str] = []

    def _record(self, change: Change, sent: Pushed) -> None:
        listing = self._listing
        transfers.save_pushed(self._db, listing.assignment, listing.source, change.student, sent)

    def settle_earlier(self, plan: Plan) -> None:
        """Read back what a run that was stopped had no time to."""
        for change in plan.changes:
            sent = change.before
            if sent.grade is not None and not sent.confirmed and not self._lack(change.seat, sent):
                change.before = replace(sent, confirmed=True, graded=change.seat.graded)
                self._record(change, change.before)

    def send_all(self, plan: Plan, report: Report) -> None:
        batches = [[change for change in batch if change.is_needed] for batch in plan.batches]
        batches = [batch for batch in batches if batch]
        for done, batch in enumerate(batches):
            report(Step(done, len(batches)))
            self._send(batch)

    def _send(self, batch: list[Change]) -> None:
        """Of a group that shares a grade, the first member's carries it to the rest."""
        pages = [self._pages(change) for change in batch]
        for change in batch:
            self._record(change, self._intended(change))
        is_carried = False
        for index, change in enumerate(batch):
            grade = change.grade if change.new_grade and not is_carried else None
            untouched = change.seat.graded in ("", change.before.graded)
            try:
                if grade is not None or pages[index]:
                    self._site.send(
                        self._task, change.seat, grade, pages[index], untouched=untouched
                    )
            except Declined as error:
                for unsent in batch[index:]:
                    self.failures[unsent.student] = f"{unsent.student}: not sent: {error}"
                    if not is_carried:
                        self._record(unsent, unsent.before)
                return
            is_carried |= isinstance(grade, float)

    def _intended(self, change: Change) -> Pushed:
        return Pushed(change.grade, change.page, change.seat.grade, change.before.graded)

    def _pages(self, change: Change) -> dict[str, bytes]:
        if not (change.new_page and change.score):
            return {}
        pages = self._writer.pages(change.score)
        return {page_name(file, change.page): content for file, content in pages.items()}

    def read_back(self, changes: list[Change], seats: list[Seat]) -> None:
        now, lms = {seat.user: seat for seat in seats}, self._listing.name
        for change in (change for change in changes if change.student not in self.failures):
            seat, sent = now.get(change.seat.user), self._intended(change)
            lack = self._lack(seat, sent) if seat else "no longer lists this student"
            if lack or not seat:
                self.failures[change.student] = f"{change.student}: sent, but {lms} {lack}"
                continue
            self._record(change, replace(sent, confirmed=True, graded=seat.graded))
            if seat.deducted:
                self.remarks.append(f"{change.student}: {lms} takes {seat.deducted:g} for lateness")

    def _lack(self, seat: Seat, sent: Pushed) -> str:
        """How the LMS differs from what was sent. It follows the LMS's name."""
        if not is_same(seat.grade, sent.grade):
            return f"has {shown(seat.grade)} for the latest attempt, not {shown(sent.grade)}"
        files = self._site.feedback_files(self._task, seat) if sent.page else []
        if files is None:  # the page came with the grade, if anything came
            arrived = seat.graded != sent.graded or not is_same(sent.replaced, sent.grade)
        else:
            arrived = latest_version(files) == sent.page
        return "" if arrived else "does not show the feedback page"
