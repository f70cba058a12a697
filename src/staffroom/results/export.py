"""`staffroom export`: every student's points as a plain table."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from staffroom.course.files import write_atomically
from staffroom.course.folder import Course
from staffroom.gradebook import assignments, store
from staffroom.model.errors import StaffroomError
from staffroom.model.exercises import Exercise, scored_exercises
from staffroom.model.master import Master
from staffroom.model.progress import Report, silent
from staffroom.results.scores import Score, scores
from staffroom.results.timetable import Timetable
from staffroom.results.totals import Total, totals
from staffroom.tables.spreadsheets import Value, table_bytes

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


@dataclass(frozen=True)
class Table:
    rows: list[Sequence[Value]]
    summary: list[str]


def _written(table: Table, output: Path | None) -> Table:
    if output:
        write_atomically(output, table_bytes(table.rows, output.suffix))
    return table


def export_table(
    course: Course, wanted: Sequence[str], output: Path | None, report: Report = silent
) -> Table:
    """One row for each student and assignment. What is not graded is empty, never 0."""
    with store.connect(course) as db:
        masters, timetable = assignments.released(db, wanted), Timetable(course, db)
        graded = [(m, scores(course, db, m, report, timetable=timetable)) for m in masters]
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
            rows.append([master.assignment, *_summary(score, points), *earned, _note(score)])
    summary = []
    for master, results in graded:
        counted = ", ".join(
            f"{n} {state}" for state, n in sorted(Counter(map(_state, results)).items())
        )
        summary.append(f"{master.assignment}: {counted or 'no students yet'}")
    return _written(Table(rows, summary), output)


def export_totals(
    course: Course, wanted: Sequence[str], output: Path | None, report: Report = silent
) -> Table:
    """One row for each student. Everyone who has no total is named, with the cause."""
    everyone = totals(course, list(wanted), report)
    if not everyone:
        raise StaffroomError("There are no students yet. Run `staffroom pull` or `collect` first.")
    titles = [part.assignment for part in everyone[0].parts]
    titles += [f"{category}_percent" for category in everyone[0].by_category]
    rows: list[Sequence[Value]] = [[*_HEADINGS[1:5], *titles, "total_percent", "dropped", "note"]]
    summary = [f"{sum(t.percent is not None for t in everyone)} of {len(everyone)} have a total"]
    for total in everyone:
        who, earned = total.student, [part.score for part in total.parts]
        earned += total.by_category.values()
        rows.append(
            [who.id, who.last_name, who.first_name, who.email, *earned, total.percent]
            + [" ".join(total.dropped), _remarks(total, "open", "counts", "left out")]
        )
        if total.percent is None:
            summary.append(
                f"  {who.id}: no total: {_remarks(total, 'open') or 'nothing counts yet'}"
            )
    return _written(Table(rows, summary), output)


def _remarks(total: Total, *roles: str) -> str:
    parts = (part for role in roles for part in total.parts if part.role == role and part.why)
    return "; ".join(f"{part.assignment}: {part.why}" for part in parts)


def _state(score: Score) -> str:
    return "excused" if score.excused else score.standing.state


def _note(score: Score) -> str:
    notes = [score.standing.reason, score.doubt and f"but {score.doubt}"] * (not score.excused)
    return ", ".join(filter(None, [*notes, f"group {score.group.name}" if score.group else ""]))


def _title(master: Master, exercise: Exercise, *, several: bool) -> str:
    name = "/".join(exercise.key) if master.notebooks[1:] else exercise.cell.grade_id
    return f"{master.assignment}/{name}" if several or name in (*_HEADINGS, "note") else name


def _summary(score: Score, points: float) -> list[Value]:
    standing, student = score.standing, score.standing.student
    time = score.lateness.handed_in if standing.marks else None
    return [
        student.id,
        student.last_name,
        student.first_name,
        student.email,
        _state(score),
        score.exported,
        points,
        None if score.excused else standing.total,
        None if score.exported is None else score.penalty,
        score.lateness.days if time else None,
        f"{time:%Y-%m-%d %H:%M:%S %Z}" if time else None,
    ]
