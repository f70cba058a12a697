"""The term's assignments in order of due date, as each leaves its slip days to the next."""

from functools import cached_property
from pathlib import Path

from staffroom.course.folder import Course
from staffroom.course.schedule import read_policy
from staffroom.course.set_aside import attempts_folder
from staffroom.gradebook import assignments
from staffroom.gradebook.store import Database
from staffroom.results.terms import schedule_of
from staffroom.results.timing import Balances, Timing


class Timetable:
    """A command that reads several assignments keeps one, so that each is worked out once."""

    def __init__(self, course: Course, db: Database) -> None:
        self._course, self._db = course, db
        self._balances: list[Balances] = [{}]  # before each in `_order`, as far as was needed

    @cached_property
    def _order(self) -> list[str]:
        course, db = self._course, self._db
        if not read_policy(course).slip_days:
            return []
        names = [master.assignment for master in assignments.released(db)]
        dated = sorted((due, n) for n in names if (due := schedule_of(course, db, n).due))
        return [name for _, name in dated]

    def timing(self, assignment: str) -> Timing:
        place = self._order.index(assignment) if assignment in self._order else 0
        for earlier in self._order[len(self._balances) - 1 : place]:
            self._balances.append(self.timing(earlier).balances_after())
        return Timing(self._course, self._db, assignment, self._balances[place])


def counted_folders(
    course: Course, db: Database, assignment: str, timing: Timing | None = None
) -> dict[str, Path]:
    """The folder to grade for each student who has one: in submitted/, or else in attempts/."""
    submitters = course.submitters(assignment)
    if read_policy(course).cutoff_days is None or not submitters:
        return {student: course.submitted(student, assignment) for student in submitters}
    timing = timing or Timetable(course, db).timing(assignment)
    return {s: folder for s in submitters if (folder := timing.counted(s).folder)}


def counted_folder(course: Course, db: Database, student: str, assignment: str) -> Path:
    """One student's, which is quick to find unless they have several attempts."""
    several = attempts_folder(course, student, assignment).is_dir()
    folders = counted_folders(course, db, assignment) if several else {}
    return folders.get(student, course.submitted(student, assignment))
