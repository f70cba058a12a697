"""`staffroom release`: build everything, pass the gate, and only then write."""

import shutil
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, replace
from fnmatch import fnmatch
from pathlib import Path

from staffroom.course.files import is_ignored, read_tree, write_atomically, write_tree, zipped
from staffroom.course.folder import Course
from staffroom.gradebook import assignments, releases, store
from staffroom.model.digests import Files
from staffroom.model.errors import Refused, StaffroomError
from staffroom.model.master import Master
from staffroom.model.progress import Report, silent
from staffroom.questions.files import BadTemplates
from staffroom.questions.practice import lesson_practice
from staffroom.release import skips
from staffroom.release.candidate import Candidate
from staffroom.release.convert import released_notebook
from staffroom.release.findings import Finding
from staffroom.release.remarks import cost_to_earlier_work, new_exercises
from staffroom.release.renamed import require_not_renamed
from staffroom.release.solutions import worked_notebooks
from staffroom.release.strays import stray_masters
from staffroom.runners.canary import solution
from staffroom.runners.local import LocalWorkers
from staffroom.runners.pool import Pool
from staffroom.sandbox.confine import missing_support

_USUAL_KILOBYTES = 100_000  # nbgrader's `max_file_size`


@dataclass(frozen=True)
class Verdict:
    """What became of one assignment. With `faults`, it was refused and nothing was written."""

    assignment: str
    faults: Sequence[str] = ()
    points: float = 0
    answers_tried: int = 0
    notes: Sequence[str] = ()
    warnings: Sequence[str] = ()


def release_all(
    course: Course,
    names: Sequence[str],
    check_only: bool = False,
    force: bool = False,
    report: Report = silent,
) -> Iterator[Verdict]:
    """Each verdict as it is reached. One refusal does not stop the other assignments."""
    strays = list(stray_masters(course))
    if not names:
        folder = course.layout.source_directory
        remedies = [text for _, text in strays] or [f"Put a notebook in {folder}/<name>/."]
        raise StaffroomError(" ".join([f"{folder}/ holds no assignment.", *remedies]))
    candidates = []
    for name in names:
        try:
            candidate = Candidate.read(course, name)
            require_not_renamed(course, candidate.master)
            skips.require_no_work_lost(course, candidate.master)
            candidates.append((candidate, None if force else candidate.remembered()))
        except Refused as refusal:
            yield Verdict(name, refusal.faults)
    with _pool(course, [each.master for each, known in candidates if known is None]) as pool:
        for candidate, findings in candidates:
            if findings is None:
                assert pool
                findings = candidate.run_findings(pool)
                if not check_only:
                    candidate.remember(findings)
            name = candidate.master.assignment
            near = (name, None) if name == names[-1] else (name,)
            findings = findings + [Finding("odd", text) for owner, text in strays if owner in near]
            try:
                yield _release(candidate, findings, check_only, force, report)
            except Refused as refusal:
                yield Verdict(name, refusal.faults)


def _pool(course: Course, masters: list[Master]) -> AbstractContextManager[Pool | None]:
    if not masters:
        return nullcontext()
    # The gate runs only the instructor's own code, so it may go without a sandbox.
    return LocalWorkers(course, "none" if missing_support() else "sandbox").start(masters)


