"""Notice the calls that `bans` rules out, as the student's code runs."""

import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import lru_cache, partial
from inspect import CO_NEWLOCALS, unwrap
from itertools import chain
from types import CodeType, FrameType, FunctionType, MethodType, ModuleType
from typing import Any
from weakref import WeakValueDictionary

from lowrank.checks import reach

_LIBRARIES = {"numpy", "scipy", "sklearn", "pandas"}


def _module(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__"))


def _module_of(value: Any) -> str:
    return str(getattr(value, "__module__", "builtins"))


def _package(frame: FrameType) -> str:
    return _module(frame).partition(".")[0]


def _lies_in(module: str, package: str) -> bool:
    return f"{module}.".startswith(f"{package}.")


def _in_library(frame: FrameType, libraries: set[str]) -> bool:
    package = _package(frame)
    return package in libraries or (
        "-packages" in frame.f_code.co_filename and package != "lowrank"
    )


def _is_students(frame: FrameType, libraries: set[str]) -> bool:
    package = _package(frame)
    if package == "__main__":
        return True
    foreign = package in sys.stdlib_module_names or package in ("lowrank", "None")
    return not foreign and not _in_library(frame, libraries)


def _is_named(value: Any, name: str) -> bool:
    inner = value.func if isinstance(value, partial) else value
    return callable(inner) and getattr(inner, "__name__", None) == name


def _mentions(code: CodeType, variables: dict[str, Any], name: str) -> bool:
    aliased = (_is_named(variables.get(used), name) for used in code.co_names)
    return name in code.co_names or name in code.co_consts or any(aliased)


def _library_callers(frame: FrameType, libraries: set[str]) -> list[FrameType]:
    """From the innermost. None but decorators, which are closures, means that there are none."""
    callers = []
    while frame.f_back and _in_library(frame := frame.f_back, libraries):
        callers.append(frame)
    return [] if all("<locals>" in caller.f_code.co_qualname for caller in callers) else callers


def _matrix_side(frame: FrameType) -> float:
    """The shorter side of the first matrix among a call's arguments."""
    for argument in frame.f_locals.values():
        if isinstance(argument, list) and argument and hasattr(argument[0], "__len__"):
            return min(len(argument), len(argument[0]))
        shape = getattr(argument, "shape", ())
        if len(shape) >= 2:
            return min(shape[-2:])
    return float("inf")


def _targets(names: tuple[str, ...]) -> dict[tuple[str, str], str]:
    """Functions are known by package and own name, since modules are private and move."""
    targets = {}
    for name in names:
        package, *path = name.split(".")
        owner = next((i for i, part in enumerate(path) if part[0].isupper()), len(path) - 1)
        targets[package, ".".join(path[owner:])] = name
    return targets


def _loaded(name: str) -> Any:
    """What a dotted name stands for, if that has been imported."""
    package, *path = name.split(".")
    found = sys.modules.get(package)
    for part in path:
        found = getattr(found, "__dict__", {}).get(part)
    return found


def _is_compiled(value: Any) -> bool:
    """Whether a call of it runs no Python code of its own, and so raises no event."""
    if not callable(value) or isinstance(value, type):
        return False
    function = value.__func__ if isinstance(value, MethodType) else value
    return not isinstance(unwrap(function), FunctionType)


def _covered(value: Any) -> list[Any]:
    """What a ban on it covers: for a module, all that it offers, but not what it borrows."""
    if not isinstance(value, ModuleType):
        return [value]
    members = vars(value)
    if "__all__" in members:
        return [members.get(name) for name in members["__all__"]]
    return [each for each in members.values() if _lies_in(_module_of(each), value.__name__)]


@dataclass(frozen=True)
class _Ruled:
    """What the imported modules make of a list of names."""

    functions: dict[tuple[str, str], str]  # by package and own name, since modules move
    compiled: dict[int, str]  # by id
    classes: dict[type, str]
    bases: set[str]  # the names of those classes, and of all that they inherit from


@lru_cache(maxsize=64)
def _ruled(names: tuple[str, ...], modules_imported: int) -> _Ruled:
    loaded = {name: _loaded(name) for name in names}
    classes = {value: name for name, value in loaded.items() if isinstance(value, type)}
    covered = ((each, name) for name, value in loaded.items() for each in _covered(value))
    compiled = {id(value): name for value, name in covered if _is_compiled(value)}
    bases = {base.__name__ for kind in classes for base in kind.__mro__}
    return _Ruled(_targets(names), compiled, classes, bases)


# Objects of a banned class that a check gave, or an allowed function made for itself, by id.
_excused: WeakValueDictionary[int, Any] = WeakValueDictionary()


class Watch:
    """Collects calls to `names`, and to `sized` on matrices whose sides both exceed `side`.

    Each `with` gives the list of those made in its block. What it learns of code, it keeps.
    """

    def __init__(self, names: Sequence[str], sized: Sequence[str] = (), side: int = 0) -> None:
        self._names, self._all, self._side = names, (*sized, *names), side
        self._ruled = _ruled(self._all, len(sys.modules))
        self._libraries = _LIBRARIES | {package for package, _ in self._ruled.functions}
        self._own: list[tuple[CodeType, dict[str, Any], list[Any]]] = []  # with its variables
        self._searched = 0  # of those, for compiled routines
        self._settled: dict[int, CodeType] = {}  # by id, which is quick: needs no second look
        self._banned_as: dict[str, str | None] = {}  # for each module met, its banned package
        self._outer: list[tuple[Any, Any, list[str]]] = []  # a lent function may call again
        self.found: list[str] = []

    def __enter__(self) -> list[str]:
        self._outer.append((sys.gettrace(), threading.gettrace(), self.found))
        self.found = []
        threading.settrace(self.on_call)
        sys.settrace(self.on_call)
        return self.found

    def __exit__(self, *_: object) -> None:
        tracer, threads_tracer, outer_found = self._outer.pop()
        sys.settrace(tracer)
        threading.settrace(threads_tracer)
        if self._searched < len(self._own):
            self._look_for_compiled()
        self.found = outer_found

    def excuse(self, given: Sequence[Any]) -> None:
        """An answer may use a model that it is given, short of fitting it again."""
        self._ruled = _ruled(self._all, len(sys.modules))
        if self._ruled.classes:
            for value in reach.held_by(given):
                if type(value) in self._ruled.classes:
                    _excused[id(value)] = value

    def on_call(self, frame: FrameType, *_: Any) -> None:
        if id(frame.f_code) not in self._settled:
            self._look_at(frame, frame.f_code, _package(frame))

    def _look_at(self, frame: FrameType, code: CodeType, package: str) -> None:
        owner = code.co_qualname.partition(".")[0]
        if _module(frame) not in self._banned_as:
            around = (name for name in self._names if _lies_in(_module(frame), name))
            self._banned_as[_module(frame)] = next(around, None)
        if banned_package := self._banned_as[_module(frame)]:
            self._into_a_package(frame, banned_package)
        elif name := self._ruled.functions.get((package, code.co_qualname)):
            callers = _library_callers(frame, self._libraries)
            if not callers or self._handed_over(code.co_name, callers):
                self._count(name, frame)
        elif (package, owner) in self._ruled.functions or owner in self._ruled.bases:
            self._into_a_class(frame, self._ruled.functions.get((package, owner)))
        else:
            self._settled[id(code)] = code
            if package not in self._libraries and _is_students(frame, self._libraries):
                local = frame.f_locals.values() if code.co_flags & CO_NEWLOCALS else ()
                own = [value for value in local if type(value) not in reach.DATA]
                self._own.append((code, frame.f_globals, own))

    def _count(self, name: str, frame: FrameType) -> None:
        if name in self._names or _matrix_side(frame) > self._side:
            self.found.append(name)

    def _into_a_package(self, frame: FrameType, package: str) -> None:
        """An import calls into the package too, and so may an allowed library."""
        caller = frame.f_back
        if not caller or package in self.found:
            return
        if _lies_in(_module(caller), package) or _package(caller) == "importlib":
            return
        if _is_students(caller, self._libraries) or (
            _in_library(caller, self._libraries)
            and any(_lies_in(_module_of(value), package) for value in self._within_reach())
            and not _mentions(caller.f_code, caller.f_globals, frame.f_code.co_name)
        ):
            self.found.append(package)

    def _into_a_class(self, frame: FrameType, name: str | None) -> None:
        """Any use of an object counts, whenever it was made, unless a library made it."""
        code = frame.f_code
        instance = frame.f_locals.get(code.co_varnames[0]) if code.co_argcount else None
        inherited = (self._ruled.classes.get(kind) for kind in type(instance).__mro__)
        excused = id(instance) in _excused
        if not (name := name or (None if excused else next(filter(None, inherited), None))):
            return
        if not _library_callers(frame, self._libraries):
            self._count(name, frame)
        elif code.co_name in ("__init__", "__setstate__"):
            with suppress(TypeError):
                _excused[id(instance)] = instance
        elif _module_of(instance) != "builtins" and not excused:
            self._count(name, frame)

    def _within_reach(self) -> Iterator[Any]:
        """All that the student's code has named or been given, and what that holds."""
        for code, variables, own in list(self._own):
            yield from reach.held_by([*reach.named_by(code, variables), *own])

    def _handed_over(self, name: str, callers: list[FrameType]) -> bool:
        """Whether the student chose this function: they hold it, and no library names it."""
        if any(_mentions(caller.f_code, caller.f_globals, name) for caller in callers):
            return False
        held = chain(callers[-1].f_locals.values(), self._within_reach())
        return any(_is_named(value, name) for value in held) or any(
            _mentions(code, variables, name) for code, variables, _ in list(self._own)
        )

    def _look_for_compiled(self) -> None:
        """A compiled routine counts if the student's code holds it."""
        new, self._searched = self._own[self._searched :], len(self._own)
        compiled = _ruled(self._all, len(sys.modules)).compiled
        for code, variables, own in new if compiled else ():
            roughly = reach.held_by([*reach.maybe_named_by(code, variables), *own])
            if any(id(value) in compiled for value in roughly):
                held = reach.held_by([*reach.named_by(code, variables), *own])
                named = (compiled.get(id(value)) for value in held)
                self.found += [name for name in named if name and name in self._names]


@contextmanager
def paused() -> Iterator[None]:
    """The check's own code is under no ban."""
    previous = sys.gettrace()
    sys.settrace(None)
    try:
        yield
    finally:
        sys.settrace(previous)
