"""Tests that wait for a person: who waits for what, and whose wait is over."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from importlib.machinery import PathFinder

from staffroom.gradebook.record import outcomes_with_waits
from staffroom.gradebook.store import Database
from staffroom.model.standing import Standing
from staffroom.model.wording import some_names


def by_cause(standings: Iterable[Standing]) -> Iterator[str]:
    """A sentence for each cause, with its remedy, the commonest first."""
    groups: dict[tuple[str, str], dict[str, None]] = defaultdict(dict)
    for standing in standings:
        for key, outcome in standing.outcomes.items():
            if outcome.wait and standing.marks[key].score is None:
                groups[outcome.wait.cause, outcome.wait.remedy][standing.student.id] = None
    for (cause, remedy), students in sorted(groups.items(), key=lambda group: -len(group[1])):
        who = f"{len(students)} {'waits' if len(students) == 1 else 'wait'}"
        yield f"{who} with an answer that {cause}: {remedy} ({some_names(list(students))})."


def now_installed(db: Database, assignment: str) -> set[str]:
    """The students who waited for a library that has been installed since."""
    return {
        student
        for student, stored in outcomes_with_waits(db, assignment).items()
        for cells in stored.values()
        for outcome in cells.values()
        if outcome.wait and outcome.wait.module.isidentifier()
        if PathFinder.find_spec(outcome.wait.module)
    }
