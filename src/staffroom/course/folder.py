"""A course folder: nbgrader's layout, and the settings in course.toml."""

import os
import re
import tomllib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, fields
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from staffroom.course.layout import Layout
from staffroom.model.errors import StaffroomError
from staffroom.model.limits import Limits
from staffroom.model.progress import Notice, Report, silent
from staffroom.model.timestamps import Clock

if TYPE_CHECKING:
    from traitlets.config import Config

_MARKS = ("source", "nbgrader_config.py", "nbgrader_config.json", "course.toml", ".staffroom")
_FROM_STUDENTS = ("submitted", "attempts", "unmatched", "autograded")


@dataclass(frozen=True)
class Course:
    root: Path

    @classmethod
    def here(cls, *starts: Path) -> "Course":
        """The course that holds one of `starts`, or else the working directory.

        nbgrader's configuration in such a folder may name another as the course's root.
        """
        for folder in (each for start in (*starts, Path.cwd()) for each in _marked_folders(start)):
            course = cls(folder)
            named = cls((folder / course.setting("CourseDirectory", "root", ".")).resolve())
            if named.root != folder.resolve() and named.root.is_dir():
                if course._has_masters():
                    raise StaffroomError(
                        f"{folder} is a course, but nbgrader's configuration sets "
                        f"CourseDirectory.root to {named.root}. Run this there, or mend that line."
                    )
                vars(named)["config"] = course.config  # this folder's files count as well
                course = named
            if course._has_masters():
                return course
        raise StaffroomError(
            f"This is not a course folder: it has no {course.layout.source_directory}/. "
            "Change to one, or make one with `staffroom init DIR`."
        )

    def _has_masters(self) -> bool:
        return (self.root / self.layout.source_directory).is_dir() or bool(self.sources())

    @cached_property
    def config(self) -> "Config":
        """nbgrader's configuration, from every place that it looks."""
        from staffroom.course.config_files import read_config

        return read_config(self.root)

    def setting(self, section: str, name: str, default: Any) -> Any:
        from staffroom.course.config_files import setting

        return setting(self.config, section, name, default)

    @cached_property
    def layout(self) -> Layout:
        given = {}
        for name, default in vars(Layout()).items():
            usual = default if isinstance(default, str) else list(default)
            value = self.setting("CourseDirectory", name, usual)
            if isinstance(value, str) != isinstance(usual, str):
                raise StaffroomError(
                    f"nbgrader's CourseDirectory.{name} is {value!r}. Write it like {usual!r}."
                )
            given[name] = value
        return Layout(**given)

    @cached_property
    def clock(self) -> Clock:
        """How nbgrader's exchange writes the time at which work is handed in."""
        zones = [self.setting("Exchange", "timezone", ""), self.settings.get("timezone", "")]
        form = self.setting("Exchange", "timestamp_format", "")
        return Clock(tuple(str(zone) for zone in zones if zone), form)

    @property
    def gradebook(self) -> Path:
        before, _, path = (self.layout.db_url or Layout.db_url).partition("sqlite:///")
        if before or not path:
            raise StaffroomError(
                "nbgrader's CourseDirectory.db_url names a database that is not an SQLite file, "
                "and staffroom works only with those. Remove that line."
            )
        return self.root / path

    def source(self, assignment: str) -> Path:
        return self.layout.path(self.root, self.layout.source_directory, ".", assignment)

    def answers(self, assignment: str) -> Path:
        return self.root / "answers" / assignment

    def questions(self, lesson: str) -> Path:
        return self.root / "questions" / f"{lesson}.py"

    def release(self, assignment: str) -> Path:
        return self.layout.path(self.root, self.layout.release_directory, ".", assignment)

    def release_zip(self, assignment: str) -> Path:
        return self.release(assignment).with_name(f"{assignment}.zip")

    def solutions(self, assignment: str) -> Path:
        return self.layout.path(self.root, self.layout.solution_directory, ".", assignment)

    def submitted(self, student: str, assignment: str) -> Path:
        return self.layout.path(self.root, self.layout.submitted_directory, student, assignment)

    def autograded(self, student: str, assignment: str) -> Path:
        return self.layout.path(self.root, self.layout.autograded_directory, student, assignment)

    def feedback(self, student: str, assignment: str) -> Path:
        return self.layout.path(self.root, self.layout.feedback_directory, student, assignment)

    def shown(self, path: Path) -> str:
        """A path as messages name it. nbgrader's folders may lie outside the root."""
        return (path.relative_to(self.root) if path.is_relative_to(self.root) else path).as_posix()

    def submitters(self, assignment: str) -> list[str]:
        """Everyone with a folder for this assignment in submitted/."""
        return self.layout.students(self.root, self.layout.submitted_directory, assignment)

    def masters(self, assignment: str) -> list[Path]:
        found = self.source(assignment).glob(f"{self.layout.notebook_id}.ipynb")
        return sorted(path for path in found if not path.name.startswith("."))

    def sources(self, wanted: Sequence[str] = ()) -> list[str]:
        """The assignments in source/ that `wanted` names, or all of them."""
        step = self.layout.source_directory
        present = [a for a in self.layout.assignments(self.root, step) if self.masters(a)]
        return choose(wanted, present, f"in {step}/")

    @cached_property
    def settings_files(self) -> dict[str, dict[str, Any]]:
        """By name. students.toml is for the lines that name students, and stays out of git."""
        return {name: _read_toml(self.root / name) for name in ("course.toml", "students.toml")}

    @cached_property
    def settings(self) -> dict[str, Any]:
        return _merged(self.settings_files["course.toml"], self.settings_files["students.toml"])

    @cached_property
    def limits(self) -> Limits:
        given, known = self.settings.get("limits", {}), [field.name for field in fields(Limits)]
        if not isinstance(given, dict):
            raise StaffroomError("course.toml: write `[limits]` on a line, with the limits below.")
        for name, value in given.items():
            if name not in known:
                raise StaffroomError(
                    f"course.toml: [limits] has no `{name}`. Use one of {', '.join(known)}."
                )
            if type(value) not in (int, float) or not 0 < value < 1e9:
                raise StaffroomError(f"course.toml: set `{name}` to a positive number, unquoted.")
        return Limits(**given)

    @contextmanager
    def exclusive(self, report: Report = silent) -> Iterator[None]:
        """Be the only staffroom command that is changing this course."""
        from filelock import FileLock, Timeout

        (self.root / ".staffroom").mkdir(exist_ok=True)
        lock = FileLock(self.root / ".staffroom" / "lock")
        try:
            lock.acquire(timeout=1)
        except Timeout:
            report(Notice("Waiting for another staffroom command in this course to finish."))
            lock.acquire()
        try:
            yield
        finally:
            lock.release()


