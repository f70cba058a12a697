"""Hand an answer that has passed to the rest of the lesson, in the form in which it was checked.

A check accepts lists, `float32`, a number alone in an array and more. Figures need not: `needs`
puts a wrapper in the function's place, which converts each result as the check did.
"""

from collections.abc import Callable, Mapping
from contextlib import suppress
from contextvars import ContextVar
from functools import wraps
from typing import Any

from lowrank.checks.calls import EACH_VALUE, Place, Reader, under_way
from lowrank.checks.outcome import CheckFailed
from lowrank.checks.plain import TooLarge, to_plain

_inside_an_answer: ContextVar[bool] = ContextVar("inside_an_answer", default=False)


def _converted(result: Any, place: Place, readers: Mapping[Place, Reader]) -> Any:
    value = readers[place](result) if place in readers else result
    name, path = place
    if isinstance(value, dict):
        inner = (name, (*path, EACH_VALUE))
        return {key: _converted(part, inner, readers) for key, part in value.items()}
    if isinstance(value, tuple):
        return tuple(_converted(part, (name, (*path, i)), readers) for i, part in enumerate(value))
    return value


def converting(
    function: Callable[..., Any], name: str, readers: Mapping[Place, Reader]
) -> Callable[..., Any]:
    """`function`, with its results converted. Checks and other answers get them untouched."""

    @wraps(function)
    def wrapper(*args: Any, **kwargs: Any) -> Any:
        if under_way.get() or _inside_an_answer.get():
            return function(*args, **kwargs)
        token = _inside_an_answer.set(True)
        try:
            result = function(*args, **kwargs)
            with suppress(CheckFailed, TooLarge):
                return _converted(to_plain(result, items=float("inf")), (name, ()), readers)
            return result
        finally:
            _inside_an_answer.reset(token)

    return wrapper
