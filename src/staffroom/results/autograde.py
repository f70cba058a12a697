"""`staffroom autograde`: grade what is new or changed, record it, and sum up."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime

import click
from tqdm import tqdm

from staffroom.course.files import read_tree
from staffroom.course.folder import Course
from staffroom.course.graded_copy import has_graded_copy
from staffroom.course.submitted import read_submission
from staffroom.gradebook import assignments, store
from staffroom.gradebook.record import Change, Recorder, held_reasons, recorded_keys
from staffroom.model.digests import digest_tree
from staffroom.model.errors import StaffroomError
from staffroom.model.result import Result
from staffroom.model.submission import Rules, Submission
from staffroom.runners import canary
from staffroom.runners.pool import Workers


@dataclass
class _Batch:
    """One assignment's share of a run."""

    rules: Rules
    recorder: Recorder
    keys: dict[str, str]
    students: list[str] = field(default_factory=list)
    counts: Counter[str] = field(default_factory=Counter)
    lines: list[str] = field(default_factory=list)

    @property
    def name(self) -> str:
        return self.rules.master.assignment

    def report(self, student: str, result: Result, change: Change) -> None:
        self.counts["held" if result.held else "graded"] += 1
        said = [f"held: {result.held}"] if result.held else []
        if result.notes:
            self.counts["with notes"] += 1
        if change.before is not None and abs(change.before - change.after) > 1e-9:
            said.append(f"score changed from {change.before:g} to {change.after:g}")
        said += [f"an override hides a new score: {cell}" for cell in change.overridden]
        said += [f"the answer changed after it was marked: {cell}" for cell in change.to_recheck]
        self.lines += [f"  {student}: {line}" for line in said]

    def summary(self) -> str:
        counts = self.counts
        noted = f" ({counts['with notes']} with repairs or notes)" if counts["with notes"] else ""
        head = (
            f"{self.name}: {counts['graded']} graded{noted}, {counts['held']} held, "
            f"{counts['unchanged']} unchanged"
        )
        return "\n".join([head, *sorted(self.lines)])


def _is_current(course: Course, batch: _Batch, student: str, held: bool) -> bool:
    if student not in batch.keys:
        return False
    key = batch.rules.key(read_submission(course.submitted(student, batch.name), course.limits))
    master = batch.rules.master
    return key == batch.keys[student] and (held or has_graded_copy(course, master, student, key))


def autograde(
    course: Course,
    wanted: Sequence[str],
    workers: Workers,
    students: Sequence[str] = (),
    force: bool = False,
) -> None:
    with course.exclusive(), store.connect(course) as db:
        batches = [
            _plan(course, db, Rules.of(course, master), students, force)
            for master in assignments.released(db, wanted)
        ]
        batches = [batch for batch in batches if batch.students or batch.counts]
        _require_work(course, batches, students)
        busy = [batch for batch in batches if batch.students]
        if any(student in batch.keys for batch in busy for student in batch.students) or any(
            assignments.submission_count(db, batch.name) and not batch.keys for batch in busy
        ):
            click.echo(f"Backed up to {store.back_up(course, db).relative_to(course.root)}")
        if busy:
            _grade(course, busy, workers)
    for batch in batches:
        click.echo(batch.summary())
    click.echo("Next: `staffroom status` shows who is graded, waiting for marks or held.")


def _plan(
    course: Course, db: store.Database, rules: Rules, only: Sequence[str], force: bool
) -> _Batch:
    name = rules.master.assignment
    batch = _Batch(rules, Recorder(course, db, rules.master), recorded_keys(db, name))
    held = held_reasons(db, name)
    for student in course.submitters(name):
        if only and student not in only:
            continue
        if force or not _is_current(course, batch, student, student in held):
            batch.students.append(student)
        elif student in held:
            batch.report(student, Result(held=held[student]), Change())
        else:
            batch.counts["unchanged"] += 1
    if batch.students and assignments.source_digest(db, name) != digest_tree(
        read_tree(course.source(name))
    ):
        click.echo(
            f"source/{name} has changed since its release, and the released tests are used. "
            f"To use the new ones, run `staffroom release {name}` first.",
            err=True,
        )
    return batch


def _require_work(course: Course, batches: list[_Batch], students: Sequence[str]) -> None:
    for student in students:
        if not any(course.submitted(student, batch.name).is_dir() for batch in batches):
            raise StaffroomError(
                f"submitted/{student}/ has no such work. `staffroom status` lists who has."
            )
    if not batches:
        raise StaffroomError(
            "There is nothing to grade. Run `staffroom collect`, or put each student's files in "
            "submitted/<student>/<assignment>/."
        )


def _grade(course: Course, batches: list[_Batch], workers: Workers) -> None:
    def jobs() -> Iterator[tuple[tuple[_Batch, str, str, datetime | None], Rules, Submission]]:
        for batch in batches:
            for student in batch.students:
                submission = read_submission(course.submitted(student, batch.name), course.limits)
                time = None
                with suppress(ValueError):  # grading holds it, and says why
                    time = submission.timestamp
                yield (batch, student, batch.rules.key(submission), time), batch.rules, submission

    total = sum(len(batch.students) for batch in batches)
    with (
        workers.start([batch.rules.master for batch in batches]) as pool,
        tqdm(total=total, unit="submission", disable=None, leave=False) as progress,
    ):
        trials = ((b.rules.master, b.rules, canary.solution(b.rules.master)) for b in batches)
        for master, result in pool.grade(trials):
            canary.require_full_marks(master, result)
        for (batch, student, key, time), result in pool.grade(jobs()):
            batch.report(student, result, batch.recorder.record(student, key, result, time))
            progress.update()