def _read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig")) if path.exists() else {}
    except ValueError as error:
        raise StaffroomError(f"{path.name} cannot be read: {error}. {_remedy(error)}") from error


def _remedy(error: ValueError) -> str:
    if isinstance(error, UnicodeError):
        return "Save it as UTF-8."
    if str(error).startswith(("Cannot declare", "Cannot overwrite")):
        return "Write each heading and each setting once, with all of a heading's lines below it."
    if str(error).startswith("Invalid value"):
        return (
            'After the =, text needs straight quotes, as in "40%", and true and false are in lower '
            "case. If the line was pasted, type its spaces again."
        )
    return (
        "Mend that line. A name with other signs than letters, digits, - and _ needs quotes, "
        'as in [extensions."*"].'
    )


def _merged(first: dict[str, Any], second: dict[str, Any], above: str = "") -> dict[str, Any]:
    merged = first | second
    for key in first.keys() & second.keys():
        if isinstance(first[key], dict) and isinstance(second[key], dict):
            merged[key] = _merged(first[key], second[key], f"{above}{key}.")
        elif first[key] != second[key]:
            raise StaffroomError(
                f"course.toml and students.toml both set `{above}{key}`. Keep one."
            )
    return merged


def _marked_folders(start: Path) -> list[Path]:
    """Those at or above `start` that may be a course, nearest first.

    A configuration is code, so one that a student handed in must never be taken for a course's.
    """
    found: list[Path] = []
    for folder in (*reversed(start.parents), start):
        if folder.name in _FROM_STUDENTS and folder.parent in found:
            return found
        if any(os.path.exists(folder / mark) for mark in _MARKS):
            found.insert(0, folder)
    return found if start in found else [*found, start]


def choose(wanted: Sequence[str], known: Sequence[str], where: str) -> list[str]:
    """The assignments that `wanted` names, in full, by number or by a unique start."""
    chosen = []
    for typed in wanted:
        name = Path(typed).name
        matches = [name] if name in known else _numbered(name, known)
        matches = matches or [k for k in known if k.startswith(name)]
        if len(matches) != 1:
            problem = "Several assignments" if matches else "No assignments"
            options = ", ".join(matches or known) or "none yet"
            raise StaffroomError(f"{problem} {where} match `{typed}`. Choose from: {options}.")
        chosen.append(matches[0])
    return list(dict.fromkeys(chosen)) or list(known)


def _numbered(typed: str, known: Sequence[str]) -> list[str]:
    """`1` is the number of `01-svd-by-hand`, though it is the start of `16-when-pca-misleads`."""
    return [k for k in known if typed.isdecimal() and re.match(rf"0*{typed}(?!\d)", k)]
