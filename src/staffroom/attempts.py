"""What an LMS's download told of the attempt that is in submitted/."""

from staffroom.gradebook import students
from staffroom.gradebook.store import Database
from staffroom.model.attempt import Collected


def collected(db: Database, assignment: str) -> dict[str, Collected]:
    return {s: Collected(**facts) for s, facts in students.collected(db, assignment).items()}
