"""Grade one student again, in a process of its own: a server has threads, and must not fork."""

import multiprocessing
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from staffroom.batch.autograde import Summary, autograde
from staffroom.course.folder import Course
from staffroom.runners.choice import choose_workers


def regrade_apart(root: Path, assignment: str, student: str, no_sandbox: bool) -> Summary:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(_regrade, root, assignment, student, no_sandbox).result()


def _regrade(root: Path, assignment: str, student: str, no_sandbox: bool) -> Summary:
    course = Course(root)
    workers = choose_workers(course, jobs=1, no_sandbox=no_sandbox)
    (summary,) = autograde(course, [assignment], workers, [student], force=True)
    return summary
