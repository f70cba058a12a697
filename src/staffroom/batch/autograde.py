"""`staffroom autograde`: grade what is new or changed, record it, and sum up."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from staffroom.analysis.quizzes import is_quiz
from staffroom.batch.recording import Job, record
from staffroom.batch.upgrade import require_current_forms
from staffroom.course.folder import Course
from staffroom.course.graded_copy import has_graded_copy
from staffroom.course.submitted import read_submission
from staffroom.gradebook import assignments, releases, store
from staffroom.gradebook.record import Change, Recorder, held_reasons, recorded_keys
from staffroom.model.digests import digest
from staffroom.model.errors import StaffroomError
from staffroom.model.master import Master
from staffroom.model.paper import is_on_paper
from staffroom.model.progress import Notice, Report, Step, silent
from staffroom.model.result import Result
from staffroom.model.submission import Rules, Submission
from staffroom.results.classmates import Classmates
from staffroom.results.renames import follow_renames
from staffroom.results.timetable import counted_folders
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
    ids: dict[str, frozenset[str]]  # for a quiz, those that each student may type
    folders: dict[str, Path]  # of the attempt that counts, by student
    students: list[str] = field(default_factory=list)

    @property
    def name(self) -> str:
        return self.rules.master.assignment


def _submission(course: Course, student: str, batch: _Batch) -> Submission:
    found = read_submission(batch.folders[student], course.limits, course.clock)
    if student in batch.ids and not is_on_paper(found.files):
        return replace(found, own_ids=batch.ids[student])
    return found


def _is_current(course: Course, batch: _Batch, student: str, held: bool) -> bool:
    if student not in batch.keys:
        return False
    key = batch.rules.key(_submission(course, student, batch))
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
        masters = assignments.released(db, wanted)
        require_current_forms([m for m in masters if course.submitters(m.assignment)])
        follow_renames(course, db, report=report)
        batches = [_plan(course, db, master, students, force) for master in masters]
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
    given = (path.read_bytes() for path in course.release(name).glob("*") if path.is_file())
    rules = replace(rules, handed_out=frozenset(digest([content]) for content in given))
    ids = Classmates(db, name, course.submitters(name)).ids() if is_quiz(master) else {}
    folders = counted_folders(course, db, name)
    batch = _Batch(
        rules, Recorder(db, master), recorded_keys(db, name), Summary(name), ids, folders
    )
    held, supplied = held_reasons(db, name), now_installed(db, name)
    for student in course.submitters(name):
        if course.layout.skips(student) or (only and student not in only):
            continue
        if student not in folders:  # its result stands, over later work that is past the cutoff
            batch.summary.unchanged += 1
        elif (
            force or student in supplied or not _is_current(course, batch, student, student in held)
        ):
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
            "There is nothing to grade. Run `staffroom pull` or `staffroom collect`, or put each "
            "student's files in submitted/<student>/<assignment>/."
        )


def _grade(
    course: Course, db: store.Database, batches: list[_Batch], pool: Pool, report: Report
) -> None:
    def jobs() -> Iterator[tuple[tuple[_Batch, Job], Rules, Submission]]:
        for batch in batches:
            for student in batch.students:
                job = Job(batch.rules, student, _submission(course, student, batch))
                yield (batch, job), job.rules, job.submission

    total = sum(len(batch.students) for batch in batches)
    report(Step(0, total))
    trials = [pool.submit(b.rules, canary.solution(b.rules.master)) for b in batches]
    for done, ((batch, job), result) in enumerate(pool.grade(jobs()), 1):
        if done == 1:  # the solutions ran alongside, and nothing is recorded until they pass
            for each, trial in zip(batches, trials, strict=True):
                canary.require_full_marks(each.rules.master, trial.result())
        _record(course, db, batch, job, result)
        report(Step(done, total))


def _record(course: Course, db: store.Database, batch: _Batch, job: Job, result: Result) -> None:
    if result.held and batch.recorder.is_marked_by_hand(job.student, job.submission):
        from staffroom.grading.grade import left_to_a_person

        result = left_to_a_person(job.rules, job.submission)
    change, summary = record(course, db, batch.recorder, job, result), batch.summary
    if result.held:
        summary.held[job.student] = result.held
    else:
        summary.changes[job.student] = change
        summary.with_notes += bool(result.notes)
