"""Open, create and back up the gradebook."""

import os
import sqlite3
import sysconfig
import uuid
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from staffroom.course.folder import Course
from staffroom.gradebook.migrations import STEPS
from staffroom.model.errors import StaffroomError

FORMAT_VERSION = len(STEPS)
LOCK_WAIT_SECONDS = 120

Database = sqlite3.Connection


def _exists(course: Course) -> bool:
    return course.gradebook.exists() and course.gradebook.stat().st_size > 0


def create(course: Course) -> None:
    """Have nbgrader make an empty gradebook, unless there is one."""
    if _exists(course):
        return
    from nbgrader.api import Gradebook

    # nbgrader runs `alembic` from PATH, which an environment that is not activated is not on.
    os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])
    partial = course.gradebook.with_name("gradebook.db.partial")
    partial.unlink(missing_ok=True)
    Gradebook(f"sqlite:///{partial}").close()
    partial.replace(course.gradebook)


@contextmanager
def connect(course: Course) -> Iterator[Database]:
    """The gradebook, with rows that are read by column name. Write inside `transaction`."""
    if not _exists(course):
        raise StaffroomError("There is no gradebook.db yet. Run `staffroom release` first.")
    try:
        with closing(
            sqlite3.connect(course.gradebook, timeout=LOCK_WAIT_SECONDS, isolation_level=None)
        ) as db:
            db.row_factory = sqlite3.Row
            if _format(db) < FORMAT_VERSION:
                _migrate(course, db)
            yield db
    except sqlite3.DatabaseError as error:
        remedy = {
            "SQLITE_BUSY": "Close the program that holds it, then run this command again",
            "SQLITE_FULL": "Free some space, then run this command again",
            "SQLITE_NOTADB": "Restore it from backups/",
            "SQLITE_CORRUPT": "Restore it from backups/",
        }.get(
            getattr(error, "sqlite_errorname", ""),
            "Check its permissions and the free space, then run this command again",
        )
        raise StaffroomError(f"gradebook.db cannot be used: {error}. {remedy}.") from error


def _format(db: Database) -> int:
    found = int(db.execute("PRAGMA user_version").fetchone()[0])
    if found > FORMAT_VERSION:
        raise StaffroomError(
            f"gradebook.db has format {found}, from a newer staffroom; this one reads formats up "
            f"to {FORMAT_VERSION}. Nothing was changed. Upgrade staffroom."
        )
    return found


def _migrate(course: Course, db: Database) -> None:
    """All steps or none, after a backup of any gradebook that holds something."""
    with transaction(db):
        steps = STEPS[_format(db) :]  # another command may have got here first
        query = "SELECT 1 FROM assignment UNION ALL SELECT 1 FROM student LIMIT 1"
        if steps and db.execute(query).fetchall():
            # A connection that holds the lock for writing cannot be the one that is copied.
            with closing(sqlite3.connect(course.gradebook, timeout=LOCK_WAIT_SECONDS)) as reader:
                back_up(course, reader)
        for step in steps:
            step(db, course)
        db.execute(f"PRAGMA user_version = {FORMAT_VERSION}")


@contextmanager
def transaction(db: Database) -> Iterator[None]:
    db.execute("BEGIN IMMEDIATE")
    with db:
        yield


def ensure(db: Database, table: str, identity: dict[str, Any], **values: Any) -> str:
    """Set `values` in the row that `identity` picks out, adding it if need be. Returns its id.

    A new id follows from the identity, so that an interrupted run and its rerun agree.
    """
    where = " AND ".join(f"{column} = :{column}" for column in identity)
    row = db.execute(f"SELECT id FROM {table} WHERE {where}", identity).fetchone()
    if row is None:
        new = {"id": uuid.uuid5(uuid.NAMESPACE_OID, f"{table}{identity}").hex, **identity, **values}
        insert = f"INSERT INTO {table} ({', '.join(new)}) VALUES (:{', :'.join(new)})"
        while not db.execute(f"{insert} ON CONFLICT (id) DO NOTHING", new).rowcount:
            new["id"] = uuid.uuid5(uuid.NAMESPACE_OID, new["id"]).hex  # a renamed row has that one
        return str(new["id"])
    if values:
        changes = ", ".join(f"{column} = :{column}" for column in values)
        db.execute(f"UPDATE {table} SET {changes} WHERE {where}", identity | values)
    return str(row["id"])


def back_up(course: Course, db: Database) -> Path:
    """Copy the gradebook into backups/."""
    path = course.root / "backups" / f"gradebook-{datetime.now(UTC):%Y%m%dT%H%M%S.%f}Z.db"
    path.parent.mkdir(exist_ok=True)
    partial = path.with_name(".partial")
    partial.unlink(missing_ok=True)
    with closing(sqlite3.connect(partial)) as copy:
        db.backup(copy)
    return partial.replace(path)
