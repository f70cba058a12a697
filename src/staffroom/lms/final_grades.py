"""Which grades may leave for an LMS, whether in its file or through its site."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime

from staffroom.course.folder import Course
from staffroom.course.set_aside import unmatched_folder
from staffroom.gradebook.store import Database
from staffroom.lms.groups import default_group_advice
from staffroom.lms.system import System
from staffroom.model.errors import StaffroomError
from staffroom.model.master import Master
from staffroom.model.progress import Report
from staffroom.model.wording import some_names
from staffroom.results.scores import Score, scores
from staffroom.results.terms import schedule_of


@dataclass(frozen=True)
class Decision:
    """Points on our scale, an excuse, or why there is neither."""

    points: float | None = None
    excused: bool = False
    why: str = ""


def is_same_grade(one: float, other: float) -> bool:
    return abs(one - other) < 0.00501  # an LMS shows two decimals


def require_all_matched(course: Course, assignment: str) -> None:
    """Before missing work counts 0."""
    if any(unmatched_folder(course, assignment).glob("*")):
        raise StaffroomError(
            f"unmatched/{assignment}/ may hold the work of somebody who would get 0. Settle it "
            "with the --match of `staffroom pull` or `collect`, or move it elsewhere, then run "
            "this again."
        )


class FinalGrades:
    def __init__(
        self,
        course: Course,
        db: Database,
        master: Master,
        system: System,
        missing_zero: bool,
        report: Report,
    ) -> None:
        self._db, self._assignment = db, master.assignment
        self._system, self._missing_zero, self._withheld = system, missing_zero, list[str]()
        self.applied_by = schedule_of(course, db, master.assignment).policy.applied_by
        everyone = scores(course, db, master, report, penalties=self.applied_by != "lms")
        self.scores = {score.standing.student.id: score for score in everyone}

    def decide(self, student: str, *, has_entry: bool) -> Decision:
        """`has_entry`: the LMS holds something that a 0 for missing work must not replace."""
        score = self.scores[student]
        undecided = self._system.late_policy and not self.applied_by
        if undecided and score.penalty and score.exported is not None:
            self._withheld.append(student)
            return Decision(why="late, and it is not said which side takes the penalty")
        if score.excused:
            return Decision(excused=True)
        if score.final is not None:
            return Decision(score.final)
        why = self._why_not_zero(score, has_entry)
        return Decision(why=why) if why else Decision(0)

    def _why_not_zero(self, score: Score, has_entry: bool) -> str:
        standing, due = score.standing, score.lateness.due
        if standing.state != "missing":
            return f"{standing.state}: {standing.reason}"
        if score.doubt:
            return f"missing, but {score.doubt}"
        if not self._missing_zero:
            return "missing"
        if has_entry:
            return "missing here, but the LMS has an entry"
        if score.lateness.extended and (not due or due > datetime.now(UTC)):
            return "missing, with an extension that has not run out"
        return "missing, but not due yet" if due and due > datetime.now(UTC) else ""

    def advice(self) -> Iterator[str]:
        """On what has been decided so far."""
        if self.applied_by == "lms":
            yield "No late penalty is taken here: course.toml leaves that to the LMS."
        elif self._withheld:
            yield (
                f"No grade is entered for {some_names(self._withheld)}: if {self._system.name} has "
                "a late policy of its own, the penalty would be taken twice. Under [late] in "
                'course.toml, put applied_by = "staffroom" if it has none, or else "lms". Then run '
                "this again."
            )
        yield from default_group_advice(self._db, self._assignment)
