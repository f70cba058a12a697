"""What each LMS's file in systems/ provides. The defaults are what most systems share."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime

from staffroom.lms.archives import Entry
from staffroom.lms.downloads import Attempt, Clues, Download, Named
from staffroom.lms.people import Person
from staffroom.model.attempt import Collected
from staffroom.model.reported import Reported
from staffroom.tables.spreadsheets import Row, Sheet

Columns = dict[str, int | None]  # by kind of id


@dataclass(frozen=True)
class GradeColumn:
    index: int
    title: str
    maximum: str = ""  # as the file has it
    shown_as: str = ""  # such as Score, Percentage or Letter


@dataclass(frozen=True)
class Roster:
    """A grade file, or a simple class list."""

    system: "System"
    sheet: Sheet
    rows: dict[Person, list[Row]]


class System:
    name = ""  # is stored with each attempt, so it never changes
    entry_name = ""  # a pattern with the groups `stem`, `id` and `file`
    grade_heading = ""  # a pattern with the group `title`, and perhaps `most` and `shown`
    feedback_name = ""  # a format of `stem` and `file`
    timed = True  # its files give the time of every attempt
    time_advice = ""  # where those times are, if not in the download
    one_assignment = False  # a grade file is for one assignment
    late_policy = False  # it can take a penalty of its own from an uploaded score
    excused_mark = ""
    is_live = False  # its roster is the site's word of this moment, and no file that may be old
    shares_feedback = True  # a page for a group's work reaches every member

    # The download

    def download(self, entries: list[Entry], clues: Clues) -> Download | None:
        """The attempts, if the entries have this system's names."""
        found = self.read_names({entry.parts[0] for entry in entries}, clues)
        if not found:
            return None
        named = [(found[entry.parts[0]], entry) for entry in entries if entry.parts[0] in found]
        strays = [e for e in entries if e.parts[0] not in found and e.parts != ("index.html",)]
        people = self.owners(named, clues)
        attempts: dict[Person, dict[str, Attempt]] = defaultdict(dict)
        for match, entry in named:
            own = attempts[people[match["id"]]]
            self.add(own.setdefault(match["stem"], Attempt(match["stem"])), match, entry)
        ordered = {p: sorted(own.values(), key=lambda a: a.order) for p, own in attempts.items()}
        return Download(ordered, strays)

    def read_names(self, names: set[str], clues: Clues) -> dict[str, re.Match[str]]:
        return {name: match for name in names if (match := re.fullmatch(self.entry_name, name))}

    def owners(self, named: Named, clues: Clues) -> dict[str, Person]:
        """Who handed in, by the `id` in the names."""
        raise NotImplementedError

    def add(self, attempt: Attempt, match: re.Match[str], entry: Entry) -> None:
        """Put a file into its attempt, with whatever its name tells."""
        parts = (*filter(None, [match["file"]]), *entry.parts[1:])
        attempt.entries.append(entry.at(*(parts or entry.parts)))

    def is_student(self, person: Person) -> bool:
        return True

    def join(self, download: Download, roster: Roster, assignment: str) -> None:
        """Add what this system's grade file tells of the download's attempts."""

    # The grade file

    def wrote(self, sheet: Sheet) -> bool:
        return any(map(self._heading, sheet.header))

    def in_english(self, sheet: Sheet, seen: Collection[str]) -> Sheet | None:
        """Its file in another language, read under English headings. See `read_roster`."""
        return None

    def id_columns(self, sheet: Sheet, usual: Columns, assignment: str) -> Columns:
        number = sheet.column("student id") if usual["number"] is None else usual["number"]
        return usual | {"number": number, "id": None}

    def grade_columns(self, roster: Roster) -> list[GradeColumn]:
        rows = (row for row in roster.sheet.rows if "points possible" in map(str.lower, row.cells))
        possible, columns = next(rows, Row(0, [])), []
        for index, heading in enumerate(roster.sheet.header):
            if found := self._heading(heading):
                facts = found.groupdict("")
                maximum = facts.get("most") or possible[index]
                columns.append(GradeColumn(index, facts["title"], maximum, facts.get("shown", "")))
        return columns

    def other_grades(self, roster: Roster) -> set[int]:
        """The columns that an upload would put back to what they were when the file was made."""
        return {column.index for column in self.grade_columns(roster)}

    def require_own(self, roster: Roster, assignment: str, clues: Clues) -> None:
        """Refuse the grade file of another assignment."""

    def reported(self, roster: Roster, column: GradeColumn | None) -> dict[Person, Reported]:
        """For everyone, or for nobody if the file does not tell."""
        return {}

    def groups(self, roster: Roster) -> dict[Person, str]:
        """Likewise. The name is "" for someone who is in no group."""
        return {}

    def refusal(self, roster: Roster, row: Row, points: float) -> str:
        """Why the LMS will pass over this grade when it is uploaded, if it will."""
        return ""

    def _heading(self, heading: str) -> re.Match[str] | None:
        plain = " ".join(unicodedata.normalize("NFKC", heading).split())
        return re.fullmatch(self.grade_heading, plain, re.IGNORECASE)

    # The feedback

    def is_default_group(self, attempt: Collected) -> bool:
        """Whether this is the one submission of everyone whom the LMS has in no group."""
        return False

    def shared_upload(self, attempt: Collected) -> str:
        """Where each member of a group has an entry: what those entries have in common."""
        return ""

    def feedback_refusal(self, attempt: Collected) -> str:
        """Why no page can go back for this attempt, if none can."""
        return ""

    def feedback_ending(self, attempt: Collected) -> str:
        """The kind of file that the student must get: `.html`, `.ipynb` or `.zip`."""
        return ".html"

    def feedback_path(self, attempt: Collected, file: str) -> str:
        return self.feedback_name.format(stem=attempt.stem, file=file)


def date_attempt(attempt: Attempt, clock: datetime) -> None:
    """For a system whose names hold the time, which then gives the order too."""
    attempt.clock, attempt.order = clock, int(f"{clock:%Y%m%d%H%M%S}")
