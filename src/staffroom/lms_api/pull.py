"""`staffroom pull`: fetch what is new, and file it as `collect` does."""

import shutil
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from staffroom.course.folder import Course
from staffroom.gradebook import assignments, store, students, transfers
from staffroom.lms.archives import Entry, safe_parts
from staffroom.lms.collect import Arrival, Collection, file_arrival
from staffroom.lms.directory import Directory
from staffroom.lms.downloads import Attempt, Download
from staffroom.lms.lesson_check import require_own_lesson
from staffroom.lms_api.listing import Listing, Work, connected
from staffroom.lms_api.session import Declined
from staffroom.lms_api.site import File
from staffroom.model.limits import MEGABYTE
from staffroom.model.progress import Report, Step, silent
from staffroom.results.renames import follow_renames


def pull(
    course: Course,
    wanted: str,
    title: str | None,
    settled: Mapping[str, str],
    report: Report = silent,
) -> Collection:
    """Everything is fetched before anything changes. Work that cannot be is counted as `failed`."""
    with (
        connected(course, report) as site,
        course.exclusive(report),
        store.connect(course) as db,
        _scratch(course) as scratch,
    ):
        (master,) = assignments.released(db, [wanted])
        follow_renames(course, db, report=report)
        name = master.assignment
        listing = Listing(course, db, site, name, title)
        new = {work.owner for work in listing.not_pulled()}
        works = [w for w in listing.works if w.owner in new or w.owner.label in settled]
        fetcher = _Fetcher(course, db, listing, scratch)
        download, notes = Download({}, []), []
        for done, work in enumerate(works):
            report(Step(done, len(works)))
            try:
                if attempts := fetcher.attempts(work, again=work.owner.label in settled):
                    download.attempts[work.owner] = attempts
            except Declined as error:
                notes.append(f"{work.owner}: not fetched: {error}")
        failed = len(notes)
        if listing.source not in transfers.sources(db, name):
            require_own_lesson(course, listing.where, download, master, assignments.released(db))
        said = listing.reported(listing.roster, None)
        arrival = Arrival(site.system, download, time.time(), listing.roster, said, None, settled)
        filed = file_arrival(course, db, name, Directory(course, db), arrival, notes, report)
        versions = {
            filed.holders[w.owner]: " ".join(w.version) for w in works if w.owner in filed.holders
        }
        transfers.save_pulled(db, name, listing.source, versions)
    filed.counts.update(unchanged=len(listing.works) - len(works), failed=failed)
    if listing.task.anonymous:
        filed.advice.append(
            f"{listing.name} hides the names in this assignment, but its work is filed here under "
            "students' ids. The marking desk can hide them from markers."
        )
    return replace(filed, system=listing.where)


@contextmanager
def _scratch(course: Course) -> Iterator[Path]:
    """In the course, where the next run finds whatever work a killed one has left."""
    folder = course.root / ".staffroom" / "fetched"
    folder.mkdir(exist_ok=True)
    try:
        yield folder
    finally:
        shutil.rmtree(folder)


class _Fetcher:
    """Keeps the files in a folder, so that a class need not fit in memory."""

    def __init__(self, course: Course, db: store.Database, listing: Listing, folder: Path) -> None:
        self._listing, self._folder, self._paths = listing, folder, dict[str, Path]()
        self._most = course.limits.files_mb * MEGABYTE
        self._any_late = any(seat.late for seat in listing.seats)
        # The site's word is newer than any download, whatever clock that was dated by.
        dates = (each.modified for each in students.collected(db, listing.assignment).values())
        self._date = max([datetime.now().isoformat(timespec="seconds"), *dates])

    def attempts(self, work: Work, *, again: bool) -> list[Attempt]:
        """The latest, and the earlier ones that are not here; or, `again`, all of them."""
        listing = self._listing
        for member in work.seats:
            listing.site.add_unlisted_attempts(listing.task, member)
        seat = max(work.seats, key=lambda member: (len(member.hand_ins), not member.late))
        attempts = [
            Attempt(
                work.owner.label,
                clock=listing.clock(hand_in.time),
                exact=True,
                late=hand_in.late,
                on_time=self._any_late and not hand_in.late,
            )
            for hand_in in seat.hand_ins
        ]
        listing.site.name_attempts(seat, attempts)
        return [
            replace(attempt, entries=[self._entry(file) for file in hand_in.files])
            for attempt, hand_in in zip(attempts, seat.hand_ins, strict=True)
            if again or attempt is attempts[-1] or not listing.is_filed(work, hand_in)
        ]

    def _entry(self, file: File) -> Entry:
        """One that is too large is not fetched: unpacking goes by the size, and leaves it out."""
        key = file.url or file.text
        if key not in self._paths:
            path = self._folder / str(len(self._paths))
            path.unlink(missing_ok=True)
            if file.size <= self._most:
                path.write_bytes(file.text.encode() or self._listing.site.fetch(file))
            self._paths[key] = path
        path = self._paths[key]
        size = path.stat().st_size if path.exists() else file.size
        return Entry(safe_parts(file.name), size, self._date, path.read_bytes)
