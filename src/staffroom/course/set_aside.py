"""The folders of work that is not in submitted/."""

from pathlib import Path

from staffroom.course.folder import Course


def unmatched_folder(course: Course, assignment: str) -> Path:
    """Work whose student is not known."""
    return course.root / "unmatched" / assignment


def attempts_folder(course: Course, student: str, assignment: str) -> Path:
    """Every attempt but the latest."""
    return course.root / "attempts" / student / assignment
