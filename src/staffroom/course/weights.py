"""The table `[totals]` of course.toml: how assignments add up to a course total."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from typing import Any

from staffroom.course.folder import Course
from staffroom.course.settings import by_assignment, require_known, require_known_sections, table
from staffroom.model.errors import StaffroomError
from staffroom.tables.spreadsheets import parse_number


@dataclass(frozen=True)
class Category:
    """A group of assignments, such as the labs. A course that names none has one, of them all."""

    name: str
    assignments: list[str]
    weight: float
    drop_lowest: int


@dataclass(frozen=True)
class Weighting:
    categories: list[Category]
    weights: dict[str, float]  # of assignments within their category, where they differ

    def is_left_out(self, assignment: str) -> bool:
        weightless = (c for c in self.categories if not c.weight and assignment in c.assignments)
        return self.weights.get(assignment) == 0 or any(weightless)

    def require_weight(self, assignment: str) -> None:
        """For an assignment that counts."""
        own = next((each for each in self.categories if assignment in each.assignments), None)
        if own is None:
            raise StaffroomError(
                f"course.toml: no group under [totals] has {assignment}. Add it to the "
                "`assignments` of one, or give it 0 under [totals.weights] to leave it out."
            )
        # In a named group, a 0 that leaves one out asks for no weights of the others.
        given = [self.weights[name] for name in own.assignments if name in self.weights]
        if assignment not in self.weights and (any(given) if own.name else given):
            raise StaffroomError(
                f"course.toml: [totals.weights] has no line for {assignment}. "
                "Give it a weight, or 0 to leave it out."
            )


def read_weighting(course: Course, released: Sequence[str]) -> Weighting:
    require_known_sections(course)
    totals, known = table(course.settings, "totals"), sorted({*course.sources(), *released})
    named = {k: v for k, v in totals.items() if k != "weights" and isinstance(v, dict)}
    require_known(totals, ["drop_lowest", "weights", *named], "[totals]")
    if "drop_lowest" in table(totals, "totals.weights"):
        raise StaffroomError("course.toml: move `drop_lowest` up, to just below [totals].")
    given = by_assignment(totals, "totals.weights", known)
    if not named:
        return Weighting([Category("", known, 1, _drop_lowest(totals))], _weights(given))
    if _drop_lowest(totals):
        raise StaffroomError(
            "course.toml: with groups, `drop_lowest` could drop any of their work. Move it "
            f"below the heading of each group that it is for, such as [totals.{min(named)}]."
        )
    categories = _categories(named, known)
    weights: dict[str, float] = {}
    for category in categories:
        weights |= _weights({a: given.pop(a) for a in category.assignments if a in given})
    return Weighting(categories, weights | _weights(given))


def _categories(named: Mapping[str, dict[str, Any]], known: list[str]) -> list[Category]:
    members, owners = {}, dict[str, str]()
    for name, settings in named.items():
        if not {"assignments", "weight"} <= settings.keys():
            raise StaffroomError(
                f"course.toml: [totals.{name}] is read as a group, which needs lines like "
                'assignments = ["01", "02"] and weight = 20. Single weights go in [totals.weights].'
            )
        require_known(settings, ["assignments", "weight", "drop_lowest"], f"[totals.{name}]")
        members[name] = _members(name, settings["assignments"], known)
        for assignment in members[name]:
            if owners.setdefault(assignment, name) != name:
                raise StaffroomError(
                    f"course.toml: {assignment} is in both [totals.{owners[assignment]}] and "
                    f"[totals.{name}]. Keep it in one."
                )
    weights = _weights({name: settings["weight"] for name, settings in named.items()})
    return [Category(n, members[n], weights[n], _drop_lowest(named[n])) for n in named]


def _members(group: str, entries: object, known: list[str]) -> list[str]:
    """An entry may name nothing yet, as an exam that is still to be made."""
    entries = [entries] if isinstance(entries, str) else entries
    if not isinstance(entries, list) or not all(isinstance(e, str) and e for e in entries):
        raise StaffroomError(
            f'course.toml: in [totals.{group}], write assignments = ["01", "02"], with the quotes.'
        )
    patterns = [entry if entry in known else f"{entry}*" for entry in entries]
    return [name for name in known if any(fnmatchcase(name, each) for each in patterns)]


def _drop_lowest(settings: Mapping[str, Any]) -> int:
    drop = settings.get("drop_lowest", 0)
    if type(drop) is not int or drop < 0:
        raise StaffroomError("course.toml: set `drop_lowest` to a whole number, with no quotes.")
    return drop


def _weights(given: Mapping[str, object]) -> dict[str, float]:
    """Those that are relative to one another."""
    if len({str(value).rstrip().endswith("%") for value in given.values() if value}) > 1:
        raise StaffroomError("course.toml: write every weight as a percentage, or none of them.")
    return {name: _weight(name, value) for name, value in given.items()}


def _weight(name: str, value: object) -> float:
    try:
        if (weight := parse_number(str(value).strip().removesuffix("%"))) >= 0:
            return weight
    except ValueError:
        pass
    raise StaffroomError(
        f"course.toml: the weight of {name} is `{value}`. Write a number, 0 or more."
    )
