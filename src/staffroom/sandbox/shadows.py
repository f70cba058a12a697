"""Undo, for as long as a test or an answer runs, what other cells did to the names it relies on."""

import builtins
import sys
import unittest
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from types import ModuleType
from typing import Any

_MISSING = object()
_BUILTINS = dict(vars(builtins))
_ALWAYS_GUARDED = ("builtins", "math", "numpy", "numpy.linalg", "numpy.testing", "unittest")


def _is_code(value: Any) -> bool:
    return callable(value) or isinstance(value, ModuleType)


class Shadows:
    """Two rules, for two accidents.

    A name that answers use as code keeps its last function or module when a scratch cell puts
    data there (`pca = PCA(2)`, `sum = 0`). A helper of the instructor's is the original in the
    instructor's cells. `graded` names are the student's to define, and are left out of that.
    """

    def __init__(
        self, variables: dict[str, Any], used_as_code: Collection[str], graded: Collection[str]
    ) -> None:
        self._variables, self._used_as_code, self._graded = variables, used_as_code, graded
        self._last_code: dict[str, Any] = {}
        self._provided = dict(_BUILTINS)

    def remember(self) -> None:
        for name in self._used_as_code:
            value = self._variables.get(name, self._last_code.get(name, _BUILTINS.get(name)))
            if _is_code(value):
                self._last_code[name] = value

    @contextmanager
    def lifted(self, helpers: Collection[str] = ()) -> Iterator[None]:
        variables = self._variables
        originals = {n: v for n, v in self._last_code.items() if not _is_code(variables.get(n))}
        for name in helpers:
            if name not in self._graded and _is_code(self._provided.get(name)):
                originals[name] = self._provided[name]
        shadows = {name: variables.get(name, _MISSING) for name in originals}
        variables.update(originals)
        try:
            yield
        finally:
            for name, shadow in shadows.items():
                if variables.get(name) is originals[name]:
                    variables[name] = shadow
                    if shadow is _MISSING:
                        del variables[name]

    @contextmanager
    def instructors_cell(self, reads: Collection[str]) -> Iterator[None]:
        with self.lifted(reads):
            before = dict(self._variables)
            yield
            for name in before.keys() | self._variables.keys():
                if (value := self._variables.get(name)) is not before.get(name):
                    self._provided[name] = value
                    self._last_code.pop(name, None)
        self.remember()


class Patches:
    """Put back the functions of the modules that tests in this process rely on."""

    def __init__(self, modules: Collection[str]) -> None:
        self._names = {*modules, *_ALWAYS_GUARDED}
        self.remember()

    def remember(self) -> None:
        self._modules = {name: sys.modules[name] for name in self._names if name in sys.modules}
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
