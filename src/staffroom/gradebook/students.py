"""Who is in the class, the ids that an LMS knows them by, and what was collected from each."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

from staffroom.gradebook.store import Database, ensure, transaction
from staffroom.model.attempt import Collected
from staffroom.model.standing import Student

Alias = tuple[str, str, str]  # a kind of id, its value, and the student


def everyone(db: Database) -> list[Student]:
    return [
        Student(*row) for row in db.execute(f"SELECT {', '.join(Student._fields)} FROM student")
    ]


def aliases(db: Database) -> list[Alias]:
    return db.execute("SELECT kind, value, student FROM staffroom_alias").fetchall()


def save(db: Database, students: Iterable[Student], known_as: Iterable[Alias]) -> None:
    with transaction(db):
        for student in students:
            details = student._asdict()
            ensure(db, "student", {"id": details.pop("id")}, **details)
        db.executemany("INSERT OR REPLACE INTO staffroom_alias VALUES (?, ?, ?)", known_as)


def collected(db: Database, assignment: str) -> dict[str, Collected]:
    """What is known of the attempt in submitted/, by student."""
    query = "SELECT student, attempt FROM staffroom_collected WHERE assignment = ?"
    rows = db.execute(query, [assignment])
    return {student: Collected(**json.loads(attempt)) for student, attempt in rows}


def save_collected(db: Database, assignment: str, attempts: Mapping[str, dict[str, Any]]) -> None:
    with transaction(db):
        db.execute("DELETE FROM staffroom_collected WHERE assignment = ?", [assignment])
        db.executemany(
            "INSERT INTO staffroom_collected VALUES (?, ?, ?)",
            [(assignment, student, json.dumps(attempt)) for student, attempt in attempts.items()],
        )


def hold(db: Database, assignment: str, student: str, reason: str) -> None:
    """Stop any recorded result from counting until the student's work is graded again."""
    db.execute(
        "UPDATE staffroom_result SET key = '', held = ? WHERE assignment = ? AND student = ?",
        [reason, assignment, student],
    )
