"""The list of one question's answers."""

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress

from staffroom.gradebook import answers
from staffroom.gradebook.store import Database
from staffroom.marking.desk.anonymity import concealer
from staffroom.marking.desk.desk import Desk
from staffroom.marking.desk.questions import Place
from staffroom.marking.desk.selection import STATES, Selection, marker_of
from staffroom.model.answer import answer_text
from staffroom.model.errors import StaffroomError

PAGE_ROWS = 100
EXCERPT_CHARACTERS = 160


def review(desk: Desk, db: Database, query: Mapping[str, str]) -> dict[str, object]:
    question = desk.question(db, query["a"], query.get("q", ""))
    selection, rows = Selection.from_query(query), question.rows(db)
    chosen = selection.choose(db, question, rows)
    start = int(typed) if (typed := query.get("from", "")[:9]).isdecimal() else 0
    places = [Place(question, row) for row in chosen[start : start + PAGE_ROWS]]
    authors = answers.authors(db, question.assignment, (place.row.student for place in places))
    names = "names" in query

    def excerpt(place: Place) -> str:
        text, student = "", place.row.student
        with suppress(StaffroomError):  # said when the answer is opened
            text = answer_text(question.cells(desk.course, student), question.cell)[:2000]
        return " ".join((text if names else concealer(authors[student])(text)).split())[
            :EXCERPT_CHARACTERS
        ]

    scores = [row.manual for row in chosen if row.manual is not None]
    return {
        "question": question,
        "rubric": question.rubric(db),
        "selection": selection,
        "states": STATES,
        "markers": Counter(filter(None, map(marker_of, rows))),
        "ticked": Counter(tick for row in rows for tick in row.ticks or ()),
        "count": len(chosen),
        "mean": sum(scores) / len(scores) if scores else None,
        "start": start,
        "step": PAGE_ROWS,
        "names": names,
        "listed": [(place, authors[place.row.student], excerpt(place)) for place in places],
        "causes": {place.id: desk.cause(db, place) for place in places if question.is_test},
    }
