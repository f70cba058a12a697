"""How far marking has come: in each assignment, and by each marker of a question."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from statistics import fmean

from staffroom.gradebook import answers, markers
from staffroom.gradebook.answers import Row, Tally
from staffroom.gradebook.store import Database
from staffroom.marking.desk.desk import Desk
from staffroom.marking.desk.questions import Question
from staffroom.marking.desk.selection import marker_of
from staffroom.model.errors import StaffroomError
from staffroom.model.master import Master
from staffroom.model.rubric import Rubric
from staffroom.results.scores import scores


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


def of_assignment(desk: Desk, db: Database, master: Master) -> AssignmentOverview:
    name, states, trouble = master.assignment, Counter[str](), ""
    try:
        states.update(score.standing.state for score in scores(desk.course, db, master))
    except StaffroomError as error:  # a fault in course.toml must not stop the marking
        trouble = str(error)
    tally = answers.tally(db, name, without=desk.settle_groups(db, master))
    at_work = {marker for names in markers.at_work(db, name).values() for marker in names}
    return AssignmentOverview(name, states, trouble, tally, sorted(at_work))


def of_questions(desk: Desk, db: Database, master: Master) -> list[QuestionOverview]:
    at_work, overviews = markers.at_work(db, master.assignment), []
    for question in desk.questions(db, master.assignment).values():
        tally = question.tally(db)
        figures = _by_marker(question.rows(db)) if tally.marked else []
        names = at_work.get(question.key, [])
        overviews.append(QuestionOverview(question, question.rubric(db), tally, names, figures))
    return overviews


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
