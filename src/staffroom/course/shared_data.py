"""Data outside source/<assignment>/ that course.toml lets the notebooks read."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from staffroom.course.files import CLUTTER
from staffroom.course.folder import Course
from staffroom.model.errors import StaffroomError
from staffroom.model.limits import MEGABYTE

MAX_LEVELS_UP = 4
_OWN_FOLDERS = (
    *("answers", "questions", "papers"),
    *("attempts", "unmatched", "backups", "sheets", "gradescope", ".staffroom"),
    *(".git", "course.toml", "students.toml", "originals", "nbgrader_config.py"),
)


@dataclass(frozen=True)
class SharedData:
    files: dict[str, bytes] = field(default_factory=dict)  # by path from the notebook's folder
    moved: dict[str, str] = field(default_factory=dict)  # an absolute path: that of its copy


def listed(course: Course) -> dict[str, Path]:
    """Each entry of `[data] shared`, with the path that it names."""
    table = course.settings.get("data", {})
    entries = table.get("shared", []) if isinstance(table, dict) else None
    entries = [entries] if isinstance(entries, str) else entries
    rule = 'course.toml: below `[data]`, write only `shared = ["folder"]`.'
    if not isinstance(entries, list) or not all(isinstance(entry, str) for entry in entries):
        raise StaffroomError(rule)
    if stray := table.keys() - {"shared"}:
        raise StaffroomError(f"{rule} Move `{min(stray)}` to where it belongs.")
    return {e: Path(os.path.normpath(course.root / os.path.expanduser(e))) for e in entries}


def is_private(course: Course, path: Path) -> bool:
    """Whether this is, or leads to, what holds solutions, hidden tests or students' work."""
    path, layout = path.resolve(), course.layout
    steps = [step for name, step in vars(layout).items() if name.endswith("_directory")]
    folders = [layout.path(course.root, step, "*", "*") for step in steps]
    folders += [course.root / name for name in _OWN_FOLDERS]
    folders += [course.gradebook, Path(__file__).parents[1]]
    folders.append(course.root / course.setting("Exchange", "root", "/usr/local/share/nbgrader"))
    for folder in folders:
        while folder.name == "*":
            folder = folder.parent
        parts = folder.resolve().parts
        inside = len(path.parts) >= len(parts) and all(
            theirs in (mine, "*") for mine, theirs in zip(path.parts, parts, strict=False)
        )
        if inside or folder.resolve().is_relative_to(path):
            return True
    return False


def notebook_folders(course: Course, assignment: str) -> list[Path]:
    """Where a relative path may start: at the master, or where nbgrader would run a submission."""
    return [course.source(assignment), course.autograded("student", assignment)]


def shared_data(course: Course, assignment: str, text: str) -> SharedData:
    """The listed data whose name occurs in `text`, which is the assignment's own."""
    shared, room = SharedData(), course.limits.files_mb * MEGABYTE
    for entry, path in listed(course).items():
        _require_public(course, entry, path)
        if path.name not in text:
            continue
        ways = [
            Path(os.path.relpath(path, start)).as_posix()
            for start in notebook_folders(course, assignment)
        ]
        ways = [way for way in ways if way.count("../") <= MAX_LEVELS_UP]
        places = [way for way in ways if way in text]
        if spellings := [s for s in (entry.rstrip("/"), str(path)) if s[0] in "/~" and s in text]:
            places = places or [f"../shared{path.as_posix()}"]
            shared.moved.update(dict.fromkeys(spellings, places[0]))
        for file in _files(course, entry, path):
            if (room := room - file.stat().st_size) < 0:
                raise StaffroomError(
                    f"course.toml: the shared data is over {course.limits.files_mb:g} MB. "
                    f"List only the part of `{entry}` that is needed, or raise `files_mb`."
                )
            content, rest = file.read_bytes(), file.relative_to(path)
            shared.files.update({(place / rest).as_posix(): content for place in places or ways})
    return shared


def _require_public(course: Course, entry: str, path: Path) -> None:
    if is_private(course, path):
        raise StaffroomError(
            f"course.toml: `{entry}` cannot be shared, since students' code could then read "
            f"{course.shown(path)}, which is private. Keep the data in a folder of its own."
        )


def _files(course: Course, entry: str, path: Path) -> Iterator[Path]:
    if not path.exists():
        raise StaffroomError(f"course.toml: [data] lists `{entry}`, but there is no {path}.")
    for file in [path] if path.is_file() else sorted(path.rglob("*")):
        if file.is_symlink() or file.is_dir():
            _require_public(course, entry, file)
        if file.is_file() and CLUTTER.isdisjoint(file.relative_to(path).parts):
            yield file
