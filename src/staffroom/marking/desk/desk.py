"""Hand out answers and take marks. One thread calls it, so its caches need no lock."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from staffroom.course.folder import Course
from staffroom.gradebook import answers, assignments, markers, releases, store
from staffroom.gradebook.answers import OpenRow, Row
from staffroom.gradebook.markers import Marker
from staffroom.gradebook.record import held_reasons, recorded_keys
from staffroom.gradebook.store import Database
from staffroom.marking.desk import saving
from staffroom.marking.desk.likeness import Likeness
from staffroom.marking.desk.questions import Question, copies_in, handle, questions_of
from staffroom.marking.desk.saving import Draft
from staffroom.marking.desk.selection import Selection
from staffroom.model.errors import StaffroomError
from staffroom.model.master import Master

FIRST_READ_SECONDS = 0.3  # enough for an ordinary class; a larger one is finished in slices
FEW_UNREAD = 50  # more are left for between requests
SLICE_SECONDS = 0.005


@dataclass(frozen=True)
class Place:
    question: Question
    row: Row

    @property
    def handle(self) -> str:
        return handle(self.question.assignment, self.row.student)

    @property
    def id(self) -> str:
        return f"{self.question.id}/{self.handle}"


@dataclass
class Conflict(Exception):
    """The mark or the work is no longer what the marker saw."""

    place: Place
    work_changed: bool


@dataclass(frozen=True)
class Seen:
    """An answer as a marker's page shows it."""

    work: str
    version: str
    visit: str


