"""`staffroom export --totals`: each student's scores over the term, and a course total."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import UTC, datetime
from statistics import fmean
from typing import Literal

from staffroom.course.folder import Course
from staffroom.course.weights import Weighting, read_weighting
from staffroom.gradebook import assignments, store
from staffroom.model.progress import Report, silent
from staffroom.model.standing import Student
from staffroom.results.scores import Score, scores
from staffroom.results.terms import schedule_of
from staffroom.results.timetable import Timetable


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
    by_category: dict[str, float | None]  # the percentage in each named one, if anything counts


def totals(course: Course, wanted: list[str], report: Report = silent) -> list[Total]:
    """By id, with the parts of each in the order of the assignments."""
    with store.connect(course) as db:
        weighting = read_weighting(course, [m.assignment for m in assignments.released(db)])
        masters, now = assignments.released(db, wanted), datetime.now(UTC)
        # Someone whom only submitted/ knows so far is missing from the other assignments.
        extra = {student for m in masters for student in course.submitters(m.assignment)}
        parts: dict[str, list[Part]] = defaultdict(list)
        who: dict[str, Student] = {}
        timetable = Timetable(course, db)
        for master in masters:
            name, points = master.assignment, master.points
            schedule = schedule_of(course, db, name)
            everyone = scores(course, db, master, report, also=extra, timetable=timetable)
            begun = any(score.standing.state != "missing" for score in everyone)
            for score in everyone:
                student = score.standing.student
                part = _part(name, points, score, schedule.due, now, begun and not schedule.undated)
                if weighting.is_left_out(name) or not points:
                    part = Part(name, "left out", part.score, part.out_of, "it has no weight")
                who[student.id] = student
                parts[student.id].append(part)
    return [total_of(who[student], parts[student], weighting) for student in sorted(parts)]


def _part(
    name: str, points: float, score: Score, due: datetime | None, now: datetime, needs_date: bool
) -> Part:
    """`due` is the class's date. Without one, `needs_date` says whether it may be forgotten."""
    standing = score.standing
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


def total_of(student: Student, parts: list[Part], weighting: Weighting) -> Total:
    shares = {p.assignment: (p.score or 0) / p.out_of for p in parts if p.role == "counts"}
    for assignment in shares:
        weighting.require_weight(assignment)
    still_open = {part.assignment for part in parts if part.role == "open"}
    percents, dropped = dict[str, float](), list[str]()
    for category in weighting.categories:
        own = {name: shares[name] for name in category.assignments if name in shares}
        if own and still_open.isdisjoint(category.assignments):
            percents[category.name], lowest = _mean(own, weighting.weights, category.drop_lowest)
            dropped += lowest
    named = {each.name: percents.get(each.name) for each in weighting.categories if each.name}
    if not percents or still_open:
        return Total(student, parts, [], None, named)
    weights = {each.name: each.weight for each in weighting.categories if each.name in percents}
    return Total(student, parts, sorted(dropped), fmean(percents.values(), weights.values()), named)


def _mean(
    shares: dict[str, float], weights: dict[str, float], drop_lowest: int
) -> tuple[float, list[str]]:
    """A percentage, and the assignments that were dropped from it."""
    ranked = sorted(shares, key=lambda name: (round(shares[name], 9), -weights.get(name, 1)))
    drop = min(drop_lowest, len(ranked) - 1)
    kept = ranked[drop:]
    mean = fmean([shares[name] for name in kept], [weights.get(name, 1) for name in kept])
    return 100 * mean, ranked[:drop]
