"""Give marks and comments. Call each function in a transaction.

A mark is a set of the rubric's items or a typed score, and each request states the whole of it.
"""

from dataclasses import dataclass
from datetime import UTC, datetime

from staffroom.gradebook import markers
from staffroom.gradebook.answers import Row
from staffroom.gradebook.markers import Act, Marker
from staffroom.gradebook.rubrics import store_rubric
from staffroom.gradebook.store import Database
from staffroom.marking.answers import parse_mark
from staffroom.marking.desk.questions import Place, Question
from staffroom.marking.desk.rows import Changes, Outdated, Seen, mark_version, write
from staffroom.model.errors import StaffroomError
from staffroom.model.rubric import Rubric, Ticks
from staffroom.tables.spreadsheets import format_number

MAX_COMMENT_CHARACTERS = 20_000


class NeedsReason(StaffroomError):
    """An automatic score is overridden, and the student would not be told why."""


@dataclass(frozen=True)
class Draft:
    """What a marker asks for. None leaves that part as it is."""

    mark: Ticks | str | None = None  # items, or a score as typed; "" takes the mark away
    comment: str | None = None


@dataclass(frozen=True)
class Visit:
    """One marker's stay on one answer. What is saved in it is undone as one."""

    marker: Marker
    id: str


def save(db: Database, place: Place, seen: Seen, draft: Draft, visit: Visit) -> None:
    question, row, rubric = place.question, place.row, place.question.rubric(db)
    now = Seen.of(place, rubric)
    if seen.work != now.work:
        raise Outdated("work", place)
    if seen.rubric != now.rubric and draft.mark is not None:
        raise Outdated("rubric", place)
    new = drafted(question, rubric, row, draft, visit.marker)
    if new._replace(time="") == row._replace(time=""):
        return  # asking for what is there is no conflict: the reply to a save may have been lost
    if seen.mark != now.mark:
        raise Outdated("mark", place)
    record(db, question, [(row, new)], visit)


def share(db: Database, place: Place, seen: Seen, twins: list[Row], visit: Visit) -> None:
    """Give an answer's mark and comment to its twins. One with a comment keeps its own."""
    row, now = place.row, Seen.of(place, place.question.rubric(db))
    if seen.work != now.work:
        raise Outdated("work", place)
    if seen != now:
        raise Outdated("rubric" if seen.rubric != now.rubric else "mark", place)
    if row.manual is None or row.waiting:
        raise StaffroomError("Mark this answer first.")
    changes = []
    for twin in twins:
        marked = _marked(twin, row.manual, row.ticks, visit.marker)
        changes.append((twin, marked._replace(comment=twin.comment or row.comment)))
    record(db, place.question, changes, visit)


def drafted(question: Question, rubric: Rubric, row: Row, draft: Draft, marker: Marker) -> Row:
    """The row as it would be."""
    new = row
    if isinstance(draft.mark, tuple):
        ticks = tuple(item.id for item in rubric.items if item.id in draft.mark)
        new = _marked(row, rubric.score(ticks, question.points), ticks, marker)
    elif isinstance(draft.mark, str):
        score = _typed_score(draft.mark, question.points)
        if question.is_test and score in (None, row.automatic):  # no override, and so no reason
            new = _marked(row, None, None, marker)._replace(comment="")
        else:
            new = _marked(row, score, None, marker)
    if draft.comment is not None:
        new = new._replace(comment=_typed_comment(draft.comment))
    if question.is_test and row.automatic not in (None, new.score) and not new.comment:
        raise NeedsReason("Give a reason for changing the automatic score. The student sees it.")
    return new


def _marked(row: Row, score: float | None, ticks: Ticks | None, marker: Marker) -> Row:
    return row._replace(
        manual=score,
        stored_ticks=None if ticks is None else " ".join(ticks),
        waiting=score is None and row.automatic is None,
        marker=marker.name,
        time=datetime.now(UTC).isoformat(),
    )


def _typed_comment(typed: str) -> str:
    if len(typed) > MAX_COMMENT_CHARACTERS:
        raise StaffroomError(f"Shorten the comment to {MAX_COMMENT_CHARACTERS:,} characters.")
    return typed.strip()


def _typed_score(typed: str, points: float) -> float | None:
    if not typed.strip():
        return None
    try:
        score = parse_mark(typed, points)
    except ValueError as error:
        raise StaffroomError(str(error)) from error
    if not 0 <= score <= points:
        raise StaffroomError(f"{typed} is not between 0 and {format_number(points)}.")
    return score


def record(db: Database, question: Question, changes: Changes, visit: Visit) -> None:
    """Write the changes, and remember them for undoing."""
    if not changes:
        return
    name, rubric = question.assignment, question.rubric(db)
    if any(new.ticks is not None for _, new in changes):
        store_rubric(db, name, question.key, rubric)
    write(db, question, changes)
    changes = [(old, question.row(db, old.student)) for old, _ in changes]
    last = markers.last_act(db, name, visit.marker)
    if last and (last.visit, last.cell, last.rubric) == (visit.id, question.key, rubric):
        markers.drop_last_act(db, name, visit.marker)
        changes = _joined(last.changes, changes)
    markers.add_act(db, name, visit.marker, Act(question.key, visit.id, changes, rubric))


def _joined(earlier: Changes, later: Changes) -> Changes:
    """As one change for each student. It starts afresh where someone else came in between."""
    joined = {before.student: (before, after) for before, after in earlier}
    for before, after in later:
        first, between = joined.get(before.student, (before, before))
        unbroken = mark_version(between) == mark_version(before)
        joined[before.student] = (first if unbroken else before, after)
    return list(joined.values())
