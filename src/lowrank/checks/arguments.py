"""A call gets copies of its arguments. Notice a change to one, or bring the change back."""

import inspect
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from lowrank.checks.requests import Call


def quick_copies(given: Sequence[Any]) -> list[Any] | None:
    """Copies to compare with after the call, if there are only arrays, numbers and texts."""
    copies = []
    for value in given:
        if type(value) is np.ndarray and not value.dtype.hasobject:
            copies.append(value.copy())
        elif type(value) in (int, float, str, bool):
            copies.append(value)
        else:
            return None
    return copies


def first_changed(function: Any, call: Call, before: Sequence[Any]) -> str:
    """The name of the first argument that is not as it was `before`, or ""."""
    for (key, after), old in zip(
        [*enumerate(call.args), *call.kwargs.items()], before, strict=True
    ):
        if not _unchanged(old, after):
            return _parameter_name(function, key) if isinstance(key, int) else str(key)
    return ""


def _parameter_name(function: Any, index: int) -> str:
    with suppress(IndexError, TypeError, ValueError):
        return list(inspect.signature(function).parameters)[index]
    return f"number {index + 1}"


def _unchanged(before: Any, after: Any) -> bool:
    if before is after:  # a small number, or the student's own object
        return True
    if isinstance(before, np.ndarray) and isinstance(after, np.ndarray):
        if before.dtype.hasobject:
            return _unchanged(before.tolist(), after.tolist())
        return before.shape == after.shape and before.tobytes() == after.tobytes()
    if type(before) is not type(after):
        return False
    if isinstance(before, list | tuple):
        return len(before) == len(after) and all(map(_unchanged, before, after))
    if isinstance(before, dict):
        return before.keys() == after.keys() and all(
            _unchanged(before[key], after[key]) for key in before
        )
    if isinstance(before, float):
        return repr(before) == repr(after)
    if isinstance(before, int | str | set):
        return bool(before == after)
    if hasattr(before, "tocoo"):
        return before.shape == after.shape and not (before != after).nnz
    if hasattr(before, "get_params"):
        return _unchanged(vars(before), vars(after))
    if hasattr(before, "equals"):
        return bool(before.equals(after))
    return True  # generators and streams are meant to be used up, and Axes to be drawn on


def copy_back(mine: Any, theirs: Any) -> None:
    """Make the check's data what the student's copy of it has become."""
    if isinstance(mine, np.ndarray):
        mine[...] = theirs
    elif isinstance(mine, list):
        mine[:] = theirs
    elif isinstance(mine, dict | set):
        mine.clear()
        mine.update(theirs)
    elif hasattr(type(mine), "_update_inplace") and type(theirs) is type(mine):
        mine._update_inplace(theirs)  # what pandas does for `inplace=True`
