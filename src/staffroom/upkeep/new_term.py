"""`staffroom init NEW --from OLD`: last term's course, without its students or dates."""

import copy
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import tomlkit

from staffroom.course import shared_data, students_file
from staffroom.course.files import read_tree, write_tree
from staffroom.course.folder import Course
from staffroom.course.new_course import fresh_settings
from staffroom.course.originals import originals_folder
from staffroom.course.settings import require_known_sections
from staffroom.gradebook import store, students
from staffroom.gradebook.rubrics import every_rubric, store_rubric
from staffroom.model.errors import StaffroomError
from staffroom.upkeep.mentions import Mentions, ids_of

_OF_ONE_TERM = ("seed", "due", "adjust", *students_file.SECTIONS)
_CONFIGURATIONS = ("nbgrader_config.py", "nbgrader_config.json")


@dataclass(frozen=True)
class NewTerm:
    assignments: list[str]
    rubrics: int
    to_check: list[str]


def teaching_files(course: Course) -> dict[str, Path]:
    """All that assignments are released from but course.toml, by path within the course."""
    root, names = course.root, course.sources()
    places = [*map(course.source, names), *map(course.answers, names), course.questions("").parent]
    places += shared_data.listed(course).values()
    places += [root / course.setting("IncludeHeaderFooter", e, "") for e in ("header", "footer")]
    places.append(root / course.setting("InstantiateTests", "autotest_filename", "autotests.yml"))
    places += [root / name for name in (*_CONFIGURATIONS, "requirements.txt")]
    paths = [place for place in places if place.is_file()]
    paths += [
        place / n for place in places if place.is_dir() and place != root for n in read_tree(place)
    ]
    return {course.shown(path): path for path in paths if path.is_relative_to(root)}


def copy_files(files: dict[str, Path], folder: Path) -> None:
    executable = [name for name, path in files.items() if path.stat().st_mode & 0o100]
    write_tree(folder, {name: path.read_bytes() for name, path in files.items()}, executable)


def start_term(folder: Path, last: Path) -> NewTerm:
    old, new = Course(last.resolve()), Course(folder.resolve())
    if not (names := old.sources()):
        raise StaffroomError(f"{last} is not a course folder: it has no master in source/.")
    if new.root.exists() and any(path.name != ".git" for path in new.root.iterdir()):
        raise StaffroomError(f"{folder} is not empty, so nothing was written. Name a new folder.")
    require_known_sections(old)
    files = teaching_files(old)
    own = [old.root / "README.md", old.root / ".gitignore", *originals_folder(old).glob("*.zip")]
    files |= {old.shown(path): path for path in own if path.is_file()}
    _require_movable(old, names[0], files)
    settings = fresh_settings()
    settings["course.toml"] = _carried(old.settings, settings["course.toml"])
    if ignored := files.pop(".gitignore", None):
        lines = ignored.read_bytes().splitlines()
        lines += [n for n in settings[".gitignore"].splitlines() if n not in lines]
        settings[".gitignore"] = b"\n".join([*lines, b""])
    if any(name in files for name in _CONFIGURATIONS):
        del settings["nbgrader_config.py"]
    rubrics, mentions = [], Mentions([])
    if old.gradebook.exists():
        with store.connect(old) as db:
            rubrics = [each for each in every_rubric(db) if each[0] in names]
            people = students.everyone(db)
            mentions = Mentions(set().union(*ids_of(db, people).values()), people)
    write_tree(new.root, settings)
    copy_files(files, new.root)
    if rubrics:
        store.create(new)
        with store.connect(new) as db, store.transaction(db):
            for rubric in rubrics:
                store_rubric(db, *rubric)
    typed = [name for name in (*_CONFIGURATIONS, "README.md") if name in files]
    to_check = [f"{name} names a student." for name in typed if mentions.in_file(files[name])]
    if any(mentions.in_bytes(rubric.to_json().encode()) for *_, rubric in rubrics):
        to_check.append("A rubric names a student.")
    to_check += [
        f"`{entry}`, under [data], is outside the course and was not copied."
        for entry, path in shared_data.listed(old).items()
        if not path.is_relative_to(old.root)
    ]
    return NewTerm(names, len(rubrics), to_check)


def _require_movable(old: Course, assignment: str, files: dict[str, Path]) -> None:
    """A configuration that names last term's folders would mix the two terms' work."""
    places = [old.source(assignment), old.submitted("student", assignment), old.gradebook]
    fixed = any(not place.is_relative_to(old.root) for place in places)
    for name in files.keys() & set(_CONFIGURATIONS):
        if fixed or old.root.as_posix().encode() in files[name].read_bytes():
            raise StaffroomError(
                f"{old.root / name} fixes where the course's folders or gradebook are, so the new "
                "term would share them. Make those paths relative, then run this again."
            )


def _carried(settings: dict[str, Any], template: bytes) -> bytes:
    """Values go into a fresh file, since the old one's comments may speak of students."""
    kept = copy.deepcopy({key: settings[key] for key in settings if key not in _OF_ONE_TERM})
    if isinstance(kept.get("lms"), dict):
        kept["lms"].pop("course", None)
    text = template.decode().replace("\r\n", "\n")
    lines, tables = _split(kept)
    for name in [name for name in tables if f"\n[{name}]\n" in text]:
        # Straight under the heading, and so above any other that a comment invites switching on.
        own, tables[name] = _split(tables[name])
        text = text.replace(f"\n[{name}]\n", f"\n[{name}]\n{tomlkit.dumps(own)}")
    rest = {name: table for name, table in tables.items() if table}
    return "\n".join(filter(None, [tomlkit.dumps(lines), text, tomlkit.dumps(rest)])).encode()


def _split(table: dict[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
    """Its own lines, and the tables within it."""
    tables = {key: value for key, value in table.items() if isinstance(value, dict)}
    return {key: table[key] for key in table if key not in tables}, tables
