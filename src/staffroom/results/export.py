"""`staffroom export`: every student's points as a plain table."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import click

from staffroom.course.files import write_atomically
from staffroom.course.folder import Course
from staffroom.course.spreadsheets import Value, sheet_bytes
from staffroom.gradebook import assignments, store
from staffroom.model.exercises import Exercise, scored_exercises
from staffroom.model.master import Master
from staffroom.results.scores import Score, scores

_HEADINGS = [
    "assignment",
    "student_id",
    "last_name",
    "first_name",
    "email",
    "state",
    "score",
    "max_score",
    "raw_score",
    "late_penalty",
    "days_late",
    "handed_in",
]


def export_table(course: Course, wanted: Sequence[str], output: Path | None) -> None:
    """One row for each student and assignment. What is not graded is empty, never 0."""
    with store.connect(course) as db:
        graded = [(m, scores(course, db, m)) for m in assignments.released(db, wanted)]
    columns = [(master, exercise) for master, _ in graded for exercise in scored_exercises(master)]
    titles = [_title(master, exercise, several=len(graded) > 1) for master, exercise in columns]
    rows: list[Sequence[Value]] = [[*_HEADINGS, *titles, "note"]]
    for master, results in graded:
        points = master.points
        for score in results:
            standing = score.standing
            earned = [
                e.earned(standing) if m is master and standing.marks else None for m, e in columns
            ]
            rows.append([master.assignment, *_summary(score, points), *earned, standing.reason])
    if output is None:
        click.echo(sheet_bytes(rows, "utf-8"), nl=False)
    else:
        write_atomically(output, sheet_bytes(rows))
    for master, results in graded:
        states = Counter(score.standing.state for score in results)
        counted = ", ".join(f"{n} {state}" for state, n in sorted(states.items()))
        click.echo(f"{master.assignment}: {counted or 'no students yet'}", err=output is None)
    if output:
        click.echo(f"Wrote {output}. A score is empty unless its state is `graded`.")


def _title(master: Master, exercise: Exercise, *, several: bool) -> str:
    name = "/".join(exercise.key) if master.notebooks[1:] else exercise.cell.grade_id
    return f"{master.assignment}/{name}" if several or name in (*_HEADINGS, "note") else name


def _summary(score: Score, points: float) -> list[Value]:
    standing, student, time = score.standing, score.standing.student, score.lateness.handed_in
    return [
        student.id,
        student.last_name,
        student.first_name,
        student.email,
        standing.state,
        score.final,
        points,
        standing.total,
        None if score.final is None else score.penalty,
        score.lateness.days if time else None,
        f"{time:%Y-%m-%d %H:%M:%S %Z}" if time else None,
    ]
