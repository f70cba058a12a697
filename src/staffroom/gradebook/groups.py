"""Who works with whom on an assignment."""

from collections import defaultdict
from collections.abc import Mapping

from staffroom.gradebook.store import Database, transaction
from staffroom.model.group import Group


def groups(db: Database, assignment: str) -> list[Group]:
    """The assignment's groups, by name. Anyone in none of them works alone."""
    members, chosen = defaultdict(list), {}
    query = """SELECT name, student, chosen FROM staffroom_group JOIN student ON id = student
        WHERE assignment = ? AND name != '' ORDER BY 1, 2"""
    for name, student, is_chosen in db.execute(query, [assignment]):
        members[name].append(student)
        if is_chosen:
            chosen[name] = student
    return [Group(name, tuple(ids), chosen.get(name, "")) for name, ids in members.items()]


def membership(db: Database, assignment: str) -> dict[str, str]:
    """Each student's group. It is "" for one who is known to work alone."""
    query = "SELECT student, name FROM staffroom_group WHERE assignment = ?"
    return dict(db.execute(query, [assignment]).fetchall())


def save_membership(db: Database, assignment: str, group_of: Mapping[str, str]) -> None:
    """Replace all of it. A choice of work stays while its student stays in that group."""
    with transaction(db):
        chosen = {(group.chosen, group.name) for group in groups(db, assignment)}
        db.execute("DELETE FROM staffroom_group WHERE assignment = ?", [assignment])
        db.executemany(
            "INSERT INTO staffroom_group VALUES (?, ?, ?, ?)",
            [(assignment, *member, member in chosen) for member in group_of.items()],
        )


def choose_work(db: Database, assignment: str, group: str, student: str) -> None:
    query = "UPDATE staffroom_group SET chosen = (student = ?) WHERE assignment = ? AND name = ?"
    db.execute(query, [student, assignment, group])


def reopen_choice(db: Database, assignment: str, student: str) -> None:
    """Forget that the work of another member of this student's group was chosen."""
    db.execute(
        """UPDATE staffroom_group SET chosen = 0
        WHERE chosen AND assignment = :assignment AND student != :student AND name = (
            SELECT name FROM staffroom_group WHERE assignment = :assignment AND student = :student)
        """,
        {"assignment": assignment, "student": student},
    )
