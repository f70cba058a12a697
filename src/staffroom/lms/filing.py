"""Keep each student's latest attempt in submitted/, and every other one in attempts/."""

import shutil
from dataclasses import replace
from pathlib import Path
from typing import Literal

from staffroom.course.files import read_tree, write_atomically, write_tree
from staffroom.course.folder import Course
from staffroom.course.set_aside import attempts_folder
from staffroom.gradebook import students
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
    """One assignment's attempts. A folder that a TA has mended stays so until newer work comes."""

    def __init__(self, course: Course, db: Database, assignment: str) -> None:
        self.course, self.db, self.assignment = course, db, assignment
        self.current = collected(db, assignment)

    def save(self) -> None:
        students.save_collected(self.db, self.assignment, self.current)

    def has_folder(self, student: str) -> bool:
        return self.course.submitted(student, self.assignment).is_dir()

    def place(self, student: str, attempt: Collected, files: Files, *, latest: bool) -> Placement:
        """`latest` tells whether the download holds no later attempt of this student."""
        folder = self.course.submitted(student, self.assignment)
        files, current = {**files, **attempt.marks}, self.current.get(student)
        present = folder.is_dir()
        if current and (current.digest, current.order) == (attempt.digest, attempt.order):
            return self._refresh(student, current, attempt, files)
        if present and not current:
            current = _found_in(folder, self.course)
        if not latest or (current and not attempt.follows(current)):
            self.write(self._earlier(student, files), files)
            if student in self.current and current:
                self.current[student] = _remembering(current, attempt.digest)
            return "older"
        if current and not attempt.order:
            attempt = _without_old_time(attempt, current.first_clock or current.earlier_clock)
            files = {name: files[name] for name in files if name != TIMESTAMP_FILE} | attempt.marks
        self.write(folder, files, self._earlier(student, read_tree(folder)) if present else None)
        self.current[student] = (
            _remembering(attempt, current.digest, *current.earlier) if current else attempt
        )
        return "updated" if present else "new"

    def hand_over(self, owners: dict[str, str]) -> None:
        """Give misfiled work to its owner, with its marks if the owner has no other work."""
        self.save()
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
        reason = f"the work collected here was {owner}'s; collect this student's own, if any"
        students.hold(self.db, self.assignment, student, reason)
        if (folder := self.course.submitted(student, self.assignment)).is_dir():
            self.keep(owner, folder)
        del self.current[student]

    def keep(self, student: str, folder: Path) -> None:
        """Move a folder into the student's earlier attempts."""
        _move(folder, self._earlier(student, read_tree(folder)))

    def write(self, folder: Path, files: Files, keep_old_as: Path | None = None) -> None:
        """The folder appears whole or not at all. One that exists stays, unless it has a place."""
        if folder.exists() and not keep_old_as:
            return
        incoming = self.course.root / ".staffroom" / "incoming"
        if incoming.exists():
            shutil.rmtree(incoming)
        incoming.mkdir()
        write_tree(incoming, files)
        if keep_old_as:
            _move(folder, keep_old_as)
        _move(incoming, folder)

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
        base = attempt if attempt.downloaded >= old.downloaded else old
        new = self.current[student] = replace(
            base,
            clock=timed.clock,
            timestamp=timed.timestamp,
            late=(timed if attempt.timed else base).late,
            on_time=timed.on_time,
            earlier=old.earlier,
            first_clock=old.first_clock or timed.clock,
            earlier_clock=old.earlier_clock,
        )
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
    if attempt.clock > earlier_clock:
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


def _move(folder: Path, to: Path) -> None:
    """Names in attempts/ follow from the content, so one that is taken holds this already."""
    if to.exists():
        shutil.rmtree(folder)
    else:
        to.parent.mkdir(parents=True, exist_ok=True)
        folder.rename(to)
