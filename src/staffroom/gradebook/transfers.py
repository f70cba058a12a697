"""What has been pulled from an LMS's site, and pushed to it. A `source` is an assignment there."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from staffroom.gradebook.store import Database, transaction


@dataclass(frozen=True)
class Pushed:
    grade: float | Literal["excused"] | None = None
    page: str = ""  # the version of the feedback
    replaced: float | Literal["excused"] | None = None  # the grade that the LMS had before
    graded: str = ""  # the LMS's mark of its last change, when this was last read back
    confirmed: bool = False  # it has been read back


def sources(db: Database, assignment: str) -> set[str]:
    """Where the work came from or, if none did, where the grades went."""
    for table in ("staffroom_pulled", "staffroom_pushed"):
        query = f"SELECT DISTINCT source FROM {table} WHERE assignment = ?"
        if found := {source for (source,) in db.execute(query, [assignment])}:
            return found
    return set()


def pulled(db: Database, assignment: str) -> dict[str, str]:
    """The version of the work that each student holds."""
    query = "SELECT student, version FROM staffroom_pulled WHERE assignment = ?"
    return dict(db.execute(query, [assignment]).fetchall())


def save_pulled(db: Database, assignment: str, source: str, versions: Mapping[str, str]) -> None:
    with transaction(db):
        query = "DELETE FROM staffroom_pulled WHERE assignment = ? AND source != ?"
        db.execute(query, [assignment, source])
        db.executemany(
            "INSERT OR REPLACE INTO staffroom_pulled VALUES (?, ?, ?, ?)",
            [(assignment, student, source, version) for student, version in versions.items()],
        )


def pushed(db: Database, assignment: str, source: str) -> dict[str, Pushed]:
    query = """SELECT student, grade, page, replaced, graded, confirmed FROM staffroom_pushed
        WHERE (assignment, source) = (?, ?)"""
    return {
        student: Pushed(grade, page, replaced, graded, bool(confirmed))
        for student, grade, page, replaced, graded, confirmed in db.execute(
            query, [assignment, source]
        )
    }


def save_pushed(db: Database, assignment: str, source: str, student: str, sent: Pushed) -> None:
    db.execute(
        """INSERT OR REPLACE INTO staffroom_pushed VALUES (
        :assignment, :student, :source, :grade, :page, :replaced, :graded, :confirmed)""",
        vars(sent) | {"assignment": assignment, "student": student, "source": source},
    )
