"""Take a student out of a gradebook of any format, leaving nothing of them in its file."""

import json
import re
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from staffroom.gradebook import renaming
from staffroom.gradebook.store import LOCK_WAIT_SECONDS, Database, transaction
from staffroom.model.errors import StaffroomError


@contextmanager
def as_it_is(path: Path) -> Iterator[Database]:
    """A backup, which must stay in the format that it was made in."""
    try:
        with closing(sqlite3.connect(path, timeout=LOCK_WAIT_SECONDS, isolation_level=None)) as db:
            db.row_factory = sqlite3.Row
            yield db
    except sqlite3.DatabaseError as error:
        raise StaffroomError(
            f"{path} cannot be used: {error}. Delete it or move it away, then run this again."
        ) from error


def ids_among(db: Database, ids: set[str]) -> list[str]:
    """The ids under which this gradebook knows the student. A former one has lost its case."""
    return [s for (s,) in db.execute("SELECT id FROM student") if ids & {s, s.casefold()}]


def erase(db: Database, ids: set[str], heirs: Mapping[str, str], said: re.Pattern[str]) -> None:
    """`heirs` has, by assignment, the member who keeps a group's work. `said` finds any id."""
    db.execute("PRAGMA secure_delete = ON")
    with transaction(db):
        for student in {*ids_among(db, ids), *ids}:
            for (assignment,) in db.execute("SELECT name FROM assignment").fetchall():
                if assignment in heirs and _holds_work(db, assignment, student):
                    _bequeath(db, assignment, student, heirs[assignment], said)
                renaming.forget_work(db, assignment, student)
                _dissolve_pair(db, assignment, student)
            renaming.forget_student(db, student)
            _drop_from_undo(db, student)
        if renaming.has_table(db, "staffroom_result"):  # a reason for a hold may name them
            query = "SELECT rowid, held FROM staffroom_result WHERE held != ''"
            db.executemany(
                "UPDATE staffroom_result SET held = ? WHERE rowid = ?",
                [
                    (said.sub("someone else", held), row)
                    for row, held in db.execute(query).fetchall()
                ],
            )
            _drop_typed_ids(db, said)
    db.execute("VACUUM")  # earlier changes have left copies in free pages
    db.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def _holds_work(db: Database, assignment: str, student: str) -> bool:
    queries = [
        """SELECT 1 FROM submitted_assignment s JOIN assignment a ON a.id = s.assignment_id
        WHERE a.name = ? AND s.student_id = ?"""
    ]
    for table in ("staffroom_result", "staffroom_collected"):
        if renaming.has_table(db, table):
            queries.append(f"SELECT 1 FROM {table} WHERE assignment = ? AND student = ?")
    return any(db.execute(query, [assignment, student]).fetchall() for query in queries)


def _bequeath(db: Database, assignment: str, old: str, heir: str, said: re.Pattern[str]) -> None:
    renaming.move_work(db, assignment, old, heir)
    which = {"assignment": assignment, "old": old, "heir": heir}
    if renaming.has_table(db, "staffroom_group"):
        db.execute(
            """UPDATE staffroom_group SET chosen = 1 WHERE assignment = :assignment
            AND student = :heir AND (SELECT chosen FROM staffroom_group
                WHERE assignment = :assignment AND student = :old)""",
            which,
        )
    if renaming.has_table(db, "staffroom_collected"):
        where = "WHERE assignment = :assignment AND student = :heir"
        for (text,) in db.execute(
            f"SELECT attempt FROM staffroom_collected {where}", which
        ).fetchall():
            attempt = json.loads(text)
            for field in ("owner", "stem", "name", "upload"):  # how the LMS calls the sender
                if said.search(attempt.get(field, "")):
                    attempt[field] = heir if field == "stem" else ""
            query = f"UPDATE staffroom_collected SET attempt = :attempt {where}"
            db.execute(query, which | {"attempt": json.dumps(attempt)})


def _drop_typed_ids(db: Database, said: re.Pattern[str]) -> None:
    """A result keeps the id that was typed in the work, which in a group's may be this one."""

    def without(stored: Any) -> Any:
        if isinstance(stored, dict):
            return {key: without(value) for key, value in stored.items()}
        if isinstance(stored, list):
            return list(map(without, stored))
        return said.sub("someone else", stored) if isinstance(stored, str) else stored

    for row in db.execute("SELECT rowid, * FROM staffroom_result").fetchall():
        glance = json.loads(dict(row).get("glance", "null"))  # older formats have none
        if glance and said.search(glance["student_id"]):
            texts = [without(json.loads(row[column])) for column in ("notes", "outcomes")]
            db.execute(
                "UPDATE staffroom_result SET glance = ?, notes = ?, outcomes = ? WHERE rowid = ?",
                [*map(json.dumps, [glance | {"student_id": ""}, *texts]), row["rowid"]],
            )


def _dissolve_pair(db: Database, assignment: str, student: str) -> None:
    """The other then works alone, since a group of one is taken for a slip in the groups file."""
    if renaming.has_table(db, "staffroom_group"):
        db.execute(
            """UPDATE staffroom_group SET name = '', chosen = 0 WHERE assignment = :assignment
            AND name IN (SELECT name FROM staffroom_group WHERE assignment = :assignment
                GROUP BY name HAVING count(*) = 2 AND max(student = :student))""",
            {"assignment": assignment, "student": student},
        )


def _drop_from_undo(db: Database, student: str) -> None:
    """An act that touched several students can still be undone for the rest."""
    if not renaming.has_table(db, "staffroom_undo"):
        return
    for act, text in db.execute("SELECT id, changes FROM staffroom_undo").fetchall():
        changes = json.loads(text)
        others = [change for change in changes if change[0]["student"] != student]
        if others and others != changes:
            query = "UPDATE staffroom_undo SET changes = ? WHERE id = ?"
            db.execute(query, [json.dumps(others), act])
        elif others != changes:
            db.execute("DELETE FROM staffroom_undo WHERE id = ?", [act])
