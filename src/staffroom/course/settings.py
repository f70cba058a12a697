"""The tables of course.toml, checked for names that mean nothing."""

from collections.abc import Sequence
from typing import Any

from staffroom.course.folder import Course, choose
from staffroom.model.errors import StaffroomError

_SECTIONS = (
    *("timezone", "late", "due", "extensions", "handed_in", "drafts", "totals", "limits"),
    *("gate", "accepted", "data", "seed", "site"),
)


def require_known_sections(course: Course) -> None:
    require_known(course.settings, _SECTIONS, "the top level")


def require_known(given: dict[str, Any], known: Sequence[str], where: str) -> None:
    for name in given:
        if name not in known:
            raise StaffroomError(
                f"course.toml: {where} has no `{name}`. Use one of {', '.join(known)}, "
                "or move the line under its own [heading]."
            )


def table(settings: dict[str, Any], name: str) -> dict[str, Any]:
    """`name` is the whole heading, and `settings` the table just above it."""
    found = settings.get(name.rpartition(".")[2], {})
    if not isinstance(found, dict):
        raise StaffroomError(f"course.toml: write `[{name}]` on a line, with its settings below.")
    return found


def by_assignment(settings: dict[str, Any], section: str, known: Sequence[str]) -> dict[str, Any]:
    values = {}
    for typed, value in table(settings, section).items():
        (name,) = choose([typed], known, f"for [{section}] in course.toml")
        if name in values:
            raise StaffroomError(f"course.toml: [{section}] names {name} twice. Keep one.")
        values[name] = value
    return values
