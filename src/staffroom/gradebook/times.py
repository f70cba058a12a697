"""What nbgrader's tables say of when each submission came, and of its extension."""

from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from staffroom.gradebook.store import Database


class RecordedTime(NamedTuple):
    handed_in: datetime | None = None
    extension: timedelta | None = None  # one granted through nbgrader


def recorded_times(db: Database, assignment: str) -> dict[str, RecordedTime]:
    query = """SELECT student_id, timestamp, extension FROM submitted_assignment s
        JOIN assignment a ON a.id = s.assignment_id WHERE a.name = ?"""
    return {
        student: RecordedTime(
            time and datetime.fromisoformat(time).replace(tzinfo=UTC),
            # SQLAlchemy stores an interval as a date after the epoch.
            extension and datetime.fromisoformat(extension) - datetime(1970, 1, 1),
        )
        for student, time, extension in db.execute(query, [assignment])
    }
