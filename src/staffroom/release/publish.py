"""`staffroom release`: build everything, pass the gate, and only then write."""

import shutil
from collections.abc import Sequence
from pathlib import Path

import click
from traitlets.config import Config

from staffroom.course.bank import read_bank
from staffroom.course.files import read_tree, write_atomically, write_tree, zipped
from staffroom.course.folder import Course
from staffroom.course.nbgrader_settings import load_config
from staffroom.course.sources import side_files
from staffroom.gradebook import assignments, store
from staffroom.model.digests import Files, digest_tree
from staffroom.model.errors import Refused, StaffroomError
from staffroom.model.master import Master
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


def release_all(
    course: Course, names: Sequence[str], check_only: bool = False, force: bool = False
) -> None:
    """One refusal does not stop the other assignments."""
    if not names:
        raise StaffroomError("source/ holds no assignment. Put a notebook in source/<name>/.")
    config, masters, refused = load_config(course), [], []

    def refuse(name: str, refusal: Refused) -> None:
        refused.append(name)
        click.echo("\n  ".join([f"{name}: refused", *refusal.faults]), err=True)

    for name in names:
        try:
            masters.append(read_master(course, name, config))
        except Refused as refusal:
            refuse(name, refusal)
    # The gate runs only the instructor's own code, so it may go without a sandbox.
    workers = LocalWorkers(course, "none" if missing_support() else "sandbox")
    with workers.start(masters) as pool:
        for master in masters:
            try:
                click.echo(_release(course, master, config, pool, check_only, force))
            except Refused as refusal:
                refuse(master.assignment, refusal)
    if refused:
        raise StaffroomError(
            f"Not released: {', '.join(refused)}. Any earlier release is as it was. "
            "Mend what is listed above, then run `staffroom release` again."
        )


def _beside_notebooks(course: Course, master: Master) -> Files:
    own = side_files(course, master.assignment)
    own.pop(_FOR_RELEASE_ONLY, None)
    return {**support_files(master, own), **own}


def gate_faults(course: Course, master: Master, config: Config, pool: Pool) -> list[str]:
    bank = read_bank(course, master.assignment)
    leaked = leaks(master, _beside_notebooks(course, master), Markers(config))
    return leaked + grading_faults(Rules.of(course, master), bank, pool)


def _release(
    course: Course, master: Master, config: Config, pool: Pool, check_only: bool, force: bool
) -> str:
    name, markers = master.assignment, Markers(config)
    source_digest = digest_tree(read_tree(course.source(name)))
    beside = _beside_notebooks(course, master)
    if faults := gate_faults(course, master, config, pool):
        raise Refused(faults)
    summary = f"{master.points:g} points, tried on {len(read_bank(course, name))} other answers"
    if check_only:
        return f"{name}: passes the gate ({summary})"
    release, solutions = dict(beside), dict(beside)
    for notebook in master.notebooks:
        file = f"{notebook.name}.ipynb"
        release[file] = released_notebook(notebook)
        previous = course.solutions(name) / file
        if not force and is_current(previous, notebook, markers, beside):
            solutions[file] = previous.read_bytes()
        else:
            solutions[file] = worked_notebook(notebook, markers, beside)
    with course.exclusive():
        notes = _enter(course, master, source_digest, config)
        _replace_folder(course.solutions(name), solutions)
        _replace_folder(course.release(name), release)
        archive = zipped({f"{name}/{path}": content for path, content in release.items()})
        write_atomically(course.release(name).with_name(f"{name}.zip"), archive)
    return "\n  ".join([f"{name}: released as release/{name}.zip ({summary})", *notes])


def _enter(course: Course, master: Master, source_digest: str, config: Config) -> list[str]:
    store.create(course)
    notes = []
    with store.connect(course) as db:
        name = master.assignment
        known = assignments.source_digest(db, name) is not None
        changed = not known or assignments.released(db, [name])[0].to_json() != master.to_json()
        if changed and assignments.submission_count(db, name):
            backup = store.back_up(course, db).relative_to(course.root)
            notes.append(
                f"Work is already graded: backed up to {backup}. Run `staffroom autograde`."
            )
        with store.transaction(db):
            course_id = config.CourseDirectory.get("course_id") or "default_course"
            for cell in assignments.enter(db, master, source_digest, course_id):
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
