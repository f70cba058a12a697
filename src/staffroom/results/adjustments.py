"""The table `[adjust]` of course.toml: full marks for everyone on a broken exercise."""

from dataclasses import replace

from staffroom.course.folder import Course
from staffroom.course.settings import listed_names
from staffroom.gradebook.recorded import due_dates
from staffroom.gradebook.store import Database
from staffroom.model.errors import StaffroomError
from staffroom.model.exercises import Exercise, scored_exercises
from staffroom.model.master import Master
from staffroom.model.standing import Standing
from staffroom.results.standings import state_of_marks

_REASON = "Everyone who handed in gets full marks for this."


def given_to_all(course: Course, db: Database, master: Master) -> list[Exercise]:
    name, exercises = master.assignment, scored_exercises(master)
    known = sorted({*course.sources(), *due_dates(db)})
    given = []
    for typed in listed_names(course, "adjust", "full_marks", known).get(name, []):
        meant = [e for e in exercises if typed in (e.cell.grade_id, "/".join(e.key))]
        if len(meant) != 1:
            several = master.notebooks[1:]
            options = ["/".join(e.key) if several else e.cell.grade_id for e in exercises]
            raise StaffroomError(
                f"course.toml: [adjust.{name}] names `{typed}`, which is not one exercise of "
                f"that release. Choose from: {', '.join(options)}."
            )
        given += [exercise for exercise in meant if exercise not in given]
    return given


def with_full_marks(standing: Standing, exercises: list[Exercise]) -> Standing:
    """A bonus has still to be earned, unless it is all that the exercise offers."""
    if not (exercises and standing.marks):
        return standing
    marks = dict(standing.marks)
    for exercise in exercises:
        for cell in [cell for cell in exercise.scored if not cell.bonus] or exercise.scored:
            key = exercise.notebook, cell.grade_id
            points = max(cell.points or 0, marks[key].manual or 0)
            marks[key] = marks[key]._replace(
                manual=points, waiting=False, reason=_REASON, credits=()
            )
    state, reason = state_of_marks(marks)
    return replace(standing, state=state, reason=reason, marks=marks)
