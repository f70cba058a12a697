"""Change marks and rubrics. Call each function in a transaction."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Literal, NamedTuple

from staffroom.gradebook import answers, markers
from staffroom.gradebook.answers import Row
from staffroom.gradebook.markers import Act, Marker
from staffroom.gradebook.marks import Entry, enter_marks
from staffroom.gradebook.rubrics import store_rubric
from staffroom.gradebook.store import Database
from staffroom.marking.answers import parse_mark
from staffroom.marking.desk.questions import Question
from staffroom.model.digests import digest
from staffroom.model.errors import StaffroomError
from staffroom.model.rubric import Item, Rubric, Ticks
from staffroom.tables.spreadsheets import format_number, parse_number

MAX_COMMENT_CHARACTERS = 20_000
MAX_ITEM_CHARACTERS = 2000
MAX_ITEMS = 100


class NeedsReason(StaffroomError):
    """An automatic score is overridden, and the student would not be told why."""


@dataclass(frozen=True)
class Draft:
    """What a marker asks for. With neither `ticks` nor `typed`, `mark` takes the mark away."""

    mark: Literal["same", "new", "confirm"] = "same"
    ticks: Ticks | None = None
    typed: str = ""  # a score by hand
    comment: str | None = None  # None: as it is


class TypedItem(NamedTuple):
    id: str  # "" for a new one
    points: str
    text: str
    published: str


def version(row: Row) -> str:
    """Changes whenever someone marks or comments, but not when a score follows its rubric."""
    score = row.manual if row.ticks is None else row.ticks
    return digest(map(str, (score, row.comment, row.marker, row.time, row.automatic)))[:16]


def rubric_version(rubric: Rubric) -> str:
    return digest([rubric.to_json()])[:16]


def drafted(question: Question, rubric: Rubric, row: Row, draft: Draft, marker: Marker) -> Row:
    """The row as it would be."""
    new = row if draft.comment is None else row._replace(comment=_comment(draft.comment))
    if draft.mark != "same":
        ticks = row.ticks if draft.mark == "confirm" else draft.ticks
        if ticks is not None:
            ticks = tuple(item.id for item in rubric.items if item.id in ticks)
            score: float | None = rubric.score(ticks, question.points)
        else:
            kept = "" if row.manual is None else format_number(row.manual)
            score = _typed(kept if draft.mark == "confirm" else draft.typed, question.points)
        new = new._replace(
            manual=score,
            stored_ticks=None if ticks is None else " ".join(ticks),
            waiting=score is None and row.automatic is None,
            marker=marker.name,
            time=datetime.now(UTC).isoformat(),
        )
    if row.automatic is not None and new.score != row.automatic and not new.comment:
        raise NeedsReason("Give a reason for changing the automatic score. The student sees it.")
    return new


def _comment(typed: str) -> str:
    if len(typed) > MAX_COMMENT_CHARACTERS:
        raise StaffroomError(f"Shorten the comment to {MAX_COMMENT_CHARACTERS:,} characters.")
    return typed.strip().encode(errors="replace").decode()


def _typed(typed: str, points: float) -> float | None:
    if not typed.strip():
        return None
    try:
        score = parse_mark(typed, points)
    except ValueError as error:
        raise StaffroomError(str(error)) from error
    if not 0 <= score <= points:
        raise StaffroomError(f"{typed} is not between 0 and {format_number(points)}.")
    return score


def _entries(question: Question, old: Row, new: Row) -> list[Entry]:
    entries, place = [], (old.student, question.key)
    reason = new.comment if question.is_test else ""
    if new._replace(comment="") != old._replace(comment="") or (
        question.is_test and reason != old.comment
    ):
        entry = Entry(*place, "mark", old.manual, new.manual, new.ticks, reason, new.recheck)
        entries.append(entry._replace(marker=new.marker, time=new.time))
    if not question.is_test and new.comment != old.comment:
        entries.append(Entry(*place, "comment", old.comment or None, new.comment or None))
    return entries


def _write(db: Database, question: Question, pairs: Sequence[tuple[Row, Row]]) -> None:
    entries = [entry for old, new in pairs for entry in _entries(question, old, new)]
    enter_marks(db, question.assignment, entries)


def save(
    db: Database, question: Question, pairs: Sequence[tuple[Row, Row]], marker: Marker, visit: str
) -> None:
    """Turn each row into the one beside it. What is saved in one `visit` is undone as one."""
    name = question.assignment
    if any(new.ticks is not None for _, new in pairs):
        store_rubric(db, name, question.key, question.rubric(db))
    _write(db, question, pairs)
    changes = {old.student: (old, question.row(db, old.student)) for old, _ in pairs}
    last = markers.last_act(db, name, marker)
    if last and (last.visit, last.cell) == (visit, question.key):
        markers.drop_act(db, last)
        earlier = {before.student: (before, after) for before, after in last.changes}
        for student, (old, after) in changes.items():
            joins = student in earlier and version(earlier[student][1]) == version(old)
            earlier[student] = (earlier[student][0] if joins else old, after)
        changes = earlier
    markers.add_act(db, name, question.key, marker, visit, list(changes.values()))


def undo(db: Database, question: Question, act: Act) -> int:
    """Put back what nobody has changed since, and return how many that is."""
    rubric, pairs = question.rubric(db), []
    for before, after in act.changes:
        now = answers.row(db, question.assignment, question.key, before.student)
        if now and version(now) == version(after):
            # A mark that was given for other work, or for more points, needs another look.
            again = before.waiting or now.key != before.key or now.waiting
            again = again or (before.manual or 0) > question.points
            pairs.append((now, _following(before, rubric, question)._replace(waiting=again)))
    _write(db, question, pairs)
    return len(pairs)


def _following(row: Row, rubric: Rubric, question: Question) -> Row:
    ticks = row.ticks
    return row if ticks is None else row._replace(manual=rubric.score(ticks, question.points))


def edited(question: Question, typed: Sequence[TypedItem]) -> Rubric:
    """The rubric that the editor's rows make. Empty rows are left out."""
    items: list[Item] = []
    for number, item in enumerate(typed, 1):
        if not (item.points + item.text + item.published).strip():
            continue
        try:
            points = parse_number(item.points)
        except ValueError:
            raise StaffroomError(f"Item {number} needs points, such as 1 or -0.5.") from None
        if abs(points) > question.points:
            most = format_number(question.points)
            raise StaffroomError(f"Item {number} is worth more than the question's {most} points.")
        if not item.text.strip():
            raise StaffroomError(f"Item {number} needs a description.")
        if max(len(item.text), len(item.published)) > MAX_ITEM_CHARACTERS:
            raise StaffroomError(f"Shorten item {number} to {MAX_ITEM_CHARACTERS:,} characters.")
        taken = not item.id.isalnum() or any(item.id == other.id for other in items)
        identity = secrets.token_hex(4) if taken else item.id
        items.append(Item(identity, points, item.text.strip(), item.published.strip()))
    if len(items) > MAX_ITEMS:
        raise StaffroomError(f"A rubric can have {MAX_ITEMS} items at most.")
    return Rubric(tuple(items), question.guide.scheme)


def moves(db: Database, question: Question, rubric: Rubric) -> list[tuple[Row, Row]]:
    """The scores that this rubric would change."""
    rows = answers.rows(db, question.assignment, question.key)
    return [(row, new) for row in rows if (new := _following(row, rubric, question)) != row]


def set_rubric(db: Database, question: Question, rubric: Rubric) -> None:
    _write(db, question, moves(db, question, rubric))
    store_rubric(db, question.assignment, question.key, rubric)
