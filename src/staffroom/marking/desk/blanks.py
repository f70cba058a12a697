"""Answers that were left blank by students who added something else, which may be the answer."""

from collections.abc import Mapping
from typing import NamedTuple

from staffroom.gradebook import answers
from staffroom.gradebook.store import Database
from staffroom.marking.desk import saving
from staffroom.marking.desk.desk import Desk
from staffroom.marking.desk.questions import Place, Question, handle
from staffroom.marking.desk.rows import Seen
from staffroom.marking.desk.saving import Draft, Visit
from staffroom.marking.desk.work import Reading, Work
from staffroom.model.errors import StaffroomError

PAGE_BLANKS = 50


class Blank(NamedTuple):
    place: Place
    seen: Seen
    work: Work
    reading: Reading | None  # None if the graded copy is lost


def unmarked(db: Database, question: Question) -> list[str]:
    """Their students, in the order of their handles."""
    blank = answers.maybe_blank(db, question.assignment, question.key)
    students = blank & {row.student for row in question.open_rows(db) if row.manual is None}
    return sorted(students, key=lambda student: handle(question.assignment, student))


def page(desk: Desk, db: Database, query: Mapping[str, str]) -> dict[str, object]:
    question = desk.question(db, query["a"], query.get("q", ""))
    name, rubric, blanks = question.assignment, question.rubric(db), []
    later = [s for s in unmarked(db, question) if handle(name, s) > query.get("after", "")]
    for student in later[:PAGE_BLANKS]:
        place, work = question.place(db, student), Work.of(desk.course, db, name, student, False)
        try:
            reading = work.read(place)
        except StaffroomError:
            reading = None
        blanks.append(Blank(place, Seen.of(place, rubric), work, reading))
    return {"question": question, "blanks": blanks, "more": len(later) - len(blanks)}


def zero(db: Database, question: Question, shown: Mapping[str, Seen], visit: Visit) -> list[str]:
    """Those of `shown`, by handle, that are still as they were. Returns their handles."""
    rubric, zeroed = question.rubric(db), {}
    draft = Draft(() if rubric.zero() == () else "0")
    for student in unmarked(db, question):
        if seen := shown.get(handle(question.assignment, student)):
            place = question.place(db, student)
            if seen == Seen.of(place, rubric):
                new = saving.drafted(question, rubric, place.row, draft, visit.marker)
                zeroed[place.handle] = (place.row, new)
    saving.record(db, question, list(zeroed.values()), visit)
    return list(zeroed)
