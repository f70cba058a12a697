"""Write one submission's result."""

import json
import sqlite3
from contextlib import suppress
from dataclasses import dataclass, field

import msgspec

from staffroom.gradebook.assignments import kinds
from staffroom.gradebook.store import Database, ensure
from staffroom.model.master import Master, Notebook
from staffroom.model.result import Glance, GradedNotebook, Result, StoredOutcomes
from staffroom.model.standing import CellKey, Mark
from staffroom.model.submission import Rules, Submission


@dataclass
class Change:
    """What a grading did to one student's marks, before any late penalty."""

    before: float | None = None
    after: float = 0
    overridden: list[str] = field(default_factory=list)  # manual marks over a new automatic score
    to_recheck: list[str] = field(default_factory=list)  # manual marks on an answer that changed
    unsettled: list[CellKey] = field(default_factory=list)  # those of them that stood until now


def recorded_keys(db: Database, assignment: str) -> dict[str, str]:
    """The key of each student's result, unless nbgrader has since removed the submission."""
    query = """SELECT r.student, r.key FROM staffroom_result r
        JOIN assignment a ON a.name = r.assignment
        LEFT JOIN submitted_assignment s ON s.assignment_id = a.id AND s.student_id = r.student
        WHERE r.assignment = ? AND (r.held != '' OR s.id IS NOT NULL)"""
    return dict(db.execute(query, [assignment]).fetchall())


def held_reasons(db: Database, assignment: str) -> dict[str, str]:
    query = "SELECT student, held FROM staffroom_result WHERE assignment = ? AND held != ''"
    return dict(db.execute(query, [assignment]).fetchall())


def outcomes_with_waits(db: Database, assignment: str) -> dict[str, StoredOutcomes]:
    """By student, the outcomes among which a test is waiting."""
    query = """SELECT student, outcomes FROM staffroom_result
        WHERE assignment = ? AND outcomes LIKE '%"waiting"%' """
    return {student: read_outcomes(stored) for student, stored in db.execute(query, [assignment])}


def read_outcomes(stored: str) -> StoredOutcomes:
    return msgspec.json.decode(stored, type=StoredOutcomes)


def _is_result_of(earlier: sqlite3.Row | None, submission: Submission) -> bool:
    """Whether a row of staffroom_result scored these very files, under whichever tests."""
    if earlier is None or earlier["held"]:
        return False
    return bool(earlier["key"].startswith(submission.work_key(earlier["tests_key"])))


def _time_of(submission: Submission) -> str | None:
    with suppress(ValueError):  # such work is held, unless a person marks it all the same
        if time := submission.timestamp:
            return time.isoformat(" ", "microseconds")
    return None


