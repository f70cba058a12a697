"""The tables of course.toml, checked for names that mean nothing."""

from collections.abc import Iterator, Sequence
from typing import Any

from staffroom.course.folder import Course, choose
from staffroom.model.errors import StaffroomError

_SECTIONS = (
    *("timezone", "late", "due", "extensions", "handed_in", "drafts", "totals", "limits"),
    *("gate", "accepted", "data", "seed", "site", "adjust", "lessons", "lms", "supervised"),
)


def require_known_sections(course: Course) -> None:
    for file, settings in course.settings_files.items():
        require_known(settings, _SECTIONS, "the top level", file)


def require_known(
    given: dict[str, Any], known: Sequence[str], where: str, file: str = "course.toml"
) -> None:
    for name in given:
        if name not in known:
            raise StaffroomError(
                f"{file}: {where} has no `{name}`. Use one of {', '.join(known)}, "
                "or move the line under its own [heading]."
            )


def table(settings: dict[str, Any], name: str, file: str = "course.toml") -> dict[str, Any]:
    """`name` is the whole heading, and `settings` the table just above it."""
    found = settings.get(name.rpartition(".")[2], {})
    if not isinstance(found, dict):
        raise StaffroomError(f"{file}: write `[{name}]` on a line, with its settings below.")
    return found


def by_assignment(
    settings: dict[str, Any], section: str, known: Sequence[str], file: str = "course.toml"
) -> dict[str, Any]:
    values = {}
    for typed, value in table(settings, section, file).items():
        (name,) = choose([typed], known, f"for [{section}] in {file}")
        if name in values:
            raise StaffroomError(f"{file}: [{section}] names {name} twice. Keep one.")
        values[name] = value
    return values


def listed_names(
    course: Course, section: str, setting: str, known: Sequence[str]
) -> dict[str, list[str]]:
    """By assignment, the names in tables such as `[lessons.06]`, which have one setting."""
    found = {}
    for assignment, lines in by_assignment(course.settings, section, known).items():
        heading = f"[{section}.{assignment}]"
        if not isinstance(lines, dict):
            raise StaffroomError(
                f"course.toml: write `{heading}` on a line, with `{setting}` below."
            )
        require_known(lines, [setting], heading)
        names = lines.get(setting, [])
        names = [names] if isinstance(names, str) else names
        if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
            raise StaffroomError(f'course.toml: below {heading}, write `{setting} = ["a", "b"]`.')
        found[assignment] = [name.strip() for name in names]
    return found


def flattened(lines: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    """TOML reads an unquoted id such as ada.king as a table within a table."""
    for key, value in lines.items():
        if isinstance(value, dict):
            yield from ((f"{key}.{rest}", inner) for rest, inner in flattened(value))
        else:
            yield key, value


def file_with(course: Course, section: str, student: str) -> str:
    """The file that has a line for this student in this section."""
    lines = flattened(table(course.settings_files["students.toml"], section, "students.toml"))
    return "students.toml" if any(k.endswith(f".{student}") for k, _ in lines) else "course.toml"
