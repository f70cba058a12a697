"""Who is in the class, the ids that an LMS knows them by, and what was collected from each."""

from collections.abc import Iterable, Mapping

from staffroom.gradebook.store import Database, ensure, transaction
from staffroom.model.attempt import Collected
from staffroom.model.reported import Reported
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
        db.execute("DELETE FROM staffroom_alias")
        db.executemany("INSERT INTO staffroom_alias VALUES (?, ?, ?)", known_as)


def collected(db: Database, assignment: str) -> dict[str, Collected]:
    """What is known of the attempt in submitted/, by student."""
    query = "SELECT student, attempt FROM staffroom_collected WHERE assignment = ?"
    rows = db.execute(query, [assignment])
    return {student: Collected.from_json(attempt) for student, attempt in rows}


def save_collected(db: Database, assignment: str, student: str, attempt: Collected) -> None:
    query = "INSERT OR REPLACE INTO staffroom_collected VALUES (?, ?, ?)"
    db.execute(query, [assignment, student, attempt.to_json()])


def forget_collected(db: Database, assignment: str, student: str) -> None:
    query = "DELETE FROM staffroom_collected WHERE (assignment, student) = (?, ?)"
    db.execute(query, [assignment, student])


def reported(db: Database, assignment: str) -> dict[str, Reported]:
    """What the LMS's grade file last said, by student."""
    query = "SELECT * FROM staffroom_reported WHERE assignment = ?"
    return {
        row["student"]: Reported(
            row["handed_in"],
            row["extension"],
            bool(row["draft"]),
            bool(row["excused"]),
            bool(row["grouped"]),
            row["unread"],
        )
        for row in db.execute(query, [assignment])
    }


def save_reported(db: Database, assignment: str, said: Mapping[str, Reported]) -> None:
    """Students who are not in `said` keep what they have."""
    with transaction(db):
        db.executemany(
            """INSERT OR REPLACE INTO staffroom_reported VALUES (
            :assignment, :student, :handed_in, :extension, :draft, :excused, :grouped, :unread)""",
            [vars(r) | {"assignment": assignment, "student": s} for s, r in said.items()],
        )


def tie_time(db: Database, assignment: str, student: str, time: str, attempt: str) -> str:
    """The attempt that a typed time was first seen with. A new time is tied to `attempt`."""
    query = "SELECT attempt FROM staffroom_typed_time WHERE (assignment, student, time) = (?, ?, ?)"
    if row := db.execute(query, [assignment, student, time]).fetchone():
        return str(row["attempt"])
    query = "INSERT OR REPLACE INTO staffroom_typed_time VALUES (?, ?, ?, ?)"
    db.execute(query, [assignment, student, time, attempt])
    return attempt


def hold(db: Database, assignment: str, student: str, reason: str) -> None:
    """Stop any recorded result from counting until the student's work is graded again."""
    db.execute(
        "UPDATE staffroom_result SET key = '', held = ? WHERE assignment = ? AND student = ?",
        [reason, assignment, student],
    )
