"""The lesson's own names, in which its checks and figures run apart from the student's.

A student can thus reuse any name. And figures get each result of an answer in the form in which
its check read it (a check accepts lists, `float32` and more), while the student's own cells call
the function untouched, as they will under the grader.
"""

import builtins
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import wraps
from typing import Any

from lowrank.checks.calls import EACH_VALUE, Place, Reader, under_way
from lowrank.checks.outcome import CheckFailed
from lowrank.checks.plain import TooLarge, to_plain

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


def _converting(function: Callable[..., Any], name: str, readers: Readers) -> Callable[..., Any]:
    @wraps(function)
    def wrapper(*args: Any, **kwargs: Any) -> Any:
        result = function(*args, **kwargs)
        with suppress(CheckFailed, TooLarge):
            return _converted(to_plain(result, items=float("inf")), (name, ()), readers)
        return result

    return wrapper


class LessonNames(dict[str, Any]):
    """The globals of the lesson's cells, which share with the student's what they set or lack."""

    def __init__(self, students: dict[str, Any], *, converts: bool) -> None:
        super().__init__(__name__="__main__")
        self.students = students
        self.converts = converts
        self.readers: dict[str, Readers] = {}  # of each function that a cell has waited on
        self.kept: set[str] = set()  # the names that stay the lesson's when a student reuses them
        self.keeps_builtins = False

    def __setitem__(self, name: str, value: Any) -> None:
        super().__setitem__(name, value)
        self.students[name] = value

    def __missing__(self, name: str) -> Any:
        if self.keeps_builtins and name in vars(builtins) and name not in self.readers:
            return vars(builtins)[name]
        value = self.students[name]
        if self.converts and self.readers.get(name) and callable(value) and not under_way.get():
            return _converting(value, name, self.readers[name])
        return value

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
    return variables.students if isinstance(variables, LessonNames) else variables
