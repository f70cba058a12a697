"""Pack what an answer gives, on the student's side. `unpacking` reads it in the judge.

The outline is JSON. None, truth values, text and small numbers stand for themselves, and all else
is a list that starts with its kind. The arrays' bytes follow one another in the data.
"""

import datetime
import json
import numbers
import struct
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, MappingView, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Any

import numpy as np

from lowrank.checks import pandas_parts
from lowrank.checks.replies import Value

MAX_DEPTH = 32
MAX_ITEMS = 1_000_000  # not counting the entries of arrays
MAX_BYTES = 120 * 2**20
MAX_INTEGER_BITS = 100_000
ARRAY_KINDS = "biufcmMSU"

_OWN_OUTLINE = {type(None), bool, float, str}
_MAX_MARKS = 6 * MAX_ITEMS
_to_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class TooLarge(Exception):
    """The value has more parts, or deeper nesting, than any exercise asks for."""


def check_size(value: Value) -> None:
    """Bound what parsing the outline can build, before it is parsed."""
    outline = value.outline
    if len(outline) + len(value.data) > MAX_BYTES or (
        len(outline) > _MAX_MARKS and sum(map(outline.count, b",[{")) > _MAX_MARKS
    ):
        raise TooLarge


def pack(value: Any, keep: Callable[[Any], int | str]) -> Value:
    """`keep` holds on to an object that is not data, and gives the key of its handle."""
    packer = _Packer(keep)
    packed = Value(_to_json(packer.outline(value, 0)).encode(), b"".join(packer.data))
    check_size(packed)
    return packed


def class_names(value: Any) -> str:
    return " ".join(kind.__name__ for kind in type(value).__mro__)


def _has_own_methods(value: Any) -> bool:
    """Whether the student's class adds behaviour to a container, which a copy would lose."""
    own = (kind for kind in type(value).__mro__ if kind.__module__ == "__main__")
    return any(callable(part) for kind in own for part in vars(kind).values())


class _Packer:
    def __init__(self, keep: Callable[[Any], int | str]) -> None:
        self._keep = keep
        self._items, self._bytes = 0, 0
        self.data: list[bytes] = []

    def outline(self, value: Any, depth: int) -> Any:
        self._items += 1
        if depth > MAX_DEPTH or self._items > MAX_ITEMS:
            raise TooLarge
        kind = type(value)
        if kind is np.ndarray and value.ndim and value.dtype.kind in ARRAY_KINDS:
            return self._array(value)
        if kind in _OWN_OUTLINE or (kind is int and value.bit_length() < 64):
            return value
        if kind is tuple or kind is list:
            return self._sequence(value, None, depth)
        if isinstance(value, np.datetime64 | np.timedelta64):
            return ["item", self._array(np.array(value))]
        if isinstance(value, numbers.Number | np.bool_):
            return self._number(value)
        if isinstance(value, str):
            return str.__str__(value)
        if "pandas" in sys.modules and (parts := pandas_parts.take_apart(value)):
            return ["pandas", *self._each(parts, depth)]
        return self._other(value, depth)

    def _each(self, values: Iterable[Any], depth: int) -> list[Any]:
        return [self.outline(value, depth + 1) for value in values]

    def _array(self, array: Any) -> Any:
        self._bytes += array.nbytes
        if self._bytes > MAX_BYTES:
            raise TooLarge
        self.data.append(array.tobytes())
        return ["array", array.dtype.str, array.shape]

    def _number(self, number: Any) -> Any:
        if isinstance(number, np.bool_):
            return bool(number)
        if isinstance(number, numbers.Integral):
            whole = int(number)
            if whole.bit_length() > MAX_INTEGER_BITS:
                raise TooLarge
            return whole if whole.bit_length() < 64 else ["integer", hex(whole)]
        if isinstance(number, complex | np.complexfloating):
            return ["complex", float(number.real), float(number.imag)]
        if isinstance(number, Fraction):
            return ["fraction", self._number(number.numerator), self._number(number.denominator)]
        return ["decimal", str(number)] if isinstance(number, Decimal) else float(number)

    def _sequence(self, items: Any, original: Any, depth: int) -> Any:
        if len(items) > MAX_ITEMS - self._items:
            raise TooLarge
        if type(items) is list and set(map(type, items)) == {float}:  # a row of a table
            self._items += len(items)
            self.data.append(struct.pack(f"{len(items)}d", *items))
            return ["floats", len(items)]
        return ["tuple" if isinstance(items, tuple) else "list", original, self._each(items, depth)]

    def _handle(self, value: Any) -> Any:
        return ["handle", self._keep(value), callable(value), class_names(value)]

    def _other(self, value: Any, depth: int) -> Any:
        if isinstance(value, type) or (_has_own_methods(value) and not isinstance(value, tuple)):
            return self._handle(value)
        if hasattr(type(value), "tocoo"):
            stored = value.tocoo()
            places = getattr(stored, "coords", None) or (stored.row, stored.col)
            parts = (stored.shape, stored.data, places)
            return ["sparse", type(value).__name__, *self._each(parts, depth)]
        if isinstance(value, Mapping):
            keys, values = self._each(value, depth), self._each(value.values(), depth)
            if type(value) in (dict, Counter):
                return [type(value).__name__.lower(), keys, values]
            return ["mapping", self._handle(value), keys, values]
        if isinstance(value, set | frozenset):
            return ["set" if isinstance(value, set) else "frozenset", self._each(value, depth)]
        if isinstance(value, bytes | bytearray):
            return ["bytes", self._array(np.frombuffer(value, np.uint8))]
        if isinstance(value, Sequence | MappingView):
            return self._sequence(value, self._handle(value), depth)
        for kind in (datetime.datetime, datetime.date, datetime.time):
            if isinstance(value, kind):
                return [kind.__name__, value.isoformat()]
        if isinstance(value, datetime.timedelta):
            return ["duration", value.days, value.seconds, value.microseconds]
        if isinstance(value, np.dtype) and value.kind in ARRAY_KINDS:
            return ["dtype", value.str]
        if hasattr(type(value), "__array__"):
            return self._array_like(np.asarray(value), depth)
        return self._handle(value)

    def _array_like(self, array: Any, depth: int) -> Any:
        if not array.ndim:
            return self.outline(array.item() if array.dtype.kind == "V" else array[()], depth + 1)
        if array.dtype.kind in ARRAY_KINDS:
            return self._array(array)
        if array.size > MAX_ITEMS:
            raise TooLarge
        return ["objects", array.shape, self._each(array.ravel().tolist(), depth)]
