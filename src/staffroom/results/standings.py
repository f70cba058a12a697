"""Where every student stands: what is recorded, set against what is in submitted/ now."""

from collections.abc import Iterable

from staffroom.course.folder import Course
from staffroom.course.graded_copy import has_graded_copy
from staffroom.course.submitted import read_submission
from staffroom.gradebook import releases
from staffroom.gradebook.recorded import recorded
from staffroom.gradebook.store import Database
from staffroom.gradebook.students import collected, everyone
from staffroom.model.master import Master
from staffroom.model.progress import Report, silent
from staffroom.model.standing import Standing, Student
from staffroom.results.renames import follow_renames, has_folders
from staffroom.results.sharing import Share, shared_out


def standings(course: Course, db: Database, master: Master) -> list[Standing]:
    """By id, with a group's work once: under the member who holds it."""
    found = shares(course, db, master)
    return [share.standing for share in found if share.holder == share.standing.student.id]


def shares(
    course: Course, db: Database, master: Master, report: Report = silent, also: Iterable[str] = ()
) -> list[Share]:
    """One for each student in the gradebook, in submitted/ or in `also`, by id."""
    name = master.assignment
    follow_renames(course, db, [name], report)
    students = {s: Student(s) for s in also} | {student.id: student for student in everyone(db)}
    submitters, records = set(course.submitters(name)), recorded(db, name)
    tests_key = releases.tests_key(db, name)
    scored = {(notebook.name, cell.grade_id) for notebook, cell in master.scored()}
    by_hand = submitters - collected(db, name).keys()

    def standing(student: Student) -> Standing:
        record, present = records.get(student.id), student.id in submitters
        if record is None:
            if present and course.layout.skips(student.id):
                reason = "left out by nbgrader's student_id or student_id_exclude"
                return Standing(student, "ungraded", reason)
            if present:
                return Standing(student, "ungraded", "new; run `staffroom autograde`")
            return Standing(student, "missing", "nothing submitted")
        if present:
            submission = read_submission(course.submitted(student.id, name), course.limits)
            if not record.key.startswith(submission.work_key(tests_key)):
                reason = "the work or the tests changed; run `staffroom autograde`"
                return Standing(student, "ungraded", reason)
        elif by_hand and not has_folders(course, db, student.id):
            reason = (
                "the student's folder is gone from submitted/: put it back or, if it was renamed, "
                f"run `staffroom rename {student.id} NEW`"
            )
            return Standing(student, "held", record.held or reason)
        if record.held:
            return Standing(student, "held", record.held, advice=" ".join(record.notes))
        if present and not has_graded_copy(course, master, student.id, record.key):
            return Standing(student, "ungraded", "no graded copy; run `staffroom autograde`")
        if scored != record.marks.keys():
            return Standing(student, "ungraded", "the tests changed, and submitted/ lacks the work")
        open_cells = [
            cell + (" (check the mark again)" if mark.manual is not None else "")
            for (_, cell), mark in record.marks.items()
            if mark.score is None
        ]
        return Standing(
            student,
            "waiting" if open_cells else "graded",
            "to mark: " + ", ".join(sorted(open_cells)) if open_cells else "",
            notes=record.notes,
            timestamp=record.timestamp,
            extension=record.extension,
            marks=record.marks,
            outcomes=record.outcomes,
            comments=record.comments,
            answers=record.answers,
            key=record.key,
        )

    own = [standing(students.get(s, Student(s))) for s in sorted(students.keys() | submitters)]
    return shared_out(course, db, name, own)
