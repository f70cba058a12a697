"""Put recorded work under another student or assignment. Call each in a transaction."""

import json
from dataclasses import replace

from staffroom.gradebook.store import Database, ensure
from staffroom.model.master import Master

# These describe the student, and so stay when work turns out to be somebody else's.
_PERSONAL = ("staffroom_group", "staffroom_reported", "staffroom_typed_time", "staffroom_pushed")
_SUBMISSION = """SELECT s.id FROM submitted_assignment s JOIN assignment a ON a.id = s.assignment_id
    WHERE a.name = :assignment AND s.student_id = :student"""
_NOTEBOOKS = f"SELECT id FROM submitted_notebook WHERE assignment_id IN ({_SUBMISSION})"


def _tables(db: Database, *columns: str) -> list[str]:
    """Staffroom's tables that have all these columns."""
    query = """SELECT t.name FROM sqlite_master t, pragma_table_info(t.name) c
        WHERE t.type = 'table' AND t.name LIKE 'staffroom%' AND c.name = ?"""
    found = [{name for (name,) in db.execute(query, [column])} for column in columns]
    return sorted(set.intersection(*found))


def has_table(db: Database, name: str) -> bool:
    """A backup in an older format has only some."""
    return bool(db.execute("SELECT 1 FROM sqlite_master WHERE name = ?", [name]).fetchall())


def has_marks(db: Database, assignment: str, student: str) -> bool:
    """Whether a person has marked or commented on this work."""
    query = f"""SELECT 1 FROM grade WHERE notebook_id IN ({_NOTEBOOKS})
        AND coalesce(manual_score, extra_credit) IS NOT NULL
        UNION ALL SELECT 1 FROM comment WHERE notebook_id IN ({_NOTEBOOKS})
        AND manual_comment != ''"""
    return bool(db.execute(query, {"assignment": assignment, "student": student}).fetchall())


def forget_work(db: Database, assignment: str, student: str) -> None:
    which = {"assignment": assignment, "student": student}
    for table in ("grade", "comment"):
        db.execute(f"DELETE FROM {table} WHERE notebook_id IN ({_NOTEBOOKS})", which)
    db.execute(f"DELETE FROM submitted_notebook WHERE id IN ({_NOTEBOOKS})", which)
    db.execute(f"DELETE FROM submitted_assignment WHERE id IN ({_SUBMISSION})", which)
    for table in _tables(db, "assignment", "student"):
        if table not in _PERSONAL:
            db.execute(
                f"DELETE FROM {table} WHERE (assignment, student) = (?, ?)", [*which.values()]
            )


def move_work(db: Database, assignment: str, old: str, new: str) -> None:
    """With its marks and comments. It replaces whatever `new` has recorded."""
    ensure(db, "student", {"id": new})
    forget_work(db, assignment, new)
    which = {"assignment": assignment, "student": old, "new": new}
    db.execute(
        f"UPDATE submitted_assignment SET student_id = :new WHERE id IN ({_SUBMISSION})", which
    )
    for table in _tables(db, "assignment", "student"):
        if table not in _PERSONAL:
            db.execute(
                f"UPDATE {table} SET student = ? WHERE (assignment, student) = (?, ?)",
                [new, assignment, old],
            )
    if has_table(db, "staffroom_undo"):
        db.execute(
            "UPDATE staffroom_undo SET changes = replace(changes, ?, ?) WHERE assignment = ?",
            [*(f'"student": {json.dumps(student)}' for student in (old, new)), assignment],
        )


def merge_students(db: Database, old: str, new: str) -> None:
    """`new` gains the names and ids of `old`, whose work has been moved, and `old` goes."""
    ensure(db, "student", {"id": new})
    query = "SELECT first_name, last_name, email, lms_user_id FROM student WHERE id = ?"
    details = db.execute(query, [old]).fetchone() or [None] * 4
    for table in _tables(db, "student"):
        db.execute(f"UPDATE OR IGNORE {table} SET student = ? WHERE student = ?", [new, old])
    forget_student(db, old)
    db.execute(
        """UPDATE student SET first_name = coalesce(first_name, ?),
        last_name = coalesce(last_name, ?), email = coalesce(email, ?),
        lms_user_id = coalesce(lms_user_id, ?) WHERE id = ?""",
        [*details, new],
    )
    query = "INSERT OR REPLACE INTO staffroom_alias VALUES ('former', ?, ?)"
    db.execute(query, [old.casefold(), new])


def forget_student(db: Database, student: str) -> None:
    """For one who has no recorded work."""
    for table in _tables(db, "student"):
        db.execute(f"DELETE FROM {table} WHERE student = ?", [student])
    db.execute("DELETE FROM student WHERE id = ?", [student])


def rename_assignment(db: Database, master: Master, new: str) -> None:
    old = master.assignment
    db.execute("UPDATE assignment SET name = ? WHERE name = ?", [new, old])
    for table in _tables(db, "assignment"):
        db.execute(f"UPDATE {table} SET assignment = ? WHERE assignment = ?", [new, old])
    db.execute(
        "UPDATE staffroom_master SET master = ? WHERE assignment = ?",
        [replace(master, assignment=new).to_json(), new],
    )
    db.execute(
        """UPDATE staffroom_alias SET kind = substr(kind, 1, instr(kind, '/')) || ?
        WHERE instr(kind, '/') AND substr(kind, instr(kind, '/') + 1) = ?""",
        [new, old],
    )
