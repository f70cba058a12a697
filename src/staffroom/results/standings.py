"""Where every student stands: what is recorded, set against what is in submitted/ now."""

from collections.abc import Iterable

from staffroom.course.folder import Course
from staffroom.course.graded_copy import has_graded_copy
from staffroom.course.submitted import read_submission
from staffroom.gradebook import releases
from staffroom.gradebook.recorded import Recorded, recorded
from staffroom.gradebook.store import Database
from staffroom.gradebook.students import collected, everyone
from staffroom.model.master import Master
from staffroom.model.standing import CellKey, Mark, Standing, State, Student
from staffroom.results.renames import has_folders, moved_work
from staffroom.results.sharing import Share, shared_out
from staffroom.results.timetable import counted_folders
from staffroom.results.timing import Timing

_GRADE = "run `staffroom autograde`"


def standings(course: Course, db: Database, master: Master) -> list[Standing]:
    """By id, with a group's work once: under the member who holds it."""
    found = shares(course, db, master)
    return [share.standing for share in found if share.holder == share.standing.student.id]


def shares(
    course: Course,
    db: Database,
    master: Master,
    also: Iterable[str] = (),
    timing: Timing | None = None,
) -> list[Share]:
    """One for each student in the gradebook, in submitted/ or in `also`, by id."""
    students = {s: Student(s) for s in also} | {student.id: student for student in everyone(db)}
    register = _Register(course, db, master, timing)
    ids = sorted(students.keys() | register.submitters)
    own = [register.standing(students.get(student, Student(student))) for student in ids]
    return shared_out(course, db, master.assignment, own)


class _Register:
    def __init__(self, course: Course, db: Database, master: Master, timing: Timing | None) -> None:
        name = master.assignment
        self._course, self._db, self._master = course, db, master
        self.submitters, self._records = set(course.submitters(name)), recorded(db, name)
        self._tests_key = releases.tests_key(db, name)
        self._moved = moved_work(course, db, name, self.submitters)
        self._folders = counted_folders(course, db, name, timing)
        self._scored = {(notebook.name, cell.grade_id) for notebook, cell in master.scored()}
        self._filed_by_hand = bool(self.submitters - collected(db, name).keys())

    def standing(self, student: Student) -> Standing:
        record = self._records.get(student.id)
        state, reason = self._state(student.id, record)
        if record is None or state in ("missing", "ungraded"):
            return Standing(student, state, reason)
        if state == "held":
            advice = " ".join(record.notes) if record.held else ""
            return Standing(student, state, reason, advice=advice)
        return Standing(
            student,
            state,
            reason,
            notes=record.notes,
            timestamp=record.timestamp,
            marks=record.marks,
            outcomes=record.outcomes,
            comments=record.comments,
            answers=record.answers,
            key=record.key,
            glance=record.glance,
        )

    def _state(self, student: str, record: Recorded | None) -> tuple[State, str]:
        """The one rule for a submission's state, with the reason for staff."""
        course, present = self._course, student in self._folders
        if student in self._moved:
            return "ungraded", f"the work is now under {self._moved[student]}; {_GRADE}"
        if record is None:
            if not present:
                return "missing", "nothing submitted"
            if course.layout.skips(student):
                return "ungraded", "left out by nbgrader's student_id or student_id_exclude"
            return "ungraded", f"new; {_GRADE}"
        if present:
            submission = read_submission(self._folders[student], course.limits)
            if not record.key.startswith(submission.work_key(self._tests_key)):
                return "ungraded", f"the work or the tests changed; {_GRADE}"
        if record.held:
            return "held", record.held
        if not present and self._filed_by_hand and not has_folders(course, self._db, student):
            return "held", (
                "the student's folder is gone from submitted/: put it back or, if it was renamed, "
                f"run `staffroom rename {student} NEW`"
            )
        if present and not has_graded_copy(course, self._master, student, record.key):
            return "ungraded", f"no graded copy; {_GRADE}"
        if self._scored != record.marks.keys():
            return "ungraded", "the tests changed, and submitted/ lacks the work"
        return state_of_marks(record.marks)


def state_of_marks(marks: dict[CellKey, Mark]) -> tuple[State, str]:
    open_cells = sorted(
        cell if mark.manual is None else f"{cell} (check the mark again)"
        for (_, cell), mark in marks.items()
        if mark.score is None
    )
    return ("waiting", f"to mark: {', '.join(open_cells)}") if open_cells else ("graded", "")
