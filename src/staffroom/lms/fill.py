"""`staffroom export --into`: enter final scores in a copy of the LMS's own file."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path

from staffroom.course.files import write_atomically
from staffroom.course.folder import Course
from staffroom.course.set_aside import unmatched_folder
from staffroom.gradebook import assignments, store
from staffroom.gradebook.groups import membership
from staffroom.lms.columns import find_column, no_column, scale_factor
from staffroom.lms.grade_rows import identify_rows
from staffroom.lms.groups import default_group_advice
from staffroom.lms.people import Person
from staffroom.lms.rosters import read_roster
from staffroom.lms.system import GradeColumn, Roster
from staffroom.model.errors import StaffroomError
from staffroom.model.master import Master
from staffroom.model.progress import Report, silent
from staffroom.model.wording import some_names
from staffroom.results.scores import Score, scores
from staffroom.results.terms import schedule_of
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
            if choices.missing_zero and any(unmatched_folder(course, name).glob("*")):
                raise StaffroomError(
                    f"unmatched/{name}/ may hold the work of somebody who would get 0. Settle it "
                    "with `staffroom collect --match`, or move it elsewhere, then run this again."
                )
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
        applied_by = schedule_of(course, db, self.master.assignment).policy.applied_by
        rows = identify_rows(course, db, self.master, self.roster, self.column)
        everyone = scores(course, db, self.master, report, penalties=applied_by != "lms")
        by_id, withheld = {score.standing.student.id: score for score in everyone}, []
        undecided = self.system.late_policy and not applied_by
        for person in self.roster.rows:
            if person in rows.doubts:
                self._leave(person, rows.doubts[person])
                continue
            score = by_id[rows.found[person]]
            if undecided and score.penalty and score.exported is not None:
                self._leave(person, "late, and it is not said which side takes the penalty")
                withheld.append(score.standing.student.id)
            else:
                self._grade(person, score)
        self.done.notes += [
            f"{student}: has work, but no row in this file" for student in rows.without_row
        ]
        self._advise(applied_by, withheld)
        self.done.advice += default_group_advice(db, self.master.assignment)

    def _grade(self, person: Person, score: Score) -> None:
        standing, due = score.standing, score.lateness.due
        cells = [row[self.column.index] for row in self.roster.rows[person]]
        if score.excused:
            self._excuse(person, cells[0])
        elif score.final is not None:
            self._enter(person, score.final * self.factor)
        elif standing.state != "missing":
            self._leave(person, f"{standing.state}: {standing.reason}")
        elif score.doubt:
            self._leave(person, f"missing, but {score.doubt}")
        elif not self.choices.missing_zero:
            self._leave(person, "missing")
        elif any(cell.strip("-") for cell in cells):
            self._leave(person, "missing here, but the LMS has an entry")
        elif score.lateness.extended and (not due or due > datetime.now(UTC)):
            self._leave(person, "missing, with an extension that has not run out")
        elif due and due > datetime.now(UTC):
            self._leave(person, "missing, but not due yet")
        else:
            self._enter(person, 0)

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
                    if abs(parse_number(old) - points) < 0.00501:  # an LMS shows two decimals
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

    def _advise(self, applied_by: str, withheld: list[str]) -> None:
        advice, points, lms = self.done.advice, self.master.points, self.system.name
        if self.factor != 1:
            advice.append(f"The scores are scaled from {points:g} points to {self.column.maximum}.")
        elif not self.column.maximum:
            advice.append(f"The file gives no maximum: check that the LMS's is {points:g}.")
        if applied_by == "lms":
            advice.append("No late penalty is taken here: course.toml leaves that to the LMS.")
        elif withheld:
            advice.append(
                f"No grade is entered for {some_names(withheld)}: if {lms} has a late policy of "
                "its own, the penalty would be taken twice. Under [late] in course.toml, put "
                'applied_by = "staffroom" if it has none, or else "lms". Then run this again.'
            )
