"""Tell an error that the grader caused from the student's own, and follow what it spoils."""

import builtins
import dis
import errno
import gc
import os
import re
import socket
import sys
import tempfile
import traceback
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache, partial
from types import CodeType, FrameType, FunctionType, MethodType, ModuleType
from typing import Any
from urllib.error import URLError

from IPython.core.error import UsageError

from staffroom.sandbox.messages import Lack

_ANY_NAME = "*"
_FILE_NAME = re.compile(r"""[^\s'"`]+\.\w{1,7}\b""")
_NOT_IN_PACKAGE = re.compile(r"cannot import name '(\w+)'")
_REFUSALS = {errno.EPERM, errno.EACCES, errno.ENOSYS, errno.EAGAIN, errno.EROFS}
_BINDS_ANY_NAME = {"run", "store", "time", "run_cell_magic"}
_ANY_MAGIC = "%"
_CACHED = type(lru_cache(print))


def _chain(error: BaseException | None) -> Iterator[BaseException]:
    for _ in range(10):
        if error is None:
            return
        yield error
        error = error.__cause__ or error.__context__


def _imported(error: ModuleNotFoundError) -> str:
    """The whole of `a.b`, of which the error names only the first part that is missing."""
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    names = frames[-1].f_code.co_names if frames else ()
    return next((name for name in names if name.startswith(f"{error.name}.")), error.name or "")


def _lack_in(error: BaseException) -> Lack | None:
    if isinstance(error, ModuleNotFoundError):
        return Lack("module", error.name or "", _imported(error).replace(".", "/") + ".py")
    if isinstance(error, ImportError) and (named := _NOT_IN_PACKAGE.match(str(error))):
        # In `from lib import helpers`, the student's `lib` may have come without `helpers.py`.
        folders = getattr(sys.modules.get(error.name or ""), "__path__", ())
        if any(os.path.abspath(folder).startswith(tempfile.gettempdir()) for folder in folders):
            module = f"{error.name}.{named[1]}"
            return Lack("module", module, module.replace(".", "/") + ".py")
    if not isinstance(error, OSError):
        return None
    stack = traceback.walk_tb(error.__traceback__)
    if isinstance(error, URLError | socket.gaierror | ConnectionError) or any(
        frame.f_globals is vars(socket) for frame, _ in stack
    ):
        return Lack("network")
    path = os.fsdecode(error.filename) if isinstance(error.filename, str | os.PathLike) else ""
    path = path.removeprefix(os.getcwd() + os.sep)
    if error.errno in _REFUSALS:
        return Lack("permission", path)
    # NumPy and `%run` give no number and no file name, only a sentence.
    if error.errno is None and (named := _FILE_NAME.search(str(error))):
        path = "" if os.path.exists(named[0]) else named[0]
        return Lack("file", path, path) if path else None
    return Lack("file", path, path) if isinstance(error, FileNotFoundError) else None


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


class Lacks:
    """The names that would have another value, had the grader lacked nothing."""

    def __init__(self, variables: dict[str, Any]) -> None:
        self._variables = variables
        self._spoiled: dict[str, Lack] = {}
        self._caught: Lack | None = None  # by the last statement's own `try`

    @contextmanager
    def watching(self, statement: CodeType) -> Iterator[None]:
        """Notice a lack that the statement catches."""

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

    def cause_of(self, error: BaseException) -> Lack | None:
        for link in reversed(list(_chain(error))):  # from the first cause
            if isinstance(link, NameError) and self._spoiled:
                return self.behind([link.name or ""])
            if isinstance(link, UsageError):
                return self._spoiled.get(_ANY_MAGIC)
            if lack := _lack_in(link):
                return lack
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

    def behind(self, names: Collection[str]) -> Lack | None:
        """What spoiled one of these names, or a value that one of these functions reads."""
        if not self._spoiled:
            return None
        read = (_globals(code, "LOAD_GLOBAL") for code in self._code_behind(names))
        # One that is undefined raises where it matters, and so need not be followed.
        for name in (*names, *sorted(self._variables.keys() & frozenset().union(*read))):
            undefined = name not in self._variables and name not in vars(builtins)
            if lack := self._spoiled.get(name) or (undefined and self._spoiled.get(_ANY_NAME)):
                return lack
        return None

    def follow(self, statement: CodeType, lack: Lack | None) -> None:
        """Note what a statement bound, given the lack that it met, if any."""
        if not (lack or self._caught or self._spoiled):
            return
        steps = [(step.opname, step.argval) for step in dis.get_instructions(statement)]
        bound = {name for action, name in steps if action in ("STORE_NAME", "STORE_GLOBAL")}
        read = {name for action, name in steps if action in ("LOAD_NAME", "LOAD_GLOBAL")}
        words = {word for _, word in steps if isinstance(word, str)}
        if lack or self._caught:
            bound.update(*(_globals(code, "STORE_GLOBAL") for code in self._code_behind(read)))
            magic = words & _BINDS_ANY_NAME if "get_ipython" in read else read & {"exec"}
            if magic or any(argument == ("*",) for _, argument in steps):
                bound.add(_ANY_NAME)
            if "load_ext" in words:
                bound.add(_ANY_MAGIC)
        if lack:
            bound |= {name for name in read if _can_be_filled(self._variables.get(name))}
            # `import absent, numpy as np` takes nothing from an `np` that is NumPy already.
            bound -= {n for n in bound if any(self._is_module(n, word) for word in words)}
        lack = lack or self.behind(read & self._variables.keys())
        for name in bound:
            self._spoiled.pop(name, None)
            # A handler that supplies a stand-in has dealt with the lack.
            if cause := lack or (self._variables.get(name) is None and self._caught):
                self._spoiled[name] = cause

    def _is_module(self, name: str, module: str) -> bool:
        return module in sys.modules and sys.modules[module] is self._variables.get(name)
