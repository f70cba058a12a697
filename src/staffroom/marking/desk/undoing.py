"""Take back a marker's last act, as far as nobody has changed it since."""

from typing import NamedTuple

from staffroom.gradebook import answers, markers
from staffroom.gradebook.markers import Act, Marker
from staffroom.gradebook.rubrics import store_rubric
from staffroom.gradebook.store import Database
from staffroom.marking.desk.desk import Desk
from staffroom.marking.desk.questions import Question
from staffroom.marking.desk.rows import Changes, mark_version, rescored, write
from staffroom.marking.desk.rubrics import moves_under, require_agreement
from staffroom.model.errors import StaffroomError
from staffroom.model.rubric import Rubric


class Undone(NamedTuple):
    said: str
    question: Question | None = None  # with `student`, the answer whose mark it was
    student: str = ""


def undo(desk: Desk, db: Database, assignment: str, marker: Marker, agreed: str) -> Undone:
    """Call it in a transaction."""
    act = markers.last_act(db, assignment, marker)
    if act is None:
        raise StaffroomError(f"{marker.name} has nothing to undo in {assignment}.")
    markers.drop_last_act(db, assignment, marker)
    question = desk.questions(db, assignment).get("/".join(act.cell))
    if question is None:
        return Undone("That was on a question that is no longer released, so nothing changed.")
    if act.rubric and act.edited:
        return _undo_edit(db, question, act, act.rubric, agreed)
    return _undo_marks(db, question, act)


def _untouched(db: Database, question: Question, act: Act) -> Changes:
    """Each row that is still as the act left it, with what it was before."""
    found = []
    for before, after in act.changes:
        now = answers.row(db, question.assignment, question.key, before.student)
        if now and mark_version(now) == mark_version(after):
            found.append((now, before))
    return found


def _undo_marks(db: Database, question: Question, act: Act) -> Undone:
    rubric, points, changes = question.rubric(db), question.points, []
    for now, before in _untouched(db, question, act):
        if rubric != act.rubric:
            before = rescored(before, rubric, points)
        # A mark that was given for other work, or out of more points, needs another look.
        doubtful = now.key != before.key or now.recheck or (before.manual or 0) > points
        changes.append((now, before._replace(waiting=before.waiting or doubtful)))
    write(db, question, changes)
    said = f"Marks undone: {len(changes)}."
    if left := len(act.changes) - len(changes):
        said += f" Changed since, and so left: {left}."
    return Undone(said, question, act.changes[0][0].student)


def _undo_edit(db: Database, question: Question, act: Act, earlier: Rubric, agreed: str) -> Undone:
    """The scores that the edit moved go back. Marks given since then move only by agreement."""
    if question.rubric(db) != act.edited:
        return Undone(f"The rubric of {question.title} was edited again since, so it stays.")
    back = [(now, now._replace(manual=was.manual)) for now, was in _untouched(db, question, act)]
    restored = {now.student for now, _ in back}
    since = [move for move in moves_under(db, question, earlier) if move[0].student not in restored]
    require_agreement(since, agreed)
    write(db, question, back + since)
    store_rubric(db, question.assignment, question.key, earlier)
    moved = len(back + since)
    return Undone(f"Your edit of the rubric of {question.title} is undone. Scores moved: {moved}.")
