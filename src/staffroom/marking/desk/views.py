"""What the marking page is told about an answer: its state as data, and its parts as HTML."""

import re
from difflib import SequenceMatcher
from typing import Any

from staffroom.course.submitted import read_submission
from staffroom.gradebook import answers, markers, marks, releases
from staffroom.gradebook.answers import OpenRow, Tally
from staffroom.gradebook.markers import Marker
from staffroom.gradebook.store import Database
from staffroom.marking.desk import queues
from staffroom.marking.desk.desk import Desk
from staffroom.marking.desk.questions import Place, Question
from staffroom.marking.desk.render import fragments
from staffroom.marking.desk.rows import Seen, mark_version
from staffroom.marking.desk.work import Reading, Work
from staffroom.model.errors import StaffroomError
from staffroom.model.rubric import Rubric, Ticks
from staffroom.results.timetable import counted_folder
from staffroom.tables.spreadsheets import format_number

MAX_OFFERED_COMMENTS = 200
MAX_COMPARED_WORDS = 3000  # comparing takes quadratic time

Json = dict[str, Any]


def _as_asked(mark: Ticks | float | None) -> Ticks | str:
    """A mark in the form in which a page asks for it."""
    if isinstance(mark, tuple):
        return mark
    return "" if mark is None else format_number(mark)


def _rubric_view(question: Question, rubric: Rubric) -> Json:
    return {
        "items": [i._asdict() | {"points": format_number(i.points)} for i in rubric.items],
        "points": question.points,
        "full": _as_asked(rubric.full_marks(question.points)),
        "zero": _as_asked(rubric.zero()),
        "html": fragments().items(question, rubric),
    }


def mark_view(db: Database, place: Place) -> Json:
    """All that a save can change."""
    question, row = place.question, place.row
    return {
        "version": mark_version(row),
        "given": _as_asked(row.manual if row.ticks is None else row.ticks),
        "comment": row.comment,
        "open": bool(row.waiting),
        "recheck": row.recheck,
        "standing": fragments().standing(question, row, question.rubric(db)),
        "preview": fragments().preview(row.comment),
    }


def progress_view(desk: Desk, db: Database, question: Question, marker: Marker, tests: bool) -> str:
    """Of one question, or of all the tests of its assignment."""
    name = question.assignment
    counted = [q for q in desk.questions(db, name).values() if q.is_test] if tests else [question]
    tally = answers.tally(db, name, *(q.key for q in counted), without=question.copies)
    others = {n for q in counted for n in markers.claimed(db, name, q.key, marker).values()}
    return str(fragments().progress(tally, sorted(others - {marker.name})))


def students_progress_view(desk: Desk, db: Database, assignment: str, student: str) -> str:
    """Of all the questions of work that is marked by hand."""
    rows = [question.row(db, student) for question in desk.questions(db, assignment).values()]
    waiting = sum(row.waiting for row in rows)
    return str(fragments().progress(Tally(len(rows) - waiting, waiting)))


def _work(desk: Desk, db: Database, place: Place, names: bool) -> Work:
    return Work.of(desk.course, db, place.question.assignment, place.row.student, names)


def answer_view(
    desk: Desk, db: Database, place: Place, open_rows: list[OpenRow], marker: Marker, names: bool
) -> Json:
    question, row, student = place.question, place.row, place.row.student
    name, work, rubric = question.assignment, _work(desk, db, place, names), question.rubric(db)
    try:
        reading, trouble = work.read(place), ""
    except StaffroomError:
        reading, trouble = Reading(), "Its graded copy is missing or out of date."
    before = marks.marked_answer(db, name, student, question.key) if row.recheck else None
    twins = len(queues.twins(desk, db, place, open_rows, marker))
    answer = fragments().answer(
        place=place,
        work=work,
        reading=reading,
        outcome=answers.outcome(db, name, question.key, student),
        changes=None if before is None else _changes(work.hide(before), reading.text),
        trouble=trouble,
        outdated=_is_outdated(desk, db, place),
        holder=markers.claimed(db, name, question.key, marker).get(student),
        twins=twins,
    )
    return {
        "place": place.id,
        "question": question.id,
        "seen": Seen.of(place, rubric)._asdict(),
        "isTest": question.is_test,
        "markable": not trouble,
        "asked": fragments().asked(question, reading.prompt, rubric, reading.drawn),
        "answer": answer,
        "files": fragments().files(work, reading),
        "rubric": _rubric_view(question, rubric),
        "mark": mark_view(db, place),
        "comments": answers.usual_comments(db, name, question.key, MAX_OFFERED_COMMENTS),
        "twins": twins,
    }


def _is_outdated(desk: Desk, db: Database, place: Place) -> bool:
    """Whether the work or the tests have changed since it was graded."""
    name = place.question.assignment
    folder = counted_folder(desk.course, db, place.row.student, name)
    if not folder.is_dir():
        return False
    now = read_submission(folder, desk.course.limits).work_key(releases.tests_key(db, name))
    return not place.row.key.startswith(now)


def _changes(before: str, after: str) -> list[tuple[str, str]]:
    """Stretches that are the same, removed or added, as span, del and ins."""
    old, new = (re.findall(r"\s*\S+", text) for text in (before, after))
    if max(len(old), len(new)) > MAX_COMPARED_WORDS:
        return [("del", before), ("ins", after)]
    stretches = []
    for how, start, end, new_start, new_end in SequenceMatcher(None, old, new).get_opcodes():
        gone, come = "".join(old[start:end]), "".join(new[new_start:new_end])
        stretches += [("span", come)] if how == "equal" else [("del", gone), ("ins", come)]
    return [(tag, text) for tag, text in stretches if text]


def notebook_view(desk: Desk, db: Database, place: Place, names: bool) -> str:
    blocks = _work(desk, db, place, names).notebook(place.question)
    return str(fragments().notebook(place.question, blocks))
