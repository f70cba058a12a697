"""`staffroom report`: how the class did, on one page that names no student."""

import statistics
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from staffroom.course.files import write_atomically
from staffroom.course.folder import Course
from staffroom.gradebook import assignments, store
from staffroom.model.errors import StaffroomError
from staffroom.model.exercises import Exercise, scored_exercises
from staffroom.model.master import Master
from staffroom.model.standing import Standing
from staffroom.pages.render import render
from staffroom.results.scores import Score, scores
from staffroom.results.timetable import Timetable

BINS = 10
MAX_MISTAKES = 15


def write_report(course: Course, wanted: Sequence[str], path: Path) -> None:
    with store.connect(course) as db:
        timetable = Timetable(course, db)
        sections = [
            _section(master, scores(course, db, master, timetable=timetable))
            for master in assignments.released(db, wanted)
        ]
    if not any(section["marked"] for section in sections):
        raise StaffroomError("There is no graded work to report on. Run `staffroom autograde`.")
    begun = [section for section in sections if section["states"].keys() - {"missing"}]
    write_atomically(path, render("report", sections=begun))


def _section(master: Master, with_excused: list[Score]) -> dict[str, Any]:
    everyone = [score for score in with_excused if not score.excused]
    scored = (s for s in everyone if s.standing.state in ("graded", "waiting"))
    marked = list({score.holder: score.standing for score in scored}.values())
    exercises = scored_exercises(master)
    totals = [standing.points_so_far for standing in marked]
    bins: list[Counter[str]] = [Counter() for _ in range(BINS)]
    for standing, total in zip(marked, totals, strict=True):
        place = int(total * BINS / (master.points or 1) + 1e-9)
        bins[max(0, min(place, BINS - 1))][standing.state] += 1
    mistakes = [
        (exercise, hint, count)
        for exercise in exercises
        for hint, count in Counter(_mistake(exercise, s) for s in marked).items()
        if hint is not None
    ]
    return {
        "master": master,
        "marked": len(marked),
        "has_groups": any(score.group for score in everyone),
        "states": Counter(score.standing.state for score in everyone),
        "excused": len(with_excused) - len(everyone),
        "late": sum(score.lateness.days != 0 for score in everyone),
        "mean": statistics.fmean(totals or [0]),
        "median": statistics.median(totals or [0]),
        "bins": bins,
        "tallest": max(counts.total() for counts in bins),
        "exercises": [(e, Counter(map(e.verdict, marked))) for e in exercises],
        "mistakes": sorted(mistakes, key=lambda m: (-m[2], not m[1], m[1]))[:MAX_MISTAKES],
    }


def _mistake(exercise: Exercise, standing: Standing) -> str | None:
    """The first hint, since later tests fail on the same mistake. "" if a failure has none."""
    if exercise.verdict(standing) == "full":  # perhaps by a person's override
        return None
    outcomes = [standing.outcomes[exercise.notebook, cell.grade_id] for cell in exercise.scored]
    hints = [outcome.hint for outcome in outcomes if outcome.status in ("failed", "partial")]
    return next(filter(None, hints), "") if hints else None
