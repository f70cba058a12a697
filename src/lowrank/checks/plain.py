"""Reduce a result to numbers, lists and arrays, from which `forms` reads it."""

import math
import numbers
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from lowrank.checks.containers import MAX_DENSE_ENTRIES
from lowrank.checks.packing import MAX_ITEMS
from lowrank.checks.packing import TooLarge as TooLarge

MAX_DEPTH = 12
NUMERIC_KINDS = "biufc"
SPARSE_PARTS = ("shape", "rows", "columns", "values")


def to_plain(value: Any, items: float = MAX_ITEMS) -> Any:
    """Return `value` as None, bool, int, float, complex, str, numeric array, list or dict.

    A large sparse matrix becomes a dict of `SPARSE_PARTS`, and a small one an array.
    Any other object becomes the text `<its type>`.
    """
    remaining = items

    def convert(item: Any, depth: int) -> Any:
        nonlocal remaining
        remaining -= 1
        if depth > MAX_DEPTH or remaining < 0:
            raise TooLarge
        if item is None:
            return None
        if type(item) is np.ndarray and item.ndim and item.dtype.kind in NUMERIC_KINDS:
            return np.array(item)
        if isinstance(item, bool | np.bool_):
            return bool(item)
        if isinstance(item, str):
            return item.encode(errors="replace").decode()
        if isinstance(item, numbers.Integral) and abs(int(item)) < 2**63:
            return int(item)
        if isinstance(item, complex | np.complexfloating):
            return complex(item)
        if isinstance(item, numbers.Number):
            return float(item)  # type: ignore[arg-type]
        if hasattr(item, "tocoo") and math.prod(item.shape) > MAX_DENSE_ENTRIES:
            stored = item.tocoo()
            pieces = (stored.shape, stored.row, stored.col, stored.data)
            item = dict(zip(SPARSE_PARTS, pieces, strict=True))
        if hasattr(item, "toarray"):
            item = item.toarray()
        if isinstance(item, Mapping):
            return {_key(convert(k, depth + 1)): convert(v, depth + 1) for k, v in item.items()}
        if hasattr(item, "__array__"):
            array = np.array(np.asarray(item))
            if array.ndim and array.dtype.kind in NUMERIC_KINDS:
                return array
            return convert(array.tolist(), depth + 1)
        if type(item) is list and len(item) <= remaining and set(map(type, item)) == {float}:
            remaining -= len(item)  # a row of a table, which is slow to convert entry by entry
            return item.copy()
        if isinstance(item, Iterable):
            return [convert(part, depth + 1) for part in item]
        return f"<{type(item).__name__}>"

    return convert(value, 0)


def _key(key: Any) -> Any:
    return key if isinstance(key, int | float | str) else repr(key)
