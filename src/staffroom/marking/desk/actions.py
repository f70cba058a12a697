"""What the marking page can ask for. Each action reads a request and returns JSON."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress

from staffroom.gradebook import markers, store
from staffroom.gradebook.answers import OpenRow
from staffroom.gradebook.store import Database
from staffroom.marking.desk import blanks, queues, rubrics, saving, undoing, views
from staffroom.marking.desk.desk import Desk
from staffroom.marking.desk.questions import Place, Question
from staffroom.marking.desk.render import fragments
from staffroom.marking.desk.request import Request
from staffroom.marking.desk.rows import Outdated, mark_version, rubric_version
from staffroom.marking.desk.rubrics import NeedsAgreement, TypedItem
from staffroom.marking.desk.selection import Selection
from staffroom.marking.desk.views import Json
from staffroom.model.errors import StaffroomError


def _place(desk: Desk, db: Database, asked: Request) -> Place:
    return desk.place(db, asked.assignment, asked.text("place"))


def _question(desk: Desk, db: Database, asked: Request) -> Question:
    return desk.question(db, asked.assignment, asked.text("question"))


def _claim(db: Database, asked: Request, place: Place) -> None:
    markers.claim(db, asked.assignment, place.question.key, place.row.student, asked.marker)


def _progress(desk: Desk, db: Database, asked: Request, question: Question) -> Json:
    if asked.text("queue") == "student":
        student = desk.student(db, asked.assignment, asked.text("of"))
        return {"progress": views.students_progress_view(desk, db, asked.assignment, student)}
    tests = asked.text("queue") == "waiting"
    return {"progress": views.progress_view(desk, db, question, asked.marker, tests)}


def _opened(
    desk: Desk, db: Database, asked: Request, place: Place, open_rows: list[OpenRow] | None = None
) -> Json:
    question = place.question
    if open_rows is None:
        open_rows = [] if question.is_test else question.open_rows(db)
    view = views.answer_view(desk, db, place, open_rows, asked.marker, asked.names)
    return view | _progress(desk, db, asked, question)


def _show(desk: Desk, db: Database, asked: Request) -> Json:
    with store.transaction(db):
        place = _place(desk, db, asked)
        _claim(db, asked, place)
    return _opened(desk, db, asked, place)


def _next(desk: Desk, db: Database, asked: Request) -> Json:
    """Chosen and claimed in one transaction, so that two servers never hand out the same."""
    name, marker, queue = asked.assignment, asked.marker, asked.text("queue")
    skipped, open_rows, after = set(asked.texts("skipped")), None, None
    with store.transaction(db):
        with suppress(StaffroomError):  # there is no last answer, or it has since been held
            after = _place(desk, db, asked)
        if queue == "waiting":
            place = queues.next_waiting(desk, db, name, marker, after, skipped)
        elif queue == "student":
            student = desk.student(db, name, asked.text("of"))
            place = queues.next_of_student(desk, db, name, student, skipped)
        else:
            question = _question(desk, db, asked)
            after = after if after and after.question is question else None
            if queue == "review":
                typed = {k: str(v) for k, v in (asked.optional("selected", dict) or {}).items()}
                way = asked.optional("way", int) or 1
                place = queues.next_selected(db, question, Selection.from_query(typed), after, way)
            else:
                open_rows = question.open_rows(db)
                place = queues.next_written(desk, db, question, open_rows, marker, after, skipped)
        if place:
            _claim(db, asked, place)
    return _opened(desk, db, asked, place, open_rows) if place else _end(desk, db, asked)


def _end(desk: Desk, db: Database, asked: Request) -> Json:
    """The page after the last answer of a queue."""
    name, queue = asked.assignment, asked.text("queue")
    markers.let_go(db, asked.marker)
    if queue == "student":
        student = desk.student(db, name, asked.text("of"))
        unfinished = queues.next_of_student(desk, db, name, student, ()) is not None
        return {"end": fragments().finished_student(name, unfinished)}
    left = {q: q.tally(db).waiting for q in desk.questions(db, name).values()}
    if queue == "waiting":
        here, rubric = [question for question in left if question.is_test], None
    else:
        here = [_question(desk, db, asked)]
        rubric = here[0].rubric(db)
    passed_over = bool(asked.texts("skipped"))
    return {
        "end": fragments().finished(name, queue, left, here, passed_over, rubric),
        "seen": {"rubric": rubric_version(rubric) if rubric else ""},
    } | (_progress(desk, db, asked, here[0]) if here else {})


def _pulse(desk: Desk, db: Database, asked: Request) -> Json:
    """The tab still has this answer open."""
    with store.transaction(db):
        place = _place(desk, db, asked)
        _claim(db, asked, place)
    return _progress(desk, db, asked, place.question)


def _leave(_: Desk, db: Database, asked: Request) -> Json:
    markers.let_go(db, asked.marker)
    return {}


def _save(desk: Desk, db: Database, asked: Request) -> Json:
    with store.transaction(db):
        saving.save(db, _place(desk, db, asked), asked.seen, asked.draft, asked.visit)
        place = _place(desk, db, asked)
    return {"mark": views.mark_view(db, place)} | _progress(desk, db, asked, place.question)


def _preview(_: Desk, __: Database, asked: Request) -> Json:
    return {"preview": fragments().preview(asked.text("comment"))}


def _share(desk: Desk, db: Database, asked: Request) -> Json:
    with store.transaction(db):
        place = _place(desk, db, asked)
        question = place.question
        twins = queues.twins(desk, db, place, question.open_rows(db), asked.marker)
        rows = [question.row(db, twin.student) for twin in twins]
        saving.share(db, place, asked.seen, rows, asked.visit)
    return _show(desk, db, asked) | {"said": f"Identical answers given this mark: {len(rows)}."}


def _zero_blanks(desk: Desk, db: Database, asked: Request) -> Json:
    shown = {each.text("handle"): each.seen for each in asked.parts("shown")}
    with store.transaction(db):
        return {"zeroed": blanks.zero(db, _question(desk, db, asked), shown, asked.visit)}


def _undo(desk: Desk, db: Database, asked: Request) -> Json:
    """With the answer whose mark it was, if that can still be opened."""
    with store.transaction(db):
        undone = undoing.undo(desk, db, asked.assignment, asked.marker, asked.text("agreed"))
    reply: Json = {"said": undone.said}
    if undone.question:
        with suppress(StaffroomError):
            reply["place"] = undone.question.place(db, undone.student).id
    return reply


def _notebook(desk: Desk, db: Database, asked: Request) -> Json:
    return {"notebook": views.notebook_view(desk, db, _place(desk, db, asked), asked.names)}


def _rubric(desk: Desk, db: Database, asked: Request) -> Json:
    question, agreed = _question(desk, db, asked), asked.text("agreed")
    typed = [TypedItem(*map(item.text, TypedItem._fields)) for item in asked.parts("items")]
    new = rubrics.typed_rubric(question, typed)
    if agreed:
        store.back_up(desk.course, db)
    with store.transaction(db):
        now = question.rubric(db)
        if asked.seen.rubric != rubric_version(now):
            return {"conflict": fragments().edited_meanwhile(now), "rubric": rubric_version(now)}
        moved = rubrics.edit(db, question, new, asked.marker, agreed)
    return {"said": f"Rubric saved. Scores moved: {moved}."}


def _publish(desk: Desk, db: Database, asked: Request) -> Json:
    with store.transaction(db):
        question = _question(desk, db, asked)
        now = question.rubric(db)
        if asked.seen.rubric != rubric_version(now):
            return {"said": "The rubric changed, so nothing was published. Read it again."}
        rubrics.edit(db, question, now.published_as_worded(), asked.marker)
    return {"said": f"Items published: {len(now.unpublished)}."}


_ACTIONS: dict[str, Callable[[Desk, Database, Request], Json]] = {
    "show": _show,
    "next": _next,
    "end": _end,
    "pulse": _pulse,
    "leave": _leave,
    "save": _save,
    "preview": _preview,
    "share": _share,
    "zero_blanks": _zero_blanks,
    "undo": _undo,
    "notebook": _notebook,
    "rubric": _rubric,
    "publish": _publish,
}


def act(desk: Desk, name: str, asked: Request) -> Json:
    if name not in _ACTIONS:
        raise StaffroomError(f"The desk cannot `{name}`. Reload the page.")
    with store.connect(desk.course) as db:
        try:
            return _ACTIONS[name](desk, db, asked)
        except saving.NeedsReason as error:
            return {"error": str(error), "needsReason": True}
        except NeedsAgreement as needed:
            steps = Counter((old.manual, new.manual) for old, new in needed.moves)
            return {"agreement": needed.agreement, "moves": fragments().moves(steps)}
        except Outdated as outdated:
            reply = {"conflict": fragments().conflict(outdated.part, outdated.place)}
            if outdated.part == "mark":  # only that can be overruled
                reply["mark"] = mark_version(outdated.place.row)
            return reply
