"""The desk's whole pages: the list of questions, a review, and the frame in which one marks."""

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode

from jinja2 import ChoiceLoader, PackageLoader

from staffroom.course.answer_cells import answer_text
from staffroom.gradebook import answers, assignments, store
from staffroom.gradebook.store import Database
from staffroom.marking.desk.anonymity import concealer
from staffroom.marking.desk.desk import Desk, Place
from staffroom.marking.desk.selection import STATES, Selection, marker_of
from staffroom.model.errors import StaffroomError
from staffroom.pages.render import TEMPLATES

PAGE_ROWS = 100
EXCERPT_CHARACTERS = 160

_TEMPLATES = TEMPLATES.overlay(
    loader=ChoiceLoader([PackageLoader("staffroom.marking.desk"), PackageLoader("staffroom.pages")])
)


@dataclass(frozen=True)
class Frame:
    """What every page needs of the server."""

    base: str
    nonce: str
    xsrf: str
    account: str

    def link(self, name: str = "", **query: object) -> str:
        return f"{self.base}/{name}".rstrip("/") + f"?{urlencode(query)}" * bool(query)


def fragments() -> Any:
    """The macros that draw the parts of the marking page."""
    return _TEMPLATES.get_template("fragments.html").module


def _render(template: str, frame: Frame, **values: object) -> bytes:
    html = _TEMPLATES.get_template(f"{template}.html").render(values, frame=frame)
    return html.encode(errors="replace")


def refusal(why: str, frame: Frame) -> bytes:
    return _render("refusal", frame, why=why)


def page(desk: Desk, name: str, query: Mapping[str, str], frame: Frame) -> bytes:
    with store.connect(desk.course) as db:
        if "a" not in query:
            return _render("assignments", frame, tallies=_assignments(desk, db))
        assignment = query["a"]
        desk.settle_groups(db, *assignments.released(db, [assignment]))
        if name == "review":
            return _render("review", frame, **_review(desk, db, query))
        questions = list(desk.questions(db, assignment).values())
        if name == "mark":
            selected = Selection.from_query(query).query
            return _render("mark", frame, assignment=assignment, selected=selected)
        tallies = {q: q.tally(db) for q in questions}
        left_out = desk.left_out(db, assignment)
        return _render(
            "questions", frame, assignment=assignment, tallies=tallies, left_out=left_out
        )


def _assignments(desk: Desk, db: Database) -> dict[str, answers.Tally]:
    return {
        m.assignment: answers.tally(db, m.assignment, without=desk.settle_groups(db, m))
        for m in assignments.released(db)
    }


def _review(desk: Desk, db: Database, query: Mapping[str, str]) -> dict[str, object]:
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
