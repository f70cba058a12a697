"""Keep each student's latest attempt in submitted/, and every other one in attempts/."""

import shutil
from dataclasses import replace
from pathlib import Path
from typing import Literal

from staffroom.course.files import CLUTTER, read_tree, write_atomically, write_tree
from staffroom.course.folder import Course
from staffroom.course.set_aside import attempts_folder
from staffroom.gradebook import students
from staffroom.gradebook.groups import reopen_choice
from staffroom.gradebook.store import Database
from staffroom.gradebook.students import collected
from staffroom.model.attempt import NOT_WORK, Collected, work_digest
from staffroom.model.digests import Files
from staffroom.model.timestamps import LATE_FILE, TIMESTAMP_FILE, parse_timestamp
from staffroom.results.renames import move_work

Placement = Literal["new", "updated", "unchanged", "older"]


def as_uploaded(files: Files) -> dict[str, bytes]:
    """Rename whatever could pass for the LMS's own word on time and lateness."""
    return {
        f"uploaded-{name}" if name.partition("/")[0].casefold() in NOT_WORK else name: content
        for name, content in files.items()
    }


class AttemptStore:
    """One assignment's attempts. A folder that a TA has mended stays so until newer work comes.

    Folders move first, each in one step, and the gradebook follows. So a run that is killed leaves
    at most one folder ahead of its record, which the next run finds in place.
    """

    def __init__(self, course: Course, db: Database, assignment: str) -> None:
        self.course, self.db, self.assignment = course, db, assignment
        self.current = collected(db, assignment)
        self._held_before = {attempt.digest for attempt in self.current.values()}

    def _record(self, student: str, attempt: Collected) -> None:
        if attempt != self.current.get(student):
            students.save_collected(self.db, self.assignment, student, attempt)
            self.current[student] = attempt

    def has_folder(self, student: str) -> bool:
        return self.course.submitted(student, self.assignment).is_dir()

    def place(self, student: str, attempt: Collected, files: Files, *, latest: bool) -> Placement:
        """`latest` tells whether the download holds no later attempt of this student."""
        folder = self.course.submitted(student, self.assignment)
        files, current = {**files, **attempt.marks}, self.current.get(student)
        present = folder.is_dir()
        if current and (current.digest, current.order) == (attempt.digest, attempt.order):
            return self._refresh(student, current, attempt, files)
        if present and not current and not _holds(folder, files):
            current = _found_in(folder, self.course)
        if not latest or (current and not attempt.follows(current)):
            self.write(self._earlier(student, files), files)
            if student in self.current and current:
                self._record(student, _remembering(current, attempt.digest))
            return "older"
        if current and not attempt.order:
            attempt = _without_old_time(attempt, current.first_clock or current.earlier_clock)
            files = {name: files[name] for name in files if name != TIMESTAMP_FILE} | attempt.marks
        if current:
            self._record(student, current)  # which may be known only from its folder
        if attempt.digest not in self._held_before:
            reopen_choice(self.db, self.assignment, student)
        replaces = present and not _holds(folder, files)
        self.write(folder, files, self._earlier(student, read_tree(folder)) if replaces else None)
        if current:
            attempt = _remembering(attempt, current.digest, *current.earlier)
        self._record(student, attempt)
        return "updated" if current or replaces else "new"

    def hand_over(self, owners: dict[str, str]) -> None:
        """Give misfiled work to its owner, with its marks if the owner has no other work."""
        pending = dict(owners)
        while free := [
            s for s, o in pending.items() if o not in self.current and not self.has_folder(o)
        ]:
            owner = pending.pop(free[0])
            move_work(self.course, self.db, self.assignment, free[0], owner)
            self.current[owner] = self.current.pop(free[0])
        for student, owner in pending.items():
            self._withdraw(student, owner)

    def _withdraw(self, student: str, owner: str) -> None:
        reason = f"the work filed here was {owner}'s; pull or collect this student's own, if any"
        students.hold(self.db, self.assignment, student, reason)
        if (folder := self.course.submitted(student, self.assignment)).is_dir():
            self.keep(owner, folder)
        students.forget_collected(self.db, self.assignment, student)
        del self.current[student]

    def keep(self, student: str, folder: Path) -> None:
        """Move a folder into the student's earlier attempts."""
        self._move(folder, self._earlier(student, read_tree(folder)))

    def write(self, folder: Path, files: Files, keep_old_as: Path | None = None) -> None:
        """The folder appears whole or not at all. One that exists stays, unless it has a place."""
        if folder.exists() and not keep_old_as:
            return
        incoming = self._scratch("incoming")
        incoming.mkdir()
        write_tree(incoming, files)
        if keep_old_as:
            self._move(folder, keep_old_as)
        self._move(incoming, folder)

    def _move(self, folder: Path, to: Path) -> None:
        """Names in attempts/ follow from the content, so one that is taken holds this already."""
        if to.exists():
            shutil.rmtree(folder.rename(self._scratch("duplicate")))
        else:
            to.parent.mkdir(parents=True, exist_ok=True)
            folder.rename(to)

    def _scratch(self, name: str) -> Path:
        """A free path, cleared of whatever a killed run left there."""
        path = self.course.root / ".staffroom" / name
        if path.exists():
            shutil.rmtree(path)
        return path

    def _refresh(self, student: str, old: Collected, attempt: Collected, files: Files) -> Placement:
        """The same attempt again may bring its time, or a change to Canvas's LATE mark."""
        attempt = _without_old_time(attempt, old.earlier_clock)
        # A later time beside the very same download is that of work which it does not hold.
        later = attempt.clock > old.clock and not (
            old.clock and attempt.downloaded == old.downloaded
        )
        timed = attempt if later or not old.clock else old
        if attempt.clock == old.clock and attempt.timestamp:
            timed = attempt  # the zone may have been corrected
        if attempt.exact or old.exact:
            timed = max(attempt, old, key=lambda each: (each.exact, each.timestamp))
        base = attempt if attempt.downloaded >= old.downloaded else old
        new = replace(
            base,
            stem=base.stem or old.stem,
            exact=timed.exact,
            clock=timed.clock,
            timestamp=timed.timestamp,
            late=(timed if attempt.timed else base).late,
            on_time=timed.on_time,
            earlier=old.earlier,
            first_clock=old.first_clock or timed.clock,
            earlier_clock=old.earlier_clock,
        )
        placement = self._mark(student, old, new, files)
        self._record(student, new)
        return placement

    def _mark(self, student: str, old: Collected, new: Collected, files: Files) -> Placement:
        """Bring the files that tell the time up to date, or the whole folder if it is gone."""
        folder = self.course.submitted(student, self.assignment)
        if not folder.is_dir():
            self.write(
                folder,
                {n: files[n] for n in files if n not in (TIMESTAMP_FILE, LATE_FILE)} | new.marks,
            )
            return "new"
        if new.marks == old.marks:
            return "unchanged"
        for name in old.marks.keys() - new.marks.keys():
            (folder / name).unlink(missing_ok=True)
        for name, content in new.marks.items():
            write_atomically(folder / name, content)
        return "updated"

    def _earlier(self, student: str, files: Files) -> Path:
        time = "".join(filter(str.isdigit, files.get(TIMESTAMP_FILE, b"").decode("latin-1")))
        when = f"{time[:8]}T{time[8:14]}Z" if time else "late" if LATE_FILE in files else "undated"
        name = f"{when}-{work_digest(files)}"
        return attempts_folder(self.course, student, self.assignment) / name


def _without_old_time(attempt: Collected, earlier_clock: str) -> Collected:
    """A grade file from before this attempt gives the time of the one that it replaced."""
    attempt = replace(attempt, earlier_clock=earlier_clock)
    if attempt.exact or attempt.clock > earlier_clock:
        return attempt
    return replace(attempt, clock="", timestamp="", first_clock="")


def _remembering(attempt: Collected, *digests: str) -> Collected:
    return replace(attempt, earlier=sorted({*attempt.earlier, *digests}))


def _found_in(folder: Path, course: Course) -> Collected:
    """Work that came by another way, such as nbgrader's exchange."""
    files = read_tree(folder)
    try:
        time = parse_timestamp(files.get(TIMESTAMP_FILE, b"").decode("utf-8-sig"), course.clock)
    except ValueError:
        time = None
    return Collected(
        digest=work_digest(files), timestamp=f"{time:%Y-%m-%d %H:%M:%S}" if time else ""
    )


def _holds(folder: Path, files: Files) -> bool:
    visible = {name: files[name] for name in files if CLUTTER.isdisjoint(name.split("/"))}
    return read_tree(folder) == visible
