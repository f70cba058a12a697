"""Unpack each attempt of a download, and file it under its student or set it aside."""

import shutil
from collections import Counter
from dataclasses import dataclass, field
from datetime import UTC
from pathlib import Path
from zoneinfo import ZoneInfo

from staffroom.course.set_aside import unmatched_folder
from staffroom.lms.archives import Unpacker
from staffroom.lms.directory import Matches
from staffroom.lms.downloads import Attempt, Download
from staffroom.lms.filing import AttemptStore, as_uploaded
from staffroom.lms.people import Person, safe_name
from staffroom.lms.system import System
from staffroom.model.attempt import RECEIPT_FILE, Collected, work_digest
from staffroom.model.digests import digest
from staffroom.model.progress import Report, Step


@dataclass
class Intake:
    attempt_store: AttemptStore
    system: System
    download: Download
    zone: ZoneInfo | None
    downloaded: float
    notes: list[str]
    counts: Counter[str] = field(default_factory=Counter)

    def file_all(self, matches: Matches, report: Report) -> None:
        attempt_store = self.attempt_store
        owners = {p.label: student for p, student in matches.found.items()}
        misfiled = {
            student: owners[current.owner]
            for student, current in attempt_store.current.items()
            if current.system == self.system.name and owners.get(current.owner, student) != student
        }
        attempt_store.hand_over(misfiled)
        self.notes += [f"{owner}: has the work that was {s}'s" for s, owner in misfiled.items()]
        for done, person in enumerate(self.download.attempts):
            report(Step(done, len(self.download.attempts)))
            if person in matches.found:
                self._file(person, matches.found[person])
            else:
                self._set_aside(person)
        if strays := self.download.strays:
            files = Unpacker(attempt_store.course.limits.files_mb, self.notes).unpack(strays)
            folder = (
                unmatched_folder(attempt_store.course, attempt_store.assignment)
                / f"other-{work_digest(files)}"
            )
            attempt_store.write(folder, files)
            for top in sorted({entry.parts[0] for entry in strays}):
                self.notes.append(f"`{top}` names no student; kept in {self._shown(folder)}")
        for person, doubt in matches.doubts.items():
            if person in self.download.attempts:
                kept = self._shown(self._aside(person))
                self.notes.append(f"unmatched: {person} {doubt}; kept in {kept}")
            else:
                self.notes.append(f"on the roster, but not entered: {person} {doubt}")

    def _file(self, person: Person, student: str) -> None:
        attempts, bare = self.download.attempts[person], False
        for attempt in reversed(attempts):
            latest = attempt is attempts[-1]
            facts, files = self._read(person, attempt, student)
            placement = self.attempt_store.place(student, facts, files, latest=latest)
            if latest:
                self.counts[placement] += 1
                if placement == "older":
                    self.notes.append(f"{student}: has later work; this is kept in attempts/")
            worked = any(".ipynb" in name for name in files)
            if worked and bare:
                self.notes.append(
                    f"{student}: the latest attempt has no notebook, but one in attempts/ does"
                )
            bare = not worked and (latest or bare)
        if (waiting := self._aside(person)).is_dir():
            current = self.attempt_store.current.get(student)
            for folder in waiting.iterdir():
                if folder.is_dir() and not (current and current.digest == folder.name):
                    self.attempt_store.keep(student, folder)
            shutil.rmtree(waiting)

    def _set_aside(self, person: Person) -> None:
        self.counts["unmatched"] += 1
        for attempt in self.download.attempts[person]:
            facts, files = self._read(person, attempt, str(person))
            self.attempt_store.write(self._aside(person) / facts.digest, files | facts.marks)

    def _aside(self, person: Person) -> Path:
        name = safe_name(person.label)
        name += "" if name == person.label else f"-{digest([person.label])[:6]}"
        return unmatched_folder(self.attempt_store.course, self.attempt_store.assignment) / name

    def _read(
        self, person: Person, attempt: Attempt, who: str
    ) -> tuple[Collected, dict[str, bytes]]:
        unpacker = Unpacker(self.attempt_store.course.limits.files_mb)
        files = as_uploaded(unpacker.unpack(attempt.entries))
        self.notes += [f"{who}: {note}" for note in unpacker.notes]
        if attempt.receipt:
            files[RECEIPT_FILE] = attempt.receipt
        clock, timestamp = attempt.clock, ""
        if clock and self.zone:
            # In the hour that comes twice as the clocks go back, this is the earlier reading.
            timestamp = f"{clock.replace(tzinfo=self.zone).astimezone(UTC):%Y-%m-%d %H:%M:%S}"
        facts = Collected(
            self.system.name,
            person.label,
            attempt.stem,
            work_digest(files),
            attempt.order,
            str(clock or ""),
            timestamp,
            attempt.late,
            max((entry.modified for entry in attempt.entries), default=""),
            self.downloaded,
            timed=self.system.timed,
            name=person.group or attempt.name,
            first_clock=str(clock or ""),
            on_time=attempt.on_time,
            upload=attempt.upload,
            exact=attempt.exact,
        )
        return facts, files

    def _shown(self, folder: Path) -> str:
        return f"{self.attempt_store.course.shown(folder)}/"
