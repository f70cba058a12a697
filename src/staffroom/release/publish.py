"""`staffroom release`: build everything, pass the gate, and only then write."""

import shutil
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from traitlets.config import Config

from staffroom.course.bank import read_bank
from staffroom.course.files import read_tree, write_atomically, write_tree, zipped
from staffroom.course.folder import Course
from staffroom.course.nbgrader_settings import load_config
from staffroom.course.sources import side_files, source_digest
from staffroom.gradebook import assignments, releases, store
from staffroom.model.digests import Files
from staffroom.model.errors import Refused, StaffroomError
from staffroom.model.master import Master
from staffroom.model.progress import Report, silent
from staffroom.model.submission import Rules
from staffroom.release.bundle import support_files
from staffroom.release.convert import read_master, released_notebook
from staffroom.release.gate import grading_faults
from staffroom.release.leaks import leaks
from staffroom.release.markers import Markers
from staffroom.release.solutions import is_current, worked_notebook
from staffroom.runners.local import LocalWorkers
from staffroom.runners.pool import Pool
from staffroom.sandbox.confine import missing_support

_FOR_RELEASE_ONLY = "autotests.yml"


@dataclass(frozen=True)
class Verdict:
    """What became of one assignment. With `faults`, it was refused and nothing was written."""

    assignment: str
    faults: Sequence[str] = ()
    points: float = 0
    answers_tried: int = 0
    notes: Sequence[str] = ()


def release_all(
    course: Course,
    names: Sequence[str],
    check_only: bool = False,
    force: bool = False,
    report: Report = silent,
) -> Iterator[Verdict]:
    """Each verdict as it is reached. One refusal does not stop the other assignments."""
    if not names:
        raise StaffroomError("source/ holds no assignment. Put a notebook in source/<name>/.")
    config, masters = load_config(course), []
    for name in names:
        try:
            masters.append(read_master(course, name, config))
        except Refused as refusal:
            yield Verdict(name, refusal.faults)
    # The gate runs only the instructor's own code, so it may go without a sandbox.
    workers = LocalWorkers(course, "none" if missing_support() else "sandbox")
    with workers.start(masters) as pool:
        for master in masters:
            try:
                yield _release(course, master, config, pool, check_only, force, report)
            except Refused as refusal:
                yield Verdict(master.assignment, refusal.faults)


def _beside_notebooks(course: Course, master: Master) -> Files:
    own = side_files(course, master.assignment)
    own.pop(_FOR_RELEASE_ONLY, None)
    return {**support_files(master, own), **own}


def gate_faults(course: Course, master: Master, config: Config, pool: Pool) -> list[str]:
    bank = read_bank(course, master.assignment)
    leaked = leaks(master, _beside_notebooks(course, master), Markers(config))
    rules = Rules(master, side_files(course, master.assignment), course.limits)
    return leaked + grading_faults(rules, bank, pool)


def _release(
    course: Course,
    master: Master,
    config: Config,
    pool: Pool,
    check_only: bool,
    force: bool,
    report: Report,
) -> Verdict:
    name, markers = master.assignment, Markers(config)
    released_from, files = source_digest(course, name), side_files(course, name)
    beside = _beside_notebooks(course, master)
    if faults := gate_faults(course, master, config, pool):
        raise Refused(faults)
    verdict = Verdict(name, points=master.points, answers_tried=len(read_bank(course, name)))
    if check_only:
        return verdict
    release, solutions = dict(beside), dict(beside)
    for notebook in master.notebooks:
        file = f"{notebook.name}.ipynb"
        release[file] = released_notebook(notebook)
        previous = course.solutions(name) / file
        if not force and is_current(previous, notebook, markers, beside):
            solutions[file] = previous.read_bytes()
        else:
            solutions[file] = worked_notebook(notebook, markers, beside)
    with course.exclusive(report):
        notes = _enter(course, master, files, released_from, config)
        _replace_folder(course.solutions(name), solutions)
        _replace_folder(course.release(name), release)
        archive = zipped({f"{name}/{path}": content for path, content in release.items()})
        write_atomically(course.release(name).with_name(f"{name}.zip"), archive)
    return replace(verdict, notes=notes)


def _enter(
    course: Course, master: Master, files: Files, released_from: str, config: Config
) -> list[str]:
    store.create(course)
    notes = []
    with store.connect(course) as db:
        graded = assignments.submission_count(db, master.assignment)
        if graded and releases.changes_tests(db, master, files):
            backup = store.back_up(course, db).relative_to(course.root)
            notes.append(
                f"Work is already graded: backed up to {backup}. Run `staffroom autograde`."
            )
        with store.transaction(db):
            course_id = config.CourseDirectory.get("course_id") or "default_course"
            releases.freeze(db, master, files, released_from)
            for cell in assignments.enter(db, master, course_id):
                notes.append(f"`{cell}` is gone. Its manual marks are kept, and return if it does.")
    return notes


def _replace_folder(folder: Path, files: Files) -> None:
    """Build the new folder beside the old one, so that a failure leaves the old one whole."""
    if folder.is_dir() and read_tree(folder) == files:
        return
    new, old = (folder.with_name(f".{folder.name}.{age}") for age in ("new", "old"))
    for leftover in (new, old):
        shutil.rmtree(leftover, ignore_errors=True)
    write_tree(new, files)
    if folder.exists():
        folder.rename(old)
    new.rename(folder)
    shutil.rmtree(old, ignore_errors=True)
