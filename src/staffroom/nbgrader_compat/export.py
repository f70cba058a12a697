"""Make `nbgrader export` agree with `staffroom export`, in nbgrader's own columns."""

from datetime import UTC, datetime
from pathlib import Path

from nbgrader.api import Gradebook
from nbgrader.plugins import ExportPlugin

from staffroom.course.files import write_atomically
from staffroom.course.folder import Course
from staffroom.gradebook import assignments, store
from staffroom.model.errors import StaffroomError
from staffroom.results.scores import scores
from staffroom.results.terms import schedule_of
from staffroom.results.timetable import Timetable
from staffroom.tables.spreadsheets import Value, sheet_bytes

_HEADINGS = [
    "assignment",
    "duedate",
    "timestamp",
    "student_id",
    "last_name",
    "first_name",
    "email",
    "raw_score",
    "late_submission_penalty",
    "score",
    "max_score",
]


class Exporter(ExportPlugin):
    """Applies course.toml's penalties, and leaves work that is not fully graded empty."""

    def export(self, gradebook: Gradebook) -> None:
        destination = Path(self.to or "grades.csv")
        try:
            rows = self._rows(Course(Path(self.config.CourseDirectory.root)))
        except StaffroomError as error:
            raise SystemExit(str(error)) from error
        write_atomically(destination, sheet_bytes([_HEADINGS, *rows], "utf-8"))
        self.log.info("Exported grades to %s", destination)

    def _rows(self, course: Course) -> list[list[Value]]:
        rows, only = list[list[Value]](), set(map(str, self.student))
        with store.connect(course) as db:
            timetable = Timetable(course, db)
            for master in assignments.released(db, list(map(str, self.assignment))):
                name, points = master.assignment, master.points
                due = _utc(schedule_of(course, db, name).due)
                for score in scores(course, db, master, timetable=timetable):
                    who, final = score.standing.student, score.exported
                    deducted = score.standing.total, score.penalty
                    if not only or who.id in only:
                        rows.append(
                            [name, due, _utc(score.lateness.handed_in)]
                            + [who.id, who.last_name, who.first_name, who.email]
                            + [None if final is None else n for n in deducted]
                            + [final, points]
                        )
        return rows


def _utc(time: datetime | None) -> str:
    return str(time.astimezone(UTC).replace(tzinfo=None)) if time else ""
