"""A course folder: nbgrader's layout, and the settings in course.toml."""

import tomllib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, fields
from functools import cached_property
from pathlib import Path
from typing import Any

from staffroom.model.errors import StaffroomError
from staffroom.model.limits import Limits
from staffroom.model.progress import Notice, Report, silent


@dataclass(frozen=True)
class Course:
    root: Path

    @classmethod
    def here(cls) -> "Course":
        """The course that holds the working directory."""
        for folder in (Path.cwd(), *Path.cwd().parents):
            if (folder / "source").is_dir():
                return cls(folder)
        raise StaffroomError(
            "This is not a course folder: it has no source/. "
            "Change to one, or make one with `staffroom init DIR`."
        )

    @property
    def gradebook(self) -> Path:
        return self.root / "gradebook.db"

    def source(self, assignment: str) -> Path:
        return self.root / "source" / assignment

    def answers(self, assignment: str) -> Path:
        return self.root / "answers" / assignment

    def release(self, assignment: str) -> Path:
        return self.root / "release" / assignment

    def solutions(self, assignment: str) -> Path:
        return self.root / "solutions" / assignment

    def submitted(self, student: str, assignment: str) -> Path:
        return self.root / "submitted" / student / assignment

    def autograded(self, student: str, assignment: str) -> Path:
        return self.root / "autograded" / student / assignment

    def feedback(self, student: str, assignment: str) -> Path:
        return self.root / "feedback" / student / assignment

    def submitters(self, assignment: str) -> list[str]:
        """Everyone with a folder for this assignment in submitted/."""
        return [
            s for s in _folders(self.root / "submitted") if self.submitted(s, assignment).is_dir()
        ]

    def sources(self, wanted: Sequence[str] = ()) -> list[str]:
        """The assignments in source/ that `wanted` names, or all of them."""
        present = [a for a in _folders(self.root / "source") if any(self.source(a).glob("*.ipynb"))]
        return choose(wanted, present, "in source/")

    @cached_property
    def settings(self) -> dict[str, Any]:
        path = self.root / "course.toml"
        try:
            return tomllib.loads(path.read_text(encoding="utf-8-sig")) if path.exists() else {}
        except ValueError as error:
            raise StaffroomError(
                f"course.toml cannot be read: {error}. Mend it, and save it as UTF-8."
            ) from error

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


def _folders(parent: Path) -> list[str]:
    children = parent.iterdir() if parent.is_dir() else ()
    return sorted(c.name for c in children if c.is_dir() and not c.name.startswith("."))


def choose(wanted: Sequence[str], known: Sequence[str], where: str) -> list[str]:
    """The assignments that `wanted` names, in full or by a unique start such as `02`."""
    chosen = []
    for typed in wanted:
        name = Path(typed).name
        matches = [name] if name in known else [k for k in known if k.startswith(name)]
        if len(matches) != 1:
            problem = "Several assignments" if matches else "No assignments"
            options = ", ".join(matches or known) or "none yet"
            raise StaffroomError(f"{problem} {where} match `{typed}`. Choose from: {options}.")
        chosen.append(matches[0])
    return list(dict.fromkeys(chosen)) or list(known)
