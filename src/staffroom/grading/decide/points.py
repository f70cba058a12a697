"""What one try of a test is worth, and which of its tries counts."""

import ast
import re
from contextlib import suppress

from staffroom.analysis import pycode
from staffroom.grading.match.work import Work
from staffroom.grading.trace import TestRun, Trace
from staffroom.model.errors import Held
from staffroom.model.master import Cell
from staffroom.model.result import Outcome, Status
from staffroom.sandbox.messages import Error

_NUMPY_NUMBER = re.compile(r"np\.\w+\((.*)\)")  # as NumPy 2 shows one, which nbgrader misreads


def found_no_answer(ran: TestRun) -> bool:
    if ran.complaint:
        return ran.complaint.not_attempted
    return bool(ran.errors) and ran.errors[0].name in ("NameError", "NotImplementedError")


def failed_visibly(work: Work, test: Cell, ran: TestRun) -> bool:
    """Whether it failed in a part that the student could run."""
    return ran.line <= work.outline.tests[test.grade_id].visible_lines or not test.hidden


def counted(work: Work, trace: Trace, test: Cell) -> TestRun:
    """A function's best try counts. A choice or a number gets one value."""
    tries = trace.tests[test.grade_id]
    if len(tries) == 1:
        return tries[0]
    if work.outline.tests[test.grade_id].of_a_value:
        with_a_value = [ran for ran in tries if not found_no_answer(ran)]
        in_place = [ran for ran in with_a_value if not ran.repaired]
        tries = in_place[-1:] or with_a_value[:1] or tries

    def merit(ran: TestRun) -> tuple[float, bool, bool, bool]:
        outcome = outcome_of(work, test, ran)
        passed, excusable = outcome.status == "passed", ran.unavailable is not None
        return outcome.score or 0, passed, excusable, not found_no_answer(ran)

    return max(tries, key=merit)


def deserves_another_try(work: Work, trace: Trace, test: Cell) -> bool:
    ran = counted(work, trace, test)
    if work.outline.tests[test.grade_id].of_a_value:
        return found_no_answer(ran)
    return outcome_of(work, test, ran).status != "passed"


def outcome_of(work: Work, test: Cell, ran: TestRun) -> Outcome:
    if ran.stops:
        why = f"It {ran.stops[0]}."
        return Outcome("failed", 0, f"`{test.exercise or test.grade_id}` was stopped. {why}", why)
    if complaint := ran.complaint:
        status: Status = "blank" if complaint.not_attempted else "failed"
        return Outcome(status, 0, complaint.message, complaint.hint)
    if ran.errors:
        return _failure(test, ran.errors[0], failed_visibly(work, test, ran))
    if ran.wrote_to_stderr:
        return Outcome("failed", 0, "The test reported a failure.")
    return _credit(test, ran.value or "")


def _failure(test: Cell, error: Error, visibly: bool) -> Outcome:
    if error.name == "NotImplementedError":
        return Outcome("blank", 0, "Not attempted.")
    if visibly:
        line = "".join(test.released.splitlines()[error.line - 1 : error.line]).strip()
        hint = error.text if error.by_test else error.name
        return Outcome("failed", 0, f"`{line}` failed. {error}", hint)
    hint = _own_words(test, error) if error.by_test and error.name == "AssertionError" else ""
    return Outcome("failed", 0, f"A hidden test failed ({error.name}). {hint}".strip(), hint)


def _own_words(test: Cell, error: Error) -> str:
    """The message as the instructor wrote it, without the values that were put into it."""
    nodes = (node for statement in pycode.statements(test.source) for node in ast.walk(statement))
    messages = []
    for node in nodes:
        match node:
            case ast.Assert(msg=message) | ast.Raise(exc=ast.Call(args=[message])):
                parts = message.values if isinstance(message, ast.JoinedStr) else [message]
                messages.append(
                    [str(p.value) if isinstance(p, ast.Constant) else "…" for p in parts]
                )
    fitting = [
        "".join(parts)
        for parts in messages
        if all(part == "…" or part[:100] in error.text for part in parts)
    ]
    words = max(fitting, key=len, default="")
    return words if words.strip("… ") else ""


def _credit(test: Cell, value: str) -> Outcome:
    """As under nbgrader, a test that ends in a number earns that."""
    points, earned = test.points or 0, -1.0
    from_numpy = _NUMPY_NUMBER.fullmatch(value)
    with suppress(ValueError):
        earned = float(from_numpy[1] if from_numpy else value)
    if earned > points and not from_numpy:
        raise Held(
            f"the test `{test.grade_id}` ends in {earned:g}, which nbgrader reads as its score, "
            f"but it is worth {points:g}",
            for_staff="Mend the test, then run `staffroom release`.",
            for_student="One of the course's own tests needs mending. Tell the course staff. "
            "Your notebook can stay as it is.",
            private=True,
        )
    if 0 <= earned < points:
        status: Status = "partial" if earned else "failed"
        return Outcome(status, earned, f"Earned {earned:g} of {points:g}.")
    return Outcome("passed", points)
