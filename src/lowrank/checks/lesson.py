"""The lesson's own names, in which its checks and figures run apart from the student's.

A student can thus reuse any name. And figures get each result of an answer in the form in which
its check read it (a check accepts lists, `float32` and more), while the student's own cells call
the function untouched, as they will under the grader.
"""

import builtins
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import wraps
from typing import Any

import numpy as np

from lowrank.checks.calls import EACH_VALUE, Place, Reader, under_way
from lowrank.checks.outcome import CheckFailed
from lowrank.checks.plain import NUMERIC_KINDS, TooLarge, to_plain

Readers = Mapping[Place, Reader]


def _converted(result: Any, place: Place, readers: Readers) -> Any:
    value = readers[place](result) if place in readers else result
    name, path = place
    if isinstance(value, dict):
        inner = (name, (*path, EACH_VALUE))
        return {key: _converted(part, inner, readers) for key, part in value.items()}
    if isinstance(value, tuple):
        return tuple(_converted(part, (name, (*path, i)), readers) for i, part in enumerate(value))
    return value


def _as_arrays(result: Any) -> Any:
    if isinstance(result, dict):
        return {key: _as_arrays(part) for key, part in result.items()}
    if isinstance(result, tuple):
        return tuple(map(_as_arrays, result))
    if isinstance(result, list) or (hasattr(result, "__array__") and np.ndim(result)):
        with suppress(ValueError):  # from parts of unequal shapes
            values = np.asarray(result)
            if values.dtype.kind in NUMERIC_KINDS:
                return values.astype(float) if values.dtype.kind == "f" else values
    return list(map(_as_arrays, result)) if isinstance(result, list) else result


class Converting(dict[str, Any]):
    """Globals that stand for the student's, but for the results of the functions in `needed`."""

    def __init__(self, students: dict[str, Any]) -> None:
        super().__init__(__name__="__main__")
        self.students = students
        self.needed: dict[str, Readers] = {}

    def __setitem__(self, name: str, value: Any) -> None:
        self.students[name] = value

    def __delitem__(self, name: str) -> None:
        self.pop(name, None)
        del self.students[name]

    def __missing__(self, name: str) -> Any:
        value = self.students[name]
        is_function = callable(value) and not isinstance(value, type)
        if name not in self.needed or not is_function or under_way.get():
            return value
        return wraps(value)(lambda *args, **kwargs: self.convert(name, value(*args, **kwargs)))

    def convert(self, name: str, result: Any) -> Any:
        """To the usual form, since the grader's checks run in another process."""
        return _as_arrays(result)


class LessonNames(Converting):
    """The globals of the lesson's cells, which keep what those set, and share it too."""

    def __init__(self, students: dict[str, Any]) -> None:
        super().__init__(students)
        self.kept: set[str] = set()  # the names that stay the lesson's when a student reuses them
        self.keeps_builtins = False

    def __setitem__(self, name: str, value: Any) -> None:
        super().__setitem__(name, value)
        self.update({name: value})

    def __missing__(self, name: str) -> Any:
        if self.keeps_builtins and name in vars(builtins) and name not in self.needed:
            return vars(builtins)[name]
        return super().__missing__(name)

    def convert(self, name: str, result: Any) -> Any:
        """To the form in which the function's checks read it."""
        if readers := self.needed[name]:
            with suppress(CheckFailed, TooLarge):
                return _converted(to_plain(result, items=float("inf")), (name, ()), readers)
        return result

    def adopt(self, names: Iterable[str]) -> None:
        """Keep what one of the lesson's cells has just set among the student's names."""
        values = {name: self.students[name] for name in names if name in self.students}
        self.update(values)
        self.kept |= values.keys()

    def give_up(self, names: Iterable[str]) -> None:
        for name in names:
            self.pop(name, None)
            self.kept.discard(name)

    def reused(self, names: Iterable[str]) -> list[str]:
        """Those to which the student has given another value than the lesson's."""
        shared = self.kept.intersection(names, self, self.students)
        return sorted(name for name in shared if self.students[name] is not self[name])


def students(variables: dict[str, Any]) -> dict[str, Any]:
    """The student's own names, given the globals of any cell."""
    return variables.students if isinstance(variables, Converting) else variables
