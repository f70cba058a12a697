"""What each marker has open, and what they can undo. Kept here so that several servers share it."""

import json
import time
from typing import NamedTuple

from staffroom.gradebook.answers import Row
from staffroom.gradebook.store import Database
from staffroom.model.standing import CellKey

CLAIM_SECONDS = 180  # a hidden tab renews its claim only once a minute


class Marker(NamedTuple):
    name: str
    tab: str  # one person may have several open


class Act(NamedTuple):
    """All that a marker did in one visit to an answer: each row before and after."""

    id: int
    cell: CellKey
    visit: str
    changes: list[tuple[Row, Row]]


def claim(db: Database, assignment: str, cell: CellKey, student: str, marker: Marker) -> None:
    """A tab holds one answer at a time."""
    now = time.time()
    db.execute("DELETE FROM staffroom_claim WHERE until < ?", [now])
    db.execute(
        "INSERT OR REPLACE INTO staffroom_claim VALUES (?, ?, ?, ?, ?, ?, ?)",
        [marker.tab, assignment, *cell, student, marker.name, now + CLAIM_SECONDS],
    )


def let_go(db: Database, marker: Marker) -> None:
    db.execute("DELETE FROM staffroom_claim WHERE tab = ?", [marker.tab])


def claimed(db: Database, assignment: str, cell: CellKey, asking: Marker) -> dict[str, str]:
    """By student, the name of the marker who has that answer open in another tab."""
    query = """SELECT student, marker FROM staffroom_claim
        WHERE assignment = ? AND notebook = ? AND cell = ? AND tab != ? AND until >= ?"""
    return dict(db.execute(query, [assignment, *cell, asking.tab, time.time()]).fetchall())


def last_act(db: Database, assignment: str, marker: Marker) -> Act | None:
    query = """SELECT * FROM staffroom_undo WHERE assignment = ? AND marker = ?
        ORDER BY id DESC LIMIT 1"""
    if (found := db.execute(query, [assignment, marker.name]).fetchone()) is None:
        return None
    changes = [(Row(**before), Row(**after)) for before, after in json.loads(found["changes"])]
    return Act(found["id"], (found["notebook"], found["cell"]), found["visit"], changes)


def add_act(
    db: Database,
    assignment: str,
    cell: CellKey,
    marker: Marker,
    visit: str,
    changes: list[tuple[Row, Row]],
) -> None:
    stored = json.dumps([[before._asdict(), after._asdict()] for before, after in changes])
    query = "INSERT INTO staffroom_undo VALUES (NULL, ?, ?, ?, ?, ?, ?)"
    db.execute(query, [assignment, *cell, marker.name, visit, stored])


def drop_act(db: Database, act: Act) -> None:
    db.execute("DELETE FROM staffroom_undo WHERE id = ?", [act.id])
