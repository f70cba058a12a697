"""`staffroom export --into`: enter final scores in a copy of the LMS's own file."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from staffroom.course.files import write_atomically
from staffroom.course.folder import Course
from staffroom.gradebook import assignments, store
from staffroom.gradebook.groups import membership
from staffroom.lms.columns import find_column, no_column, scale_factor
from staffroom.lms.final_grades import FinalGrades, is_same_grade, require_all_matched
from staffroom.lms.grade_rows import identify_rows
from staffroom.lms.people import Person
from staffroom.lms.rosters import read_roster
from staffroom.lms.system import GradeColumn, Roster
from staffroom.model.errors import StaffroomError
from staffroom.model.master import Master
from staffroom.model.progress import Report, silent
from staffroom.tables.spreadsheets import format_number, parse_number

_NO_GRADE_YET = re.compile(r"-*|needs (grading|marking).*|in progress.*", re.IGNORECASE)


@dataclass(frozen=True)
class Choices:
    column: str | None
    scale: bool | None
    missing_zero: bool


@dataclass
class Filled:
    """One assignment's column."""

    assignment: str
    heading: str = ""  # "" if the file has no column for it
    rows: int = 0
    entered: int = 0
    notes: list[str] = field(default_factory=list)  # on single students
    advice: list[str] = field(default_factory=list)  # to read before the upload


def fill(
    course: Course,
    wanted: Sequence[str],
    path: Path,
    output: Path,
    choices: Choices,
    report: Report = silent,
) -> list[Filled]:
    edits: dict[tuple[int, int], str] = {}
    done, fillers = [], dict[int, "_Filler"]()
    with course.exclusive(report), store.connect(course) as db:
        masters = assignments.released(db, wanted)
        for master in masters:
            name = master.assignment
            roster = read_roster(path, name, set(membership(db, name).values()))
            if masters[1:] and (choices.column or roster.system.one_assignment):
                raise StaffroomError("Name the one assignment whose grades go into this column.")
            column = find_column(roster, name, choices.column)
            done.append(Filled(name))
            if column is None and not wanted and masters[1:]:
                continue
            if column is None or column.index in fillers:
                raise no_column(roster, f"`{choices.column or name}`")
            if choices.missing_zero:
                require_all_matched(course, name)
            fillers[column.index] = _Filler(master, roster, column, choices, done[-1], edits)
        if not fillers:
            raise no_column(roster, "any assignment")
        for filler in fillers.values():
            filler.fill(course, db, report)
    ending = "" if output.suffix == path.suffix else output.suffix
    others = roster.system.other_grades(roster) - fillers.keys()
    write_atomically(output, roster.sheet.edited(edits, ending, without=others))
    return done


@dataclass
class _Filler:
    """Fills one column."""

    master: Master
    roster: Roster
    column: GradeColumn
    choices: Choices
    done: Filled
    edits: dict[tuple[int, int], str]

    def __post_init__(self) -> None:
        roster, self.system = self.roster, self.roster.system
        self.factor = scale_factor(roster, self.column, self.master, self.choices.scale)
        columns = self.system.grade_columns(roster)
        numbers = [c.maximum for c in columns] + [
            r[c.index] for r in roster.sheet.rows for c in columns
        ]
        self.point = "," if any(re.fullmatch(r"\d+,\d\d?", n) for n in numbers) else "."
        self.done.heading, self.done.rows = roster.sheet.header[self.column.index], len(roster.rows)

    def fill(self, course: Course, db: store.Database, report: Report) -> None:
        rows = identify_rows(course, db, self.master, self.roster, self.column)
        grades = FinalGrades(
            course, db, self.master, self.system, self.choices.missing_zero, report
        )
        for person in self.roster.rows:
            if person in rows.doubts:
                self._leave(person, rows.doubts[person])
            else:
                self._grade(person, rows.found[person], grades)
        self.done.notes += [
            f"{student}: has work, but no row in this file" for student in rows.without_row
        ]
        self._advise_on_scale()
        self.done.advice += grades.advice()

    def _grade(self, person: Person, student: str, grades: FinalGrades) -> None:
        cells = [row[self.column.index] for row in self.roster.rows[person]]
        decision = grades.decide(student, has_entry=any(cell.strip("-") for cell in cells))
        if decision.excused:
            self._excuse(person, cells[0])
        elif decision.points is None:
            self._leave(person, decision.why)
        else:
            self._enter(person, decision.points * self.factor)

    def _excuse(self, person: Person, old: str) -> None:
        if not (mark := self.system.excused_mark):
            self._leave(person, "excused; record that in the LMS")
        elif old.upper() == mark:
            self._leave(person, f"excused: the LMS has `{old}`")
        else:
            self.edits |= {(r.line, self.column.index): mark for r in self.roster.rows[person]}
            self.done.notes.append(f"{person}: excused: changed from {old or 'nothing'} to {mark}")

    def _enter(self, person: Person, points: float) -> None:
        text = format_number(points)
        for row in self.roster.rows[person]:
            old = row[self.column.index]
            if not _NO_GRADE_YET.fullmatch(old):
                try:
                    if is_same_grade(parse_number(old), points):
                        continue
                except ValueError:
                    self._leave(person, f"the LMS has `{old}`; empty that cell to enter {text}")
                    return
                self.done.notes.append(f"{person}: changed from {old} to {text}")
            if refusal := self.system.refusal(self.roster, row, points):
                self.done.notes.append(f"{person}: the upload will pass over {text}: {refusal}")
            self.edits[row.line, self.column.index] = text.replace(".", self.point)
        self.done.entered += 1

    def _leave(self, person: Person, why: str) -> None:
        self.done.notes.append(f"{person}: left as it was: {why}")

    def _advise_on_scale(self) -> None:
        advice, points = self.done.advice, self.master.points
        if self.factor != 1:
            advice.append(f"The scores are scaled from {points:g} points to {self.column.maximum}.")
        elif not self.column.maximum:
            advice.append(f"The file gives no maximum: check that the LMS's is {points:g}.")
