"""What the marking page can ask for. Each action reads a request and returns JSON."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from staffroom.gradebook import markers, store
from staffroom.gradebook.answers import OpenRow
from staffroom.gradebook.markers import Marker
from staffroom.gradebook.store import Database
from staffroom.marking.desk import views
from staffroom.marking.desk.desk import Conflict, Desk, Place, Seen
from staffroom.marking.desk.pages import fragments
from staffroom.marking.desk.saving import Draft, NeedsReason, TypedItem
from staffroom.marking.desk.selection import Selection
from staffroom.marking.desk.views import Json
from staffroom.model.errors import StaffroomError
from staffroom.tables.spreadsheets import format_number

T = TypeVar("T")

MAX_NAME_CHARACTERS = 60


class Request:
    """The JSON that a page sent, checked as it is read."""

    def __init__(self, body: Any, account: str = "") -> None:
        if not isinstance(body, dict):
            raise StaffroomError("The request is no JSON object. Reload the page.")
        self._body, self._account = body, account

    def optional(self, name: str, kind: type[T]) -> T | None:
        value = self._body.get(name)
        if value is not None and not isinstance(value, kind):
            raise StaffroomError(f"The request's `{name}` is of the wrong kind. Reload the page.")
        return value

    def text(self, name: str) -> str:
        return (self.optional(name, str) or "").encode(errors="replace").decode()

    def texts(self, name: str) -> list[str]:
        return [str(each) for each in self.optional(name, list) or ()]

    @property
    def assignment(self) -> str:
        return self.text("assignment")

    @property
    def names(self) -> bool:
        return bool(self.optional("names", bool))

    @property
    def marker(self) -> Marker:
        name = self._account or " ".join(self.text("marker").split())[:MAX_NAME_CHARACTERS]
        if not name:
            raise StaffroomError("Give your name first: it is recorded with each mark.")
        return Marker(name, self.text("tab"))

    @property
    def seen(self) -> Seen:
        return Seen(self.text("work"), self.text("version"), self.text("visit"))


def _open(
    desk: Desk, db: Database, asked: Request, place: Place, open_rows: list[OpenRow] | None = None
) -> Json:
    question = place.question
    if open_rows is None:
        open_rows = [] if question.is_test else question.open_rows(db)
    view = views.answer_view(desk, db, place, open_rows, asked.marker, asked.names)
    return view | _progress(desk, db, asked, place)


def _progress(desk: Desk, db: Database, asked: Request, place: Place) -> Json:
    tests = asked.text("queue") == "waiting"
    return {"progress": views.progress_view(desk, db, place.question, asked.marker, tests)}


def _show(desk: Desk, db: Database, asked: Request) -> Json:
    place = desk.place(db, asked.assignment, asked.text("place"))
    return _open(desk, db, asked, place) | _pulse(desk, db, asked)


def _next(desk: Desk, db: Database, asked: Request) -> Json:
    """Chosen and claimed in one transaction, so that two servers never hand out the same."""
    name, marker, queue = asked.assignment, asked.marker, asked.text("queue")
    skipped, open_rows, after = set(asked.texts("skipped")), None, None
    with store.transaction(db):
        with suppress(StaffroomError):  # there is no last answer, or it has since been held
            after = desk.place(db, name, asked.text("place"))
        if queue == "waiting":
            place = desk.next_waiting(db, name, marker, after, skipped)
        else:
            question = desk.question(db, name, asked.text("question"))
            after = after if after and after.question is question else None
            if queue == "review":
                typed = {k: str(v) for k, v in (asked.optional("selected", dict) or {}).items()}
                way = asked.optional("way", int) or 1
                place = desk.next_selected(db, question, Selection.from_query(typed), after, way)
            else:
                open_rows = question.open_rows(db)
                place = desk.next_written(db, question, open_rows, marker, after, skipped)
        if place:
            markers.claim(db, name, place.question.key, place.row.student, marker)
        else:
            markers.let_go(db, marker)
    return _open(desk, db, asked, place, open_rows) if place else _finished(desk, db, asked)


def _finished(desk: Desk, db: Database, asked: Request) -> Json:
    name, queue = asked.assignment, asked.text("queue")
    questions = list(desk.questions(db, name).values())
    left = {q: q.tally(db).waiting for q in questions}
    here = [
        q
        for q in questions
        if (q.is_test if queue == "waiting" else q.id == asked.text("question"))
    ]
    reply: Json = {
        "end": fragments().finished(name, queue, left, here, len(asked.texts("skipped")))
    }
    if here:
        reply["progress"] = views.progress_view(desk, db, here[0], asked.marker, queue == "waiting")
    return reply


def _pulse(desk: Desk, db: Database, asked: Request) -> Json:
    """The tab still has this answer open."""
    place = desk.place(db, asked.assignment, asked.text("place"))
    with store.transaction(db):
        markers.claim(db, asked.assignment, place.question.key, place.row.student, asked.marker)
    return _progress(desk, db, asked, place)


def _leave(_: Desk, db: Database, asked: Request) -> Json:
    markers.let_go(db, asked.marker)
    return {}


def _save(desk: Desk, db: Database, asked: Request) -> Json:
    ticks = None if asked.optional("ticks", list) is None else tuple(asked.texts("ticks"))
    mark = asked.text("mark")
    draft = Draft(
        "new" if mark == "new" else "confirm" if mark == "confirm" else "same",
        ticks,
        asked.text("typed"),
        asked.optional("comment", str),
    )
    place = desk.save(db, asked.assignment, asked.text("place"), asked.seen, draft, asked.marker)
    return views.state_view(db, place) | _progress(desk, db, asked, place)


def _share(desk: Desk, db: Database, asked: Request) -> Json:
    count = desk.share(db, asked.assignment, asked.text("place"), asked.seen, asked.marker)
    return _show(desk, db, asked) | {"said": f"Identical answers given this mark: {count}."}


def _undo(desk: Desk, db: Database, asked: Request) -> Json:
    place, undone, left = desk.undo(db, asked.assignment, asked.marker)
    with store.transaction(db):
        markers.claim(db, asked.assignment, place.question.key, place.row.student, asked.marker)
    said = f"Marks undone: {undone}." + f" Changed since, and so left: {left}." * bool(left)
    return _open(desk, db, asked, place) | {"said": said}


def _notebook(desk: Desk, db: Database, asked: Request) -> Json:
    place = desk.place(db, asked.assignment, asked.text("place"))
    return {"notebook": views.notebook_view(desk, db, place, asked.names)}


def _rubric(desk: Desk, db: Database, asked: Request) -> Json:
    question = desk.question(db, asked.assignment, asked.text("question"))
    typed = [
        TypedItem(*map(Request(item).text, TypedItem._fields))
        for item in asked.optional("items", list) or ()
    ]
    agreed = asked.optional("agreed", int)
    moves, done = desk.edit_rubric(db, question, typed, asked.text("version"), agreed)
    steps = Counter((old.manual, new.manual) for old, new in moves)
    return {"done": done, "moves": len(moves), "html": fragments().moves(len(moves), steps)}


_ACTIONS: dict[str, Callable[[Desk, Database, Request], Json]] = {
    "show": _show,
    "next": _next,
    "pulse": _pulse,
    "leave": _leave,
    "save": _save,
    "share": _share,
    "undo": _undo,
    "notebook": _notebook,
    "rubric": _rubric,
}


def act(desk: Desk, name: str, asked: Request) -> Json:
    if name not in _ACTIONS:
        raise StaffroomError(f"The desk cannot `{name}`. Reload the page.")
    with store.connect(desk.course) as db:
        try:
            return _ACTIONS[name](desk, db, asked)
        except NeedsReason as error:
            return {"error": str(error), "needsReason": True}
        except Conflict as conflict:
            place = conflict.place
            return {
                "conflict": fragments().conflict(place.question, place.row, conflict.work_changed),
                "workChanged": conflict.work_changed,
                "version": views.state_view(db, place)["version"],
            }


def regrading(desk: Desk, asked: Request) -> Callable[[bool], Json]:
    """The slow part, to run outside the desk's thread. It takes `no_sandbox`."""
    from staffroom.marking.desk.regrade import regrade

    with store.connect(desk.course) as db:
        student = desk.place(db, asked.assignment, asked.text("place")).row.student

    def run(no_sandbox: bool) -> Json:
        summary = regrade(desk.course.root, asked.assignment, student, no_sandbox)
        if student in summary.held:
            return {"error": f"It is now held: {summary.held[student]}"}
        change = summary.changes[student]
        before, after = format_number(change.before or 0), format_number(change.after)
        moved = f"is still {after}" if before == after else f"went from {before} to {after}"
        hidden = "".join(f" An override hides a new score: {c}." for c in change.overridden)
        return {"said": f"Regraded. The total so far {moved}.{hidden}"}

    return run
