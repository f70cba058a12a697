"""Run one test against the student's workspace, and say how it went."""

import inspect
import pickle
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from lowrank.checks.outcome import CheckFailed, NotAttempted, Unfinished
from lowrank.checks.workspace import Call, Namespace, Reply, Workspace

Test = Callable[..., None]


@dataclass
class Attempt:
    """The latest check of one name in this kernel."""

    answer: Any
    problem: Unfinished | None


@dataclass
class _Running:
    label: str = ""
    shapes: list[str] = field(default_factory=list)


attempts: dict[str, Attempt] = {}
_elsewhere: ContextVar[Workspace | None] = ContextVar("elsewhere", default=None)
_running: ContextVar[_Running | None] = ContextVar("running", default=None)


@contextmanager
def answers_from(workspace: Workspace) -> Iterator[None]:
    """Make the checks in this block judge `workspace`, silently. This is the grader's way in."""
    token = _elsewhere.set(workspace)
    try:
        yield
    finally:
        _elsewhere.reset(token)


def given(label: str) -> None:
    """Describe the input of the calls that follow, for the message of a failure."""
    if running := _running.get():
        running.label = label


@dataclass(frozen=True)
class StudentFunction:
    """Stands for the student's function in a test. It gets copies of its arguments."""

    name: str
    workspace: Workspace
    terms: Call

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        if running := _running.get():
            arrays = [a for a in (*args, *kwargs.values()) if isinstance(a, np.ndarray)]
            running.shapes = [str(array.shape) for array in arrays]
        call = replace(self.terms, args=args, kwargs=kwargs)
        kind, detail = self.workspace.call(self.name, pickle.dumps(call, protocol=4))
        if kind == "banned" and detail in call.banned_when_large and detail not in call.banned:
            raise CheckFailed(
                f"it calls `{detail}` on too large a matrix",
                f"This exercise allows that call only when a side is at most {call.largest_side}.",
            )
        return _value(self.name, (kind, detail))

    def banning(self, names: Sequence[str], *, beyond: int) -> "StudentFunction":
        """The same function, denied `names` on matrices whose sides both exceed `beyond`."""
        terms = replace(self.terms, banned_when_large=names, largest_side=beyond)
        return replace(self, terms=terms)

    def via(self, probe: Callable[..., Any]) -> "StudentFunction":
        """The same function, called as `probe(function, *args)` beside the student's code.

        The probe must be importable there, and what it returns takes the result's place.
        """
        return replace(self, terms=replace(self.terms, via=probe))


def _value(name: str, reply: Reply) -> Any:
    kind, detail = reply
    match kind:
        case "value":
            return detail
        case "undefined":
            raise NotAttempted(f"`{name}` is not defined yet. Run its cell first.")
        case "blank" if detail == name:
            raise NotAttempted(f"`{name}` is not attempted yet.")
        case "blank":
            raise NotAttempted(f"`{name}` waits on `{detail}`, which is not attempted yet.")
        case "banned":
            raise CheckFailed(f"it calls `{detail}`", "This exercise rules that call out.")
        case "changed":
            raise CheckFailed(
                f"it changed its argument `{detail}`",
                "Work on a copy: `-=`, assigning into a slice and writing through a reshaped "
                "view all alter the caller's data.",
            )
    raise CheckFailed(f"it stopped with {detail}")


def _fetch(name: str, workspace: Workspace, banned: Sequence[str]) -> Any:
    reply = workspace.fetch(name)
    if reply[0] == "function":
        return StudentFunction(name, workspace, Call((), banned=tuple(banned)))
    return _value(name, reply)


def _run(test: Test, names: list[str], workspace: Workspace, banned: Sequence[str]) -> None:
    running = _Running()
    token = _running.set(running)
    try:
        with np.errstate(all="ignore"):
            test(*(_fetch(name, workspace, banned) for name in names))
    except (NotAttempted, OSError):
        raise
    except Exception as error:
        failure = error if isinstance(error, CheckFailed) else _as_failure(error)
        plural = "s" if len(running.shapes) > 1 else ""
        shapes = running.shapes and f"shape{plural} {', '.join(running.shapes)}"
        failure.given = "; ".join(part for part in (running.label, shapes) if part)
        failure.exercise = "`, `".join(names)
        raise failure from (None if failure is error else error)
    finally:
        _running.reset(token)


def _as_failure(error: Exception) -> CheckFailed:
    if isinstance(error, AssertionError):
        return CheckFailed("the result is not right", str(error).strip().partition("\n")[0])
    return CheckFailed(
        f"the check could not use the result ({type(error).__name__})",
        "Compare its type and shape with what the exercise asks for.",
    )


def check(test: Test | None = None, *, banned: Sequence[str] = (), says: str = "passed") -> Any:
    """Run the decorated test now. Each of its parameters names one of the student's answers.

    A function arrives as a `StudentFunction`, anything else as plain data. `banned` lists the
    library calls that the functions may not make, and `says` is the word for success.
    """
    if test is None:
        return lambda test: check(test, banned=banned, says=says)
    names = list(inspect.signature(test).parameters)
    if (workspace := _elsewhere.get()) is not None:
        return _run(test, names, workspace, banned)
    problem = None
    try:
        _run(test, names, Namespace(test.__globals__), banned)
    except Unfinished as unfinished:
        problem = unfinished
    attempts.update({name: Attempt(test.__globals__.get(name), problem) for name in names})
    if problem:
        raise problem
    print(f"✓ `{'`, `'.join(names)}` {says}.")
    return None


def needs(*names: str) -> None:
    """Stop this cell, in one line, while any of these exercises fails its check."""
    variables = sys._getframe(1).f_globals
    waiting = [
        name
        for name in names
        if name not in variables
        or (
            name in attempts and attempts[name].problem and attempts[name].answer is variables[name]
        )
    ]
    if waiting:
        raise NotAttempted(f"This cell waits on `{'`, `'.join(waiting)}`.")
