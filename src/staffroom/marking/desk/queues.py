"""Which answer a marker is given next."""

from collections.abc import Collection
from functools import cache

from staffroom.gradebook import markers, students
from staffroom.gradebook.answers import OpenRow
from staffroom.gradebook.markers import Marker
from staffroom.gradebook.store import Database
from staffroom.marking.desk.desk import Desk
from staffroom.marking.desk.questions import Place, Question, handle
from staffroom.marking.desk.selection import Selection
from staffroom.model import paper


def next_written(
    desk: Desk,
    db: Database,
    question: Question,
    open_rows: list[OpenRow],
    marker: Marker,
    after: Place | None,
    skipped: Collection[str],
) -> Place | None:
    """The open answer most like the last, that nobody else has open, nor its twin."""
    name, likeness = question.assignment, desk.likeness(question, open_rows)
    taken = set(markers.claimed(db, name, question.key, marker))
    held_twins = {
        twin.student
        for row in open_rows
        if row.student in taken
        for twin in likeness.identical(row, open_rows)
    }
    passed = {each.rpartition("/")[2] for each in skipped}
    free = [
        row
        for row in open_rows
        if row.student not in taken and handle(name, row.student) not in passed
    ]
    if not (free := [row for row in free if row.student not in held_twins] or free):
        return None
    if after:
        chosen = likeness.nearest(after.row, free)
    else:
        chosen = min(free, key=lambda row: handle(name, row.student))
    return question.place(db, chosen.student)


def next_waiting(
    desk: Desk,
    db: Database,
    assignment: str,
    marker: Marker,
    after: Place | None,
    skipped: Collection[str],
) -> Place | None:
    """The next test that waits for a person: the same student's first, then by cause.

    Papers come in the order in which they were printed.
    """
    free = []
    for question in desk.questions(db, assignment).values():
        if question.is_test:
            taken = markers.claimed(db, assignment, question.key, marker)
            rows = question.rows(db, waiting_only=True)
            free += [Place(question, row) for row in rows if row.student not in taken]
    free = [place for place in free if place.id not in skipped]
    student, cause = (after.row.student, desk.cause(db, after)) if after else ("", "")

    @cache
    def pile() -> dict[str, tuple[str, ...]]:
        return {each.id: paper.by_surname(each) for each in students.everyone(db)}

    def order(place: Place) -> tuple[bool, bool, str, tuple[str, ...]]:
        who, own = place.row.student, desk.cause(db, place)
        turn = pile()[who] if own == paper.CAUSE else (place.handle,)
        return who != student, own != cause, own, turn

    return min(free, key=order, default=None)


def next_of_student(
    desk: Desk, db: Database, assignment: str, student: str, skipped: Collection[str]
) -> Place | None:
    """One student's first question that still needs a mark."""
    places = (question.place(db, student) for question in desk.questions(db, assignment).values())
    return next((place for place in places if place.row.waiting and place.id not in skipped), None)


def next_selected(
    db: Database, question: Question, selection: Selection, after: Place | None, way: int
) -> Place | None:
    """The neighbour in a review. The last answer need not be selected any longer."""
    places = [Place(question, row) for row in selection.choose(db, question, question.rows(db))]
    if after is None:
        return next(iter(places), None)
    if way < 0:
        return next((p for p in reversed(places) if p.handle < after.handle), None)
    return next((p for p in places if p.handle > after.handle), None)


def twins(
    desk: Desk, db: Database, place: Place, open_rows: list[OpenRow], marker: Marker
) -> list[OpenRow]:
    """The identical answers that nobody has marked or has open."""
    question = place.question
    taken = markers.claimed(db, question.assignment, question.key, marker)
    unmarked = [row for row in open_rows if row.manual is None and row.student not in taken]
    return desk.likeness(question, open_rows).identical(place.row, unmarked)
