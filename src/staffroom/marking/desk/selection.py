"""Which answers a marker asks to review."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from itertools import chain

from staffroom.gradebook import answers
from staffroom.gradebook.answers import Row
from staffroom.gradebook.store import Database
from staffroom.marking.desk.questions import Question, handle
from staffroom.model.errors import StaffroomError
from staffroom.tables.spreadsheets import parse_number

ELSEWHERE = "elsewhere"  # as a marker's name: Formgrader, or nbgrader's API
STATES = {
    "all": "all answers",
    "open": "still to mark",
    "marked": "marked",
    "hand": "set by hand",
    "recheck": "changed since marked",
    "commented": "with a comment",
}


def marker_of(row: Row) -> str:
    return "" if row.manual is None else row.marker or ELSEWHERE


@dataclass(frozen=True)
class Selection:
    """Each field is as typed, and an empty one lets everything through."""

    state: str = ""
    item: str = ""  # an item's id, after a minus for those who lack it
    by: str = ""
    least: str = ""
    most: str = ""
    student: str = ""  # a part of an id, a name or an address

    @classmethod
    def from_query(cls, query: Mapping[str, str]) -> "Selection":
        return cls(**{f.name: query.get(f.name, "").strip() for f in fields(cls)})

    @property
    def query(self) -> dict[str, str]:
        return {name: value for name, value in vars(self).items() if value}

    def choose(self, db: Database, question: Question, rows: list[Row]) -> list[Row]:
        """In the order of their handles, which says nothing of who they are."""
        least, most = _bound(self.least, "-inf"), _bound(self.most, "inf")
        chosen = [row for row in rows if self._has_state(row) and self._has_item(row)]
        if self.by:
            chosen = [row for row in chosen if marker_of(row) == self.by]
        if self.least or self.most:
            chosen = [r for r in chosen if r.score is not None and least <= r.score <= most]
        if self.student:
            words = self.student.casefold().replace(",", " ").split()
            known = answers.authors(db, question.assignment, (row.student for row in chosen))
            names = {s: " ".join(filter(None, chain(*known[s]))).casefold() for s in known}
            exact = [
                row for row in chosen if any([a.id.casefold()] == words for a in known[row.student])
            ]
            chosen = exact or [r for r in chosen if all(w in names[r.student] for w in words)]
        return sorted(chosen, key=lambda row: handle(question.assignment, row.student))

    def _has_state(self, row: Row) -> bool:
        match self.state:
            case "open":
                return bool(row.waiting)
            case "marked":
                return row.manual is not None and not row.waiting
            case "hand":
                return row.manual is not None and row.stored_ticks is None
            case "recheck":
                return row.recheck
            case "commented":
                return bool(row.comment)
        return True

    def _has_item(self, row: Row) -> bool:
        if not self.item:
            return True
        ticks, lacking = row.ticks, self.item.startswith("-")
        return ticks is not None and (self.item.removeprefix("-") in ticks) != lacking


def _bound(typed: str, otherwise: str) -> float:
    try:
        return parse_number(typed) if typed else float(otherwise)
    except ValueError as error:
        raise StaffroomError(f"The score to filter by cannot be used: {error}.") from error
