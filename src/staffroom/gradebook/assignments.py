"""Enter a released master in the gradebook, mid-term too, and read it back."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from staffroom.course.folder import choose
from staffroom.gradebook.store import Database, ensure
from staffroom.model.errors import StaffroomError
from staffroom.model.master import Cell, Master, Notebook

_KINDS = {"GradeCell": "grade_cells", "SolutionCell": "solution_cells", "TaskCell": "task_cells"}


class Upheaval(NamedTuple):
    """What a release did to the marks that people had given."""

    set_aside: list[str]  # removed cells that had some, which return with their cell
    reweighted: dict[str, int]  # by cell whose points changed, how many need another look


def released(db: Database, wanted: Sequence[str] = ()) -> list[Master]:
    """The released assignments that `wanted` names, or all of them."""
    stored = dict(
        db.execute("SELECT assignment, master FROM staffroom_master ORDER BY 1").fetchall()
    )
    if not stored:
        raise StaffroomError("Nothing is released yet. Run `staffroom release` first.")
    names = choose(wanted, list(stored), "that `staffroom release` has released")
    return [Master.from_json(stored[name]) for name in names]


def submission_count(db: Database, assignment: str) -> int:
    query = """SELECT count(*) FROM submitted_assignment s
        JOIN assignment a ON a.id = s.assignment_id WHERE a.name = ?"""
    return int(db.execute(query, [assignment]).fetchone()[0])


def enter(db: Database, master: Master, course_id: str) -> Upheaval:
    """Make the gradebook's cells those of `master`, keeping every manual mark and comment."""
    ensure(db, "course", {"id": course_id})
    assignment = ensure(db, "assignment", {"name": master.assignment}, course_id=course_id)
    notebooks, cells = [], []
    reweighted: dict[str, int] = {}
    for notebook in master.notebooks:
        kernel = json.dumps(notebook.metadata.get("kernelspec", {}))
        identity = {"name": notebook.name, "assignment_id": assignment}
        notebooks.append(ensure(db, "notebook", identity, kernelspec=kernel))
        cells += _enter_cells(db, notebook, notebooks[-1], reweighted)
    set_aside = []
    for old in db.execute(
        """SELECT c.id, c.name, c.type, n.name AS notebook FROM base_cell c
        JOIN notebook n ON n.id = c.notebook_id WHERE n.assignment_id = ?""",
        [assignment],
    ).fetchall():
        if old["id"] not in cells and _retire(db, master.assignment, dict(old)):
            set_aside.append(old["name"])
    for (old,) in db.execute(
        "SELECT id FROM notebook WHERE assignment_id = ?", [assignment]
    ).fetchall():
        if old not in notebooks:
            db.execute("DELETE FROM source_cell WHERE notebook_id = ?", [old])
            db.execute("DELETE FROM submitted_notebook WHERE notebook_id = ?", [old])
            db.execute("DELETE FROM notebook WHERE id = ?", [old])
    return Upheaval(sorted(set(set_aside)), reweighted)


def kinds(cell: Cell) -> list[str]:
    """The kinds of row that nbgrader keeps for a cell."""
    if cell.role == "task":
        return ["TaskCell"]
    return ["GradeCell"] * (cell.points is not None) + ["SolutionCell"] * (cell.role == "answer")


def _enter_cells(
    db: Database, notebook: Notebook, notebook_id: str, reweighted: dict[str, int]
) -> list[str]:
    db.execute("DELETE FROM source_cell WHERE notebook_id = ?", [notebook_id])
    ids = []
    for cell in notebook.cells:
        identity = {"name": cell.grade_id, "notebook_id": notebook_id}
        if cell.locked or kinds(cell):
            ensure(
                db,
                "source_cell",
                identity,
                cell_type=cell.type,
                locked=cell.locked,
                source=cell.released if cell.role == "answer" else cell.source,
                checksum=cell.metadata["nbgrader"].get("checksum"),
            )
        for kind in kinds(cell):
            ids.append(ensure(db, "base_cell", identity | {"type": kind}))
            if kind == "SolutionCell":
                ensure(db, _KINDS[kind], {"id": ids[-1]})
                continue
            # Only a zero means the same out of other points.
            flagged = db.execute(
                f"""UPDATE grade SET needs_manual_grade = 1
                WHERE cell_id = :id AND manual_score != 0
                AND :points != (SELECT max_score FROM {_KINDS[kind]} WHERE id = :id)""",
                {"id": ids[-1], "points": cell.points},
            ).rowcount
            if flagged:
                reweighted[cell.grade_id] = flagged
            ensure(db, _KINDS[kind], {"id": ids[-1]}, max_score=cell.points, cell_type=cell.type)
    return ids


def _retire(db: Database, assignment: str, cell: dict[str, str]) -> bool:
    kept = 0
    for table, columns in [
        ("grade", ["manual_score", "extra_credit"]),
        ("comment", ["manual_comment"]),
    ]:
        listed = ", ".join(columns)
        kept += db.execute(
            f"""INSERT INTO staffroom_retired (assignment, notebook, cell, student, {listed})
            SELECT :assignment, :notebook, :name, s.student_id, {listed} FROM {table} t
            JOIN submitted_notebook n ON n.id = t.notebook_id
            JOIN submitted_assignment s ON s.id = n.assignment_id
            WHERE t.cell_id = :id AND coalesce({listed}, NULL) IS NOT NULL
            ON CONFLICT (assignment, notebook, cell, student)
            DO UPDATE SET {", ".join(f"{c} = excluded.{c}" for c in columns)}""",
            {"assignment": assignment, **cell},
        ).rowcount
        db.execute(f"DELETE FROM {table} WHERE cell_id = :id", cell)
    db.execute(f"DELETE FROM {_KINDS[cell['type']]} WHERE id = :id", cell)
    db.execute("DELETE FROM base_cell WHERE id = :id", cell)
    return kept > 0
