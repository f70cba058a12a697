"""A class as the site lists it, in the form of the grade file that `lms/` reads."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from staffroom.course.folder import Course
from staffroom.gradebook import transfers
from staffroom.gradebook.store import Database
from staffroom.lms.columns import find_column
from staffroom.lms.people import Person
from staffroom.lms.rosters import distinct_people, id_value
from staffroom.lms.system import GradeColumn, Roster, System
from staffroom.lms_api.canvas import CanvasSite
from staffroom.lms_api.moodle import MoodleSite
from staffroom.lms_api.session import Session
from staffroom.lms_api.settings import read_connection
from staffroom.lms_api.site import HandIn, Seat, Site, Task
from staffroom.model.digests import digest
from staffroom.model.errors import StaffroomError
from staffroom.model.progress import Report
from staffroom.model.reported import SOME_TIME, Reported
from staffroom.tables.spreadsheets import Edits, Row, Sheet


@contextmanager
def connected(course: Course, report: Report) -> Iterator[Site]:
    connection = read_connection(course)
    is_canvas = connection.system == "Canvas"
    with Session(connection, report, bearer=is_canvas) as session:
        yield CanvasSite(session) if is_canvas else MoodleSite(session)


class Version(NamedTuple):
    """How some work stood when it was listed. It is stored with spaces between the parts."""

    series: str  # the same for all of one owner's attempts at one task
    until: str = "0"  # the time of the latest, in seconds
    facts: str = ""  # changes whenever that has to be fetched again


@dataclass(frozen=True)
class Work:
    """What one student has handed in, or one group."""

    owner: Person
    seats: list[Seat]
    version: Version


class _Headings(Sheet):
    def edited(self, values: Edits, ending: str = "", without: Collection[int] = ()) -> bytes:
        raise NotImplementedError("a listing is no file")


class Listing(System):
    """Its roster has a column for each of the site's assignments, and a row for each student."""

    is_live = True

    def __init__(
        self, course: Course, db: Database, site: Site, assignment: str, title: str | None
    ) -> None:
        self.site, self.assignment, self._db = site, assignment, db
        self.name, self.late_policy = site.connection.system, site.system.late_policy
        self._tasks = site.tasks()
        headings = [f"{task.title} ({task.id})" for task in self._tasks]
        sheet = _Headings(Path(f"{self.name}'s course {site.connection.course}"), headings, [])
        self.column = self._find(Roster(self, sheet, {}), title)
        self.task = self._tasks[self.column.index]
        self.source = self._source(self.task)
        self.where = f"`{self.task.title}` in {self.name}"
        self.seats = site.seats(self.task, assignment)
        if not self.seats:
            raise StaffroomError(
                f"{self.name} shows this account no student in `{self.task.title}`. Check that it "
                "is published, and that the token is that of somebody who grades the whole class."
            )
        for person in (seat.person for seat in self.seats):
            person.keys = {k: v for k, key in person.keys.items() if (v := id_value(k, key))}
        rows = [(seat.person, Row(line, [])) for line, seat in enumerate(self.seats)]
        self.roster = Roster(self, sheet, distinct_people(sheet.path, rows))
        self._group_of = self._name_groups()
        self.works = list(self._works())
        self._here = {
            Version(*stored.split())
            for student, stored in transfers.pulled(db, assignment).items()
            if course.submitted(student, assignment).is_dir()
        }
        self._filed_until = {version.series: float(version.until) for version in self._here}

    def _source(self, task: Task) -> str:
        return f"{self.name} {self.site.connection.course} {task.id}"

    def _find(self, roster: Roster, title: str | None) -> GradeColumn:
        """Without a title, the one that was last used, or else as in a grade file."""
        used = transfers.sources(self._db, self.assignment)
        known = [
            c for c in self.grade_columns(roster) if self._source(self._tasks[c.index]) in used
        ]
        if len(known) == 1 and not title:
            return known[0]
        if not self._tasks:
            raise StaffroomError(
                f"{roster.sheet.path} has no assignment. Check `course` under [lms], or make one."
            )
        if column := find_column(roster, self.assignment, title):
            return column
        raise StaffroomError(
            f"{roster.sheet.path} has no single assignment called `{title or self.assignment}`. "
            "Check `course` under [lms], or choose with --column from: "
            f"{', '.join(f'`{heading}`' for heading in roster.sheet.header)}."
        )

    def _name_groups(self) -> dict[Person, str]:
        """Groups are known here by their names, which the LMS may repeat."""
        uses = Counter(team.name for team in {seat.team for seat in self.seats} if team)
        group_of = dict.fromkeys(self.roster.rows, "")
        for seat in self.seats:
            if team := seat.team:
                group_of[seat.person] = team.name + (f" {team.id}" if uses[team.name] > 1 else "")
        return group_of if self.task.in_groups else {}

    def _works(self) -> Iterator[Work]:
        """Members who hold different work, as after a change of groups, each keep their own."""
        units = defaultdict(list)
        for seat in self.seats:
            if seat.hand_ins or seat.unlisted:
                units[seat.team or seat.user].append(seat)
        for seats in units.values():
            latest = {(h.time, *(f.id for f in h.files)) for s in seats for h in s.hand_ins[-1:]}
            if (team := seats[0].team) and len(latest) <= 1:
                name = self._group_of[seats[0].person]
                keys = {f"group/{self.assignment}": f"group-{team.id}"}
                yield self._work(Person(keys, "", name, group=name), seats)
            else:
                yield from (self._work(seat.person, [seat]) for seat in seats)

    def _work(self, owner: Person, seats: list[Seat]) -> Work:
        facts = sorted(repr((s.user, s.team, s.unlisted, s.hand_ins)) for s in seats)
        series = digest([self.source, self.site.connection.zone.key, owner.label])
        until = max((h.time.timestamp() for s in seats for h in s.hand_ins), default=0)
        return Work(owner, seats, Version(series, str(until), digest(facts)))

    def not_pulled(self) -> list[Work]:
        return [work for work in self.works if work.version not in self._here]

    def is_filed(self, work: Work, hand_in: HandIn) -> bool:
        """Whether a pull that ran to its end has brought this attempt."""
        return hand_in.time.timestamp() <= self._filed_until.get(work.version.series, 0)

    def clock(self, time: datetime) -> datetime:
        """As the LMS's own files would show it."""
        return time.astimezone(self.site.connection.zone).replace(tzinfo=None, microsecond=0)

    def grade_columns(self, roster: Roster) -> list[GradeColumn]:
        return [
            GradeColumn(index, task.title, str(task.maximum or 0))
            for index, task in enumerate(self._tasks)
        ]

    def groups(self, roster: Roster) -> dict[Person, str]:
        return self._group_of

    def reported(self, roster: Roster, column: GradeColumn | None) -> dict[Person, Reported]:
        """Times are to the minute, as in a worksheet, so that the two can be compared."""
        said = {}
        for seat in self.seats:
            handed_in = SOME_TIME if seat.unlisted else ""
            if seat.hand_ins:
                handed_in = self._minute(seat.hand_ins[-1].time)
            extension = self._minute(seat.extension) if seat.extension else ""
            excused = seat.grade == "excused"
            said[seat.person] = Reported(
                handed_in, extension, seat.draft, excused, grouped=self.task.in_groups
            )
        return said

    def _minute(self, time: datetime) -> str:
        return str(self.clock(time).replace(second=0))
