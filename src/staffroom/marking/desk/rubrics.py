"""Edit a question's rubric. The scores that are made of its items follow it."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from staffroom.gradebook import answers, markers
from staffroom.gradebook.markers import Act, Marker
from staffroom.gradebook.rubrics import store_rubric
from staffroom.gradebook.store import Database
from staffroom.marking.desk.questions import Question
from staffroom.marking.desk.rows import Changes, rescored, write
from staffroom.model.digests import digest
from staffroom.model.errors import StaffroomError
from staffroom.model.rubric import Item, Rubric
from staffroom.tables.spreadsheets import format_number, parse_number

MAX_ITEM_CHARACTERS = 2000
MAX_ITEMS = 100


class TypedItem(NamedTuple):
    id: str  # "" for a new one
    points: str
    text: str
    published: str


@dataclass
class NeedsAgreement(Exception):
    """Scores would move. Ask again with `agreement`, once the marker has seen which."""

    moves: Changes

    @property
    def agreement(self) -> str:
        return digest(sorted(f"{a.student} {a.manual} {b.manual}" for a, b in self.moves))[:16]


def require_agreement(moves: Changes, agreed: str) -> None:
    if moves and agreed != NeedsAgreement(moves).agreement:
        raise NeedsAgreement(moves)


def typed_rubric(question: Question, typed: Sequence[TypedItem]) -> Rubric:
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


def moves_under(db: Database, question: Question, new: Rubric) -> Changes:
    """The marks whose items are worth something else under `new` than they are now."""
    old, points = question.rubric(db), question.points
    return [
        (row, rescored(row, new, points))
        for row in answers.rows(db, question.assignment, question.key)
        if row.ticks is not None
        if new.score(row.ticks, points) not in (old.score(row.ticks, points), row.manual)
    ]


def edit(db: Database, question: Question, new: Rubric, marker: Marker, agreed: str = "") -> int:
    """Call it in a transaction. Returns how many scores moved."""
    old, moves = question.rubric(db), moves_under(db, question, new)
    require_agreement(moves, agreed)
    if new != old:
        write(db, question, moves)
        store_rubric(db, question.assignment, question.key, new)
        markers.add_act(db, question.assignment, marker, Act(question.key, "", moves, old, new))
    return len(moves)
