"""Tell an error that the grader caused from the student's own, and follow what it spoils."""

import builtins
import dis
import errno
import os
import re
import socket
import traceback
from collections.abc import Iterable, Iterator
from types import CodeType, FunctionType
from typing import Any
from urllib.error import URLError

from IPython.core.error import UsageError

from staffroom.sandbox.messages import Lack

_ANY_NAME = "*"
_FILE_NAME = re.compile(r"""[^\s'"`]+\.\w{1,7}\b""")
_REFUSALS = {errno.EPERM, errno.EACCES, errno.ENOSYS, errno.EAGAIN, errno.EROFS}
_BINDS_ANY_NAME = {"run", "store", "time", "run_cell_magic"}
_ANY_MAGIC = "%"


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


def _names(code: CodeType) -> set[str]:
    inner = (_names(constant) for constant in code.co_consts if isinstance(constant, CodeType))
    return set(code.co_names).union(*inner)


class Lacks:
    """The names that would have another value, had the grader lacked nothing."""

    def __init__(self, variables: dict[str, Any]) -> None:
        self._variables = variables
        self._spoiled: dict[str, Lack] = {}

    def cause_of(self, error: BaseException) -> Lack | None:
        for link in reversed(list(_chain(error))):  # from the first cause
            if isinstance(link, NameError) and self._spoiled:
                return self.behind([link.name or ""])
            if isinstance(link, UsageError):
                return self._spoiled.get(_ANY_MAGIC)
            if lack := _lack_in(link):
                return lack
        return None

    def behind(self, names: Iterable[str]) -> Lack | None:
        """What spoiled one of these names, or a value that one of these functions reads."""
        pending, seen = list(names) if self._spoiled else [], set()
        while pending:
            seen.add(name := pending.pop())
            if lack := self._spoiled.get(name):
                return lack
            if name not in self._variables and name not in vars(builtins):
                if lack := self._spoiled.get(_ANY_NAME):
                    return lack
            elif isinstance(value := self._variables.get(name), FunctionType):
                # One that is undefined raises where it matters, and so need not be followed.
                pending += (_names(value.__code__) & self._variables.keys()) - seen
        return None

    def follow(self, statement: CodeType, lack: Lack | None) -> None:
        """Note what a statement bound, given the lack that it met, if any."""
        if not lack and not self._spoiled:
            return
        steps = [(step.opname, step.argval) for step in dis.get_instructions(statement)]
        bound = {name for action, name in steps if action in ("STORE_NAME", "STORE_GLOBAL")}
        read = {name for action, name in steps if action in ("LOAD_NAME", "LOAD_GLOBAL")}
        if lack:
            bound |= {n for n in read if isinstance(self._variables.get(n), list | dict | set)}
            words = {word for _, word in steps if isinstance(word, str)}
            magic = words & _BINDS_ANY_NAME if "get_ipython" in read else read & {"exec"}
            if magic or any(argument == ("*",) for _, argument in steps):
                bound.add(_ANY_NAME)
            if "load_ext" in words:
                bound.add(_ANY_MAGIC)
        lack = lack or self.behind(read & self._variables.keys())
        for name in bound:
            self._spoiled.pop(name, None)
        self._spoiled |= dict.fromkeys(bound, lack) if lack else {}
