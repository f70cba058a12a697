"""What a check asks of the student's side. Requests are pickled: that side trusts the judge."""

import inspect
import io
import pickle
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import dataclass
from types import (
    BuiltinMethodType,
    FunctionType,
    GeneratorType,
    MethodType,
    ModuleType,
    SimpleNamespace,
)
from typing import Any, NamedTuple

import numpy as np


class Call(NamedTuple):
    """One call of a student's function, or of `via` with the student's object first."""

    args: tuple[Any, ...]
    kwargs: Mapping[str, Any] = {}
    banned: Sequence[str] = ()
    banned_when_large: Sequence[str] = ()
    largest_side: int = 0
    via: Callable[..., Any] | None = None
    key: int | str | None = None  # of a handle; None for the name that the request is about
    in_place: bool = False  # it may change its arguments, which then come back with the result
    random_states: Any = None  # of the generators that the check has just seeded


class Resume(NamedTuple):
    """How a lent function ended."""

    result: Any = None
    error: Exception | None = None


Request = Call | Resume | None  # None asks what a name stands for

_receiver: ContextVar[Any] = ContextVar("receiver")  # the `Namespace` that is reading a request


def read(pickled: bytes, workspace: Any) -> tuple[int, Request]:
    """What `Pickler.pickled` was given, with the workspace's objects for handles."""
    token = _receiver.set(workspace)
    try:
        run, request = pickle.loads(pickled)
    finally:
        _receiver.reset(token)
    return run, Call._make(request) if type(request) is tuple else request


def _array(dtype: str, shape: tuple[int, ...], content: bytes) -> Any:
    return np.ndarray(shape, dtype, content).copy()


def students_own(key: int | str) -> Any:
    return _receiver.get().held(key)


def lent_function(key: int, name: str, signature: inspect.Signature | None) -> Any:
    function = _receiver.get().stand_in(key, name)
    if signature:  # which `curve_fit`, for one, reads
        function.__signature__ = signature
        kinds = {name: each.annotation for name, each in signature.parameters.items()}
        kinds["return"] = signature.return_annotation
        function.__annotations__ = {n: k for n, k in kinds.items() if k is not signature.empty}
    return function


def _bare_signature(function: Any) -> inspect.Signature | None:
    """Without the default values, which are the check's own, and with only built-in types."""
    try:
        signature = inspect.signature(function)
    except (TypeError, ValueError):
        return None

    def kind(annotation: Any) -> Any:
        built_in = type(annotation) is type and annotation.__module__ == "builtins"
        return annotation if built_in else signature.empty

    parameters = [
        each.replace(
            annotation=kind(each.annotation),
            default=each.empty if each.default is each.empty else None,
        )
        for each in signature.parameters.values()
    ]
    return inspect.Signature(parameters, return_annotation=kind(signature.return_annotation))


def advancing(advance: Callable[[], Any]) -> Iterator[Any]:
    with suppress(StopIteration):
        while True:
            yield advance()


def _importable(value: Any, test: FunctionType) -> bool:
    """Whether the student's side can import it by name, in a kernel and under the grader alike."""
    if value.__module__ in ("__main__", test.__module__):
        return False
    found = sys.modules.get(value.__module__)
    for name in value.__qualname__.split("."):
        found = getattr(found, name, None)
    return found is value


def _is_provided(kind: type, test: FunctionType) -> bool:
    """Whether the notebook defines the class, so that the student's side has its own."""
    return kind.__module__ in ("__main__", test.__module__) and not _made_by(test, kind)


def _made_by(test: FunctionType, kind: type) -> bool:
    """Whether the class is defined in a function or in the test's cell, and not provided."""
    if kind.__module__ not in ("__main__", test.__module__):
        return False
    methods = [part for part in vars(kind).values() if isinstance(part, FunctionType)]
    cells = {method.__code__.co_filename for method in methods}
    return "<" in kind.__qualname__ or test.__code__.co_filename in cells


@dataclass
class _Lent:
    function: Callable[..., Any]


class Pickler(pickle.Pickler):
    """Copies data. A function of the check's stays in `lent`, and only its number goes."""

    def __init__(self, test: FunctionType, lent: list[Callable[..., Any]]) -> None:
        self._file = io.BytesIO()
        super().__init__(self._file, protocol=4)  # which leaves no array read-only
        self._test, self._lent = test, lent

    def pickled(self, run: int, request: Request) -> bytes:
        """`run` tells one run of a test from the next. A call goes bare, which is quicker."""
        self.dump((run, tuple(request) if isinstance(request, Call) else request))
        return self._file.getvalue()

    def reducer_override(self, value: Any) -> Any:
        kind = type(value)
        if kind is np.ndarray and value.dtype.kind in "biuf" and value.flags.c_contiguous:
            return _array, (value.dtype.str, value.shape, value.tobytes())  # quicker than NumPy's
        if kind is np.ndarray or value is _array:
            return NotImplemented
        if kind is _Lent or (kind is FunctionType and not _importable(value, self._test)):
            function = value.function if kind is _Lent else value
            self._lent.append(function)
            name = getattr(function, "__name__", "function")
            return lent_function, (len(self._lent) - 1, name, _bare_signature(function))
        if issubclass(kind, type):
            if _made_by(self._test, value):
                return self.reducer_override(_Lent(value))
            provided = _is_provided(value, self._test)
            return (students_own, (value.__name__,)) if provided else NotImplemented
        if kind is GeneratorType:
            return advancing, (_Lent(value.__next__),)
        if _made_by(self._test, kind):
            return self._double(value)
        return NotImplemented

    def _double(self, value: Any) -> Any:
        """An object of the check's own class goes as its public attributes, with methods lent."""
        public = {name: getattr(value, name) for name in dir(value) if not name.startswith("_")}
        parts = {name: lending(part) for name, part in public.items()}
        if callable(value):
            return *self.reducer_override(_Lent(value)), parts
        return SimpleNamespace, (), parts


def lending(argument: Any) -> Any:
    """A bound method, such as `seen.append`, must run on the check's object and not on a copy."""
    bound = type(argument) in (MethodType, BuiltinMethodType)
    if bound and not isinstance(argument.__self__, ModuleType | type | None):
        return _Lent(argument)
    return argument
