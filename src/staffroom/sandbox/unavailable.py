"""Follow what it spoils when a notebook needs something that the grader has not."""

import builtins
import dis
import gc
import sys
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache, partial
from types import CodeType, FrameType, FunctionType, MethodType, ModuleType
from typing import Any

from IPython.core.error import UsageError

from staffroom.sandbox.causes import Version, cause_in, chain_of
from staffroom.sandbox.messages import Unavailable

_ANY_NAME = "*"
_BINDS_ANY_NAME = {"run", "store", "time", "run_cell_magic"}
_ANY_MAGIC = "%"
_CACHED = type(lru_cache(print))


@lru_cache(maxsize=4096)
def _globals(code: CodeType, action: str) -> frozenset[str]:
    inner = (_globals(part, action) for part in code.co_consts if isinstance(part, CodeType))
    steps = dis.get_instructions(code)
    return frozenset(step.argval for step in steps if step.opname == action).union(*inner)


def _parts(value: Any) -> list[Any]:
    """Where an object may keep code of the notebook's."""
    kind = type(value)
    if kind is FunctionType:
        return gc.get_referents(*value.__closure__ or ())
    if kind in (MethodType, partial, staticmethod, classmethod, property, _CACHED):
        return gc.get_referents(value)
    if issubclass(kind, type):
        return [*vars(value).values(), *value.__bases__] if value.__module__ == "__main__" else []
    return [kind] if kind.__module__ == "__main__" else []


def _can_be_filled(value: Any) -> bool:
    holder = type(value).__dictoffset__ and not callable(value)
    return isinstance(value, list | dict | set) or bool(holder and type(value) is not ModuleType)


def _has_a_handler(statement: CodeType) -> bool:
    """Whether it has a `try`. A `with` has a handler too, which lets errors pass."""
    steps = dis.get_instructions(statement) if statement.co_exceptiontable else ()
    actions = [step.opname for step in steps]
    return actions.count("PUSH_EXC_INFO") > actions.count("WITH_EXCEPT_START")


class Tracker:
    """The names that would have another value, had the grader lacked nothing."""

    def __init__(self, variables: dict[str, Any]) -> None:
        self._variables = variables
        self.python: Version | None = None  # the one that saved the notebook
        self._spoiled: dict[str, Unavailable] = {}
        self._caught: Unavailable | None = None  # by the last statement's own `try`

    @contextmanager
    def watching(self, statement: CodeType) -> Iterator[None]:
        """Notice an error of the grader's making that the statement catches."""

        def trace(frame: FrameType, event: str, raised: Any) -> Any:
            if event == "exception":
                self._caught = self._caught or self.cause_of(raised[1])
            return trace if frame.f_code is statement else None

        self._caught, previous = None, sys.gettrace()
        if traced := _has_a_handler(statement):
            sys.settrace(trace)
        try:
            yield
        finally:
            if traced:
                sys.settrace(previous)

    def cause_of(self, error: BaseException) -> Unavailable | None:
        for link in reversed(list(chain_of(error))):  # from the first cause
            if isinstance(link, NameError) and self._spoiled:
                return self.behind([link.name or ""])
            if isinstance(link, UsageError):
                return self._spoiled.get(_ANY_MAGIC)
            if unavailable := cause_in(link, self.python):
                return unavailable
        return None

    def _code_behind(self, names: Iterable[str]) -> Iterator[CodeType]:
        """The notebook's functions that these names lead to, through wrappers and classes too."""
        pending, seen = [self._variables.get(name) for name in names], set()
        while pending:
            if id(value := pending.pop()) not in seen:
                seen.add(id(value))
                pending += _parts(value)
                if type(value) is FunctionType and value.__globals__ is self._variables:
                    yield value.__code__
                    pending += map(self._variables.get, _globals(value.__code__, "LOAD_GLOBAL"))

    def behind(self, names: Collection[str]) -> Unavailable | None:
        """What spoiled one of these names, or a value that one of these functions reads."""
        if not self._spoiled:
            return None
        read = (_globals(code, "LOAD_GLOBAL") for code in self._code_behind(names))
        # One that is undefined raises where it matters, and so need not be followed.
        for name in (*names, *sorted(self._variables.keys() & frozenset().union(*read))):
            undefined = name not in self._variables and name not in vars(builtins)
            if unavailable := self._spoiled.get(name) or (
                undefined and self._spoiled.get(_ANY_NAME)
            ):
                return unavailable
        return None

    def follow(self, statement: CodeType, unavailable: Unavailable | None) -> None:
        """Note what a statement bound, given what it needed in vain, if anything."""
        if not (unavailable or self._caught or self._spoiled):
            return
        steps = [(step.opname, step.argval) for step in dis.get_instructions(statement)]
        bound = {name for action, name in steps if action in ("STORE_NAME", "STORE_GLOBAL")}
        read = {name for action, name in steps if action in ("LOAD_NAME", "LOAD_GLOBAL")}
        words = {word for _, word in steps if isinstance(word, str)}
        if unavailable or self._caught:
            bound.update(*(_globals(code, "STORE_GLOBAL") for code in self._code_behind(read)))
            magic = words & _BINDS_ANY_NAME if "get_ipython" in read else read & {"exec"}
            imports_all = any(argument == ("*",) for _, argument in steps)
            if magic or imports_all:
                bound.add(_ANY_NAME)
            if unavailable and (imports_all or magic & {"run", "exec"}):
                # The missing file could have given a new value to any name but a library's.
                bound |= {n for n, v in self._variables.items() if type(v) is not ModuleType}
            if "load_ext" in words:
                bound.add(_ANY_MAGIC)
        if unavailable:
            bound |= {name for name in read if _can_be_filled(self._variables.get(name))}
            # `import absent, numpy as np` takes nothing from an `np` that is NumPy already.
            bound -= {n for n in bound if any(self._is_module(n, word) for word in words)}
        unavailable = unavailable or self.behind(read & self._variables.keys())
        for name in bound:
            self._spoiled.pop(name, None)
            # A handler that supplies a stand-in has dealt with it.
            if cause := unavailable or (self._variables.get(name) is None and self._caught):
                self._spoiled[name] = cause

    def follow_unreadable(self, error: BaseException) -> Unavailable | None:
        """A cell that only another Python can compile may have defined anything."""
        if unavailable := self.cause_of(error):
            self._spoiled[_ANY_NAME] = unavailable
        return unavailable

    def _is_module(self, name: str, module: str) -> bool:
        return module in sys.modules and sys.modules[module] is self._variables.get(name)
