"""`staffroom status`: where each student stands, and what to do next."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from staffroom.course.folder import Course
from staffroom.course.schedule import Schedule
from staffroom.course.students_file import may_enter_git
from staffroom.gradebook import assignments, store
from staffroom.model import paper
from staffroom.model.master import Master
from staffroom.model.progress import Notice, Report, silent
from staffroom.model.wording import some_names
from staffroom.results import waits
from staffroom.results.freshness import is_stale
from staffroom.results.glance import worth_a_look
from staffroom.results.scores import Score, only, scores
from staffroom.results.terms import schedule_of
from staffroom.results.timetable import Timetable
from staffroom.results.unreleased import unreleased_edits


@dataclass(frozen=True)
class Status:
    """One assignment's."""

    master: Master
    schedule: Schedule
    scores: list[Score]
    advice: list[str]  # sentences on what to do next

    @property
    def begun(self) -> bool:
        """Whether there is anything to say of single students."""
        handed_in = any(score.standing.state != "missing" for score in self.scores)
        return handed_in or bool(self.schedule.extensions)


def statuses(
    course: Course, wanted: Sequence[str], students: Sequence[str] = (), report: Report = silent
) -> list[Status]:
    found = []
    with store.connect(course) as db:
        timetable = Timetable(course, db)
        for master in assignments.released(db, wanted):
            schedule = schedule_of(course, db, master.assignment)
            everyone = scores(course, db, master, report, timetable=timetable)
            chosen = only(course, everyone, students)
            status = Status(master, schedule, chosen, [])
            if status.begun:
                status.advice.extend(_advice(course, master, schedule, chosen))
                held_by = [s.standing for s in chosen if s.holder == s.standing.student.id]
                status.advice.extend(worth_a_look(db, master, held_by))
            if edits := unreleased_edits(course, db, master.assignment):
                status.advice.append(edits)
            found.append(status)
    if may_enter_git(course):
        report(
            Notice("students.toml names students, so add the line /students.toml to .gitignore.")
        )
    return found


def _advice(
    course: Course, master: Master, schedule: Schedule, chosen: list[Score]
) -> Iterator[str]:
    name = master.assignment
    yield from waits.by_cause(score.standing for score in chosen)
    untimed = [
        score.standing.student.id
        for score in chosen
        if score.standing.marks and score.lateness.due
        if not score.lateness.handed_in and score.lateness.days == 0
        if paper.REMARK not in score.standing.notes
    ]
    if untimed:
        yield f"Counted as on time, with no hand-in time and no LATE mark: {some_names(untimed)}."
    if not (schedule.due or schedule.undated) and (schedule.policy.charges or schedule.extensions):
        yield f"{name} has no due date. Give one under [due] in course.toml."
    for doubt in dict.fromkeys(
        score.doubt for score in chosen if score.doubt and not score.excused
    ):
        missing = [s.standing.student.id for s in chosen if s.doubt == doubt and not s.excused]
        yield f"{some_names(missing)}: missing, but {doubt}."
    if any(mark.score is None for score in chosen for mark in score.standing.marks.values()):
        yield f"To mark what waits, each with its answer in view, run `staffroom mark {name}`."
    if stale := [s.standing.student.id for s in chosen if is_stale(course, master, s)]:
        yield f"Feedback is out of date for {some_names(stale)}. Run `staffroom feedback {name}`."
