"""A student's attempts at one assignment, each with what is known of when it came."""

from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import cache
from pathlib import Path

from staffroom.course.folder import Course
from staffroom.course.schedule import Schedule
from staffroom.course.set_aside import attempts_folder
from staffroom.course.submitted import read_submission
from staffroom.gradebook import releases
from staffroom.gradebook.record import recorded_keys
from staffroom.gradebook.store import Database
from staffroom.gradebook.students import collected
from staffroom.gradebook.times import RecordedTime, recorded_times
from staffroom.model.attempt import Collected
from staffroom.model.timestamps import LATE_FILE, TIMESTAMP_FILE, parse_timestamp


@dataclass(frozen=True)
class Attempt:
    folder: Path | None  # None: its files are gone, and only its result is left
    time: datetime | None = None
    marked_late: bool = False  # by the LMS
    untimed: bool = False  # the LMS has a time for it that has not reached us
    unreadable: bool = False  # its timestamp.txt is

    @property
    def may_be_late(self) -> bool:
        """Whether it has no time, and cannot be taken to be on time."""
        return not self.time and (self.marked_late or self.untimed or self.unreadable)


class Attempts:
    """By the student under whom the work is filed."""

    def __init__(self, course: Course, db: Database, assignment: str, schedule: Schedule) -> None:
        self._course, self._db, self._name, self._schedule = course, db, assignment, schedule
        self.collected, self.recorded = collected(db, assignment), recorded_times(db, assignment)
        self.holders = {*course.submitters(assignment), *self.recorded}
        self.latest = cache(self._latest)

    def _latest(self, holder: str) -> Attempt:
        """The one in submitted/, at any time that is typed for it."""
        folder = self._course.submitted(holder, self._name)
        if folder.is_dir():
            attempt = self._read(folder)
        else:
            attempt = Attempt(None, self.recorded.get(holder, RecordedTime()).handed_in)
        untimed = self.collected.get(holder, Collected()).lacks_time
        time = self._schedule.handed_in.get(holder, attempt.time)
        return replace(attempt, time=time, untimed=untimed)

    def earlier(self, holder: str) -> list[Attempt]:
        facts = self.collected.get(holder, Collected())
        folders = sorted(attempts_folder(self._course, holder, self._name).glob("[!.]*"))
        found = [replace(self._read(f), untimed=facts.timed) for f in folders if f.is_dir()]
        if facts.timestamp and "" < facts.first_clock < facts.clock:  # the same files, sent again
            first = datetime.fromisoformat(facts.first_clock).replace(tzinfo=self._schedule.zone)
            found.append(Attempt(self._course.submitted(holder, self._name), first.astimezone(UTC)))
        if holder not in self.collected and (overwritten := self._overwritten(holder)):
            found.append(overwritten)
        return found

    def _overwritten(self, holder: str) -> Attempt | None:
        """Graded work that nbgrader's exchange, or a person, has since put later work over."""
        folder = self._course.submitted(holder, self._name)
        then, now = self.recorded.get(holder, RecordedTime()).handed_in, self._read(folder).time
        if not (then and now and then < now):
            return None
        submission = read_submission(folder, self._course.limits)
        key = submission.work_key(releases.tests_key(self._db, self._name))
        same = recorded_keys(self._db, self._name).get(holder, key).startswith(key)
        return None if same else Attempt(None, then)

    def _read(self, folder: Path) -> Attempt:
        path, marked_late = folder / TIMESTAMP_FILE, (folder / LATE_FILE).exists()
        if path.is_symlink() or not path.is_file():
            return Attempt(folder, None, marked_late)
        try:
            time = parse_timestamp(path.read_text("utf-8-sig"), self._course.clock)
        except ValueError:
            return Attempt(folder, None, marked_late, unreadable=True)
        return Attempt(folder, time and time.replace(tzinfo=UTC), marked_late)
