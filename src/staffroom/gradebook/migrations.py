"""Staffroom's own tables, as the numbered steps that make them.

A released step never changes, and uses no code that may: it must read what its format stored.
`PRAGMA user_version` holds the format. Each table's name starts `staffroom_`:

    master, file    each assignment as it was last released
    result          each submission's key, hold, notes, outcomes and answers' digests
    retired         manual marks of cells that were removed
    rubric          each question's items
    marking         each mark's items, reason, marker and time, which count only while
                    nbgrader's `manual_score` is the score that they gave
    marked_answer   answers as they were marked before a resubmission
    undo, claim     what each marker can undo, and has open
    alias           the LMS's ids for students
    collected       facts of each collected attempt
    reported        the times, extensions, drafts and excuses in the LMS's grade file
    group           who is in which group
    typed_time      the attempt that each time under [handed_in] was typed for
    pulled          the version of each student's work that was fetched
    pushed          each grade and page: recorded before it is sent, confirmed once read back
"""

import json
import re
from collections.abc import Callable
from sqlite3 import Connection

from staffroom.course.files import read_tree
from staffroom.course.folder import Course
from staffroom.model.digests import digest, digest_tree

Step = Callable[[Connection, Course], None]


def _sql(script: str) -> Step:
    """A step of statements alone. `executescript` would commit the migration half way."""

    def step(db: Connection, _: Course) -> None:
        for statement in script.split(";"):
            db.execute(statement)

    return step


_FIRST_TABLES = """
CREATE TABLE IF NOT EXISTS staffroom_master (
    assignment TEXT PRIMARY KEY, source_digest TEXT NOT NULL, master TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS staffroom_result (
    assignment TEXT, student TEXT, key TEXT NOT NULL, held TEXT NOT NULL, notes TEXT NOT NULL,
    outcomes TEXT NOT NULL, answers TEXT NOT NULL, PRIMARY KEY (assignment, student));
CREATE TABLE IF NOT EXISTS staffroom_retired (
    assignment TEXT, notebook TEXT, cell TEXT, student TEXT,
    manual_score REAL, extra_credit REAL, manual_comment TEXT,
    PRIMARY KEY (assignment, notebook, cell, student));
CREATE TABLE IF NOT EXISTS staffroom_alias (
    kind TEXT, value TEXT, student TEXT NOT NULL, PRIMARY KEY (kind, value));
CREATE TABLE IF NOT EXISTS staffroom_collected (
    assignment TEXT, student TEXT, attempt TEXT NOT NULL, PRIMARY KEY (assignment, student));
CREATE INDEX IF NOT EXISTS staffroom_grades ON grade (notebook_id);
CREATE INDEX IF NOT EXISTS staffroom_comments ON comment (notebook_id);
CREATE INDEX IF NOT EXISTS staffroom_notebooks ON submitted_notebook (assignment_id);
"""


def _freeze_releases(db: Connection, course: Course) -> None:
    """Format 1 read side files from source/, and hashed them into every key."""
    db.execute(
        """CREATE TABLE staffroom_file (
        assignment TEXT, path TEXT, content BLOB NOT NULL, PRIMARY KEY (assignment, path))"""
    )
    db.execute("ALTER TABLE staffroom_master ADD COLUMN tests_key TEXT NOT NULL DEFAULT ''")
    for name, source_digest, master in db.execute(
        "SELECT assignment, source_digest, master FROM staffroom_master"
    ).fetchall():
        source = read_tree(course.source(name))
        files = _beside_notebooks(source)
        tests_key = digest((master, digest_tree(files)))
        if digest_tree(source) != source_digest and course.release(name).is_dir():
            files = _as_released(read_tree(course.release(name)), files)
        stored = json.loads(master) | {"settings": {}, "executable": []}
        db.execute(
            "UPDATE staffroom_master SET master = ?, tests_key = ? WHERE assignment = ?",
            [json.dumps(stored, sort_keys=True), tests_key, name],
        )
        db.executemany(
            "INSERT INTO staffroom_file VALUES (?, ?, ?)", [(name, *file) for file in files.items()]
        )


def _beside_notebooks(files: dict[str, bytes]) -> dict[str, bytes]:
    return {path: files[path] for path in files if "/" in path or not path.endswith(".ipynb")}


def _as_released(release: dict[str, bytes], in_source: dict[str, bytes]) -> dict[str, bytes]:
    """The side files in a release folder, without what releasing added."""
    added = {path for path in release if path.startswith("lowrank/")}
    added |= {"README.txt", "requirements.txt"} if added else set()
    files = _beside_notebooks(release)
    return {path: files[path] for path in files if path not in added or path in in_source}


_MARKING_TABLES = """
CREATE TABLE staffroom_rubric (
    assignment TEXT, notebook TEXT, cell TEXT, rubric TEXT NOT NULL,
    PRIMARY KEY (assignment, notebook, cell));
CREATE TABLE staffroom_marking (
    assignment TEXT, notebook TEXT, cell TEXT, student TEXT,
    score REAL, ticks TEXT, reason TEXT NOT NULL, marker TEXT NOT NULL, time TEXT NOT NULL,
    PRIMARY KEY (assignment, notebook, cell, student));
CREATE TABLE staffroom_marked_answer (
    assignment TEXT, notebook TEXT, cell TEXT, student TEXT, text TEXT,
    PRIMARY KEY (assignment, notebook, cell, student));
CREATE TABLE staffroom_undo (
    id INTEGER PRIMARY KEY, assignment TEXT NOT NULL, notebook TEXT NOT NULL, cell TEXT NOT NULL,
    marker TEXT NOT NULL, visit TEXT NOT NULL, changes TEXT NOT NULL);
CREATE INDEX staffroom_undo_marker ON staffroom_undo (assignment, marker);
CREATE TABLE staffroom_claim (
    tab TEXT PRIMARY KEY, assignment TEXT NOT NULL, notebook TEXT NOT NULL, cell TEXT NOT NULL,
    student TEXT NOT NULL, marker TEXT NOT NULL, until REAL NOT NULL);
CREATE INDEX staffroom_open ON grade (cell_id, needs_manual_grade, manual_score, notebook_id);
CREATE INDEX staffroom_keys ON staffroom_result (assignment, student, held, key);
CREATE INDEX staffroom_written ON comment (cell_id, manual_comment) WHERE manual_comment != '';
"""

