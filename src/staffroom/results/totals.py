"""`staffroom export --totals`: each student's scores over the term, and a course total."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Literal

from staffroom.course.folder import Course
from staffroom.course.weights import Weighting, read_weighting
from staffroom.gradebook import assignments, store
from staffroom.model.errors import StaffroomError
from staffroom.model.master import Master
from staffroom.model.progress import Report, silent
from staffroom.model.standing import Student
from staffroom.results.scores import Score, scores
from staffroom.results.terms import schedule_of


@dataclass(frozen=True)
class Part:
    """One student's assignment. One that is `open` leaves them without a total."""

    assignment: str
    role: Literal["counts", "left out", "open"]
    score: float | None
    out_of: float
    why: str = ""


@dataclass(frozen=True)
class Total:
    student: Student
    parts: list[Part]
    dropped: list[str]
    percent: float | None


def totals(course: Course, wanted: list[str], report: Report = silent) -> list[Total]:
    """By id, with the parts of each in the order of the assignments."""
    with store.connect(course) as db:
        weighting = read_weighting(course, [m.assignment for m in assignments.released(db)])
        masters, now = assignments.released(db, wanted), datetime.now(UTC)
        # Someone whom only submitted/ knows so far is missing from the other assignments.
        extra = {student for m in masters for student in course.submitters(m.assignment)}
        parts: dict[str, list[Part]] = defaultdict(list)
        who: dict[str, Student] = {}
        for master in masters:
            name, schedule = master.assignment, schedule_of(course, db, master.assignment)
            everyone = scores(course, db, master, report, also=extra)
            begun = any(score.standing.state != "missing" for score in everyone)
            for score in everyone:
                student = score.standing.student
                part = _part(master, score, schedule.due, now, begun and not schedule.undated)
                if weighting.weights.get(name) == 0 or not master.points:
                    part = Part(name, "left out", part.score, part.out_of, "it has no weight")
                who[student.id] = student
                parts[student.id].append(part)
    return [_total(who[student], parts[student], weighting) for student in sorted(parts)]


def _part(
    master: Master, score: Score, due: datetime | None, now: datetime, needs_date: bool
) -> Part:
    """`due` is the class's date. Without one, `needs_date` says whether it may be forgotten."""
    name, points, standing = master.assignment, master.points, score.standing
    if score.excused:
        return Part(name, "left out", None, points, "excused")
    if (deadline := score.lateness.due or due) and deadline > now:
        return Part(name, "left out", score.final, points, "not due yet")
    if score.final is not None:
        return Part(name, "counts", score.final, points)
    if standing.state != "missing":
        return Part(name, "open", None, points, f"{standing.state}: {standing.reason}")
    if score.lateness.due and not score.doubt:
        return Part(name, "counts", 0, points, "missing, so 0")
    if score.doubt and (score.lateness.due or needs_date):
        return Part(name, "open", None, points, f"missing, but {score.doubt}")
    if needs_date and not score.lateness.extended:
        why = 'missing, but it has no due date: give one under [due], or "none"'
        return Part(name, "open", None, points, why)
    return Part(name, "left out", None, points, "nothing handed in, and no deadline")


def _total(student: Student, parts: list[Part], weighting: Weighting) -> Total:
    counted = [part for part in parts if part.role == "counts"]
    for part in counted:
        if weighting.weights and part.assignment not in weighting.weights:
            raise StaffroomError(
                f"course.toml: [totals.weights] has no line for {part.assignment}. "
                "Give it a weight, or 0 to leave it out."
            )
    if not counted or any(part.role == "open" for part in parts):
        return Total(student, parts, [], None)
    shares = {part.assignment: (part.score or 0) / part.out_of for part in counted}
    weights = {name: weighting.weights.get(name, 1) for name in shares}
    ranked = sorted(shares, key=lambda name: (round(shares[name], 9), -weights[name]))
    drop = min(weighting.drop_lowest, len(ranked) - 1)
    earned = sum(shares[name] * weights[name] for name in ranked[drop:])
    percent = 100 * earned / sum(weights[name] for name in ranked[drop:])
    return Total(student, parts, sorted(ranked[:drop]), percent)
