"""Each of our lessons as a course last received it, which `update` merges against."""

import zipfile
from pathlib import Path

from staffroom.course.files import read_tree, write_atomically, zipped
from staffroom.course.folder import Course
from staffroom.model.digests import Files
from staffroom.model.errors import StaffroomError

_QUESTIONS = "questions.py"


def originals_folder(course: Course) -> Path:
    return course.root / "originals"


def lesson_files(course: Course, lesson: str) -> dict[str, bytes]:
    """Its masters, side files, bank and templates, under names that hold for any layout."""
    files = {
        f"{part}/{name}": content
        for part, folder in (("source", course.source(lesson)), ("answers", course.answers(lesson)))
        for name, content in read_tree(folder).items()
    }
    templates = course.questions(lesson)
    return files | {_QUESTIONS: templates.read_bytes()} if templates.is_file() else files


def place_of(course: Course, lesson: str, name: str) -> Path:
    """Where one of `lesson_files` belongs."""
    if name == _QUESTIONS:
        return course.questions(lesson)
    part, _, rest = name.partition("/")
    return (course.source if part == "source" else course.answers)(lesson) / rest


def record_original(course: Course, lesson: str, files: Files) -> None:
    write_atomically(originals_folder(course) / f"{lesson}.zip", zipped(files))


def read_original(course: Course, lesson: str) -> dict[str, bytes] | None:
    path = originals_folder(course) / f"{lesson}.zip"
    try:
        with zipfile.ZipFile(path) as archive:
            return {name: archive.read(name) for name in archive.namelist()}
    except FileNotFoundError:
        return None
    except zipfile.BadZipFile as error:
        raise StaffroomError(
            f"{course.shown(path)} is damaged. Restore it from git, or delete it."
        ) from error
