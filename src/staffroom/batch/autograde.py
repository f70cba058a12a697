"""`staffroom autograde`: grade what is new or changed, record it, and sum up."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime

from staffroom.batch.resubmissions import keep_marked_answers
from staffroom.course.folder import Course
from staffroom.course.graded_copy import has_graded_copy, write_graded_copy
from staffroom.course.submitted import read_submission
from staffroom.gradebook import assignments, releases, store
from staffroom.gradebook.record import Change, Recorder, held_reasons, recorded_keys
from staffroom.model.errors import StaffroomError
from staffroom.model.master import Master
from staffroom.model.progress import Notice, Report, Step, silent
from staffroom.model.result import Result
from staffroom.model.submission import Rules, Submission
from staffroom.results.renames import follow_renames
from staffroom.results.unreleased import unreleased_edits
from staffroom.results.waits import now_installed
from staffroom.runners import canary
from staffroom.runners.fingerprint import fingerprint
from staffroom.runners.pool import Pool, Workers


@dataclass
class Summary:
    """What a run did for one assignment."""

    assignment: str
    changes: dict[str, Change] = field(default_factory=dict)  # for each student graded now
    held: dict[str, str] = field(default_factory=dict)  # student: the cause and the remedy
    with_notes: int = 0
    unchanged: int = 0


@dataclass
class _Batch:
    """One assignment's share of a run."""

    rules: Rules
    recorder: Recorder
    keys: dict[str, str]
    summary: Summary
    students: list[str] = field(default_factory=list)

    @property
    def name(self) -> str:
        return self.rules.master.assignment


@dataclass(frozen=True)
class _Job:
    batch: _Batch
    student: str
    key: str
    handed_in: datetime | None


def _submission(course: Course, student: str, assignment: str) -> Submission:
    return read_submission(course.submitted(student, assignment), course.limits, course.clock)


def _is_current(course: Course, batch: _Batch, student: str, held: bool) -> bool:
    if student not in batch.keys:
        return False
    key = batch.rules.key(_submission(course, student, batch.name))
    master = batch.rules.master
    return key == batch.keys[student] and (held or has_graded_copy(course, master, student, key))


def autograde(
    course: Course,
    wanted: Sequence[str],
    workers: Workers,
    students: Sequence[str] = (),
    force: bool = False,
    report: Report = silent,
) -> list[Summary]:
    with course.exclusive(report), store.connect(course) as db:
        follow_renames(course, db, report=report)
        batches = [
            _plan(course, db, master, students, force)
            for master in assignments.released(db, wanted)
        ]
        batches = [b for b in batches if b.students or b.summary.held or b.summary.unchanged]
        _require_work(course, batches, students)
        for batch in batches:
            if edits := unreleased_edits(course, db, batch.name):
                report(Notice(edits))
        if busy := [batch for batch in batches if batch.students]:
            with workers.start([batch.rules.master for batch in busy]) as pool:
                if any(_replaces_scores(db, batch) for batch in busy):
                    backup = store.back_up(course, db)
                    report(Notice(f"Backed up to {backup.relative_to(course.root)}"))
                _grade(course, db, busy, pool, report)
    return [batch.summary for batch in batches]


def _replaces_scores(db: store.Database, batch: _Batch) -> bool:
    if not batch.keys:  # any are nbgrader's own
        return bool(assignments.submission_count(db, batch.name))
    return not batch.keys.keys().isdisjoint(batch.students)


def _plan(
    course: Course, db: store.Database, master: Master, only: Sequence[str], force: bool
) -> _Batch:
    name, rules = master.assignment, releases.rules(db, master, course.limits, fingerprint())
    batch = _Batch(rules, Recorder(db, master), recorded_keys(db, name), Summary(name))
    held, supplied = held_reasons(db, name), now_installed(db, name)
    for student in course.submitters(name):
        if course.layout.skips(student) or (only and student not in only):
            continue
        if force or student in supplied or not _is_current(course, batch, student, student in held):
            batch.students.append(student)
        elif student in held:
            batch.summary.held[student] = held[student]
        else:
            batch.summary.unchanged += 1
    return batch


def _require_work(course: Course, batches: list[_Batch], students: Sequence[str]) -> None:
    for student in students:
        if course.layout.skips(student):
            raise StaffroomError(
                f"nbgrader's configuration leaves {student} out, by CourseDirectory.student_id or "
                "student_id_exclude. Change that to grade them."
            )
        if not any(course.submitted(student, batch.name).is_dir() for batch in batches):
            raise StaffroomError(
                f"submitted/{student}/ has no such work. `staffroom status` lists who has."
            )
    if not batches:
        raise StaffroomError(
            "There is nothing to grade. Run `staffroom collect`, or put each student's files in "
            "submitted/<student>/<assignment>/."
        )


def _grade(
    course: Course, db: store.Database, batches: list[_Batch], pool: Pool, report: Report
) -> None:
    def jobs() -> Iterator[tuple[_Job, Rules, Submission]]:
        for batch in batches:
            for student in batch.students:
                submission = _submission(course, student, batch.name)
                time = None
                with suppress(ValueError):  # grading holds it, and says why
                    time = submission.timestamp
                job = _Job(batch, student, batch.rules.key(submission), time)
                yield job, batch.rules, submission

    total = sum(len(batch.students) for batch in batches)
    report(Step(0, total))
    trials = [pool.submit(b.rules, canary.solution(b.rules.master)) for b in batches]
    for done, (job, result) in enumerate(pool.grade(jobs()), 1):
        if done == 1:  # the solutions ran alongside, and nothing is recorded until they pass
            for batch, trial in zip(batches, trials, strict=True):
                canary.require_full_marks(batch.rules.master, trial.result())
        _record(course, db, job, result)
        report(Step(done, total))


def _record(course: Course, db: store.Database, job: _Job, result: Result) -> None:
    """Whole or not at all: the graded copy is replaced just before the scores are committed."""
    with store.transaction(db):
        change = job.batch.recorder.record(job.student, job.key, result, job.handed_in)
        keep_marked_answers(course, db, job.batch.rules.master, job.student, change.unsettled)
        write_graded_copy(course, job.student, job.batch.name, result)
    summary = job.batch.summary
    if result.held:
        summary.held[job.student] = result.held
    else:
        summary.changes[job.student] = change
        summary.with_notes += bool(result.notes)
