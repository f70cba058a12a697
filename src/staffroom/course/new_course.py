"""`staffroom init`: a new course folder."""

from collections.abc import Sequence
from pathlib import Path

from staffroom.course.files import read_tree, write_tree
from staffroom.course.folder import Course
from staffroom.model.errors import StaffroomError

_SETTINGS = ("course.toml", "nbgrader_config.py", ".gitignore")
_README = """\
# A Low Rank course

Hand students only the zips in `release/`. Keep everything else private: `source/`, `answers/`
and `solutions/` hold solutions and hidden tests, and the other folders hold students' data.

    staffroom release      # check every master, and write release/ and solutions/
    staffroom --help       # collect, autograde, status, feedback, export and more

Due dates, the late policy and grading limits are in `course.toml`.
"""


def _shipped() -> Course:
    """The lessons inside an installed package, or those of the checkout that this file is in."""
    package = Path(__file__).parents[1]
    return Course(package / "lessons" if (package / "lessons").is_dir() else package.parents[1])


def create_course(folder: Path, lessons: Sequence[str] | None) -> list[str]:
    """Copy these lessons: all for an empty list, none for None. No file is overwritten."""
    shipped = _shipped()
    names = [] if lessons is None else shipped.sources(lessons)
    files = {
        f"{part}/{name}/{path}": content
        for name in names
        for part in ("source", "answers")
        for path, content in read_tree(shipped.root / part / name).items()
    }
    if clashes := [
        n for n, c in files.items() if (folder / n).exists() and (folder / n).read_bytes() != c
    ]:
        raise StaffroomError(
            f"{folder / clashes[0]} exists and differs from the lesson, so nothing was written. "
            "Choose another folder, or name only the lessons to add with `--lesson`."
        )
    settings = {name: (shipped.root / name).read_bytes() for name in _SETTINGS}
    settings["README.md"] = _README.encode()
    write_tree(folder, files | {n: c for n, c in settings.items() if not (folder / n).exists()})
    (folder / "source").mkdir(exist_ok=True)
    return names
