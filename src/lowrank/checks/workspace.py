"""The half of a check that runs beside the student's code: fetch a value, or call a function.

Requests come in as pickles and replies go out as plain data, in a student's own kernel exactly
as under the grader, where the other half is in another process.
"""

import dis
import sys
import threading
import traceback
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from typing import Any, Protocol

from lowrank.checks import (
    arguments,
    clashes,
    drawings,
    frames,
    replies,
    requests,
    seeding,
    watching,
)
from lowrank.checks.packing import TooLarge, class_names, pack
from lowrank.checks.replies import Reply
from lowrank.checks.requests import Call, Resume

MAX_ERROR_CHARACTERS = 200
TOO_LARGE = "a result too large or too deeply nested to check"


class Workspace(Protocol):
    """Wherever the student's definitions live."""

    def call(self, name: str, request: bytes, /) -> Reply:
        """Answer a pickled `Request` about the answer of this name."""


@dataclass(eq=False)
class Namespace:
    """A workspace in this process."""

    variables: Mapping[str, Any]
    on_error: Callable[[BaseException], None] = lambda error: None
    exchange: Callable[[Reply], bytes] | None = None  # sends a reply, and gets the next request
    latest_error: BaseException | None = None  # of the request just answered
    _run: int | None = None  # of the test to which the next three belong
    _watches: dict[Any, watching.Watch] = field(default_factory=dict)
    _held: dict[int | str, Any] = field(default_factory=dict)  # behind the handles
    _keys: dict[int, int | str] = field(default_factory=dict)  # of those, by id
    _serving: list[str] = field(default_factory=list)  # the names of the calls under way
    _one_thread: Any = field(default_factory=threading.RLock)

    def call(self, name: str, request: bytes, /) -> Reply:
        self.latest_error = None
        with drawings.Easel() as easel:
            reply = self._answer(name, request)
        drawings.latest = easel.opened or drawings.latest
        return replies.Undefined() if isinstance(reply, Resume) else reply

    def _answer(self, name: str, pickled: bytes) -> Reply | Resume:
        try:
            run, request = requests.read(pickled, self)
        except Exception as error:  # it may need a provided class, or a module, that is not here
            self.on_error(error)
            return _stopped(name, error)
        if run != self._run:
            self._run, self._held, self._keys, self._watches = run, {}, {}, {}
            drawings.latest = []
        if isinstance(request, Call):
            return self._call(name, request, pickled)
        return request or self._fetch(name)

    def _fetch(self, name: str) -> Reply:
        if name not in self.variables:
            return replies.Undefined()
        value = self.variables[name]
        if value is ...:
            return replies.Blank(name)
        if callable(value):
            self._keep(value, name)
            return replies.Function(class_names(value))
        return self._attempt(name, lambda: value)

    def _keep(self, value: Any, name: str | None = None) -> int | str:
        key = self._keys.setdefault(id(value), name or len(self._held))
        self._held[key] = value
        return key

    def held(self, key: int | str) -> Any:
        """The object behind a handle, or else what the student's notebook calls `key`."""
        if key in self._held:
            return self._held[key]
        if isinstance(key, str) and key in self.variables:
            return self.variables[key]
        raise NameError(f"name {key!r} is not defined")

    def _call(self, name: str, call: Call, pickled: bytes) -> Reply:
        target: Any
        if call.key is not None:
            target = self._held.get(call.key)
        elif callable(target := self.variables.get(name)):
            self._keep(target, name)
        elif not call.via or name not in self.variables or target is ...:
            return replies.Blank(name) if target is ... else replies.Undefined()
        if call.key is None and not call.via:
            drawings.latest = []
        given = (*call.args, *call.kwargs.values())
        before = arguments.quick_copies(given)
        if call.random_states:
            seeding.restore(call.random_states)

        def run() -> Any:
            if call.via:
                result = call.via(target, *call.args, **call.kwargs)
            else:
                result = target(*call.args, **call.kwargs)
            return [result, *given] if call.in_place else result

        # nbgrader fails a cell for any text on stderr, and a warning is not a mistake.
        stderr, sys.stderr = sys.stderr, sys.stdout
        self._serving.append(name)
        try:
            with self._watch(call, given) as broken:
                reply = self._attempt(name, run)
        finally:
            self._serving.pop()
            sys.stderr = stderr
        if broken:
            return replies.Banned(broken[0])
        if isinstance(reply, replies.Value) and not call.in_place:
            before = self._given_afresh(pickled) if before is None else before
            if parameter := arguments.first_changed(target, call, before):
                return replies.Changed(parameter)
        return reply

    def _watch(self, call: Call, given: tuple[Any, ...]) -> AbstractContextManager[list[str]]:
        if not (call.banned or call.banned_when_large):
            return nullcontext([])
        bans = (*call.banned,), (*call.banned_when_large,), call.largest_side
        if bans not in self._watches:
            self._watches[bans] = watching.Watch(*bans)
        self._watches[bans].excuse(given)
        return self._watches[bans]

    def _given_afresh(self, pickled: bytes) -> list[Any]:
        with drawings.Easel():  # an Axes among them opens its figure again
            call: Any = requests.read(pickled, self)[1]
        return [*call.args, *call.kwargs.values()]

    def _attempt(self, name: str, produce: Callable[[], Any]) -> Reply:
        try:
            return pack(produce(), self._keep)
        except TooLarge:
            return replies.Raised(TOO_LARGE)
        except (Exception, SystemExit) as error:
            self.latest_error = error
            self.on_error(error)
            return _stopped(name, error)

    def stand_in(self, key: int, name: str) -> Callable[..., Any]:
        """A function that has the judge run the one that it lent under this key."""

        def function(*args: Any, **kwargs: Any) -> Any:
            with self._one_thread:
                resumed = self._call_back(replies.CallsBack(key, pack((args, kwargs), self._keep)))
            if resumed.error:
                raise resumed.error
            return resumed.result

        function.__name__ = function.__qualname__ = name
        return function

    def _call_back(self, reply: Reply | Resume) -> Resume:
        """While the lent function runs, it may make requests of its own."""
        if not (self._serving and self.exchange):
            raise RuntimeError("the check that passed this function in has ended")
        while not isinstance(reply, Resume):
            with watching.paused():
                request = self.exchange(reply)
            reply = self._answer(self._serving[-1], request)
        return reply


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
    unworded = type(error).__name__ + where if _is_the_students_own(error) else ""
    description = text[:MAX_ERROR_CHARACTERS] + where
    return replies.Raised(description, class_names(error), str(error), unworded)


def _is_the_students_own(error: BaseException) -> bool:
    """Whether it comes from a `raise` or an `assert` in the notebook."""
    last = error.__traceback__
    while last and last.tb_next:
        last = last.tb_next
    if last is None or last.tb_frame.f_globals.get("__name__") != "__main__":
        return False
    return dis.opname[last.tb_frame.f_code.co_code[last.tb_lasti]] == "RAISE_VARARGS"
