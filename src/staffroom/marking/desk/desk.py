"""What the desk remembers between requests. One thread calls it, so it needs no lock."""

from collections import defaultdict
from dataclasses import dataclass, field

from staffroom.course.folder import Course
from staffroom.gradebook import answers, assignments, releases
from staffroom.gradebook.answers import OpenRow
from staffroom.gradebook.store import Database
from staffroom.marking.desk.likeness import Likeness
from staffroom.marking.desk.questions import Place, Question, copies_in, handle, questions_of
from staffroom.model.errors import StaffroomError
from staffroom.model.master import Master

FIRST_READ_SECONDS = 0.3  # enough for an ordinary class; a larger one is finished in slices
FEW_UNREAD = 50  # more are left for between requests
SLICE_SECONDS = 0.005


@dataclass
class Desk:
    course: Course
    _questions: dict[str, tuple[str, dict[str, Question]]] = field(default_factory=dict)
    _likeness: dict[Question, Likeness] = field(default_factory=dict)
    _students: dict[tuple[str, str], str] = field(default_factory=dict)  # by assignment and handle
    _causes: dict[tuple[str, str], str] = field(default_factory=dict)
    _copies: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))

    def settle_groups(self, db: Database, master: Master) -> set[str]:
        """Find out afresh whose work is not to be marked. Call it outside a transaction."""
        copies = self._copies[master.assignment]
        copies.clear()
        copies.update(copies_in(self.course, db, master))
        return copies

    def questions(self, db: Database, assignment: str) -> dict[str, Question]:
        release = releases.source_digest(db, assignment) + releases.tests_key(db, assignment)
        if assignment not in self._questions or self._questions[assignment][0] != release:
            (master,) = assignments.released(db, [assignment])
            if master.assignment != assignment:
                raise StaffroomError(f"Write the assignment's name in full: {master.assignment}.")
            self._questions[assignment] = (
                release,
                questions_of(db, master, self._copies[assignment]),
            )
        return self._questions[assignment][1]

    def question(self, db: Database, assignment: str, question_id: str) -> Question:
        if found := self.questions(db, assignment).get(question_id):
            return found
        raise StaffroomError(f"{assignment}, as last released, has no question `{question_id}`.")

    def place(self, db: Database, assignment: str, place_id: str) -> Place:
        question_id, _, wanted = place_id.rpartition("/")
        question = self.question(db, assignment, question_id)
        return question.place(db, self.student(db, assignment, wanted))

    def student(self, db: Database, assignment: str, wanted: str) -> str:
        """The id that a handle stands for."""
        if (assignment, wanted) not in self._students:
            graded = answers.graded_students(db, assignment)
            self._students |= {(assignment, handle(assignment, each)): each for each in graded}
        if student := self._students.get((assignment, wanted)):
            return student
        raise StaffroomError(f"{assignment} has no such answer. Choose one from the list.")

    def likeness(self, question: Question, open_rows: list[OpenRow]) -> Likeness:
        first = question not in self._likeness
        likeness = self._likeness.setdefault(question, Likeness(self.course, question))
        likeness.want([] if question.is_test else open_rows)
        if first or len(likeness.unread) <= FEW_UNREAD:
            likeness.read_for(FIRST_READ_SECONDS if first else SLICE_SECONDS)
        return likeness

    def read_a_slice(self) -> bool:
        """Go on comparing answers. False once there is nothing left to read."""
        for likeness in reversed(self._likeness.values()):
            if likeness.unread:
                likeness.read_for(SLICE_SECONDS)
                return True
        return False

    def cause(self, db: Database, place: Place) -> str:
        question, key = place.question, (place.id, place.row.key)
        if key not in self._causes:
            found = answers.outcome(db, question.assignment, question.key, place.row.student)
            self._causes[key] = found.wait.cause if found and found.wait else ""
        return self._causes[key]
