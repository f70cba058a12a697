"""Who a notebook says that it is from, and who may share one."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations

from lowrank.checks.personal import plain_id
from staffroom.gradebook import students
from staffroom.gradebook.groups import membership
from staffroom.gradebook.store import Database
from staffroom.results.similarity.work import Work, rare_limit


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

    def together(self, student: str, other: str) -> bool:
        return student in self._groups and self._groups[student] == self._groups.get(other)

    def classmate_named(self, student: str, typed: str) -> str | None:
        """Whose id this is, if it is neither the student's own nor that of their group."""
        owners = self._owners.get(plain_id(typed), set())
        if student in owners or any(self.together(student, owner) for owner in owners):
            return None
        return min(owners, default=None)

    def borrowed_ids(self, works: Sequence[Work]) -> Iterator[tuple[str, str, str]]:
        """A student, another, and what their ids show."""
        unknown = defaultdict(list)
        for work in (work for work in works if work.typed_id):
            if work.current and (owner := self.classmate_named(work.name, work.typed_id)):
                yield work.name, owner, f"{work.name} typed the student id of {owner}"
            elif not work.current or work.typed_id not in self._owners:
                unknown[work.typed_id].append(work)
        for typed, alike in unknown.items():
            for first, second in (
                combinations(alike, 2) if len(alike) <= rare_limit(len(works)) else ()
            ):
                if first.current:
                    yield first.name, second.name, f"both typed the student id `{typed}`"
