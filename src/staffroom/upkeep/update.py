"""`staffroom update`: bring the installed package's mends into a course's lessons."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

import tomlkit

from staffroom.course import shared_data
from staffroom.course.files import write_atomically, zipped
from staffroom.course.folder import Course
from staffroom.course.new_course import shipped_course
from staffroom.course.originals import lesson_files, place_of, read_original, record_original
from staffroom.gradebook import releases, store
from staffroom.gradebook.record import recorded_keys
from staffroom.model.digests import Files
from staffroom.model.errors import Refused, StaffroomError
from staffroom.model.progress import Notice, Report, silent
from staffroom.release.candidate import Candidate
from staffroom.release.publish import release_all
from staffroom.upkeep.merging import Conflict, Merge, Unmergeable, merged
from staffroom.upkeep.new_term import copy_files, teaching_files


@dataclass
class Update:
    """What became of one lesson. With `faults`, it is as it was."""

    lesson: str
    faults: Sequence[str] = ()
    changes: Sequence[str] = ()
    conflicts: Sequence[Conflict] = ()
    backup: Path | None = None
    to_regrade: list[str] = field(default_factory=list)  # were it to be released


def update(
    course: Course, wanted: Sequence[str], replace: bool, report: Report = silent
) -> Iterator[Update]:
    """Without names, `replace` spares the lessons that can be merged."""
    shipped = shipped_course()
    if shipped.root.resolve() == course.root.resolve():
        raise StaffroomError("This folder is where the lessons come from, so update it with git.")
    ours, names = shipped.sources(), course.sources(wanted)
    if wanted and (own := [name for name in names if name not in ours]):
        raise StaffroomError(f"{own[0]} does not come with staffroom, so it has no update.")
    with course.exclusive(report):
        for name in (name for name in names if name in ours):
            new, base = lesson_files(shipped, name), read_original(course, name)
            overwrite = replace and (bool(wanted) or base is None)
            try:
                done = _update(course, name, None if overwrite else base, new, overwrite, report)
            except Unmergeable as error:
                done = Update(name, [f"{error}. Mend it, or take ours with --replace."])
            yield done
    if not wanted and (more := [name for name in ours if name not in names]):
        report(Notice(f"Not in this course: {', '.join(more)}. `init . --lesson A` adds one."))


def _update(
    course: Course, lesson: str, base: Files | None, ours: Files, overwrite: bool, report: Report
) -> Update:
    theirs = lesson_files(course, lesson)
    if overwrite:
        merge = Merge(dict(ours))
        with suppress(Unmergeable):
            merge.changes = merged(theirs, ours, theirs).changes
        if not merge.changes and theirs != ours:
            merge.changes = ["replaced its files"]
    else:
        merge = merged(theirs if base is None else base, ours, theirs)
    if base is None and merge.changes and not overwrite:
        fault = (
            "It differs from ours, and originals/ has no copy that would tell your edits from our "
            f"mends. `staffroom update {lesson} --replace` takes ours, and backs yours up."
        )
        return Update(lesson, [fault])
    done = Update(lesson, (), merge.changes, merge.conflicts)
    if merge.changes:
        if merge.edited:
            report(Notice(f"{lesson}: trying the merged lesson at the gate."))
            if faults := _faults(course, lesson, theirs, merge.files):
                advice = "Undo the edit of yours that this is about, or take ours with --replace."
                heading = "Merged with your edits, it would not pass the gate:"
                return Update(lesson, [heading, *faults, advice], (), merge.conflicts)
        stamp = f"{datetime.now(UTC):%Y%m%dT%H%M%S.%f}Z"
        done.backup = course.root / "backups" / f"{lesson}-{stamp}.zip"
        write_atomically(done.backup, zipped(theirs))
        _write(course, lesson, theirs, merge.files)
        done.to_regrade = _to_regrade(course, lesson)
    record_original(course, lesson, ours)
    return done


def _write(course: Course, lesson: str, old: Files, new: Files) -> None:
    for name, content in new.items():
        write_atomically(place_of(course, lesson, name), content)
    for name in old.keys() - new.keys():
        place_of(course, lesson, name).unlink()


def _faults(course: Course, lesson: str, theirs: Files, files: Files) -> Sequence[str]:
    """The gate's, in a copy of the course: two sound sets of edits need not be sound together."""
    with TemporaryDirectory() as folder:
        trial = Course(Path(folder).resolve())
        copy_files(teaching_files(course), trial.root)
        written = [trial.source(lesson), trial.release(lesson), trial.solutions(lesson)]
        if not all(path.is_relative_to(trial.root) for path in (*written, trial.gradebook)):
            return ["nbgrader's configuration fixes the course's paths, so no copy can be tried."]
        outside = {
            e: p for e, p in shared_data.listed(course).items() if not p.is_relative_to(course.root)
        }
        settings = dict(course.settings)
        if outside:
            entries = [str(outside.get(entry, entry)) for entry in shared_data.listed(course)]
            settings["data"] = {"shared": entries}
        write_atomically(trial.root / "course.toml", tomlkit.dumps(settings).encode())
        trial = Course(trial.root)
        _write(trial, lesson, theirs, files)
        (verdict,) = release_all(trial, [lesson])
        return verdict.faults


def _to_regrade(course: Course, lesson: str) -> list[str]:
    if not course.gradebook.exists():
        return []
    with store.connect(course) as db:
        graded = sorted(recorded_keys(db, lesson))
        with suppress(Refused):  # `release` will say why
            new = Candidate.read(course, lesson) if graded else None
            if new and not releases.changes_tests(db, new.master, new.rules.files):
                return []
    return graded
