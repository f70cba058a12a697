"""`staffroom init`: a new course folder."""

from collections.abc import Sequence
from pathlib import Path

from staffroom.course import students_file
from staffroom.course.files import write_tree
from staffroom.course.folder import Course
from staffroom.course.layout import Layout
from staffroom.course.originals import lesson_files, place_of, record_original
from staffroom.course.seed import with_fresh_seed
from staffroom.model.errors import StaffroomError

_SETTINGS = ("course.toml", "nbgrader_config.py", ".gitignore")
_README = """\
# A Low Rank course

Hand students only the zips in `release/`. Keep everything else private: `source/`, `answers/`,
`questions/`, `originals/` and `solutions/` hold solutions and hidden tests, and the other folders
hold students' data.

    staffroom release      # check every master, and write release/ and solutions/
    staffroom --help       # collect, autograde, status, feedback, export and more

Due dates, the late policy and grading limits are in `course.toml`, and extensions in
`students.toml`.
"""


def shipped_course() -> Course:
    """The lessons inside an installed package, or those of the checkout that this file is in."""
    package = Path(__file__).parents[1]
    course = Course(package / "lessons" if (package / "lessons").is_dir() else package.parents[1])
    vars(course)["layout"] = Layout()  # whatever this machine's configuration of nbgrader says
    return course


def is_shipped(assignment: str) -> bool:
    """Whether a lesson of this name, with its bank of answers, comes with staffroom."""
    return shipped_course().answers(assignment).is_dir()


def fresh_settings() -> dict[str, bytes]:
    settings = {name: (shipped_course().root / name).read_bytes() for name in _SETTINGS}
    settings["course.toml"] = with_fresh_seed(settings["course.toml"])
    settings["students.toml"] = students_file.TEMPLATE.encode()
    return settings | {"README.md": _README.encode()}


def create_course(folder: Path, lessons: Sequence[str] | None) -> list[str]:
    """Copy these lessons: all for an empty list, none for None. No file is overwritten."""
    shipped, course = shipped_course(), Course(folder.absolute())
    names = [] if lessons is None else shipped.sources(lessons)
    originals = {name: lesson_files(shipped, name) for name in names}
    files = {
        course.shown(place_of(course, name, path)): content
        for name in names
        for path, content in originals[name].items()
    }
    if clashes := [
        n for n, c in files.items() if (folder / n).exists() and (folder / n).read_bytes() != c
    ]:
        raise StaffroomError(
            f"{folder / clashes[0]} exists and differs from the lesson, so nothing was written. "
            "Choose another folder, or name only the lessons to add with `--lesson`."
        )
    settings = fresh_settings()
    write_tree(folder, files | {n: c for n, c in settings.items() if not (folder / n).exists()})
    (folder / course.layout.source_directory).mkdir(parents=True, exist_ok=True)
    if course.root.resolve() != shipped.root.resolve():
        for name, original in originals.items():
            record_original(course, name, original)
    return names
