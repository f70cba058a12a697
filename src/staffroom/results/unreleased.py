"""Tell when source/ or the settings have moved on from the release that is being graded."""

from contextlib import suppress

from staffroom.course.folder import Course
from staffroom.course.sources import source_digest
from staffroom.gradebook import releases
from staffroom.gradebook.store import Database
from staffroom.model.errors import StaffroomError


def unreleased_edits(course: Course, db: Database, assignment: str) -> str:
    """A sentence that says so, or "" if there are none."""
    with suppress(StaffroomError):  # shared data that has gone is an edit too; `release` says which
        if source_digest(course, assignment) == releases.source_digest(db, assignment):
            return ""
    return (
        f"{course.shown(course.source(assignment))} has unreleased edits, in its files, its shared "
        "data or nbgrader's settings, and grades follow its last release. "
        f"To use them, run `staffroom release {assignment}`."
    )
