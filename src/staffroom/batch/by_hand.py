"""Let a person mark what the grader cannot: work that is held, and quizzes on paper."""

from collections.abc import Mapping

from staffroom.batch.recording import Job, record
from staffroom.course.files import write_tree
from staffroom.course.folder import Course
from staffroom.course.submitted import read_submission
from staffroom.gradebook import releases
from staffroom.gradebook.record import Recorder, held_reasons, recorded_keys
from staffroom.gradebook.store import Database
from staffroom.model import paper
from staffroom.model.errors import StaffroomError
from staffroom.model.master import Master
from staffroom.model.progress import Report, Step
from staffroom.results.timetable import counted_folders
from staffroom.runners.fingerprint import fingerprint


def open_for_marking(course: Course, db: Database, master: Master, student: str) -> None:
    """Every scored cell then waits for a mark, until the work changes or can be graded."""
    from staffroom.grading.grade import left_to_a_person

    name = master.assignment
    with course.exclusive():
        folder = counted_folders(course, db, name).get(student)
        if student not in held_reasons(db, name) or not folder:
            raise StaffroomError(
                "This work is not held by the grader. `staffroom status` says more."
            )
        rules = releases.rules(db, master, course.limits, fingerprint())
        submission = read_submission(folder, course.limits, course.clock)
        job = Job(rules, student, submission)
        record(course, db, Recorder(db, master), job, left_to_a_person(rules, submission))


def open_papers(
    course: Course, db: Database, master: Master, codes: Mapping[str, str], report: Report
) -> None:
    """File a note of each student's paper as their work, which then waits for marks."""
    from staffroom.grading.grade import left_to_a_person

    name, recorder = master.assignment, Recorder(db, master)
    rules, keys = releases.rules(db, master, course.limits, fingerprint()), recorded_keys(db, name)
    for done, (student, code) in enumerate(codes.items(), 1):
        folder = course.submitted(student, name)
        write_tree(folder, {paper.FILE: paper.note(code)})
        submission = read_submission(folder, course.limits, course.clock)
        if keys.get(student) != rules.key(submission):
            job = Job(rules, student, submission)
            record(course, db, recorder, job, left_to_a_person(rules, submission))
        report(Step(done, len(codes)))
