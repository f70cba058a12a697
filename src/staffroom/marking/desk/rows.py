"""Write the desk's rows to the gradebook, and tell whether a page shows them as they are."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from staffroom.gradebook.answers import Row
from staffroom.gradebook.marks import Entry, enter_marks
from staffroom.gradebook.store import Database
from staffroom.marking.desk.questions import Place, Question
from staffroom.model.digests import digest
from staffroom.model.rubric import Rubric

Changes = list[tuple[Row, Row]]  # each row as it is, and as it is to be


class Seen(NamedTuple):
    """The versions of what a marker has on screen. A key counts only while they are current."""

    work: str
    rubric: str
    mark: str

    @classmethod
    def of(cls, place: Place, rubric: Rubric) -> "Seen":
        work = f"{place.row.key[:16]}-{place.question.points}"
        return cls(work, rubric_version(rubric), mark_version(place.row))


@dataclass
class Outdated(Exception):
    """One of the parts of `Seen` has changed since the marker's page showed it."""

    part: Literal["work", "rubric", "mark"]
    place: Place


def mark_version(row: Row) -> str:
    """Changes whenever someone marks or comments, but not when a score follows its rubric."""
    mark = row.manual if row.ticks is None else row.ticks
    return digest(map(str, (mark, row.comment, row.marker, row.time, row.automatic)))[:16]


def rubric_version(rubric: Rubric) -> str:
    return digest([rubric.to_json()])[:16]


def rescored(row: Row, rubric: Rubric, points: float) -> Row:
    """With the score that its items earn. A typed score stays."""
    return row if row.ticks is None else row._replace(manual=rubric.score(row.ticks, points))


def _entries(question: Question, old: Row, new: Row) -> list[Entry]:
    """nbgrader keeps no comment on a test, so there it is stored with the mark, as its reason."""
    entries, place = [], (old.student, question.key)
    reason = new.comment if question.is_test else ""
    if not question.is_test and new.comment != old.comment:
        entries.append(Entry(*place, "comment", old.comment or None, new.comment or None))
        old = old._replace(comment=new.comment)
    if new != old:
        entry = Entry(*place, "mark", old.manual, new.manual, new.ticks, reason, new.recheck)
        entries.append(entry._replace(marker=new.marker, time=new.time))
    return entries


def write(db: Database, question: Question, changes: Changes) -> None:
    entries = [entry for old, new in changes for entry in _entries(question, old, new)]
    enter_marks(db, question.assignment, entries)
