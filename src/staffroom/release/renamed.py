"""Keep a renamed assignment from being released as a second one, apart from its work."""

from staffroom.course.folder import Course
from staffroom.gradebook import assignments, store
from staffroom.gradebook.recorded import due_dates
from staffroom.gradebook.releases import source_digest
from staffroom.model.errors import Refused
from staffroom.model.master import Master


def require_not_renamed(course: Course, master: Master) -> None:
    """A new assignment that has most of the cells of one whose source is gone is that one."""
    if not course.gradebook.exists():
        return
    new, sources = master.assignment, course.sources()
    with store.connect(course) as db:
        gone = [name for name in due_dates(db) if name not in sources and source_digest(db, name)]
        if not gone or source_digest(db, new):
            return
        for old in assignments.released(db, gone):
            ours, theirs = ({cell.grade_id for _, cell in each.scored()} for each in (master, old))
            if 2 * len(ours & theirs) > len(ours | theirs):
                name = old.assignment
                fault = (
                    f"it looks like {name} under a new name. Run `staffroom rename --assignment "
                    f"{name} {new}`, so that its work, marks and dates go with it. If these are "
                    f"two assignments, put back {course.shown(course.source(name))}/."
                )
                raise Refused([fault])
