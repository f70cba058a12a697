"""What the student's own kernel remembers of each check, and shows of it."""

import io
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass
from typing import Any

from lowrank.checks import advice, frontend, history, lesson
from lowrank.checks.calls import Trial
from lowrank.checks.outcome import NotAttempted, Unfinished

_BEST_TO_WORST = "passed", "partial", "changed", "blank", "failed"
PASSED, PARTIAL, CHANGED, BLANK, FAILED = _BEST_TO_WORST


@dataclass
class Attempt:
    """One run of one check."""

    names: Sequence[str]
    judge: Callable[[], Trial]
    seen: dict[str, Any]  # the answers, and the student's own names that they use
    problem: Unfinished | None
    readers: lesson.Readers
    points: float | None = None  # partial credit
    out_of: float | None = None  # its cell's points, if the release is at hand
    retry: "Attempt | None" = None  # made quietly for a figure, after an answer changed

    @property
    def falls_short(self) -> bool:
        return self.points is not None and self.points < (self.out_of or 0)

    def saw(self, names: Sequence[str], variables: Mapping[str, Any]) -> bool:
        """Whether these names still hold what they held then."""
        return all(self.seen[name] is variables.get(name) for name in names)


attempts: dict[tuple[str, ...], Attempt] = {}  # the latest of each check
_awards: list[float] = []  # the partial credit of the running cell's checks


def subjects(attempt: Attempt) -> Sequence[str]:
    """The answers that it speaks for. A check of several leaves out those with a narrower one."""
    narrower = [other for other in attempts.values() if len(other.names) < len(attempt.names)]
    own = [name for name in attempt.names if all(name not in other.names for other in narrower)]
    return own or attempt.names


def _attempt(
    names: Sequence[str], variables: dict[str, Any], judge: Callable[[], Trial]
) -> Attempt:
    seen = {name: variables.get(name) for name in (*names, *history.behind(names))}
    try:
        trial = judge()
        return Attempt(names, judge, seen, None, trial.readers, trial.points)
    except Unfinished as problem:
        return Attempt(names, judge, seen, problem, {})


def check_here(
    test: str,
    names: Sequence[str],
    variables: dict[str, Any],
    says: str,
    judge: Callable[[], Trial],
) -> None:
    """Judge the answers with these names, remember how it went, and say so."""
    if stopped := advice.on_stopped_cell(names):
        attempt = Attempt(names, judge, {name: variables.get(name) for name in names}, stopped, {})
    else:
        attempt = _attempt(names, variables, judge)
    attempts[test, *names] = attempt
    if attempt.problem:
        raise attempt.problem
    checked = f"`{'`, `'.join(subjects(attempt))}`"
    if attempt.points is None:
        print(f"✓ {checked} {says}.")
        return
    attempt.out_of = history.lesson().points_of(test, names)
    most = f"{attempt.out_of:g}" if attempt.out_of else "this cell's"
    symbol = "✓" if attempt.out_of and not attempt.falls_short else "◐"
    print(f"{symbol} {checked} earns {attempt.points:g} of {most} points.")
    _end_cell_with(attempt.points)


def _end_cell_with(points: float) -> None:
    """Make the least of a cell's awards its result, from which stock nbgrader takes the score."""

    def show(result: Any) -> None:
        shell.events.unregister("post_run_cell", show)
        least = min(_awards)
        _awards.clear()
        if result is not None and result.success:
            shell.displayhook(least)

    if shell := frontend.kernel_shell():
        if not _awards:
            shell.events.register("post_run_cell", show)
        _awards.append(points)


def _up_to_date(attempt: Attempt, variables: dict[str, Any]) -> Attempt:
    latest = attempt.retry or attempt
    if latest.problem is None and latest.saw(list(latest.seen), variables):
        return latest
    with redirect_stdout(io.StringIO()):
        attempt.retry = _attempt(attempt.names, variables, attempt.judge)
    return attempt.retry


def needs(*names: str) -> None:
    """Stop this cell, in one line, until each of these exercises passes its check.

    In the lesson's cells, such a function then gives its results in the form that was checked.
    """
    cell_globals = sys._getframe(1).f_globals
    variables, waiting, unchecked = lesson.students(cell_globals), [], []
    for name in names:
        checks = [_up_to_date(a, variables) for a in attempts.values() if name in subjects(a)]
        failing = any(attempt.problem for attempt in checks) or advice.on_stopped_cell([name])
        if name not in variables or failing:
            waiting.append(name)
        elif not checks and name in history.lesson().tested:
            unchecked.append(name)
        elif isinstance(cell_globals, lesson.Converting):
            cell_globals.needed[name] = {
                place: reader
                for attempt in checks
                for place, reader in attempt.readers.items()
                if place[0] == name
            }
    if waiting:
        raise NotAttempted(f"This cell waits on `{'`, `'.join(waiting)}`.")
    if unchecked:
        raise NotAttempted(f"This cell waits on the check of `{unchecked[0]}`. Run that first.")


def states(variables: Mapping[str, Any]) -> dict[str, str]:
    """For each name checked in this process, the worst that its checks say."""
    found: dict[str, str] = {}
    for attempt in attempts.values():
        for name in subjects(attempt):
            if not attempt.saw([name], variables):
                state = CHANGED
            elif attempt.problem:
                state = BLANK if isinstance(attempt.problem, NotAttempted) else FAILED
            elif advice.on_stopped_cell([name]):
                state = CHANGED
            else:
                state = PARTIAL if attempt.falls_short else PASSED
            found[name] = max(state, found.get(name, PASSED), key=_BEST_TO_WORST.index)
    return found
