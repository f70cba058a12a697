"""`staffroom export --into`: enter final scores in the LMS's own file, and touch nothing else."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path

import click

from staffroom.course.files import write_atomically
from staffroom.course.folder import Course
from staffroom.course.spreadsheets import format_number, parse_number
from staffroom.gradebook import assignments, store
from staffroom.gradebook.students import collected
from staffroom.lms.columns import find_column, no_column, scale_factor
from staffroom.lms.directory import Directory
from staffroom.lms.filing import unmatched_folder
from staffroom.lms.people import Person
from staffroom.lms.rosters import GradeColumn, Roster, read_roster
from staffroom.model.errors import StaffroomError
from staffroom.model.master import Master
from staffroom.results.scores import Lateness, Score, scores

_NO_GRADE_YET = re.compile(r"-*|needs (grading|marking).*|in progress.*", re.IGNORECASE)


@dataclass(frozen=True)
class Choices:
    column: str | None
    scale: bool | None
    missing_zero: bool


def fill(course: Course, wanted: Sequence[str], path: Path, output: Path, choices: Choices) -> None:
    edits: dict[tuple[int, int], str] = {}
    lines, filled = [], set()
    with store.connect(course) as db:
        masters, directory = assignments.released(db, wanted), Directory(course, db)
        for master in masters:
            name = master.assignment
            roster = read_roster(path, name)
            if masters[1:] and (choices.column or roster.system == "Moodle"):
                raise StaffroomError("Name the one assignment whose grades go into this column.")
            column = find_column(roster, name, choices.column)
            if column is None and not wanted and masters[1:]:
                lines.append(f"{name}: left out, since no column has its name")
                continue
            if column is None or column.index in filled:
                raise no_column(roster, f"`{choices.column or name}`")
            filled.add(column.index)
            filler = _Filler(course, db, master, roster, column, choices)
            filler.fill(directory)
            edits |= filler.edits
            lines += filler.summary()
    if not filled:
        raise no_column(roster, "any assignment")
    write_atomically(output, roster.sheet.edited(edits))
    click.echo("\n".join([*lines, f"Wrote {output}."]))


@dataclass
class _Filler:
    """Fills one column."""

    course: Course
    db: store.Database
    master: Master
    roster: Roster
    column: GradeColumn
    choices: Choices
    edits: dict[tuple[int, int], str] = field(default_factory=dict)
    entered: int = 0
    notes: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        name, roster = self.master.assignment, self.roster
        self.factor = scale_factor(roster, self.column, self.master, self.choices.scale)
        self.scores = {s.standing.student.id: s for s in scores(self.course, self.db, self.master)}
        self.attempts, self.times = collected(self.db, name), roster.handed_in()
        columns = roster.grade_columns()
        numbers = [c.maximum for c in columns] + [
            r[c.index] for r in roster.sheet.rows for c in columns
        ]
        self.point = "," if any(re.fullmatch(r"\d+,\d\d?", n) for n in numbers) else "."
        waiting = unmatched_folder(self.course, name)
        if self.choices.missing_zero and any(waiting.glob("*")):
            raise StaffroomError(
                f"unmatched/{name}/ may hold the work of somebody who would get 0. Settle it with "
                "`staffroom collect --match`, or move it elsewhere, then run this again."
            )

    def fill(self, directory: Directory) -> None:
        people = list(self.roster.rows)
        self._require_own_worksheet(directory)
        matches = directory.match(people)
        handed_in = {s for s, score in self.scores.items() if score.standing.state != "missing"}
        work = {
            p: handed_in & {matches.found.get(p), *directory.owners(p.keys.items())} for p in people
        }
        claims = Counter(student for students in work.values() for student in students)
        unlisted = sorted(handed_in - claims.keys())
        settle = "settle it with `staffroom collect --roster FILE --match ID=STUDENT`"
        for person, students in work.items():
            known = self.scores.get(matches.found.get(person, ""))
            if person in matches.doubts:
                self._leave(person, f"{matches.doubts[person]}; {settle}")
            elif len(students) > 1 or any(claims[student] > 1 for student in students):
                self._leave(person, f"may be {' or '.join(sorted(students))}; {settle}")
            elif students:
                self._grade(person, self.scores[min(students)])
            elif known is None and unlisted and self.choices.missing_zero:
                self._leave(person, "missing, unless it is one of those with no row")
            else:
                self._missing(person, known)
        self.notes += [f"{student}: has work, but no row in this file" for student in unlisted]

    def _require_own_worksheet(self, directory: Directory) -> None:
        kind = f"moodle/{self.master.assignment}"
        ours, theirs = directory.values(kind), {p.keys.get(kind) for p in self.roster.rows}
        if self.roster.system == "Moodle" and ours and ours.isdisjoint(theirs):
            raise StaffroomError(
                f"{self.roster.sheet.path} is the worksheet of another assignment: it has none of "
                f"the participant numbers of {self.master.assignment}. Download this one's."
            )

    def _grade(self, person: Person, score: Score) -> None:
        standing = score.standing
        attempt = self.attempts.get(standing.student.id)
        if attempt and attempt.clock and str(self.times.get(person, "")) > attempt.clock:
            self._leave(person, "handed in again after the download; collect a new one")
        elif score.final is None:
            self._leave(person, f"{standing.state}: {standing.reason}")
        else:
            self._enter(person, score.final * self.factor)

    def _missing(self, person: Person, score: Score | None) -> None:
        lateness = score.lateness if score else Lateness()
        if person in self.times:
            self._leave(person, "Moodle has work that is not collected")
        elif not self.choices.missing_zero:
            self._leave(person, "missing")
        elif any(row[self.column.index].strip("-") for row in self.roster.rows[person]):
            self._leave(person, "missing here, but the LMS has an entry")
        elif lateness.extended and (not lateness.due or lateness.due > datetime.now(UTC)):
            self._leave(person, "missing, with an extension that has not run out")
        else:
            self._enter(person, 0)

    def _enter(self, person: Person, points: float) -> None:
        text = format_number(points)
        for row in self.roster.rows[person]:
            old = row[self.column.index]
            if not _NO_GRADE_YET.fullmatch(old):
                try:
                    if abs(parse_number(old) - points) < 0.00501:  # an LMS shows two decimals
                        continue
                except ValueError:
                    self._leave(person, f"the LMS has `{old}`; empty that cell to enter {text}")
                    return
                self.notes.append(f"{person}: changed from {old} to {text}")
            self.edits[row.line, self.column.index] = text.replace(".", self.point)
        self.entered += 1

    def _leave(self, person: Person, why: str) -> None:
        self.notes.append(f"{person}: left as it was: {why}")

    def summary(self) -> list[str]:
        column, points = self.column, self.master.points
        head = (
            f"{self.master.assignment}: {self.entered} of {len(self.roster.rows)} grades entered "
            f"under `{self.roster.sheet.header[column.index]}`"
        )
        if self.factor != 1:
            head += f", scaled from {points:g} points to {column.maximum}"
        elif not column.maximum:
            head += f". The file gives no maximum: check that the LMS's is {points:g}"
        return [head, *(f"  {note}" for note in self.notes)]
