"""What each marker has open, and what they can undo. Kept here so that several servers share it."""

import json
import time
from collections import defaultdict
from typing import NamedTuple

from staffroom.gradebook.answers import Row
from staffroom.gradebook.store import Database
from staffroom.model.rubric import Rubric
from staffroom.model.standing import CellKey

CLAIM_SECONDS = 180  # a hidden tab renews its claim only once a minute


class Marker(NamedTuple):
    name: str
    tab: str  # one person may have several open


class Act(NamedTuple):
    """One edit of a rubric, or all that a marker did in one visit to an answer."""

    cell: CellKey
    visit: str
    changes: list[tuple[Row, Row]]  # each row before and after
    rubric: Rubric | None  # as it was before; None where that was not recorded
    edited: Rubric | None = None  # as an edit left it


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


def at_work(db: Database, assignment: str) -> dict[CellKey, list[str]]:
    """The names of the markers who have an answer open, by question."""
    query = """SELECT DISTINCT notebook, cell, marker FROM staffroom_claim
        WHERE assignment = ? AND until >= ? ORDER BY marker"""
    names = defaultdict(list)
    for notebook, cell, name in db.execute(query, [assignment, time.time()]):
        names[notebook, cell].append(name)
    return dict(names)


_LAST_ACT = """(SELECT max(id) FROM staffroom_undo WHERE assignment = ? AND marker = ?)"""


def last_act(db: Database, assignment: str, marker: Marker) -> Act | None:
    query = f"SELECT * FROM staffroom_undo WHERE id = {_LAST_ACT}"
    if (found := db.execute(query, [assignment, marker.name]).fetchone()) is None:
        return None
    return Act(
        (found["notebook"], found["cell"]),
        found["visit"],
        [(Row(**before), Row(**after)) for before, after in json.loads(found["changes"])],
        found["rubric"] and Rubric.from_json(found["rubric"]),
        found["edited"] and Rubric.from_json(found["edited"]),
    )


def add_act(db: Database, assignment: str, marker: Marker, act: Act) -> None:
    changes = json.dumps([[before._asdict(), after._asdict()] for before, after in act.changes])
    rubrics = [rubric and rubric.to_json() for rubric in (act.rubric, act.edited)]
    query = "INSERT INTO staffroom_undo VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)"
    db.execute(query, [assignment, *act.cell, marker.name, act.visit, changes, *rubrics])


def drop_last_act(db: Database, assignment: str, marker: Marker) -> None:
    db.execute(f"DELETE FROM staffroom_undo WHERE id = {_LAST_ACT}", [assignment, marker.name])