_CLASS_TABLES = """
CREATE TABLE staffroom_group (
    assignment TEXT, student TEXT, name TEXT NOT NULL, chosen INTEGER NOT NULL,
    PRIMARY KEY (assignment, student));
CREATE TABLE staffroom_reported (
    assignment TEXT, student TEXT, handed_in TEXT NOT NULL, extension TEXT NOT NULL,
    draft INTEGER NOT NULL, excused INTEGER NOT NULL, PRIMARY KEY (assignment, student));
CREATE TABLE staffroom_typed_time (
    assignment TEXT, student TEXT, time TEXT NOT NULL, attempt TEXT NOT NULL,
    PRIMARY KEY (assignment, student));
INSERT INTO staffroom_alias SELECT DISTINCT 'listed', student, student FROM staffroom_alias
    WHERE kind IN ('id', 'login', 'number', 'email');
"""


def _follow_the_lms(db: Connection, course: Course) -> None:
    """Earlier formats left these facts of an attempt to be told from its system's name."""
    _sql(_CLASS_TABLES)(db, course)
    for row, text in db.execute("SELECT rowid, attempt FROM staffroom_collected").fetchall():
        attempt = json.loads(text)
        attempt["timed"] = attempt["system"] == "Moodle" or bool(attempt["clock"])
        attempt["first_clock"] = attempt["clock"]
        if attempt["system"] == "Canvas":
            attempt["name"] = re.sub(r"(?i)_?(late_)?(anon_\w+|\d+)$", "", attempt["stem"])
        query = "UPDATE staffroom_collected SET attempt = ? WHERE rowid = ?"
        db.execute(query, [json.dumps(attempt), row])


def _settle_new_marks(db: Connection, _: Course) -> None:
    """nbgrader's Gradebook class stores a new mark, but leaves it flagged as still to be given.

    One above the cell's points stays as its writer left it.
    """
    db.execute(
        """CREATE TRIGGER staffroom_new_mark AFTER UPDATE OF manual_score ON grade
        WHEN new.manual_score IS NOT old.manual_score AND coalesce(new.manual_score, 0) <= (
            SELECT max_score FROM grade_cells WHERE id = new.cell_id
            UNION ALL SELECT max_score FROM task_cells WHERE id = new.cell_id) BEGIN
        UPDATE grade SET needs_manual_grade = coalesce(manual_score, auto_score) IS NULL
        WHERE id = new.id; END"""
    )


_REPORTED_FACTS = """
ALTER TABLE staffroom_reported ADD COLUMN grouped INTEGER NOT NULL DEFAULT 0;
ALTER TABLE staffroom_reported ADD COLUMN unread TEXT NOT NULL DEFAULT '';
UPDATE staffroom_reported SET grouped = 1 WHERE assignment IN (
    SELECT assignment FROM staffroom_collected
    WHERE json_extract(attempt, '$.system') = 'Moodle' AND json_extract(attempt, '$.name') != '');
"""

_UNDO_RUBRICS = """
ALTER TABLE staffroom_undo ADD COLUMN rubric TEXT;
ALTER TABLE staffroom_undo ADD COLUMN edited TEXT
"""


_RESULT_COLUMNS = """
ALTER TABLE staffroom_result ADD COLUMN tests_key TEXT NOT NULL DEFAULT '';
ALTER TABLE staffroom_result ADD COLUMN by_hand INTEGER NOT NULL DEFAULT 0;
ALTER TABLE staffroom_result ADD COLUMN glance TEXT NOT NULL DEFAULT 'null';
UPDATE staffroom_result SET tests_key = coalesce((SELECT tests_key FROM staffroom_master m
    WHERE m.assignment = staffroom_result.assignment), '');
"""

# `grade` and `replaced` have no type, as each is a number or the word "excused".
_TRANSFER_TABLES = """
CREATE TABLE staffroom_pulled (
    assignment TEXT, student TEXT, source TEXT NOT NULL, version TEXT NOT NULL,
    PRIMARY KEY (assignment, student));
CREATE TABLE staffroom_pushed (
    assignment TEXT, student TEXT, source TEXT, grade, page TEXT NOT NULL, replaced,
    graded TEXT NOT NULL, confirmed INTEGER NOT NULL, PRIMARY KEY (assignment, student, source));
"""

# Step n takes a gradebook from format n - 1 to format n. nbgrader's own is format 0.
STEPS: list[Step] = [
    _sql(_FIRST_TABLES),
    _freeze_releases,
    _sql(_MARKING_TABLES),
    _follow_the_lms,
    _settle_new_marks,
    _sql(_REPORTED_FACTS),
    _sql(_UNDO_RUBRICS),
    _sql(_RESULT_COLUMNS),
    _sql(_TRANSFER_TABLES),
]
