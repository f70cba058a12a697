"""`staffroom init`: a new course folder."""

from collections.abc import Sequence
from pathlib import Path

from staffroom.course import students_file
from staffroom.course.files import read_tree, write_tree
from staffroom.course.folder import Course, choose
from staffroom.course.seed import with_fresh_seed
from staffroom.model.errors import StaffroomError

_SETTINGS = ("course.toml", "nbgrader_config.py", ".gitignore")
_README = """\
# A Low Rank course

Hand students only the zips in `release/`. Keep everything else private: `source/`, `answers/`,
`questions/` and `solutions/` hold solutions and hidden tests, and the other folders hold
students' data.

    staffroom release      # check every master, and write release/ and solutions/
    staffroom --help       # collect, autograde, status, feedback, export and more

Due dates, the late policy and grading limits are in `course.toml`, and extensions in
`students.toml`.
"""


def _shipped() -> Path:
    """The lessons inside an installed package, or those of the checkout that this file is in."""
    package = Path(__file__).parents[1]
    return package / "lessons" if (package / "lessons").is_dir() else package.parents[1]


def is_shipped(assignment: str) -> bool:
    """Whether a lesson of this name, with its bank of answers, comes with staffroom."""
    return (_shipped() / "answers" / assignment).is_dir()


def create_course(folder: Path, lessons: Sequence[str] | None) -> list[str]:
    """Copy these lessons: all for an empty list, none for None. No file is overwritten."""
    shipped, course = _shipped(), Course(folder.absolute())
    known = sorted({path.parent.name for path in shipped.glob("source/[!.]*/*.ipynb")})
    names = [] if lessons is None else choose(lessons, known, "in source/")
    files = {
        course.shown(place / path): content
        for name in names
        for part, place in (("source", course.source(name)), ("answers", course.answers(name)))
        for path, content in read_tree(shipped / part / name).items()
    }
    for name in names:
        if (templates := Course(shipped).questions(name)).is_file():
            files[course.shown(course.questions(name))] = templates.read_bytes()
    if clashes := [
        n for n, c in files.items() if (folder / n).exists() and (folder / n).read_bytes() != c
    ]:
        raise StaffroomError(
            f"{folder / clashes[0]} exists and differs from the lesson, so nothing was written. "
            "Choose another folder, or name only the lessons to add with `--lesson`."
        )
    settings = {name: (shipped / name).read_bytes() for name in _SETTINGS}
    settings["course.toml"] = with_fresh_seed(settings["course.toml"])
    settings["students.toml"] = students_file.TEMPLATE.encode()
    settings["README.md"] = _README.encode()
    write_tree(folder, files | {n: c for n, c in settings.items() if not (folder / n).exists()})
    (folder / course.layout.source_directory).mkdir(parents=True, exist_ok=True)
    return names
