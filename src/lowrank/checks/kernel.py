"""What the student's own kernel remembers of each check, and shows of it."""

import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from lowrank.checks import lesson
from lowrank.checks.calls import Place, Reader, Trial
from lowrank.checks.outcome import NotAttempted, Unfinished


@dataclass
class Attempt:
    """The latest check of one name in this kernel."""

    answer: Any
    problem: Unfinished | None
    readers: dict[Place, Reader] = field(default_factory=dict)


attempts: dict[str, Attempt] = {}


def check_here(
    names: Sequence[str], variables: dict[str, Any], says: str, judge: Callable[[], Trial]
) -> None:
    """Judge the answers with these names, remember how it went, and say so."""
    problem, readers = None, {}
    try:
        readers = judge().readers
    except Unfinished as unfinished:
        problem = unfinished
    attempts.update({name: Attempt(variables.get(name), problem, readers) for name in names})
    if problem:
        raise problem
    print(f"✓ `{'`, `'.join(names)}` {says}.")


def needs(*names: str) -> None:
    """Stop this cell, in one line, while any of these exercises fails its check.

    From here on, a function that has passed gives its results in the form that was checked.
    """
    variables = sys._getframe(1).f_globals
    checked = {
        name: attempts[name]
        for name in names
        if name in attempts and attempts[name].answer is variables.get(name)
    }
    waiting = [n for n in names if n not in variables or (n in checked and checked[n].problem)]
    if waiting:
        raise NotAttempted(f"This cell waits on `{'`, `'.join(waiting)}`.")
    for name, attempt in checked.items():
        if any(owner == name for owner, _ in attempt.readers):
            variables[name] = lesson.converting(attempt.answer, name, attempt.readers)
            attempts[name] = Attempt(variables[name], None)
