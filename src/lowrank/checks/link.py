"""The judge's end of one run of a test: it sends requests, and makes values of the replies."""

import inspect
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import cached_property, partial
from itertools import count
from numbers import Number
from types import GeneratorType
from typing import Any

from lowrank.checks import arguments, reach, replies, seeding
from lowrank.checks.calls import under_way
from lowrank.checks.handles import Handle, StudentFunction
from lowrank.checks.outcome import (
    CheckFailed,
    NotAttempted,
    StudentError,
    Unfinished,
    as_failure,
    is_a_complaint,
    student_error,
)
from lowrank.checks.packing import TooLarge
from lowrank.checks.requests import Call, Pickler, Request, Resume
from lowrank.checks.unpacking import Malformed, unpack
from lowrank.checks.workspace import TOO_LARGE, Namespace, Workspace

_MAX_HANDLES = 200_000
MAX_RECEIVED = 10**9  # bytes of results in one run of a test, each counted as at least the next
_LEAST_RESULT = 10**4
_OUTLINE_GROWTH = 32  # the most memory that one byte of an outline can become
_runs = count()


class Link:
    def __init__(self, workspace: Workspace, test: Any, terms: Call) -> None:
        """`terms` hold for every call that the test makes."""
        self._workspace, self._test, self._terms = workspace, test, terms
        self._handles: dict[int | str, Handle] = {}
        self._lent: list[Callable[..., Any]] = []
        self._run = next(_runs)
        self._presumed: list[str] = []  # to be functions, with no request to show it yet
        self._seeded: set[str] = set()  # since the last call
        self.latest_name = ""
        self.received = 0

    def sharing_seeds(self) -> AbstractContextManager[None]:
        shared_already = isinstance(self._workspace, Namespace)
        return nullcontext() if shared_already else seeding.noticed(self._seeded)

    def fetch(self, name: str) -> Any:
        reply = self._exchange(name, None)
        if isinstance(reply, replies.Function):
            function = StudentFunction(self, name, self._terms, reply.classes.split())
            return self._handles.setdefault(name, function)
        return self._value(name, reply, self._terms)

    def presume_function(self, name: str) -> Any:
        """Save a request: its first call will show if it is missing, or else `confirm` does."""
        self._presumed.append(name)
        return self._handles.setdefault(
            name, StudentFunction(self, name, self._terms, ["function"])
        )

    def confirm(self) -> None:
        for name in [*self._presumed]:
            if not isinstance(self.fetch(name), StudentFunction):
                raise CheckFailed("it is not a function")

    def call(self, name: str, call: Call) -> Any:
        sent = call._replace(random_states=seeding.states(self._seeded)) if self._seeded else call
        self._seeded.clear()
        value = self._value(name, self._exchange(name, sent), call)
        if not call.in_place:
            return value
        result, *changed = value
        for mine, theirs in zip((*call.args, *call.kwargs.values()), changed, strict=True):
            arguments.copy_back(mine, theirs)
        return result

    def charge(self, size: int) -> None:
        """So that an endless generator, say, cannot fill the judge."""
        self.received += size
        if self.received > MAX_RECEIVED:
            failure = CheckFailed("it gives more results than a check can hold", "Does it end?")
            self.fail(failure)
            raise failure

    def fail(self, fault: Unfinished) -> None:
        """Let this end the test, even if the test catches it."""
        if trial := under_way.get():
            trial.fault = trial.fault or fault

    def class_among(self, names: Sequence[str]) -> type | None:
        return next((self._classes[name] for name in names if name in self._classes), None)

    @cached_property
    def _classes(self) -> dict[str, type]:
        """Those that a handle may claim. The student's side names no class that the test does not.

        Nor may it pass for data, which would have come by value.
        """
        named = reach.named_by(self._test.__code__, self._test.__globals__)
        claimable: list[type] = [
            kind
            for kind in filter(inspect.isclass, named)
            if kind.__module__ != "builtins"
            and not (hasattr(kind, "__array__") or issubclass(kind, Number))
        ]
        # `inspect.isgenerator` names that class on the test's behalf.
        return {kind.__name__: kind for kind in [GeneratorType, *claimable]}

    def _exchange(self, name: str, request: Request) -> replies.Reply:
        self.latest_name = name
        if name in self._presumed:
            self._presumed.remove(name)
        if isinstance(self._workspace, Namespace):  # in this process, it calls back directly
            self._workspace.exchange = partial(self._called_back, name)
        reply = self._workspace.call(name, self._pickled(request))
        while isinstance(reply, replies.CallsBack):
            reply = self._workspace.call(name, self._called_back(name, reply))
        return reply

    def _pickled(self, request: Request) -> bytes:
        return Pickler(self._test, self._lent).pickled(self._run, request)

    def _called_back(self, name: str, reply: Any) -> bytes:
        """Run a function that this test lent. Of a failure, only its class and message go back."""
        try:
            if not 0 <= reply.function < len(self._lent):
                raise RuntimeError("that function was not passed in by this check")
            args, kwargs = self._unpacked(name, reply.arguments, self._terms)
            return self._pickled(Resume(self._lent[reply.function](*args, **kwargs)))
        except BaseException as error:
            if not (isinstance(error, Exception) or is_a_complaint(error)):
                raise
            if isinstance(error, StudentError) or not is_a_complaint(error):
                return self._pickled(Resume(error=_built_in(error)))
            self.fail(as_failure(error))
            return self._pickled(Resume(error=AssertionError()))  # no word of what it expects

    def _handle(self, name: str, terms: Call, key: Any, can_call: bool, classes: str) -> Any:
        if key not in self._handles:
            if len(self._handles) >= _MAX_HANDLES:
                raise TooLarge
            in_place = self._terms.in_place
            terms = terms._replace(args=(), kwargs={}, via=None, key=key, in_place=in_place)
            self._handles[key] = (StudentFunction if can_call else Handle)(
                self, name, terms, classes.split()
            )
        return self._handles[key]

    def _unpacked(self, name: str, value: replies.Value, terms: Call) -> Any:
        try:
            return unpack(value, partial(self._handle, name, terms))
        except TooLarge:
            raise CheckFailed(f"it stopped with {TOO_LARGE}") from None
        except Malformed as error:
            raise CheckFailed("its result could not be read") from error

    def _value(self, name: str, reply: replies.Reply, terms: Call) -> Any:
        if isinstance(reply, replies.Raised):
            original = getattr(self._workspace, "latest_error", None)  # for an author's traceback
            raise student_error(
                reply.description, reply.classes.split(), reply.message
            ) from original
        try:
            if isinstance(reply, replies.Value):
                size = len(reply.data) + _OUTLINE_GROWTH * len(reply.outline)
                self.charge(max(size, _LEAST_RESULT))
                return self._unpacked(name, reply, terms)
            raise _fault(name, reply, terms)
        except Unfinished as fault:
            self.fail(fault)
            raise


