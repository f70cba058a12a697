"""Courses to measure on, and the stopwatch."""

import os
import shutil
import sqlite3
import subprocess
import sys
import sysconfig
import time
from collections.abc import Iterable
from contextlib import closing, suppress
from pathlib import Path

import psutil

from staffroom.course.folder import Course
from staffroom.gradebook import assignments, store
from staffroom.model.master import Master
from tools.simulate import simulate

SIZES = (30, 3000)  # of a small class and a large one
# As in an activated environment, with bytecode allowed and no thread count set.
ENVIRONMENT = {
    name: value
    for name, value in os.environ.items()
    if name != "PYTHONDONTWRITEBYTECODE" and not name.endswith("_NUM_THREADS")
} | {"PATH": sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]}


def start(folder: Path, *command: object, **variables: str) -> subprocess.Popen[bytes]:
    with (folder / "log.txt").open("ab") as log:
        environment = ENVIRONMENT | variables
        words = [str(word) for word in command]
        return subprocess.Popen(words, cwd=folder, env=environment, stdout=log, stderr=log)


def finish(folder: Path, process: subprocess.Popen[bytes]) -> None:
    if process.wait():
        sys.exit(f"{process.args!r} failed:\n{(folder / 'log.txt').read_text()}")


def seconds(folder: Path, *command: object, **variables: str) -> float:
    """The wall time of a whole command, start-up included."""
    began = time.perf_counter()
    finish(folder, start(folder, *command, **variables))
    return time.perf_counter() - began


def seconds_and_megabytes(folder: Path, *command: object) -> tuple[float, float]:
    """Also the peak memory of all its processes, with shared pages counted once."""
    began, process, peak = time.perf_counter(), start(folder, *command), 0
    root = psutil.Process(process.pid)
    while process.poll() is None:
        with suppress(psutil.Error):
            family = [root, *root.children(recursive=True)]
            peak = max(peak, sum(member.memory_full_info().pss for member in family))
        with suppress(subprocess.TimeoutExpired):
            process.wait(0.5)
    finish(folder, process)
    return time.perf_counter() - began, peak / 2**20


def master_of(root: Path, lesson: str) -> Master:
    with store.connect(Course(root)) as db:
        return assignments.released(db, [lesson])[0]


def with_class(released: Path, root: Path, lesson: str, size: int, seed: int) -> Path:
    """A copy of the released course, with a simulated class's work on one lesson."""
    shutil.copytree(released, root, ignore=shutil.ignore_patterns("release", "solutions"))
    for student, work in simulate(Course(root), master_of(root, lesson), size, seed).items():
        work.save(Course(root), student, lesson)
    return root


def stock_course(ours: Path, root: Path, lesson: str, students: Iterable[str]) -> Path:
    """The same master and these students' work, released by nbgrader with no configuration."""
    for part in (f"source/{lesson}", *(f"submitted/{student}/{lesson}" for student in students)):
        shutil.copytree(ours / part, root / part)
    seconds(root, "nbgrader", "generate_assignment", lesson)
    return root


def cell_scores(root: Path) -> dict[tuple[str, str], float | None]:
    with closing(sqlite3.connect(root / "gradebook.db")) as db:
        rows = db.execute(
            """SELECT s.student_id, c.name, auto_score FROM grade g
            JOIN base_cell c ON c.id = g.cell_id JOIN submitted_notebook n ON n.id = g.notebook_id
            JOIN submitted_assignment s ON s.id = n.assignment_id"""
        )
        return {(student, cell): score for student, cell, score in rows}


def lesson_or_last(released: Path, number: str) -> str:
    """The lesson of this number, or the last of those chosen if it is not among them."""
    lessons = Course(released).sources()
    return next((name for name in lessons if name.startswith(number)), lessons[-1])
