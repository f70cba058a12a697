"""Read where every student stands on an assignment."""

import json
from datetime import UTC, datetime
from typing import Any

from staffroom.gradebook.store import Database
from staffroom.model.standing import CellKey

_CELLS_OF_ASSIGNMENT = """
    JOIN base_cell c ON c.id = t.cell_id JOIN notebook n ON n.id = c.notebook_id
    JOIN assignment a ON a.id = n.assignment_id
    JOIN submitted_notebook sn ON sn.id = t.notebook_id
    JOIN submitted_assignment s ON s.id = sn.assignment_id WHERE a.name = ?"""


def due_dates(db: Database) -> dict[str, datetime | None]:
    """Every assignment in the gradebook, with any due date that nbgrader was given."""
    return {
        name: due and datetime.fromisoformat(due).replace(tzinfo=UTC)
        for name, due in db.execute("SELECT name, duedate FROM assignment")
    }


def _by_cell(stored: str) -> dict[CellKey, Any]:
    return {
        (notebook, cell): value
        for notebook, cells in json.loads(stored).items()
        for cell, value in cells.items()
    }
