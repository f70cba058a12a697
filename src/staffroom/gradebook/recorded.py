"""Read back what is recorded of each submission: its result, marks and comments."""

import json
from collections import defaultdict
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import TypeVar

import msgspec

from staffroom.gradebook.record import read_outcomes
from staffroom.gradebook.rubrics import stored_rubrics, ticks_from
from staffroom.gradebook.store import Database
from staffroom.model.result import Glance, Outcome
from staffroom.model.standing import CellKey, Mark

T = TypeVar("T")

_CELLS_OF_ASSIGNMENT = """
    JOIN base_cell c ON c.id = t.cell_id JOIN notebook n ON n.id = c.notebook_id
    JOIN assignment a ON a.id = n.assignment_id
    JOIN submitted_notebook sn ON sn.id = t.notebook_id
    JOIN submitted_assignment s ON s.id = sn.assignment_id WHERE a.name = ?"""


@dataclass(frozen=True)
class Recorded:
    key: str
    held: str
    notes: list[str]
    timestamp: datetime | None  # naive UTC
    marks: dict[CellKey, Mark]
    outcomes: dict[CellKey, Outcome]
    comments: dict[CellKey, str]
    answers: dict[CellKey, str]
    glance: Glance | None


def recorded(db: Database, assignment: str) -> dict[str, Recorded]:
    """By student, less any submission that nbgrader has since removed."""
    marks: dict[str, dict[CellKey, Mark]] = defaultdict(dict)
    for student, notebook, cell, automatic, manual, extra, waiting in db.execute(
        "SELECT s.student_id, n.name, c.name, auto_score, manual_score, extra_credit, "
        f"needs_manual_grade FROM grade t {_CELLS_OF_ASSIGNMENT}",
        [assignment],
    ):
        marks[student][notebook, cell] = Mark(automatic, manual, extra, bool(waiting))
    _explain(db, assignment, marks)
    comments: dict[str, dict[CellKey, str]] = defaultdict(dict)
    for student, notebook, cell, text in db.execute(
        f"SELECT s.student_id, n.name, c.name, manual_comment FROM comment t "
        f"{_CELLS_OF_ASSIGNMENT} AND manual_comment != ''",
        [assignment],
    ):
        comments[student][notebook, cell] = text
    query = """SELECT r.*, s.timestamp FROM staffroom_result r
        JOIN assignment a ON a.name = r.assignment
        LEFT JOIN submitted_assignment s ON s.assignment_id = a.id AND s.student_id = r.student
        WHERE r.assignment = ? AND (r.held != '' OR s.id IS NOT NULL)"""
    return {
        row["student"]: Recorded(
            row["key"],
            row["held"],
            json.loads(row["notes"]),
            row["timestamp"] and datetime.fromisoformat(row["timestamp"]),
            marks[row["student"]],
            _by_cell(read_outcomes(row["outcomes"])),
            comments[row["student"]],
            _by_cell(msgspec.json.decode(row["answers"])),
            msgspec.json.decode(row["glance"], type=Glance | None),
        )
        for row in db.execute(query, [assignment])
    }


def _explain(db: Database, assignment: str, marks: dict[str, dict[CellKey, Mark]]) -> None:
    """Add the reason and the published items of each mark that still stands as it was given."""
    rubrics = stored_rubrics(db, assignment)
    for row in db.execute("SELECT * FROM staffroom_marking WHERE assignment = ?", [assignment]):
        own, key = marks[row["student"]], (row["notebook"], row["cell"])
        if (mark := own.get(key)) and mark.manual == row["score"] and not mark.waiting:
            ticks = ticks_from(row["ticks"])
            credits = () if ticks is None else rubrics[key].credits(ticks)
            own[key] = mark._replace(reason=row["reason"], credits=credits)


def due_dates(db: Database) -> dict[str, datetime | None]:
    """Every assignment in the gradebook, with any due date that nbgrader was given."""
    return {
        name: due and datetime.fromisoformat(due).replace(tzinfo=UTC)
        for name, due in db.execute("SELECT name, duedate FROM assignment")
    }


def _by_cell(stored: dict[str, dict[str, T]]) -> dict[CellKey, T]:
    return {
        (notebook, cell): value
        for notebook, cells in stored.items()
        for cell, value in cells.items()
    }
