"""Tell when source/ has moved on from the release that is being graded."""

from staffroom.course.folder import Course
from staffroom.course.sources import source_digest
from staffroom.gradebook import releases
from staffroom.gradebook.store import Database


def unreleased_edits(course: Course, db: Database, assignment: str) -> str:
    """A sentence that says so, or "" if there are none."""
    if source_digest(course, assignment) == releases.source_digest(db, assignment):
        return ""
    return (
        f"source/{assignment} has unreleased edits, and grades follow its last release. "
        f"To use them, run `staffroom release {assignment}`."
    )
