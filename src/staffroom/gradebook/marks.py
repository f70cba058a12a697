"""Enter people's marks and comments, as Formgrader does."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from staffroom.gradebook.store import Database, transaction
from staffroom.model.errors import StaffroomError
from staffroom.model.standing import CellKey

Field = Literal["mark", "comment"]

_ROW = """notebook_id = (SELECT sn.id FROM assignment a
        JOIN submitted_assignment s ON s.assignment_id = a.id AND s.student_id = :student
        JOIN submitted_notebook sn ON sn.assignment_id = s.id
        JOIN notebook n ON n.id = sn.notebook_id AND n.name = :notebook WHERE a.name = :assignment)
    AND (SELECT name FROM base_cell WHERE id = cell_id) = :cell"""
_UPDATES = {
    "mark": f"""UPDATE grade SET manual_score = :new, needs_manual_grade = 0
        WHERE {_ROW} AND manual_score IS :old""",
    "comment": f"""UPDATE comment SET manual_comment = :new
        WHERE {_ROW} AND nullif(manual_comment, '') IS :old""",
}


class Entry(NamedTuple):
    student: str
    cell: CellKey
    field: Field
    old: float | str | None
    new: float | str


def enter_marks(db: Database, assignment: str, entries: Iterable[Entry]) -> None:
    """All of them, or none if someone has changed an `old` value in the meantime."""
    with transaction(db):
        for entry in entries:
            place = {"assignment": assignment, "notebook": entry.cell[0], "cell": entry.cell[1]}
            if db.execute(_UPDATES[entry.field], entry._asdict() | place).rowcount != 1:
                raise StaffroomError(
                    f"The {entry.field} of {entry.student} on `{entry.cell[1]}` changed just now. "
                    "Nothing was written. Run this again."
                )
