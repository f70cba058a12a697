"""The half of a check that runs beside the student's code: fetch a value, or call a function.

Requests come in as pickles and replies go out as plain data, in a student's own kernel exactly
as under the grader, where the other half is in another process.
"""

import inspect
import pickle
import sys
import traceback
from collections.abc import Callable, Mapping, Sequence
from contextlib import redirect_stderr
from dataclasses import dataclass, field
from typing import Any, Protocol

import numpy as np

from lowrank.checks import bans, clashes, frames, replies
from lowrank.checks.plain import TooLarge, to_plain
from lowrank.checks.replies import Reply

MAX_ERROR_CHARACTERS = 200


@dataclass(frozen=True)
class Call:
    """One call of a student's function."""

    args: tuple[Any, ...]
    kwargs: dict[str, Any] = field(default_factory=dict)
    banned: Sequence[str] = ()
    banned_when_large: Sequence[str] = ()
    largest_side: int = 0
    via: Callable[..., Any] | None = None


class Workspace(Protocol):
    """Wherever the student's definitions live."""

    def fetch(self, name: str) -> Reply: ...

    def call(self, name: str, pickled_call: bytes) -> Reply: ...


@dataclass(eq=False)
class Namespace:
    """A workspace in this process."""

    variables: Mapping[str, Any]
    on_error: Callable[[BaseException], None] = lambda error: None

    def fetch(self, name: str) -> Reply:
        if name not in self.variables:
            return replies.Undefined()
        value = self.variables[name]
        if value is ...:
            return replies.Blank(name)
        return replies.Function() if callable(value) else self._attempt(name, lambda: value)

    def call(self, name: str, pickled_call: bytes) -> Reply:
        function = self.variables.get(name)
        if not callable(function):
            return replies.Undefined()
        call, before = pickle.loads(pickled_call), pickle.loads(pickled_call)

        def run() -> Any:
            if call.via:
                return call.via(function, *call.args, **call.kwargs)
            return function(*call.args, **call.kwargs)

        # nbgrader fails a cell for any text on stderr, and a warning is not a mistake.
        with (
            redirect_stderr(sys.stdout),
            bans.watch(call.banned, call.banned_when_large, call.largest_side) as broken,
        ):
            reply = self._attempt(name, run)
        if broken:
            return replies.Banned(broken[0])
        if isinstance(reply, replies.Value):
            given = {**dict(enumerate(before.args)), **before.kwargs}
            for key, after in [*enumerate(call.args), *call.kwargs.items()]:
                if not _unchanged(given[key], after):
                    return replies.Changed(_parameter_name(function, key))
        return reply

    def _attempt(self, name: str, produce: Callable[[], Any]) -> Reply:
        try:
            return replies.Value(to_plain(produce()))
        except TooLarge:
            return replies.Raised("a result too large or too deeply nested to check")
        except (Exception, SystemExit) as error:
            self.on_error(error)
            return _stopped(name, error)


def _stopped(name: str, error: BaseException) -> Reply:
    stack = list(traceback.walk_tb(error.__traceback__))
    own = [(frame, line) for frame, line in stack if frame.f_globals.get("__name__") == "__main__"]
    if own:
        name = own[-1][0].f_code.co_name
    if isinstance(error, NotImplementedError) and not error.args:
        return replies.Leftover(name) if frames.beside_code(*stack[-1]) else replies.Blank(name)
    text = " ".join(f"{type(error).__name__}: {error}".split()).rstrip(":")
    where = ""
    if own and isinstance(error, ValueError):
        place = traceback.extract_tb(error.__traceback__)[stack.index(own[-1])]
        if clash := clashes.explain(own[-1][0], place):
            text = f"{type(error).__name__}: {clash}"
    if own:
        shapes = frames.shapes_on(*own[-1]) if isinstance(error, ValueError | IndexError) else ""
        where = f" (in `{name}`, line {own[-1][1]} of its cell{shapes})"
    return replies.Raised(to_plain(text[:MAX_ERROR_CHARACTERS] + where), type(error) is NameError)


def _unchanged(before: Any, after: Any) -> bool:
    if isinstance(before, np.ndarray):
        return before.shape == after.shape and before.tobytes() == after.tobytes()
    if isinstance(before, list | tuple):
        return len(before) == len(after) and all(map(_unchanged, before, after))
    if isinstance(before, dict):
        return before.keys() == after.keys() and all(
            _unchanged(before[key], after[key]) for key in before
        )
    if type(before) is not type(after):
        return False
    if hasattr(before, "tocoo"):
        return before.shape == after.shape and not (before != after).nnz
    if isinstance(before, int | float | str):
        return repr(before) == repr(after)
    if hasattr(before, "get_params"):
        return _unchanged(vars(before), vars(after))
    if hasattr(before, "equals"):
        return bool(before.equals(after))
    return True  # generators and streams are meant to be used up


def _parameter_name(function: Callable[..., Any], key: int | str) -> str:
    if isinstance(key, str):
        return key
    names = list(inspect.signature(function).parameters)
    return names[key] if key < len(names) else f"number {key + 1}"