def _built_in(error: BaseException) -> Any:
    """The error as its nearest built-in class, without the objects that it refers to."""
    kinds = (kind for kind in type(error).__mro__ if kind.__module__ == "builtins")
    simple = next(kind for kind in kinds if not kind.__name__.startswith("Unicode"))
    return simple(str(error))


def _fault(name: str, reply: replies.Reply, terms: Call) -> Unfinished:
    match reply:
        case replies.Undefined():
            return NotAttempted(f"`{name}` is not defined yet. Run its cell first.")
        case replies.Blank(detail) if detail == name:
            return NotAttempted(f"`{name}` is not attempted yet.")
        case replies.Blank(detail):
            return NotAttempted(f"`{name}` waits on `{detail}`, which is not attempted yet.")
        case replies.Leftover(detail):
            return CheckFailed(
                f"`{detail}` still stops at `raise NotImplementedError()`",
                "Delete that line, so that your own code runs to its `return`.",
            )
        case replies.Banned(detail) if detail in terms.banned:
            return CheckFailed(f"it calls `{detail}`", "This exercise rules that call out.")
        case replies.Banned(detail):
            return CheckFailed(
                f"it calls `{detail}` on too large a matrix",
                f"This exercise allows that call only when a side is at most {terms.largest_side}.",
            )
        case replies.Changed(detail):
            failure = CheckFailed(
                f"it changed its argument `{detail}`",
                "Work on a copy: `-=`, assigning into a slice, writing through a reshaped view "
                "and pandas' `inplace=True` all alter the caller's data.",
            )
            failure.for_author = "If it is meant to, write `@check(in_place=True)`."
            return failure
    return CheckFailed("its result could not be read")
