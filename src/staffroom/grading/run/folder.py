"""Where a notebook runs: the student's files where they had them, and the course's."""

import posixpath
import re
from collections.abc import Container, Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath

from staffroom.course.files import write_tree
from staffroom.grading.file_names import CHECKPOINTS, plain_name
from staffroom.model.digests import Files
from staffroom.model.submission import Rules
from staffroom.sandbox.messages import Unavailable


@dataclass(frozen=True)
class Folder:
    files: Files
    home: str = "."  # where the notebook stands
    modes: dict[str, int] = field(default_factory=dict)

    def write(self, root: Path) -> None:
        write_tree(root, self.files)
        (root / self.home).mkdir(parents=True, exist_ok=True)
        for name, mode in self.modes.items():
            (root / name).chmod(mode)

    def changes(self, left: Files) -> dict[str, bytes]:
        """What a run that left these files made beside the notebook, by its path from there."""
        return {
            posixpath.relpath(name, self.home): content
            for name, content in left.items()
            if PurePosixPath(name).is_relative_to(self.home) and self.files.get(name) != content
        }

    def with_changes(self, made: Files) -> "Folder":
        placed = {str(PurePosixPath(self.home, name)): made[name] for name in made}
        fitting = {n: placed[n] for n in placed if n in self.files or _is_free(n, self.files)}
        return replace(self, files={**self.files, **fitting})

    def with_renamed(self, unavailable: Iterable[Unavailable], masters: Container[str]) -> "Folder":
        """With each file that the code missed, if it came under another name or elsewhere.

        A file that the master names is never moved, since that may be the exercise.
        """
        files = dict(self.files)
        for missed in unavailable:
            path = posixpath.normpath(posixpath.join(self.home, missed.path))
            twins = [name for name in self.files if plain_name(name) == plain_name(missed.path)]
            if missed.name in masters:
                twins = [t for t in twins if posixpath.dirname(t) == posixpath.dirname(path)]
            inside = not path.startswith(("/", "..")) and "\0" not in path and len(path) < 200
            # Several unlike files may be parts of a series, or versions: a person must choose.
            if inside and len({files[name] for name in twins}) == 1 and _is_free(path, files):
                files[path] = files[twins[0]]
        return replace(self, files=files)


def _is_free(path: str, files: Files) -> bool:
    """Whether no file has this place, stands in its way, or needs it for a folder."""
    return not any(
        f"{name}/".startswith(f"{path}/") or path.startswith(f"{name}/") for name in files
    )


def readdressed(code: str, rules: Rules) -> str:
    """With each absolute path of shared data changed to that of its frozen copy."""
    moved = rules.master.settings.get("moved")
    if not moved:
        return code
    paths = "|".join(map(re.escape, sorted(moved, key=len, reverse=True)))
    return re.sub(rf"(?<![\w./])({paths})(?![\w-])", lambda found: moved[found[1]], code)


def lay_out(rules: Rules, handed_in: Files, notebook_path: str) -> Folder:
    """The course's files go beside the notebook, in place of any of the student's."""
    own_home = PurePosixPath(notebook_path.replace(CHECKPOINTS, "")).parent
    levels = max((PurePosixPath(name).parts.count("..") for name in rules.files), default=0)
    # Shared data lies above the notebook, so the notebook must lie deep enough.
    top = PurePosixPath(*["work"] * (levels - len(own_home.parts)))
    home = top / own_home
    # In these the student works. One may have come under another name.
    beside = {plain_name(n): n for n in handed_in if PurePosixPath(n).parent == own_home}
    students = {}
    for name in rules.master.settings.get("exclude_overwriting", ()):
        own = str(own_home / name)
        if (found := own if own in handed_in else beside.get(plain_name(name))) is not None:
            students[name] = handed_in[found]
    handed_in = {**handed_in, **{str(own_home / n): content for n, content in students.items()}}
    places = {n: posixpath.normpath(home / n) for n in rules.files if n not in students}
    files = {place: rules.files[name] for name, place in places.items()}
    for place in files if rules.master.settings.get("moved") else ():
        if place.endswith(".py"):  # Latin-1 gives each byte back as it was
            files[place] = readdressed(files[place].decode("latin-1"), rules).encode("latin-1")
    # A package named like one of the course's modules would be imported in its place.
    taken = {*files, *(name.removesuffix(".py") for name in files)}
    folders = {str(parent) for name in files for parent in PurePosixPath(name).parents}
    for name, content in handed_in.items():
        path = top / name
        clear = str(path) not in folders and taken.isdisjoint(map(str, (path, *path.parents)))
        if clear and CHECKPOINTS not in name:
            files[str(path)] = content
    modes = {place: 0o444 for name, place in places.items() if name.startswith("../")}
    runnable = (str(home / name) for name in rules.master.executable)
    scripts = (name for name, content in files.items() if content.startswith(b"#!"))
    modes |= {name: 0o755 for name in (*runnable, *scripts) if name in files}
    return Folder(files, str(home), modes)
