"""Enter people's marks and comments, as Formgrader does, and note how each mark was reached."""

from collections.abc import Iterable
from contextlib import nullcontext
from datetime import UTC, datetime
from typing import Literal, NamedTuple

from staffroom.gradebook.store import Database, transaction
from staffroom.model.errors import StaffroomError
from staffroom.model.rubric import Ticks
from staffroom.model.standing import CellKey

Field = Literal["mark", "comment"]

_ROW = """notebook_id = (SELECT sn.id FROM assignment a
        JOIN submitted_assignment s ON s.assignment_id = a.id AND s.student_id = :student
        JOIN submitted_notebook sn ON sn.assignment_id = s.id
        JOIN notebook n ON n.id = sn.notebook_id AND n.name = :notebook WHERE a.name = :assignment)
    AND (SELECT name FROM base_cell WHERE id = cell_id) = :name"""
_UPDATES = {
    "mark": f"""UPDATE grade SET manual_score = :new,
        needs_manual_grade = coalesce(:new, auto_score) IS NULL
        WHERE {_ROW} AND manual_score IS :old""",
    "comment": f"""UPDATE comment SET manual_comment = :new
        WHERE {_ROW} AND nullif(manual_comment, '') IS :old""",
}
# By itself, since a trigger settles every mark that changes.
_RECHECK = f"UPDATE grade SET needs_manual_grade = 1 WHERE {_ROW}"
# It speaks for the mark only while the scores agree, so one that is set elsewhere wins.
_NOTE = """INSERT OR REPLACE INTO staffroom_marking
    VALUES (:assignment, :notebook, :name, :student, :new, :ticks, :reason, :marker, :time)"""


class Entry(NamedTuple):
    student: str
    cell: CellKey
    field: Field
    old: float | str | None
    new: float | str | None
    # The rest are for a mark.
    ticks: Ticks | None = None  # None: set by hand
    reason: str = ""  # on a test, which has no comment
    recheck: bool = False  # it still needs another look
    marker: str = "a sheet"
    time: str | None = None  # in ISO form; None: now


def enter_marks(db: Database, assignment: str, entries: Iterable[Entry]) -> None:
    """All of them, or none if someone has changed an `old` value in the meantime."""
    now = datetime.now(UTC).isoformat()
    with nullcontext() if db.in_transaction else transaction(db):
        for entry in entries:
            values = entry._asdict() | {
                "assignment": assignment,
                "notebook": entry.cell[0],
                "name": entry.cell[1],
                "ticks": None if entry.ticks is None else " ".join(entry.ticks),
                "time": now if entry.time is None else entry.time,
            }
            if db.execute(_UPDATES[entry.field], values).rowcount != 1:
                raise StaffroomError(
                    f"The {entry.field} of {entry.student} on `{entry.cell[1]}` changed just now. "
                    "Nothing was written. Run this again."
                )
            if entry.field == "mark":
                db.execute(_NOTE, values)
            if entry.recheck:
                db.execute(_RECHECK, values)


def keep_marked_answer(
    db: Database, assignment: str, student: str, cell: CellKey, text: str | None
) -> None:
    """The answer that a mark was given for, as a resubmission replaces it. None if it is lost."""
    query = "INSERT OR REPLACE INTO staffroom_marked_answer VALUES (?, ?, ?, ?, ?)"
    db.execute(query, [assignment, *cell, student, text])


def marked_answer(db: Database, assignment: str, student: str, cell: CellKey) -> str | None:
    query = """SELECT text FROM staffroom_marked_answer
        WHERE assignment = ? AND notebook = ? AND cell = ? AND student = ?"""
    return next((row[0] for row in db.execute(query, [assignment, *cell, student])), None)
