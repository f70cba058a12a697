"""Run one test against the student's workspace, and say how it went."""

import inspect
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial
from typing import Any

import numpy as np

from lowrank.checks import kernel, lesson, replies, reruns
from lowrank.checks.calls import StudentFunction, Trial, under_way, value_of
from lowrank.checks.outcome import CheckFailed, NotAttempted
from lowrank.checks.personal import STUDENT_ID
from lowrank.checks.workspace import Call, Namespace, Workspace

Test = Callable[..., None]
Failures = dict[tuple[str, ...], str]  # for each set of answers, the first test that it failed


_failures_here: Failures = {}
_elsewhere: ContextVar[tuple[Workspace, Failures] | None] = ContextVar("elsewhere", default=None)


@contextmanager
def answers_from(workspace: Workspace, failures: Failures | None = None) -> Iterator[None]:
    """Make the checks in this block judge `workspace`, silently. This is the grader's way in.

    `failures` holds those of earlier checks, and is brought up to date.
    """
    token = _elsewhere.set((workspace, {} if failures is None else failures))
    try:
        yield
    finally:
        _elsewhere.reset(token)


def _fetch(name: str, workspace: Workspace, banned: Sequence[str]) -> Any:
    reply = workspace.fetch(name)
    if isinstance(reply, replies.Function):
        return StudentFunction(name, workspace, Call((), banned=tuple(banned)))
    return value_of(name, reply)


def _names(test: Test) -> tuple[str, ...]:
    """The answers that it tests. A student's id only chooses their numbers."""
    names = tuple(inspect.signature(test).parameters)
    return tuple(name for name in names if name != STUDENT_ID) or names


def _run(test: Test, workspace: Workspace, banned: Sequence[str], trial: Trial) -> None:
    names = inspect.signature(test).parameters
    token = under_way.set(trial)
    try:
        with np.errstate(all="ignore"):
            test(*(_fetch(name, workspace, banned) for name in names))
    except (NotAttempted, OSError):
        raise
    except Exception as error:
        failure = error if isinstance(error, CheckFailed) else _as_failure(error)
        failure.given = trial.describe_input()
        failure.exercise = "`, `".join(_names(test))
        raise failure from (None if failure is error else error)
    finally:
        under_way.reset(token)


def _as_failure(error: Exception) -> CheckFailed:
    if isinstance(error, AssertionError):
        return CheckFailed("the result is not right", str(error).strip().partition("\n")[0])
    if isinstance(error, NameError):
        return CheckFailed(f"the check needs `{error.name}`", "Run the cells above it first.")
    return CheckFailed(
        f"the check could not use the result ({type(error).__name__})",
        "Compare its type and shape with what the exercise asks for.",
    )


def _judge(test: Test, run: reruns.Run, any_layout: bool, failures: Failures) -> Trial:
    """Only the first test that an answer fails names a cause, so that no two disagree."""
    names, trial = _names(test), Trial()
    if failures.get(names) == test.__name__:
        del failures[names]
    try:
        run(trial)
        if any_layout:
            reruns.try_other_layout(trial, run)
    except CheckFailed as failure:
        failure.secondary = failures.setdefault(names, test.__name__) != test.__name__
        if not failure.secondary:
            failure.hint = failure.hint or reruns.proven_cause(trial, run) or failure.slip
        raise
    return trial


def check(
    test: Test | None = None,
    *,
    banned: Sequence[str] = (),
    says: str = "passed",
    any_layout: bool = False,
) -> Any:
    """Run the decorated test now. Each of its parameters names one of the student's answers.

    A function arrives as a `StudentFunction`, anything else as plain data. `banned` lists the
    library calls that the functions may not make, and `says` is the word for success. With
    `any_layout`, the test must also pass on arrays that are stored column by column.
    """
    if test is None:
        return partial(check, banned=banned, says=says, any_layout=any_layout)
    if elsewhere := _elsewhere.get():
        workspace, failures = elsewhere
        _judge(test, partial(_run, test, workspace, banned), any_layout, failures)
        return None
    variables = lesson.students(test.__globals__)
    run = partial(_run, test, Namespace(variables), banned)
    judge = partial(_judge, test, run, any_layout, _failures_here)
    kernel.check_here(test.__name__, _names(test), variables, says, judge)
    return None
