"""The rubrics that markers have used or edited."""

from staffroom.gradebook.store import Database
from staffroom.model.rubric import Rubric, Ticks
from staffroom.model.standing import CellKey


def stored_rubrics(db: Database, assignment: str) -> dict[CellKey, Rubric]:
    query = "SELECT notebook, cell, rubric FROM staffroom_rubric WHERE assignment = ?"
    return {(row[0], row[1]): Rubric.from_json(row[2]) for row in db.execute(query, [assignment])}


def every_rubric(db: Database) -> list[tuple[str, CellKey, Rubric]]:
    rows = db.execute("SELECT assignment, notebook, cell, rubric FROM staffroom_rubric")
    return [(name, (notebook, cell), Rubric.from_json(text)) for name, notebook, cell, text in rows]


def store_rubric(db: Database, assignment: str, cell: CellKey, rubric: Rubric) -> None:
    query = "INSERT OR REPLACE INTO staffroom_rubric VALUES (?, ?, ?, ?)"
    db.execute(query, [assignment, *cell, rubric.to_json()])


def ticks_from(stored: str | None) -> Ticks | None:
    """None for a score that was set by hand."""
    return None if stored is None else tuple(stored.split())
