"""Put one result into the gradebook and autograded/."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass

from staffroom.course.folder import Course
from staffroom.course.graded_copy import read_graded_copy, write_graded_copy
from staffroom.gradebook import store
from staffroom.gradebook.marks import keep_marked_answer
from staffroom.gradebook.record import Change, Recorder
from staffroom.model.answer import answer_text
from staffroom.model.errors import StaffroomError
from staffroom.model.result import Result
from staffroom.model.standing import CellKey
from staffroom.model.submission import Rules, Submission
from staffroom.results.glance import glance_at


@dataclass(frozen=True)
class Job:
    rules: Rules
    student: str
    submission: Submission


def record(
    course: Course, db: store.Database, recorder: Recorder, job: Job, result: Result
) -> Change:
    """Whole or not at all: the graded copy is replaced just before the scores are committed."""
    master = job.rules.master
    glance = glance_at(job.rules, result)
    with store.transaction(db):
        change = recorder.record(job.student, job.rules, job.submission, result, glance)
        _keep_marked_answers(course, db, job, change.unsettled)
        write_graded_copy(course, job.student, master.assignment, result)
    return change


def _keep_marked_answers(
    course: Course, db: store.Database, job: Job, cells: Collection[CellKey]
) -> None:
    """So that a marker can see what a resubmission changed."""
    master = job.rules.master
    for notebook, cell in master.scored() if cells else ():
        if (key := (notebook.name, cell.grade_id)) in cells:
            text = None
            with suppress(StaffroomError):  # a lost copy must not stop the regrade that mends it
                copy = read_graded_copy(course, job.student, master.assignment, notebook)
                text = answer_text(copy, cell)
            keep_marked_answer(db, master.assignment, job.student, key, text)
