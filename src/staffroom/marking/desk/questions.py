"""A released assignment as the desk sees it: every scored cell is a question."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

from markupsafe import Markup

from lowrank.checks.quiz import QuizQuestion
from staffroom.analysis.quizzes import is_quiz
from staffroom.course.folder import Course
from staffroom.course.graded_copy import read_graded_copy
from staffroom.gradebook import answers, releases
from staffroom.gradebook.answers import OpenRow, Row, Tally
from staffroom.gradebook.groups import groups
from staffroom.gradebook.rubrics import stored_rubrics
from staffroom.gradebook.store import Database
from staffroom.model.answer import GradedCell
from staffroom.model.digests import digest
from staffroom.model.errors import StaffroomError
from staffroom.model.exercises import Exercise
from staffroom.model.master import Cell, Master
from staffroom.model.rubric import Rubric
from staffroom.model.standing import CellKey
from staffroom.pages.layout import Layout
from staffroom.questions.paper import Box, QuestionPrinter
from staffroom.questions.typeset import block
from staffroom.release.schemes import Guide, guide
from staffroom.results.standings import standings


@dataclass(frozen=True, eq=False)
class Question:
    master: Master
    layout: Layout
    exercise: Exercise
    cell: Cell
    copies: set[str]  # students whose work counts under another member of their group

    @property
    def assignment(self) -> str:
        return self.master.assignment

    @cached_property
    def key(self) -> CellKey:
        return self.exercise.notebook, self.cell.grade_id

    @property
    def id(self) -> str:
        return "/".join(self.key)

    @property
    def points(self) -> float:
        return self.cell.points or 0

    @property
    def is_test(self) -> bool:
        return self.cell.role == "test"

    @property
    def title(self) -> str:
        title = self.exercise.title
        if len(self.master.notebooks) > 1:
            title = f"{self.exercise.notebook}: {title}"
        return f"{title} · `{self.cell.grade_id}`" if self.is_test else title

    @cached_property
    def guide(self) -> Guide:
        return guide(self.master, self.cell)

    @cached_property
    def _printer(self) -> QuestionPrinter | None:
        return QuestionPrinter(self.exercise) if self.is_test and is_quiz(self.master) else None

    def drawn_for(self, student_id: str) -> tuple[Markup, Box] | None:
        """Of a quiz's drawn question: its text with this id's numbers, and this part's key."""
        if not self._printer:
            return None
        box = self._printer.printed(student_id).boxes[self.exercise.scored.index(self.cell)]
        drawn = (each for each in self._printer.personal if isinstance(each, QuizQuestion))
        text = "\n\n".join(each.markdown(student_id) for each in drawn)
        return (block(text), box) if box.answer else None

    def rubric(self, db: Database) -> Rubric:
        """The scheme's, until one is used or edited."""
        return stored_rubrics(db, self.assignment).get(self.key, self.guide.rubric)

    def rows(self, db: Database, waiting_only: bool = False) -> list[Row]:
        found = answers.rows(db, self.assignment, self.key, waiting_only)
        return [row for row in found if not row.held and row.student not in self.copies]

    def open_rows(self, db: Database) -> list[OpenRow]:
        found = answers.open_rows(db, self.assignment, self.key)
        return [row for row in found if row.student not in self.copies]

    def tally(self, db: Database) -> Tally:
        return answers.tally(db, self.assignment, self.key, without=self.copies)

    def row(self, db: Database, student: str) -> Row:
        found = answers.row(db, self.assignment, self.key, student)
        if found is None or found.held:
            raise StaffroomError(
                "This work is now held or not graded. `staffroom status` says why."
            )
        return found

    def place(self, db: Database, student: str) -> "Place":
        return Place(self, self.row(db, student))

    def cells(self, course: Course, student: str) -> list[GradedCell]:
        return read_graded_copy(course, student, self.assignment, self.layout.notebook)


@dataclass(frozen=True)
class Place:
    """One student's answer to a question, and its mark."""

    question: Question
    row: Row

    @property
    def handle(self) -> str:
        return handle(self.question.assignment, self.row.student)

    @property
    def id(self) -> str:
        return f"{self.question.id}/{self.handle}"


def questions_of(db: Database, master: Master, copies: set[str]) -> dict[str, Question]:
    """By id, in reading order."""
    files = releases.side_files(db, master.assignment)
    layouts = [Layout(notebook, files) for notebook in master.notebooks]
    found = (
        Question(master, layout, exercise, cell, copies)
        for layout in layouts
        for exercise in layout.exercises
        for cell in exercise.scored
    )
    return {question.id: question for question in found}


def copies_in(course: Course, db: Database, master: Master) -> set[str]:
    """Who handed in their group's work a second time. It is slow to settle, and rarely needed."""
    graded = set(answers.graded_students(db, master.assignment))
    if all(len(graded.intersection(team.members)) < 2 for team in groups(db, master.assignment)):
        return set()
    return graded - {standing.student.id for standing in standings(course, db, master)}


@lru_cache(maxsize=100_000)
def handle(assignment: str, student: str) -> str:
    """What stands for a student in pages and addresses. It differs between assignments."""
    return digest([assignment, student])[:12]
