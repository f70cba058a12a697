"""Causes that are proved by running a test again with one thing changed."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import permutations
from typing import Any

import numpy as np

from lowrank.checks.calls import Reader, Trial
from lowrank.checks.outcome import CheckFailed, Unfinished
from lowrank.checks.requests import Call
from lowrank.checks.slips import near

Run = Callable[[Trial], None]

_ORDINALS = ("first", "second", "third", "fourth")
_MOST_ENTRIES = 100_000  # in the call that is repeated in another layout


def _is_matrix(value: Any) -> bool:
    return isinstance(value, np.ndarray) and value.ndim == 2


def _transposed(value: Any) -> Any:
    return value.T if _is_matrix(value) else value


def _reordered(order: tuple[int, ...], result: Any) -> Any:
    fits = isinstance(result, list) and len(result) == len(order)
    return [result[i] for i in order] if fits else result


def _part_transposed(index: int, result: Any) -> Any:
    if not isinstance(result, list):
        return result
    return [_transposed(part) if i == index else part for i, part in enumerate(result)]


def _mends(result: Any) -> Iterator[tuple[str, Reader]]:
    if _is_matrix(result):
        yield "It is transposed: its rows should be its columns.", _transposed
    if not isinstance(result, list) or not 2 <= len(result) <= len(_ORDINALS):
        return
    for index, part in enumerate(result):
        if _is_matrix(part):
            hint = f"The {_ORDINALS[index]} result is transposed: its rows should be its columns."
            yield hint, partial(_part_transposed, index)
    for order in list(permutations(range(len(result))))[1:]:
        hint = "The values are right, but not in the order that the exercise asks for."
        yield hint, partial(_reordered, order)


def proven_cause(failed: Trial, run: Run) -> str:
    """The slip whose undoing makes the whole test pass, or ""."""
    for hint, mend in _mends(failed.results[-1][2] if failed.results else None):
        with suppress(Unfinished):
            run(mended := Trial(alter_result=mend))
            if mended.points is None:
                return hint
    return ""


def _by_columns(argument: Any) -> Any:
    is_table = type(argument) is np.ndarray and argument.ndim > 1
    return np.asfortranarray(argument) if is_table else argument


def _worth_repeating(call: Call) -> bool:
    """Whether some argument's entries would move in another layout, and not too many."""
    arrays = [a for a in (*call.args, *call.kwargs.values()) if isinstance(a, np.ndarray)]
    moved = sum(array.size for array in arrays if not array.flags.f_contiguous)
    return 0 < moved <= _MOST_ENTRIES and not call.via and call.key is None


def _alike(first: Any, second: Any) -> bool:
    if isinstance(first, dict) and isinstance(second, dict):
        return _alike([*first.items()], [*second.items()])
    if isinstance(first, list | tuple) and isinstance(second, list | tuple):
        return len(first) == len(second) and all(map(_alike, first, second))
    with suppress(TypeError, ValueError):
        return near(np.real(first), np.real(second))
    return False


def try_other_layout(passed: Trial, run: Run) -> None:
    """Fail an answer that is right only for arrays that are stored row by row.

    The first call with a matrix is repeated, and the whole test only if its result changes.
    """
    repeatable = [(f, call, result) for f, call, result in passed.results if _worth_repeating(call)]
    if not repeatable:
        return
    function, call, result = repeatable[0]
    with suppress(Unfinished):
        kwargs = {key: _by_columns(value) for key, value in call.kwargs.items()}
        if _alike(function(*map(_by_columns, call.args), **kwargs), result):
            return
    try:
        run(Trial(alter_argument=_by_columns))
    except CheckFailed as failure:
        failure.hint = (
            "It is right for an array stored row by row, but not for the same array stored column "
            "by column, as a transpose is. There `ravel` and `reshape` give a copy, not a view, "
            'and the orders "K" and "A" read down the columns.'
        )
        raise
