"""Read marks by question: one scored cell across the class, without the rest of the gradebook."""

import json
from collections.abc import Iterable
from typing import NamedTuple

from staffroom.gradebook.groups import groups
from staffroom.gradebook.record import read_outcomes
from staffroom.gradebook.rubrics import ticks_from
from staffroom.gradebook.store import Database
from staffroom.model.result import Outcome
from staffroom.model.rubric import Ticks
from staffroom.model.standing import CellKey, Mark, Student

_GRADES = """FROM assignment a CROSS JOIN notebook n ON n.assignment_id = a.id
    CROSS JOIN base_cell c ON c.notebook_id = n.id CROSS JOIN grade g ON g.cell_id = c.id
    CROSS JOIN submitted_notebook sn ON sn.id = g.notebook_id
    CROSS JOIN submitted_assignment s ON s.id = sn.assignment_id
    CROSS JOIN staffroom_result r ON r.assignment = a.name AND r.student = s.student_id"""
_CELL = "a.name = :assignment AND n.name = :notebook AND c.name = :cell"
_COMMENTED = """(SELECT c.id FROM assignment a JOIN notebook n ON n.assignment_id = a.id
    JOIN base_cell c ON c.notebook_id = n.id
    WHERE a.name = :assignment AND n.name = :notebook AND c.name = :cell
    AND c.type != 'GradeCell')"""
_ROWS = f"""SELECT s.student_id, r.key, g.auto_score, g.manual_score, g.extra_credit,
        g.needs_manual_grade, coalesce(t.manual_comment, m.reason, ''), m.ticks,
        coalesce(m.marker, ''), coalesce(m.time, ''), r.held != ''
    {_GRADES}
    LEFT JOIN comment t ON t.cell_id = {_COMMENTED} AND t.notebook_id = sn.id
    LEFT JOIN staffroom_marking m ON m.assignment = a.name AND m.notebook = n.name
        AND m.cell = c.name AND m.student = s.student_id AND m.score IS g.manual_score
    WHERE {_CELL}"""


class Row(NamedTuple):
    """One student's mark on one scored cell."""

    student: str
    key: str  # of the result that it belongs to
    automatic: float | None
    manual: float | None
    extra: float | None
    waiting: bool
    comment: str  # on a test, the reason
    stored_ticks: str | None
    marker: str  # "" if there is no mark, or it was set outside staffroom
    time: str
    held: bool

    @property
    def ticks(self) -> Ticks | None:
        return ticks_from(self.stored_ticks)

    @property
    def score(self) -> float | None:
        """Without extra credit, and even if it needs another look."""
        return Mark(self.automatic, self.manual, extra=None, waiting=False).score

    @property
    def recheck(self) -> bool:
        return bool(self.waiting) and self.manual is not None


class OpenRow(NamedTuple):
    """As much of a row that waits as it takes to choose the next. It is quicker to read."""

    student: str
    key: str
    manual: float | None


class Tally(NamedTuple):
    marked: int = 0
    waiting: int = 0

    @property
    def total(self) -> int:
        return self.marked + self.waiting


def _place(assignment: str, cell: CellKey) -> dict[str, str]:
    return {"assignment": assignment, "notebook": cell[0], "cell": cell[1]}


def rows(db: Database, assignment: str, cell: CellKey, waiting_only: bool = False) -> list[Row]:
    """With the earlier marks of work that is now held, which follow a rubric like any other."""
    query = _ROWS + " AND g.needs_manual_grade" * waiting_only
    return list(map(Row._make, db.execute(query, _place(assignment, cell))))


def open_rows(db: Database, assignment: str, cell: CellKey) -> list[OpenRow]:
    query = f"""SELECT s.student_id, r.key, g.manual_score {_GRADES}
        WHERE {_CELL} AND g.needs_manual_grade AND r.held = '' """
    return list(map(OpenRow._make, db.execute(query, _place(assignment, cell))))


def row(db: Database, assignment: str, cell: CellKey, student: str) -> Row | None:
    query = f"""{_ROWS} AND g.notebook_id = (SELECT own.id FROM submitted_assignment work
        JOIN submitted_notebook own ON own.assignment_id = work.id AND own.notebook_id = n.id
        WHERE work.assignment_id = a.id AND work.student_id = :student)"""
    found = db.execute(query, _place(assignment, cell) | {"student": student})
    return next(map(Row._make, found), None)


def tally(db: Database, assignment: str, *cells: CellKey, without: Iterable[str] = ()) -> Tally:
    """Of the answers that a person has marked or must mark, on these cells or else on all."""
    named = " OR ".join(["(n.name = ? AND c.name = ?)"] * len(cells)) or "1"
    query = f"""SELECT total(NOT g.needs_manual_grade), total(g.needs_manual_grade) {_GRADES}
        WHERE a.name = ? AND ({named}) AND r.held = ''
        AND (g.needs_manual_grade OR g.manual_score IS NOT NULL)
        AND s.student_id NOT IN (SELECT value FROM json_each(?))"""
    values = [assignment, *(part for cell in cells for part in cell), json.dumps(list(without))]
    return Tally(*map(int, db.execute(query, values).fetchone()))


def outcome(db: Database, assignment: str, cell: CellKey, student: str) -> Outcome | None:
    query = "SELECT outcomes FROM staffroom_result WHERE assignment = ? AND student = ?"
    (stored,) = db.execute(query, [assignment, student]).fetchone()
    return read_outcomes(stored).get(cell[0], {}).get(cell[1])


def maybe_blank(db: Database, assignment: str, cell: CellKey) -> set[str]:
    """Who left this answer blank, but added something elsewhere."""
    query = """SELECT student FROM staffroom_result r, json_each(r.outcomes) n, json_each(n.value) c
        WHERE r.assignment = :assignment AND r.outcomes LIKE '%maybe-blank%'
        AND n.key = :notebook AND c.key = :cell
        AND json_extract(c.value, '$.status') = 'maybe-blank'"""
    return {student for (student,) in db.execute(query, _place(assignment, cell))}


def usual_comments(db: Database, assignment: str, cell: CellKey, most: int) -> list[str]:
    """The comments on this cell, or the reasons on a test, commonest first."""
    query = f"""SELECT text FROM (
            SELECT manual_comment AS text FROM comment
            WHERE cell_id = {_COMMENTED} AND manual_comment != ''
            UNION ALL SELECT reason FROM staffroom_marking
            WHERE assignment = :assignment AND notebook = :notebook AND cell = :cell
            AND reason != '')
        GROUP BY text ORDER BY count(*) DESC, text LIMIT :most"""
    return [text for (text,) in db.execute(query, _place(assignment, cell) | {"most": most})]


def authors(db: Database, assignment: str, ids: Iterable[str]) -> dict[str, list[Student]]:
    """For each of these students, the members of their group, or themselves alone."""
    teams = {member: team.members for team in groups(db, assignment) for member in team.members}
    members = {student: teams.get(student, (student,)) for student in ids}
    query = f"""SELECT {", ".join(Student._fields)} FROM student
        WHERE id IN (SELECT value FROM json_each(?))"""
    wanted = json.dumps([member for team in members.values() for member in team])
    known = {row["id"]: Student(*row) for row in db.execute(query, [wanted])}
    return {student: [known[member] for member in team] for student, team in members.items()}


def graded_students(db: Database, assignment: str) -> list[str]:
    query = "SELECT student FROM staffroom_result WHERE assignment = ?"
    return [student for (student,) in db.execute(query, [assignment])]
