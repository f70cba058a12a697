"""Each assignment as it was last released: its master and side files, frozen together."""

import ast
import json

from staffroom.analysis import pycode
from staffroom.gradebook.store import Database
from staffroom.model.digests import Files, digest, digest_tree
from staffroom.model.limits import Limits
from staffroom.model.master import Cell, Master
from staffroom.model.submission import Rules


def _substance(cell: Cell) -> str:
    tree = pycode.parse(cell.source) if cell.type == "code" else None
    return ast.dump(tree) if tree else cell.source


def _digest_tests(master: Master, files: Files) -> str:
    """What an instructor can change that withdraws a grade. Prose and comments do not."""
    cells = [
        [notebook.name, cell.id, cell.role, cell.grade_id, cell.points, _substance(cell)]
        + (["bonus"] if cell.bonus else [])
        for notebook in master.notebooks
        for cell in notebook.cells
        if cell.role != "text"
    ]
    described = json.dumps([cells, master.settings, master.executable], sort_keys=True)
    return digest((described, digest_tree(files)))


def _column(db: Database, assignment: str, column: str) -> str:
    query = f"SELECT {column} FROM staffroom_master WHERE assignment = ?"
    return next((row[0] for row in db.execute(query, [assignment])), "")


def source_digest(db: Database, assignment: str) -> str:
    """The digest of source/<assignment>/ at its last release, or "" if it had none."""
    return _column(db, assignment, "source_digest")


def tests_key(db: Database, assignment: str) -> str:
    return _column(db, assignment, "tests_key")


def side_files(db: Database, assignment: str) -> dict[str, bytes]:
    query = "SELECT path, content FROM staffroom_file WHERE assignment = ? ORDER BY path"
    return dict(db.execute(query, [assignment]).fetchall())


def rules(db: Database, master: Master, limits: Limits, grader: str = "") -> Rules:
    name = master.assignment
    return Rules(
        master, side_files(db, name), limits.for_master(master), tests_key(db, name), grader
    )


def last_master(db: Database, assignment: str) -> Master | None:
    stored = _column(db, assignment, "master")
    return Master.from_json(stored) if stored else None


def changes_tests(db: Database, master: Master, files: Files) -> bool:
    """Whether releasing these would withdraw the grades given so far."""
    name = master.assignment
    last = last_master(db, name)
    return not last or _digest_tests(last, side_files(db, name)) != _digest_tests(master, files)


def freeze(db: Database, master: Master, files: Files, source_digest: str) -> None:
    """Unchanged tests keep their key, so no change to how keys are made withdraws a grade."""
    name = master.assignment
    key = _digest_tests(master, files) if changes_tests(db, master, files) else tests_key(db, name)
    db.execute(
        """INSERT OR REPLACE INTO staffroom_master (assignment, source_digest, master, tests_key)
        VALUES (?, ?, ?, ?)""",
        [name, source_digest, master.to_json(), key],
    )
    db.execute("DELETE FROM staffroom_file WHERE assignment = ?", [name])
    db.executemany(
        "INSERT INTO staffroom_file VALUES (?, ?, ?)", [(name, *file) for file in files.items()]
    )
