"""Run one test against the student's workspace, and say how it went."""

import inspect
from collections.abc import Callable, Container, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import partial
from numbers import Real
from typing import Any

import numpy as np

from lowrank.checks import history, kernel, lesson, numerals, reruns
from lowrank.checks.calls import Trial, under_way
from lowrank.checks.handles import Handle, described
from lowrank.checks.link import Link
from lowrank.checks.outcome import CheckFailed, StudentError, as_failure, is_a_complaint
from lowrank.checks.requests import Call
from lowrank.checks.seen_types import with_seen_types
from lowrank.checks.workspace import Namespace, Workspace
from lowrank.student_ids import STUDENT_ID

Test = Callable[..., Any]
Failures = dict[tuple[str, ...], str]  # for each set of answers, the first test that it failed


@dataclass
class _Grader:
    workspace: Workspace
    failures: Failures
    functions: Container[str]
    code: str
    awards: list[float] = field(default_factory=list)


_failures_here: Failures = {}
_grader: ContextVar[_Grader | None] = ContextVar("grader", default=None)


@contextmanager
def answers_from(
    workspace: Workspace,
    failures: Failures | None = None,
    functions: Container[str] = (),
    code: str = "",
) -> Iterator[list[float]]:
    """Make the checks in this block judge `workspace`, silently. This is the grader's way in.

    `failures` holds those of earlier checks, and is brought up to date. The list that it yields
    collects the points of each check that gives partial credit. `functions` are the names
    known to be meant for functions, and `code` is what the student typed.
    """
    grader = _Grader(workspace, {} if failures is None else failures, functions, code)
    token = _grader.set(grader)
    try:
        yield grader.awards
    finally:
        _grader.reset(token)


def _answers(parameters: Sequence[str]) -> tuple[str, ...]:
    """Those that it tests. A student's id only chooses their numbers."""
    return tuple(name for name in parameters if name != STUDENT_ID) or tuple(parameters)


def _code_that_sets(name: str) -> str:
    if grader := _grader.get():
        return grader.code
    return history.runs[name].cell.text if name in history.runs else ""


def _run(test: Test, names: Sequence[str], workspace: Workspace, terms: Call, trial: Trial) -> None:
    link = trial.link = Link(workspace, test, terms)
    functions = grader.functions if (grader := _grader.get()) else ()
    token = under_way.set(trial)
    try:
        with np.errstate(all="ignore"), link.sharing_seeds():
            answers = [link.presume_function(n) if n in functions else link.fetch(n) for n in names]
            trial.spellings = {
                id(answer): numerals.spelling_of(answer, name, _code_that_sets(name))
                for name, answer in zip(names, answers, strict=True)
                if isinstance(answer, tuple)
            }
            returned = with_seen_types(test)(*answers)
        link.confirm()
        if trial.fault:
            raise trial.fault
        _take_verdict(returned, trial)
    except BaseException as error:
        cause = trial.fault or error
        failure = as_failure(cause) if _is_a_verdict(error) else error
        if isinstance(failure, CheckFailed):
            failure.given = trial.describe_input()
            failure.exercise = "`, `".join(_answers(names))
        if failure is error:
            raise
        raise failure from error
    finally:
        under_way.reset(token)


def _take_verdict(returned: Any, trial: Trial) -> None:
    if isinstance(returned, bool | np.bool_):
        if not returned:
            raise CheckFailed("the result is not right")
    elif isinstance(returned, Real) and not isinstance(returned, Handle):
        trial.award(float(returned))
    elif returned is not None:
        failure = CheckFailed(f"the check ended in {described(returned)}, which is no verdict")
        failure.for_author = "Return nothing, True, False or the points earned."
        raise failure
    if trial.points is not None and not trial.points > 0:
        raise CheckFailed("the result earns no points")


def _is_a_verdict(error: BaseException) -> bool:
    """Whether it tells of the answer, and not of an interrupt or a fault of the machine."""
    if isinstance(error, OSError):
        return isinstance(error, StudentError)
    return isinstance(error, Exception) or is_a_complaint(error)


def _judge(
    test: Test, answers: tuple[str, ...], run: reruns.Run, any_layout: bool, failures: Failures
) -> Trial:
    """Only the first test that an answer fails names a cause, so that no two disagree."""
    trial = Trial()
    if failures.get(answers) == test.__name__:
        del failures[answers]
    try:
        run(trial)
        if any_layout:
            reruns.try_other_layout(trial, run)
    except CheckFailed as failure:
        failure.secondary = failures.setdefault(answers, test.__name__) != test.__name__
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
    in_place: bool = False,
) -> Any:
    """Run the decorated test now. Each of its parameters names one of the student's answers.

    Data arrives as a copy, and anything else as a `Handle`. The test fails if it raises or returns
    false, and a number that it returns is the points earned. `banned` lists the library calls that
    the answers may not make, and `says` is the word for success. With `any_layout`, the test must
    also pass on arrays that are stored column by column. With `in_place`, a call may change its
    arguments, and the test sees the change.
    """
    if test is None:
        return partial(check, banned=banned, says=says, any_layout=any_layout, in_place=in_place)
    names, grader = tuple(inspect.signature(test).parameters), _grader.get()
    banned = (banned,) if isinstance(banned, str) else tuple(banned)
    answers, variables = _answers(names), lesson.students(test.__globals__)
    workspace = grader.workspace if grader else Namespace(variables)
    run = partial(_run, test, names, workspace, Call((), banned=banned, in_place=in_place))
    judge = partial(_judge, test, answers, run, any_layout)
    if not grader:
        kernel.check_here(test.__name__, answers, variables, says, partial(judge, _failures_here))
    elif (points := judge(grader.failures).points) is not None:
        grader.awards.append(points)
    return None
