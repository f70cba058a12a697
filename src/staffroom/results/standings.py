"""x"""

import json
from collections import defaultdict
from datetime import datetime

from staffroom.course.folder import Course
from staffroom.course.graded_copy import has_graded_copy
from staffroom.course.submitted import read_submission
from staffroom.gradebook.record import recorded_keys
from staffroom.gradebook.store import Database
from staffroom.model.master import Master
from staffroom.model.result import Outcome
from staffroom.model.standing import CellKey, Mark, Standing, Student
from staffroom.model.submission import Rules


def standings(course: Course, db: Database, master: Master) -> list[Standing]:
    """One for each student in the gradebook or in submitted/, by id."""
    name = master.assignment
    query = f"SELECT {', '.join(Student._fields)} FROM student"
    students = {row["id"]: Student(*row) for row in db.execute(query)}
    submitters, keys = set(course.submitters(name)), recorded_keys(db, name)
    query = """SELECT r.*, s.timestamp, s.extension FROM staffroom_result r
        JOIN assignment a ON a.name = r.assignment
        LEFT JOIN submitted_assignment s ON s.assignment_id = a.id AND s.student_id = r.student
        WHERE r.assignment = ?"""
    results = {row["student"]: row for row in db.execute(query, [name])}
    marks: dict[str, dict[CellKey, Mark]] = defaultdict(dict)
    for student, notebook, cell, automatic, manual, extra, waiting in db.execute(
        "SELECT s.student_id, n.name, c.name, auto_score, manual_score, extra_credit, "
        f"needs_manual_grade FROM grade t {_CELLS_OF_ASSIGNMENT}",
        [name],
    ):
        marks[student][notebook, cell] = Mark(automatic, manual, extra, bool(waiting))
    comments: dict[str, dict[CellKey, str]] = defaultdict(dict)
    for student, notebook, cell, text in db.execute(
        f"SELECT s.student_id, n.name, c.name, manual_comment FROM comment t "
        f"{_CELLS_OF_ASSIGNMENT} AND manual_comment != ''",
        [name],
    ):
        comments[student][notebook, cell] = text

    rules = Rules.of(course, master)
    scored = {(notebook.name, cell.grade_id) for notebook, cell in master.scored()}

    def standing(student: Student) -> Standing:
        if student.id in submitters:
            submission = read_submission(course.submitted(student.id, name), course.limits)
            if not keys.get(student.id, "").startswith(rules.work_key(submission)):
                since = "the work or the tests changed" if student.id in keys else "new"
                return Standing(student, "ungraded", f"{since}; run `staffroom autograde`")
        elif student.id not in keys:
            return Standing(student, "missing", "nothing submitted")
        row, own = results[student.id], marks[student.id]
        if row["held"]:
            return Standing(student, "held", row["held"])
        if student.id in submitters and not has_graded_copy(course, master, student.id, row["key"]):
            return Standing(student, "ungraded", "no graded copy; run `staffroom autograde`")
        if scored != own.keys():
            return Standing(student, "ungraded", "the tests changed, and submitted/ lacks the work")
        open_cells = [
            cell + (" (check the mark again)" if mark.manual is not None else "")
            for (_, cell), mark in own.items()
            if mark.score is None
        ]
        return Standing(
            student,
            "waiting" if open_cells else "graded",
            "to mark: " + ", ".join(sorted(open_cells)) if open_cells else "",
            json.loads(row["notes"]),
            row["timestamp"] and datetime.fromisoformat(row["timestamp"]),
            # SQLAlchemy stores an interval as a date after the epoch.
            row["extension"] and datetime.fromisoformat(row["extension"]) - datetime(1970, 1, 1),
            own,
            {key: Outcome(**outcome) for key, outcome in _by_cell(row["outcomes"]).items()},
            comments[student.id],
            _by_cell(row["answers"]),
            row["key"],
        )

    return [standing(students.get(s, Student(s))) for s in sorted(students.keys() | submitters)]