@dataclass
class Recorder:
    """Records the results of one assignment."""

    db: Database
    master: Master

    def __post_init__(self) -> None:
        query = "SELECT id FROM assignment WHERE name = ?"
        (self._assignment,) = self.db.execute(query, [self.master.assignment]).fetchone()
        query = "SELECT name, id FROM notebook WHERE assignment_id = ?"
        self._notebooks = dict(self.db.execute(query, [self._assignment]).fetchall())
        query = """SELECT n.name, c.name, c.type, c.id FROM base_cell c
            JOIN notebook n ON n.id = c.notebook_id WHERE n.assignment_id = ?"""
        self._cells = {row[:3]: row[3] for row in self.db.execute(query, [self._assignment])}

    def is_marked_by_hand(self, student: str, submission: Submission) -> bool:
        earlier = self._earlier(student)
        return bool(earlier and earlier["by_hand"]) and _is_result_of(earlier, submission)

    def record(
        self, student: str, rules: Rules, submission: Submission, result: Result, glance: Glance
    ) -> Change:
        """Call it in a transaction. A held result leaves any earlier scores as they were."""
        db, change, earlier = self.db, Change(), self._earlier(student)
        ensure(db, "student", {"id": student})
        outcomes = read_outcomes(earlier["outcomes"]) if earlier else {}
        answers = json.loads(earlier["answers"]) if earlier else {}
        if not result.held:
            identity = {"assignment_id": self._assignment, "student_id": student}
            work = ensure(db, "submitted_assignment", identity, timestamp=_time_of(submission))
            change.before = self._total(student, work, outcomes) if outcomes else None
            # A mark needs another look only if the student has changed something.
            marked = {} if _is_result_of(earlier, submission) else answers
            for notebook in self.master.notebooks:
                graded = result.notebooks[notebook.name]
                self._score(student, work, notebook, graded, marked.get(notebook.name, {}), change)
            outcomes = {name: graded.outcomes for name, graded in result.notebooks.items()}
            answers = {name: graded.answers for name, graded in result.notebooks.items()}
            change.after = self._total(student, work, outcomes)
        row = {
            "assignment": self.master.assignment,
            "student": student,
            "key": rules.key(submission),
            "tests_key": rules.tests_key,
            "held": result.held,
            "by_hand": result.by_hand,
            "notes": json.dumps(result.notes),
            "outcomes": msgspec.json.encode(outcomes).decode(),
            "answers": json.dumps(answers),
            "glance": msgspec.json.encode(glance).decode(),
        }
        columns, values = ", ".join(row), ", :".join(row)
        db.execute(f"INSERT OR REPLACE INTO staffroom_result ({columns}) VALUES (:{values})", row)
        return change

    def _earlier(self, student: str) -> sqlite3.Row | None:
        query = "SELECT * FROM staffroom_result WHERE assignment = ? AND student = ?"
        return next(self.db.execute(query, [self.master.assignment, student]), None)

    def _total(self, student: str, submission: str, outcomes: StoredOutcomes) -> float:
        """The total under these automatic scores and today's manual marks."""
        marks = {
            (notebook, cell): Mark(outcome.score or 0, None, None, waiting=False)
            for notebook, cells in outcomes.items()
            for cell, outcome in cells.items()
        }
        for notebook, cell, manual, extra in self.db.execute(
            """SELECT n.name, c.name, g.manual_score, g.extra_credit FROM submitted_notebook s
            JOIN notebook n ON n.id = s.notebook_id JOIN grade g ON g.notebook_id = s.id
            JOIN base_cell c ON c.id = g.cell_id WHERE s.assignment_id = ?
            UNION ALL SELECT notebook, cell, manual_score, extra_credit FROM staffroom_retired
            WHERE assignment = ? AND student = ?""",
            [submission, self.master.assignment, student],
        ):
            if mark := marks.get((notebook, cell)):
                marks[notebook, cell] = mark._replace(manual=manual, extra=extra)
        return float(sum(mark.score or 0 for mark in marks.values()))

    def _score(
        self,
        student: str,
        submission: str,
        notebook: Notebook,
        graded: GradedNotebook,
        earlier_answers: dict[str, str],
        change: Change,
    ) -> None:
        db = self.db
        identity = {"notebook_id": self._notebooks[notebook.name], "assignment_id": submission}
        sheet = ensure(db, "submitted_notebook", identity)
        query = "SELECT * FROM grade WHERE notebook_id = ?"
        grades = {row["cell_id"]: row for row in db.execute(query, [sheet])}
        flagged = False
        for cell in filter(kinds, notebook.cells):
            ids = [self._cells[notebook.name, cell.grade_id, kind] for kind in kinds(cell)]
            retired = db.execute(
                """DELETE FROM staffroom_retired
                WHERE assignment = ? AND notebook = ? AND cell = ? AND student = ? RETURNING *""",
                [self.master.assignment, notebook.name, cell.grade_id, student],
            ).fetchone()
            answer = graded.answers.get(cell.exercise)
            if cell.role != "test":
                comment = {"auto_comment": "No response." if answer == "" else None}
                if retired and retired["manual_comment"]:
                    comment["manual_comment"] = retired["manual_comment"]
                ensure(db, "comment", {"cell_id": ids[-1], "notebook_id": sheet}, **comment)
            if cell.points is None:
                continue
            score, old = graded.outcomes[cell.grade_id].score, grades.get(ids[0])
            marks = old or retired
            manual, extra = (
                (marks["manual_score"], marks["extra_credit"]) if marks else (None, None)
            )
            changed = earlier_answers.get(cell.exercise, answer) != answer
            if manual is None:
                waiting = score is None
            else:
                waiting = changed or bool(
                    old["needs_manual_grade"] if old else manual > cell.points
                )
                if changed:
                    flagged = True
                    change.to_recheck.append(cell.grade_id)
                    if old and not old["needs_manual_grade"]:
                        change.unsettled.append((notebook.name, cell.grade_id))
                if old and score is not None and score not in (old["auto_score"], manual):
                    change.overridden.append(
                        f"{cell.grade_id} (marked {manual:g}, automatic score now {score:g})"
                    )
            ensure(
                db,
                "grade",
                {"cell_id": ids[0], "notebook_id": sheet},
                auto_score=score,
                manual_score=manual,
                extra_credit=extra,
                needs_manual_grade=waiting,
            )
        db.execute(
            "UPDATE submitted_notebook SET flagged = max(coalesce(flagged, 0), ?) WHERE id = ?",
            [flagged, sheet],
        )
