"""The student's function as a test sees it, and what is remembered of its calls."""

import pickle
from collections.abc import Callable, Sequence
from contextvars import ContextVar
from dataclasses import dataclass, field, replace
from typing import Any

from lowrank.checks import replies
from lowrank.checks.outcome import CheckFailed, NotAttempted
from lowrank.checks.workspace import Call, Workspace

Place = tuple[str, tuple[int, ...]]  # a function's name, and the way into its result
Reader = Callable[[Any], Any]
EACH_VALUE = -1  # the step from a dict to any of its values


@dataclass
class Trial:
    """One run of one test. A rerun may alter each argument before a call, or each result after."""

    alter_argument: Reader = lambda argument: argument
    alter_result: Reader = lambda result: result
    label: str = ""
    arguments: list[Any] = field(default_factory=list)  # of the latest call
    results: list[tuple["StudentFunction", Call, Any]] = field(default_factory=list)
    places: dict[int, tuple[Any, Place]] = field(default_factory=dict)  # results and parts, by id
    readers: dict[Place, Reader] = field(default_factory=dict)

    def locate(self, value: Any, name: str, path: tuple[int, ...]) -> None:
        self.places[id(value)] = value, (name, path)
        for part in value.values() if isinstance(value, dict) else ():
            self.locate(part, name, (*path, EACH_VALUE))

    def describe_input(self) -> str:
        shapes = [str(a.shape) for a in self.arguments if getattr(a, "shape", ())]
        listed = shapes and f"shape{'s' * (len(shapes) > 1)} {', '.join(shapes)}"
        return "; ".join(part for part in (self.label, listed) if part)


under_way: ContextVar[Trial | None] = ContextVar("under_way", default=None)


def given(label: str) -> None:
    """Describe the input of the calls that follow, for the message of a failure."""
    if trial := under_way.get():
        trial.label = label


def read_as(result: Any, reader: Reader, parts: Sequence[Any] = ()) -> None:
    """Note the form in which the test takes a result, so that the lesson can take it so too."""
    if (trial := under_way.get()) and id(result) in trial.places:
        _, (name, path) = trial.places[id(result)]
        trial.readers[name, path] = reader
        for index, part in enumerate(parts):
            trial.locate(part, name, (*path, index))


@dataclass(frozen=True)
class StudentFunction:
    """Stands for the student's function in a test. It gets copies of its arguments."""

    name: str
    workspace: Workspace
    terms: Call

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        trial = under_way.get() or Trial()
        trial.arguments = [*args, *kwargs.values()]
        call = replace(
            self.terms,
            args=tuple(map(trial.alter_argument, args)),
            kwargs={key: trial.alter_argument(value) for key, value in kwargs.items()},
        )
        reply = self.workspace.call(self.name, pickle.dumps(call, protocol=4))
        if isinstance(reply, replies.Banned) and reply.name not in call.banned:
            raise CheckFailed(
                f"it calls `{reply.name}` on too large a matrix",
                f"This exercise allows that call only when a side is at most {call.largest_side}.",
            )
        result = trial.alter_result(value_of(self.name, reply))
        trial.results.append((self, call, result))
        # A probe may return a measurement, whose form must not displace the result's own.
        if not (call.via and (self.name, ()) in trial.readers):
            trial.locate(result, self.name, ())
        return result

    def banning(self, names: Sequence[str], *, beyond: int) -> "StudentFunction":
        """The same function, denied `names` on matrices whose sides both exceed `beyond`."""
        terms = replace(self.terms, banned_when_large=names, largest_side=beyond)
        return replace(self, terms=terms)

    def via(self, probe: Callable[..., Any]) -> "StudentFunction":
        """The same function, called as `probe(function, *args)` beside the student's code.

        The probe must be importable there, and what it returns takes the result's place.
        """
        return replace(self, terms=replace(self.terms, via=probe))


def value_of(name: str, reply: replies.Reply) -> Any:
    """The value in a reply, or else the failure that it reports."""
    match reply:
        case replies.Value(value):
            return value
        case replies.Undefined():
            raise NotAttempted(f"`{name}` is not defined yet. Run its cell first.")
        case replies.Blank(detail) if detail == name:
            raise NotAttempted(f"`{name}` is not attempted yet.")
        case replies.Blank(detail):
            raise NotAttempted(f"`{name}` waits on `{detail}`, which is not attempted yet.")
        case replies.Leftover(detail):
            raise CheckFailed(
                f"`{detail}` still stops at `raise NotImplementedError()`",
                "Delete that line, so that your own code runs to its `return`.",
            )
        case replies.Banned(detail):
            raise CheckFailed(f"it calls `{detail}`", "This exercise rules that call out.")
        case replies.Changed(detail):
            raise CheckFailed(
                f"it changed its argument `{detail}`",
                "Work on a copy: `-=`, assigning into a slice and writing through a reshaped "
                "view all alter the caller's data.",
            )
        case replies.Raised(description, unknown_name):
            hint = "Check its spelling, and that whatever defines it has run."
            raise CheckFailed(f"it stopped with {description}", hint if unknown_name else "")
    raise CheckFailed("it gave a function where a value is wanted")
