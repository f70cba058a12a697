"""A call gets copies of its arguments. Notice a change to one, or bring the change back."""

import inspect
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import numpy as np

from lowrank.checks.requests import Call


def first_changed(function: Callable[..., Any], before: Call, after: Call) -> str:
    """The name of the first argument that differs, or ""."""
    for index, pair in enumerate(zip(before.args, after.args, strict=True)):
        if not _unchanged(*pair):
            with suppress(IndexError, TypeError, ValueError):
                return list(inspect.signature(function).parameters)[index]
            return f"number {index + 1}"
    changed = (
        key for key in before.kwargs if not _unchanged(before.kwargs[key], after.kwargs[key])
    )
    return next(changed, "")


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
