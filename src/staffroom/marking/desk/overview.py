"""How far marking has come: in each assignment, and by each marker of a question."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from statistics import fmean

from staffroom.gradebook import answers, markers
from staffroom.gradebook.answers import Row, Tally
from staffroom.gradebook.record import held_reasons
from staffroom.gradebook.store import Database
from staffroom.marking.desk import blanks
from staffroom.marking.desk.desk import Desk
from staffroom.marking.desk.questions import Question
from staffroom.marking.desk.selection import marker_of
from staffroom.marking.desk.work import Work
from staffroom.model.errors import StaffroomError
from staffroom.model.master import Master
from staffroom.model.rubric import Rubric
from staffroom.results.scores import scores
from staffroom.results.standings import standings
from staffroom.results.timetable import Timetable


@dataclass(frozen=True)
class AssignmentOverview:
    name: str
    states: Counter[str]  # of its students, as `staffroom status` gives them
    trouble: str  # why those cannot be told
    answers: Tally
    at_work: list[str]


@dataclass(frozen=True)
class MarkerFigures:
    """One marker's standing marks on one question."""

    name: str
    marks: int
    mean: float
    typed: int  # how many of them are typed scores
    given: Counter[str]  # how many of the rest have each item


@dataclass(frozen=True)
class QuestionOverview:
    question: Question
    rubric: Rubric
    answers: Tally
    at_work: list[str]
    markers: list[MarkerFigures]
    blanks: int  # of the answers that wait


def of_assignment(
    desk: Desk, db: Database, master: Master, timetable: Timetable | None = None
) -> AssignmentOverview:
    name, states, trouble = master.assignment, Counter[str](), ""
    try:
        scored = scores(desk.course, db, master, timetable=timetable)
        states.update(score.standing.state for score in scored)
    except StaffroomError as error:  # a fault in course.toml must not stop the marking
        trouble = str(error)
    tally = answers.tally(db, name, without=desk.settle_groups(db, master))
    at_work = {marker for names in markers.at_work(db, name).values() for marker in names}
    return AssignmentOverview(name, states, trouble, tally, sorted(at_work))


def of_questions(desk: Desk, db: Database, master: Master) -> list[QuestionOverview]:
    at_work, overviews = markers.at_work(db, master.assignment), []
    for question in desk.questions(db, master.assignment).values():
        tally = question.tally(db)
        overviews.append(
            QuestionOverview(
                question,
                question.rubric(db),
                tally,
                at_work.get(question.key, []),
                _by_marker(_attempted(db, question)) if tally.marked else [],
                0 if question.is_test else len(blanks.unmarked(db, question)),
            )
        )
    return overviews


def held_work(desk: Desk, db: Database, master: Master) -> dict[str, object]:
    """What the grader holds, and how much is held for other causes, such as a group's choice."""
    name, by_grader = master.assignment, held_reasons(db, master.assignment)
    held = [s.student.id for s in standings(desk.course, db, master) if s.state == "held"]
    works = [Work.of(desk.course, db, name, s, names=False) for s in held if s in by_grader]
    return {
        "assignment": name,
        "held": [(work, by_grader[work.student]) for work in sorted(works, key=lambda w: w.handle)],
        "otherwise": len(held) - len(works),
    }


def _attempted(db: Database, question: Question) -> list[Row]:
    """Whoever zeroes the blanks would otherwise seem the harshest marker."""
    blank = answers.maybe_blank(db, question.assignment, question.key)
    return [row for row in question.rows(db) if row.manual or row.student not in blank]


def _by_marker(rows: list[Row]) -> list[MarkerFigures]:
    marked = defaultdict(list)
    for row in rows:
        if row.manual is not None and not row.waiting:
            marked[marker_of(row)].append(row)
    return [
        MarkerFigures(
            name,
            marks=len(own),
            mean=fmean(row.manual or 0 for row in own),
            typed=sum(row.ticks is None for row in own),
            given=Counter(tick for row in own for tick in row.ticks or ()),
        )
        for name, own in sorted(marked.items())
    ]
