"""Undo, for as long as a test or an answer runs, what other cells did to the names it relies on."""

import builtins
import sys
import unittest
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from types import ModuleType
from typing import Any

from staffroom.sandbox.messages import Guards

_MISSING = object()
# Not `__name__` and its like, which are the notebook's own and shadow nothing.
_BUILTINS = {name: value for name, value in vars(builtins).items() if not name.startswith("__")}
_ALWAYS_GUARDED = ("builtins", "math", "numpy", "numpy.linalg", "numpy.testing", "unittest")


def _is_code(value: Any) -> bool:
    return callable(value) or isinstance(value, ModuleType)


class Shadows:
    """Names that a cell of the student's has taken over.

    A repair: a name that answers use as code keeps its last function or module when a scratch cell
    puts data there (`pca = PCA(2)`, `sum = 0`). A guard: a helper of the instructor's, or a
    built-in, is the original in the instructor's cells. `graded` names are left out of that.
    """

    def __init__(self, variables: dict[str, Any], guards: Guards, repairing: bool) -> None:
        self._variables, self._guards, self._repairing = variables, guards, repairing
        bound = guards.bound_by_solutions  # as by `from math import pow`
        self._guarded_builtins = () if "*" in bound else _BUILTINS.keys() - bound
        self._last_code: dict[str, Any] = {}
        self._provided: dict[str, Any] = {}

    def remember(self) -> None:
        for name in self._guards.used_as_code:
            if _is_code(value := self._variables.get(name)):
                self._last_code[name] = value

    def displaced(self) -> dict[str, Any]:
        """The code that data has displaced. A built-in returns when its name is unbound."""
        return {
            name: self._last_code.get(name, _MISSING)
            for name in self._guards.used_as_code
            if not _is_code(self._variables.get(name))
            if name in self._last_code or (name in _BUILTINS and name in self._variables)
        }

    @contextmanager
    def lifted(self, helpers: Collection[str] = ()) -> Iterator[None]:
        variables = self._variables
        originals = self.displaced() if self._repairing else {}
        for name in helpers:
            if name in self._guards.graded:
                continue
            if _is_code(self._provided.get(name)):
                originals[name] = self._provided[name]
            elif name in self._guarded_builtins and self._provided.get(name) is None:
                originals[name] = _MISSING
        shadows = {
            name: shadow
            for name, original in originals.items()
            if (shadow := variables.get(name, _MISSING)) is not original
        }
        for name in shadows:
            self._put(name, originals[name])
        try:
            yield
        finally:
            for name, shadow in shadows.items():
                if variables.get(name, _MISSING) is originals[name]:
                    self._put(name, shadow)

    def _put(self, name: str, value: Any) -> None:
        self._variables[name] = value
        if value is _MISSING:
            del self._variables[name]

    @contextmanager
    def instructors_cell(self, reads: Collection[str]) -> Iterator[None]:
        with self.lifted(() if self._guards.modules is None else reads):
            before = self._variables.copy()
            yield
            for name in before.keys() | self._variables.keys():
                if (value := self._variables.get(name)) is not before.get(name):
                    self._provided[name] = value
                    self._last_code.pop(name, None)
        self.remember()


class Patches:
    """Put back the functions of the modules that tests in this process rely on.

    A side module that the solutions use is left alone: to change or reload it may be the exercise.
    """

    def __init__(self, guards: Guards, scratch: str) -> None:
        self._names = {*(guards.modules or ()), *_ALWAYS_GUARDED}
        self._used, self._scratch = guards.used_by_solutions, scratch
        self.remember()

    def _is_guarded(self, name: str) -> bool:
        if name not in sys.modules:
            return False
        file = str(getattr(sys.modules[name], "__file__", "")) if name in self._used else ""
        return not file.startswith(self._scratch)

    def remember(self) -> None:
        self._modules = {name: sys.modules[name] for name in self._names if self._is_guarded(name)}
        self._originals = [
            (owner, name, value, getattr(value, "__code__", None))
            for owner in (*self._modules.values(), unittest.TestCase)
            for name, value in vars(owner).items()
            if _is_code(value) and not name.startswith("__")
        ]

    def undo(self) -> None:
        # The built-ins may be among the patched, so this calls only the saved ones.
        read, write = _BUILTINS["getattr"], _BUILTINS["setattr"]
        sys.modules.update(self._modules)
        for owner, name, value, code in self._originals:
            if owner.__dict__.get(name) is not value:
                write(owner, name, value)
            if code and read(value, "__code__") is not code:
                value.__code__ = code
