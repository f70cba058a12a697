"""Let a person mark work that is held, such as a PDF with no notebook."""

from staffroom.batch.recording import Job, record
from staffroom.course.folder import Course
from staffroom.course.submitted import read_submission
from staffroom.gradebook import releases
from staffroom.gradebook.record import Recorder, held_reasons
from staffroom.gradebook.store import Database
from staffroom.model.errors import StaffroomError
from staffroom.model.master import Master
from staffroom.runners.fingerprint import fingerprint


def open_for_marking(course: Course, db: Database, master: Master, student: str) -> None:
    """Every scored cell then waits for a mark, until the work changes or can be graded."""
    from staffroom.grading.grade import left_to_a_person

    name = master.assignment
    with course.exclusive():
        if student not in held_reasons(db, name) or not course.submitted(student, name).is_dir():
            raise StaffroomError(
                "This work is not held by the grader. `staffroom status` says more."
            )
        rules = releases.rules(db, master, course.limits, fingerprint())
        submission = read_submission(course.submitted(student, name), course.limits, course.clock)
        job = Job(rules, student, submission)
        record(course, db, Recorder(db, master), job, left_to_a_person(rules, submission))
