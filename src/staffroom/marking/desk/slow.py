"""Actions that wait for the grader. They run outside the desk's thread, and stall no marker."""

from staffroom.course.folder import Course
from staffroom.gradebook import assignments, store
from staffroom.marking.desk.desk import Desk
from staffroom.marking.desk.request import Request
from staffroom.marking.desk.views import Json
from staffroom.tables.spreadsheets import format_number


def student_of(desk: Desk, asked: Request) -> str:
    """Call it in the desk's thread."""
    with store.connect(desk.course) as db:
        return desk.student(db, asked.assignment, asked.text("place").rpartition("/")[2])


def regrade(course: Course, assignment: str, student: str, no_sandbox: bool) -> Json:
    from staffroom.marking.desk.regrade import regrade_apart

    summary = regrade_apart(course.root, assignment, student, no_sandbox)
    if student in summary.held:
        return {"error": f"It is now held: {summary.held[student]}"}
    change = summary.changes[student]
    before, after = format_number(change.before or 0), format_number(change.after)
    moved = f"is still {after}" if before == after else f"went from {before} to {after}"
    hidden = "".join(f" An override hides a new score: {c}." for c in change.overridden)
    return {"said": f"Regraded. The total so far {moved}.{hidden}"}


def mark_by_hand(course: Course, assignment: str, student: str) -> Json:
    from staffroom.batch.by_hand import open_for_marking

    with store.connect(course) as db:
        (master,) = assignments.released(db, [assignment])
        open_for_marking(course, db, master, student)
    return {}
