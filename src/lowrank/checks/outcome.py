"""The ways a check can end short of passing.

nbgrader gives full marks to any test cell that does not raise, so both are exceptions.
"""

import builtins
from collections.abc import Sequence
from functools import cache
from typing import Any


class Unfinished(Exception):
    """Shown by Jupyter as its message alone, with no traceback."""

    symbol = ""

    def _render_traceback_(self) -> list[str]:
        return [f"{self.symbol} {self}"]


class NotAttempted(Unfinished):
    """The exercise is still as it was handed out."""

    symbol = "○"


class CheckFailed(Unfinished):
    """The answer is wrong. `seen` says how, and `hint` names the mistake.

    Failing that, `slip` is what the values alone suggest, and `wanted` states
    the requirement. A `secondary` failure leaves all three to an earlier one.
    """

    symbol = "✗"

    def __init__(self, seen: str, hint: str = "", slip: str = "") -> None:
        Exception.__init__(self, seen)
        self.seen = seen
        self.hint = hint
        self.slip = slip
        self.wanted = ""
        self.secondary = False
        self.exercise = ""
        self.given = ""
        self.for_author = ""  # what to mend, should the check itself be at fault

    def __str__(self) -> str:
        advice = f"{self.slip} {self.wanted}".strip() if self.hint in ("", self.slip) else self.hint
        parts = [
            self.exercise and f"`{self.exercise}`:",
            f"{self.seen.rstrip('.')}.",
            "Start with what the earlier check says." if self.secondary else advice,
            self.given and f"(Input: {self.given}.)",
        ]
        return " ".join(part for part in parts if part)


class Unclear(CheckFailed):
    """The answer may be right, but has no single reading. Under the grader, a person reads it."""


class StudentError(CheckFailed):
    """An exception from the student's code. It fails the check, unless the check catches it."""

    def __init__(self, description: str, classes: Sequence[str], message: str) -> None:
        unknown_name = list(classes[:1]) == ["NameError"]
        hint = "Check its spelling, and that whatever defines it has run." if unknown_name else ""
        super().__init__(f"it stopped with {description}", hint)
        self.classes, self.args = classes, (message,)

    def __str__(self) -> str:
        return str(self.args[0])

    def uncaught(self) -> CheckFailed:
        failure = CheckFailed(self.seen, self.hint)
        failure.wanted = self.wanted
        return failure


# A StopIteration would quietly end whatever loop of the check's made the call.
_BUILT_IN = {
    name: kind
    for name, kind in vars(builtins).items()
    if isinstance(kind, type)
    and issubclass(kind, Exception)
    and not issubclass(kind, StopIteration | ExceptionGroup)
}


@cache
def _also(built_in: type) -> type[StudentError]:
    return type(built_in.__name__, (StudentError, built_in), {})


def student_error(description: str, classes: Sequence[str], message: str) -> StudentError:
    """One that is also of the nearest built-in class among `classes`."""
    nearest: Any = next((_BUILT_IN[name] for name in classes if name in _BUILT_IN), Exception)
    return _also(nearest)(description, classes, message)


def is_a_complaint(error: BaseException) -> bool:
    """Whether a check raises this to fail an answer: by `assert`, `expect` or pytest."""
    return isinstance(error, AssertionError | Unfinished) or hasattr(error, "pytrace")


def as_failure(error: BaseException) -> Unfinished:
    if isinstance(error, StudentError):
        return error.uncaught()
    if isinstance(error, Unfinished):
        return error
    if is_a_complaint(error):
        return CheckFailed("the result is not right", str(error).strip().partition("\n")[0])
    if isinstance(error, NameError):
        return CheckFailed(f"the check needs `{error.name}`", "Run the cells above it first.")
    return CheckFailed(
        f"the check could not use the result ({type(error).__name__})",
        "Compare its type and shape with what the exercise asks for.",
    )