def work_of(place: Place) -> str:
    return f"{place.row.key[:16]}-{place.question.points}"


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
        if (assignment, wanted) not in self._students:
            graded = answers.graded_students(db, assignment)
            self._students |= {(assignment, handle(assignment, each)): each for each in graded}
        if student := self._students.get((assignment, wanted)):
            return Place(question, question.row(db, student))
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

    def next_written(
        self,
        db: Database,
        question: Question,
        open_rows: list[OpenRow],
        marker: Marker,
        after: Place | None,
        skipped: Collection[str],
    ) -> Place | None:
        """The open answer most like the last, that nobody else has open, nor its twin."""
        name, likeness = question.assignment, self.likeness(question, open_rows)
        taken = set(markers.claimed(db, name, question.key, marker))
        twins = {
            twin.student
            for row in open_rows
            if row.student in taken
            for twin in likeness.identical(row, open_rows)
        }
        passed = {each.rpartition("/")[2] for each in skipped}
        free = [
            row
            for row in open_rows
            if row.student not in taken and handle(name, row.student) not in passed
        ]
        if not (free := [row for row in free if row.student not in twins] or free):
            return None
        if after:
            chosen = likeness.nearest(after.row, free)
        else:
            chosen = min(free, key=lambda row: handle(name, row.student))
        return Place(question, question.row(db, chosen.student))

    def next_waiting(
        self,
        db: Database,
        assignment: str,
        marker: Marker,
        after: Place | None,
        skipped: Collection[str],
    ) -> Place | None:
        """The next test that waits for a person: the same student's first, then by cause."""
        free = []
        for question in self.questions(db, assignment).values():
            if question.is_test:
                taken = markers.claimed(db, assignment, question.key, marker)
                rows = question.rows(db, waiting_only=True)
                free += [Place(question, row) for row in rows if row.student not in taken]
        free = [place for place in free if place.id not in skipped]
        student, cause = (after.row.student, self.cause(db, after)) if after else ("", "")

        def order(place: Place) -> tuple[bool, bool, str, str]:
            own = self.cause(db, place)
            return place.row.student != student, own != cause, own, place.handle

        return min(free, key=order, default=None)

    def cause(self, db: Database, place: Place) -> str:
        question, key = place.question, (place.id, place.row.key)
        if key not in self._causes:
            found = answers.outcome(db, question.assignment, question.key, place.row.student)
            self._causes[key] = found.wait.cause if found and found.wait else ""
        return self._causes[key]

    def next_selected(
        self, db: Database, question: Question, selection: Selection, after: Place | None, way: int
    ) -> Place | None:
        """The neighbour in a review. The last answer need not be selected any longer."""
        places = [Place(question, row) for row in selection.choose(db, question, question.rows(db))]
        if after is None:
            return next(iter(places), None)
        if way < 0:
            return next((p for p in reversed(places) if p.handle < after.handle), None)
        return next((p for p in places if p.handle > after.handle), None)

    def twins(
        self, db: Database, place: Place, open_rows: list[OpenRow], marker: Marker
    ) -> list[OpenRow]:
        """The identical answers that nobody has marked or has open."""
        question = place.question
        taken = markers.claimed(db, question.assignment, question.key, marker)
        unmarked = [row for row in open_rows if row.manual is None and row.student not in taken]
        return self.likeness(question, open_rows).identical(place.row, unmarked)

    def save(
        self, db: Database, assignment: str, place_id: str, seen: Seen, draft: Draft, marker: Marker
    ) -> Place:
        with store.transaction(db):
            place = self.place(db, assignment, place_id)
            question, row = place.question, place.row
            if seen.work != work_of(place):
                raise Conflict(place, work_changed=True)
            new = saving.drafted(question, question.rubric(db), row, draft, marker)
            # Asking for what is there is no conflict: the reply to a save may have been lost.
            if new._replace(time="") == row._replace(time=""):
                return place
            if seen.version != saving.version(row):
                raise Conflict(place, work_changed=False)
            saving.save(db, question, [(row, new)], marker, seen.visit)
            return Place(question, question.row(db, row.student))

    def share(
        self, db: Database, assignment: str, place_id: str, seen: Seen, marker: Marker
    ) -> int:
        """Give an answer's mark and comment to its twins. One with a comment keeps its own."""
        with store.transaction(db):
            place = self.place(db, assignment, place_id)
            question, row = place.question, place.row
            if (seen.work, seen.version) != (work_of(place), saving.version(row)):
                raise Conflict(place, work_changed=seen.work != work_of(place))
            if row.manual is None or row.waiting:
                raise StaffroomError("Mark this answer first.")
            rubric, pairs = question.rubric(db), []
            for found in self.twins(db, place, question.open_rows(db), marker):
                twin = question.row(db, found.student)
                draft = Draft("new", row.ticks, str(row.manual), twin.comment or row.comment)
                pairs.append((twin, saving.drafted(question, rubric, twin, draft, marker)))
            if pairs:
                saving.save(db, question, pairs, marker, seen.visit)
            return len(pairs)

    def undo(self, db: Database, assignment: str, marker: Marker) -> tuple[Place, int, int]:
        """The answer of this marker's last act, and how many marks were put back and left."""
        with store.transaction(db):
            act = markers.last_act(db, assignment, marker)
            if act is None:
                raise StaffroomError(f"{marker.name} has nothing to undo in {assignment}.")
            question = self.questions(db, assignment).get("/".join(act.cell))
            undone = saving.undo(db, question, act) if question else 0
            markers.drop_act(db, act)
        if question is None:
            raise StaffroomError("That mark was on a question that is no longer released.")
        place = Place(question, question.row(db, act.changes[0][0].student))
        return place, undone, len(act.changes) - undone

    def edit_rubric(
        self,
        db: Database,
        question: Question,
        typed: Sequence[saving.TypedItem],
        seen: str,
        agreed: int | None,
    ) -> tuple[list[tuple[Row, Row]], bool]:
        """The scores that move, and whether they did: only if `agreed` is their number."""
        rubric = saving.edited(question, typed)
        if agreed:
            store.back_up(self.course, db)
        with store.transaction(db):
            if seen != saving.rubric_version(question.rubric(db)):
                raise StaffroomError(
                    "Another marker changed this rubric while you edited it. "
                    "Close it and open it again."
                )
            moves = saving.moves(db, question, rubric)
            if done := len(moves) == (agreed or 0):
                saving.set_rubric(db, question, rubric)
        return moves, done

    def left_out(self, db: Database, assignment: str) -> int:
        """How many submissions are held or have never been graded."""
        graded = set(recorded_keys(db, assignment)) - set(held_reasons(db, assignment))
        return len(set(self.course.submitters(assignment)) - graded)
