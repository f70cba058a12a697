"""Who a notebook says that it is from, and who may share one."""

import re
from collections import defaultdict
from collections.abc import Sequence

from lowrank.student_ids import STUDENT_ID, plain_id
from staffroom.gradebook import students
from staffroom.gradebook.groups import membership
from staffroom.gradebook.store import Database

_TYPED_ID = re.compile(rf"""^{STUDENT_ID}\s*=\s*["']?([^"'#\n]*)""", re.MULTILINE)


def typed_id(code: str) -> str:
    found = _TYPED_ID.search(code)
    return plain_id(found[1]) if found else ""


class Classmates:
    def __init__(self, db: Database, assignment: str, submitters: Sequence[str]) -> None:
        self._owners: dict[str, set[str]] = defaultdict(set)
        for student in submitters:
            self._owners[plain_id(student)].add(student)
        for student, *_, email, lms_id in students.everyone(db):
            for name in filter(None, (student, email, (email or "").partition("@")[0], lms_id)):
                self._owners[plain_id(name)].add(student)
        for _, value, student in students.aliases(db):
            self._owners[plain_id(value)].add(student)
        self._groups = {s: name for s, name in membership(db, assignment).items() if name}

    def knows(self, typed: str) -> bool:
        return plain_id(typed) in self._owners

    def ids(self) -> dict[str, frozenset[str]]:
        """For each student: their id, and any username, number or address that is theirs alone."""
        everyone = set().union(*self._owners.values())
        own = {student: {plain_id(student)} for student in everyone}
        for name, owners in self._owners.items():
            if len(owners) == 1:
                own[min(owners)].add(name)
        return {student: frozenset(names) for student, names in own.items()}

    def together(self, student: str, other: str) -> bool:
        return student in self._groups and self._groups[student] == self._groups.get(other)

    def classmate_named(self, student: str, typed: str) -> str | None:
        """Whose id this is, if it is neither the student's own nor that of their group."""
        owners = self._owners.get(plain_id(typed), set())
        if student in owners or any(self.together(student, owner) for owner in owners):
            return None
        return min(owners, default=None)
