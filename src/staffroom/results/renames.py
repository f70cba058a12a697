"""`staffroom rename`, and the same for a folder of submitted/ that was renamed by hand."""

import re
import shutil
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from staffroom.course.folder import Course
from staffroom.course.set_aside import attempts_folder, unmatched_folder
from staffroom.course.submitted import read_submission
from staffroom.gradebook import assignments, releases, renaming, store, students
from staffroom.gradebook.record import recorded_keys
from staffroom.gradebook.recorded import due_dates
from staffroom.model.attempt import work_digest
from staffroom.model.errors import StaffroomError
from staffroom.model.progress import Notice, Report, silent


def _on_record(db: store.Database, assignment: str) -> set[str]:
    return recorded_keys(db, assignment).keys() | students.collected(db, assignment).keys()


def has_folders(course: Course, db: store.Database, student: str) -> bool:
    return any(course.submitted(student, name).is_dir() for name in due_dates(db))


def follow_renames(
    course: Course, db: store.Database, names: Sequence[str] = (), report: Report = silent
) -> None:
    """Recorded work that has turned up unchanged in another student's folder goes with it."""
    for name in names or due_dates(db):
        for old, new in moved_work(course, db, name, set(course.submitters(name))).items():
            ids = {student for *_, student in students.aliases(db)}
            named = {s.id for s in students.everyone(db) if s.last_name or s.email}
            still_here = any(old in course.submitters(each) for each in due_dates(db))
            if new in ids | named or still_here:
                move_work(course, db, name, old, new)
                report(Notice(f"{name}: the work of {old} is now {new}'s, with its marks."))
            else:
                _merge(course, db, old, new)
                report(Notice(f"{old} was renamed {new} in submitted/, and so is everywhere."))


def moved_work(
    course: Course, db: store.Database, assignment: str, present: set[str]
) -> dict[str, str]:
    """The students whose recorded work is now in another's folder, each with that other.

    `present` is everyone who has a folder.
    """
    known = _on_record(db, assignment)
    if not (known - present and present - known):
        return {}
    keys, attempts = recorded_keys(db, assignment), students.collected(db, assignment)
    tests_key, pairs = releases.tests_key(db, assignment), []
    for new in sorted(present - known):
        submission = read_submission(course.submitted(new, assignment), course.limits)
        key, digest = submission.work_key(tests_key), work_digest(submission.files)
        pairs += [
            (old, new)
            for old in known - present
            if keys.get(old, "").startswith(key)
            or (old in attempts and attempts[old].digest == digest)
        ]
    mentions = [student for pair in pairs for student in pair]
    return {old: new for old, new in pairs if mentions.count(old) == mentions.count(new) == 1}


def move_work(course: Course, db: store.Database, assignment: str, old: str, new: str) -> None:
    """Its folders, result, marks and comments. Feedback names the student, and so is removed."""
    with store.transaction(db):
        renaming.move_work(db, assignment, old, new)
        if course.autograded(old, assignment).is_dir() and old.casefold() != new.casefold():
            shutil.rmtree(course.autograded(new, assignment), ignore_errors=True)
        move_folders(course, assignment, old, new)


def move_folders(course: Course, assignment: str, old: str, new: str) -> None:
    for page in course.feedback(old, assignment).glob("*.html"):
        page.unlink()
    places = (
        course.submitted,
        course.autograded,
        course.feedback,
        partial(attempts_folder, course),
    )
    for place in places:
        _move(place(old, assignment), place(new, assignment))


def _move(old: Path, new: Path) -> None:
    """Never over a file. What cannot move stays where it is."""
    if not old.exists():
        return
    if not new.exists() or old.samefile(new):
        new.parent.mkdir(parents=True, exist_ok=True)
        old.rename(new)
    elif old.is_dir():
        for child in list(old.iterdir()):
            _move(child, new / child.name)
    for emptied in (old, old.parent):
        with suppress(OSError):
            if old != new and not (emptied.exists() and emptied.samefile(new)):
                emptied.rmdir()


def _merge(course: Course, db: store.Database, old: str, new: str) -> None:
    for name in due_dates(db):
        marked = {student for student in (old, new) if renaming.has_marks(db, name, student)}
        theirs = new in marked and (old not in marked or old not in course.submitters(name))
        if old in _on_record(db, name) and not theirs:
            move_work(course, db, name, old, new)
        else:
            with store.transaction(db):
                renaming.forget_work(db, name, old)
                shutil.rmtree(course.autograded(old, name), ignore_errors=True)
                move_folders(course, name, old, new)
    with store.transaction(db):
        renaming.merge_students(db, old, new)


def _require_plain(name: str) -> None:
    if not re.fullmatch(r"\w[\w.@ -]{0,99}(?<![ .])", name):
        raise StaffroomError(f"`{name}` cannot name a folder. Use letters, digits, - and _.")


def rename_student(course: Course, old: str, new: str, report: Report = silent) -> None:
    """If both exist, they become one."""
    _require_plain(new)
    with course.exclusive(report), store.connect(course) as db:
        follow_renames(course, db, report=report)
        if ("former", old.casefold(), new) in map(tuple, students.aliases(db)):
            return
        with_work = {name: set(course.submitters(name)) for name in due_dates(db)}
        known = {student.id for student in students.everyone(db)}.union(*with_work.values())
        if old not in known or old == new:
            raise StaffroomError(
                f"There is no student `{old}` to rename. `staffroom status --all` lists the ids."
            )
        if both := [name for name, present in with_work.items() if {old, new} <= present]:
            raise StaffroomError(
                f"{old} and {new} both have work for {', '.join(both)}, so nothing was changed. "
                "If they are one person, move the folder that does not count out of submitted/."
            )
        report(Notice(f"Backed up to {store.back_up(course, db).relative_to(course.root)}"))
        _merge(course, db, old, new)


def rename_assignment(course: Course, old: str, new: str, report: Report = silent) -> str:
    """Folders that were renamed by hand already stay. Returns the old name in full."""
    _require_plain(new)
    with course.exclusive(report), store.connect(course) as db:
        (master,) = assignments.released(db, [old])
        old = master.assignment
        if new in due_dates(db) or {old, new} <= set(course.sources()):
            raise StaffroomError(f"There is an assignment `{new}` already. Choose another name.")
        report(Notice(f"Backed up to {store.back_up(course, db).relative_to(course.root)}"))
        places = [course.source, course.answers, course.release, course.solutions]
        places += [partial(unmatched_folder, course)]
        for student in {s.id for s in students.everyone(db)} | set(course.submitters(old)):
            own = (course.submitted, course.autograded, course.feedback)
            places += [
                partial(place, student) for place in (*own, partial(attempts_folder, course))
            ]
        with store.transaction(db):
            renaming.rename_assignment(db, master, new)
            for place in places:
                _move(place(old), place(new))
    return old
