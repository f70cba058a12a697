"""Write one submission's result."""

import json
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from staffroom.gradebook.assignments import kinds
from staffroom.gradebook.store import Database, ensure
from staffroom.model.master import Master, Notebook
from staffroom.model.result import GradedNotebook, Result
from staffroom.model.standing import CellKey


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


def outcomes_with_waits(db: Database, assignment: str) -> dict[str, str]:
    """By student, the stored outcomes among which a test may be waiting."""
    query = (
        "SELECT student, outcomes FROM staffroom_result WHERE assignment = ? AND outcomes LIKE ?"
    )
    return dict(db.execute(query, [assignment, '%"wait":%']).fetchall())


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

    def record(self, student: str, key: str, result: Result, time: datetime | None) -> Change:
        """Call it in a transaction. A held result leaves any earlier scores as they were."""
        db, assignment, change = self.db, self.master.assignment, Change()
        ensure(db, "student", {"id": student})
        earlier = db.execute(
            "SELECT * FROM staffroom_result WHERE assignment = ? AND student = ?",
            [assignment, student],
        ).fetchone()
        outcomes = json.loads(earlier["outcomes"]) if earlier else {}
        answers = json.loads(earlier["answers"]) if earlier else {}
        if not result.held:
            submission = ensure(
                db,
                "submitted_assignment",
                {"assignment_id": self._assignment, "student_id": student},
                timestamp=time and time.isoformat(" ", "microseconds"),
            )
            change.before = self._total(student, submission, outcomes) if outcomes else None
            for notebook in self.master.notebooks:
                graded, name = result.notebooks[notebook.name], notebook.name
                self._score(student, submission, notebook, graded, answers.get(name), change)
            outcomes = {
                name: {cell: outcome.to_stored() for cell, outcome in graded.outcomes.items()}
                for name, graded in result.notebooks.items()
            }
            answers = {name: graded.answers for name, graded in result.notebooks.items()}
            change.after = self._total(student, submission, outcomes)
        details = map(json.dumps, (result.notes, outcomes, answers))
        db.execute(
            "INSERT OR REPLACE INTO staffroom_result VALUES (?, ?, ?, ?, ?, ?, ?)",
            [assignment, student, key, result.held, *details],
        )
        return change

    def _total(self, student: str, submission: str, outcomes: dict[str, dict[str, Any]]) -> float:
        """The total under these automatic scores and today's manual marks."""
        scores = {
            (notebook, cell): outcome["score"] or 0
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
            if (automatic := scores.get((notebook, cell))) is not None:
                scores[notebook, cell] = (automatic if manual is None else manual) + (extra or 0)
        return float(sum(scores.values()))

    def _score(
        self,
        student: str,
        submission: str,
        notebook: Notebook,
        graded: GradedNotebook,
        earlier_answers: dict[str, str] | None,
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
            changed = (earlier_answers or {}).get(cell.exercise, answer) != answer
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
