"""`staffroom collect`: a download into submitted/, with a word on all that needs a person."""

import shutil
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import UTC
from pathlib import Path
from zoneinfo import ZoneInfo

import click
from tqdm import tqdm

from staffroom.course.folder import Course
from staffroom.course.schedule import course_zone
from staffroom.gradebook import assignments, store
from staffroom.lms.archives import Unpacker, opened
from staffroom.lms.directory import Directory, Matches
from staffroom.lms.downloads import Attempt, Download, sort_download
from staffroom.lms.enrol import enrol
from staffroom.lms.filing import (
    RECEIPT_FILE,
    AttemptStore,
    Collected,
    as_uploaded,
    unmatched_folder,
    work_digest,
)
from staffroom.lms.people import Person, safe_name
from staffroom.lms.rosters import Roster, read_roster
from staffroom.model.digests import digest
from staffroom.model.errors import StaffroomError


def collect(
    course: Course, wanted: str, path: Path, roster_path: Path | None, settled: Mapping[str, str]
) -> None:
    zone, notes = course_zone(course), list[str]()
    if path.resolve() in (course.root.resolve(), course.root.resolve() / "submitted"):
        raise StaffroomError(f"{path} is the course's own folder. Give the download instead.")
    with course.exclusive(), store.connect(course) as db, opened(path, notes) as entries:
        (master,) = assignments.released(db, [wanted])
        name, directory = master.assignment, Directory(course, db)
        roster = read_roster(roster_path, name) if roster_path else None
        known = {student.casefold() for student in directory.students} | directory.values("login")
        known |= {value for p in (roster.rows if roster else ()) for value in p.keys.values()}
        download = sort_download(entries, master, known)
        if not download.attempts:
            raise StaffroomError(
                "\n  ".join(
                    [
                        f"{path} holds no student's work. Give an LMS's download of all "
                        "submissions, or one folder, notebook or zip named after each student.",
                        *notes,
                    ]
                )
            )
        if roster and roster.system == download.system == "Moodle":
            _take_times(download, roster)
        matches = enrol(directory, download, roster, settled)
        directory.save(db)
        run = _Run(AttemptStore(course, db, name), download, zone, path.stat().st_mtime, notes)
        try:
            run.file_all(matches)
        finally:
            run.attempt_store.save()
    click.echo(run.summary(matches))


def _take_times(download: Download, worksheet: Roster) -> None:
    times = {key: t for person, t in worksheet.handed_in().items() for key in person.keys.items()}
    for person, attempts in download.attempts.items():
        attempts[-1].clock = times.get(next(iter(person.keys.items())))


@dataclass
class _Run:
    attempt_store: AttemptStore
    download: Download
    zone: ZoneInfo | None
    downloaded: float
    notes: list[str]
    counts: Counter[str] = field(default_factory=Counter)

    def file_all(self, matches: Matches) -> None:
        attempt_store, system = self.attempt_store, self.download.system
        owners = {p.label: student for p, student in matches.found.items()}
        for student, current in list(attempt_store.current.items()):
            if current.system == system and owners.get(current.owner, student) != student:
                attempt_store.withdraw(student, owners[current.owner])
                self.notes.append(f"{owners[current.owner]}: has the work that was {student}'s")
        for person in tqdm(self.download.attempts, unit="student", disable=None, leave=False):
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
            self.download.system,
            person.label,
            attempt.stem,
            work_digest(files),
            attempt.order,
            str(clock or ""),
            timestamp,
            attempt.late,
            max((entry.modified for entry in attempt.entries), default=""),
            self.downloaded,
        )
        return facts, files

    def _shown(self, folder: Path) -> str:
        return f"{folder.relative_to(self.attempt_store.course.root).as_posix()}/"

    def summary(self, matches: Matches) -> str:
        counts, name, download = self.counts, self.attempt_store.assignment, self.download
        fates = ["new", "updated", "unchanged", *["older"] * bool(counts["older"]), "unmatched"]
        lines = [
            f"{name}: {download.system} download: " + ", ".join(f"{counts[f]} {f}" for f in fates)
        ]
        lines += [f"  {note}" for note in self.notes]
        for person, doubt in matches.doubts.items():
            if person in download.attempts:
                kept = self._shown(self._aside(person))
                lines.append(f"  unmatched: {person} {doubt}; kept in {kept}")
            else:
                lines.append(f"  on the roster, but not entered: {person} {doubt}")
        if matches.doubts:
            lines.append(
                "To settle these, run this again with a current --roster, or with "
                "`--match ID=STUDENT`: ID as in the download, and STUDENT a student's id, "
                "username or email address, or a new id."
            )
        untimed = [c for c in self.attempt_store.current.values() if c.lacks_time]
        if any(current.clock for current in untimed):
            lines.append(
                f"{download.system} names no time zone, so no hand-in times were recorded. Put the "
                'zone of its clock at the top of course.toml, like `timezone = "Europe/London"`, '
                "and run this again."
            )
        elif untimed:
            lines.append(
                f"No hand-in time is known for {len(untimed)}. Moodle has them in the "
                "grading worksheet: run this again with it as --roster."
            )
        return "\n".join([*lines, f"Next: `staffroom autograde {name}`."])