def _release(
    candidate: Candidate, ran: list[Finding], check_only: bool, force: bool, report: Report
) -> Verdict:
    course, master = candidate.course, candidate.master
    name, findings = master.assignment, [*candidate.read_findings(), *ran]
    findings += _costs_to_earlier_work(candidate)
    left_out = skips.notes(master)

    def passed() -> Verdict:
        ruling = candidate.ruling(findings)
        if ruling.faults:
            raise Refused(ruling.faults)
        return Verdict(name, (), master.points, len(candidate.bank), left_out, ruling.warnings)

    verdict = passed()
    if check_only:
        return verdict
    try:
        release, solutions = lesson_practice(course, name), dict(candidate.beside)
    except BadTemplates as error:  # those of a lesson that this one builds on
        raise Refused([str(error)]) from error
    release |= candidate.beside
    files = {**candidate.beside, **candidate.sources.shared.files}
    previous = None if force else course.solutions(name)
    all_worked = worked_notebooks(master, files, previous, candidate.rules.limits)
    for notebook, worked in zip(master.notebooks, all_worked, strict=True):
        file = f"{notebook.name}.ipynb"
        release[file], solutions[file] = released_notebook(notebook), worked.content
        findings += worked.findings
    if unsent := _not_handed_out(candidate, release):
        settings = "nbgrader's `ignore`, `include` or `max_file_size`"
        findings.append(Finding("odd", f"{settings} keeps out of the zip: {', '.join(unsent)}."))
    verdict = passed()
    with course.exclusive(report):
        notes = _enter(candidate)
        _replace_folder(course.solutions(name), solutions, master.executable)
        _replace_folder(course.release(name), release, master.executable)
        write_atomically(course.release_zip(name), _zip(master, release, unsent))
    return replace(verdict, notes=[*left_out, *notes])


def _costs_to_earlier_work(candidate: Candidate) -> list[Finding]:
    """The grader itself says what an exercise with a new id does to the work that is in."""
    course, master = candidate.course, candidate.master
    if not course.gradebook.exists() or not (count := len(course.submitters(master.assignment))):
        return []
    with store.connect(course) as db:
        last = releases.last_master(db, master.assignment)
    if not last or not (added := new_exercises(master, last)):
        return []
    with _pool(course, [master]) as pool:
        assert pool
        regraded = pool.submit(candidate.rules, solution(last)).result()
    return [cost_to_earlier_work(*each, regraded, count) for each in added]


def _not_handed_out(candidate: Candidate, release: Files) -> list[str]:
    """The zip does the exchange's job, so it leaves out the course's files that that would."""
    course = candidate.course
    kilobytes = course.setting("CourseDirectory", "max_file_size", _USUAL_KILOBYTES)
    return [
        path
        for path, content in release.items()
        if path in candidate.sources.side_files or path.endswith(".ipynb")
        if is_ignored(path, course.layout.ignore)
        or not any(fnmatch(path.rpartition("/")[2], each) for each in course.layout.include or "*")
        or 0 < 1000 * int(kilobytes) < len(content)
    ]


def _zip(master: Master, release: Files, unsent: list[str]) -> bytes:
    files = {
        f"{master.assignment}/{p}": content for p, content in release.items() if p not in unsent
    }
    return zipped(files, [f"{master.assignment}/{path}" for path in master.executable])


def _enter(candidate: Candidate) -> list[str]:
    course, master, files = candidate.course, candidate.master, candidate.rules.files
    store.create(course)
    notes = []
    with store.connect(course) as db:
        graded = assignments.submission_count(db, master.assignment)
        if graded and releases.changes_tests(db, master, files):
            backup = course.shown(store.back_up(course, db))
            notes.append(
                f"Work is already graded: backed up to {backup}. Run `staffroom autograde`."
            )
        with store.transaction(db):
            releases.freeze(db, master, files, candidate.sources.digest)
            marks = assignments.enter(db, master, course.layout.course_id or "default_course")
    for cell in marks.set_aside:
        notes.append(f"`{cell}` is gone. Its manual marks are kept, and return if it does.")
    for cell, count in marks.reweighted.items():
        notes.append(
            f"The points of `{cell}` changed, so its manual marks ({count}) wait until you keep "
            "or change them in `staffroom mark`."
        )
    return notes


def _replace_folder(folder: Path, files: Files, executable: Sequence[str]) -> None:
    """Build the new folder beside the old one, so that a failure leaves the old one whole."""
    same = folder.is_dir() and read_tree(folder) == files
    if same and all((folder / name).stat().st_mode & 0o100 for name in executable if name in files):
        return
    new, old = (folder.with_name(f".{folder.name}.{age}") for age in ("new", "old"))
    for leftover in (new, old):
        shutil.rmtree(leftover, ignore_errors=True)
    write_tree(new, files, executable)
    if folder.exists():
        folder.rename(old)
    new.rename(folder)
    shutil.rmtree(old, ignore_errors=True)
