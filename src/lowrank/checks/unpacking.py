"""Rebuild in the judge what `packing` made of a result.

Nothing here is trusted. The outline chooses among the builders below and never names code to run,
and what they build is charged against the limits that `packing` states.
"""

import datetime
import json
import math
import re
import struct
from collections import Counter
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import Any

import numpy as np

from lowrank.checks import pandas_parts
from lowrank.checks.containers import Entries, Items, TupleItems, as_label, densifying
from lowrank.checks.packing import (
    ARRAY_KINDS,
    MAX_BYTES,
    MAX_DEPTH,
    MAX_INTEGER_BITS,
    MAX_ITEMS,
    TooLarge,
    check_size,
)
from lowrank.checks.replies import MAX_TEXT, Value

MakeHandle = Callable[[int | str, bool, str], Any]

_DTYPE = re.compile(rf"[<>|][{ARRAY_KINDS}][1-9][0-9]{{0,6}}(\[[A-Za-z]{{1,2}}\])?|<[mM]8")
_SPARSE = {f"{form}_{kind}" for form in ("csr", "csc", "coo") for kind in ("array", "matrix")}
_MOST_ALIKE = 100  # keys with one hash, which take quadratic time to store
_MOST_DIGITS = 10_000  # of a decimal, written out in full


class Malformed(Exception):
    """`packing` did not make this."""


def unpack(value: Value, make_handle: MakeHandle) -> Any:
    """Raises TooLarge or Malformed, and nothing else."""
    try:
        check_size(value)
        return _Unpacker(value.data, make_handle).build(json.loads(value.outline.decode("ascii")))
    except TooLarge:
        raise
    except Exception as error:
        raise Malformed from error


@lru_cache(maxsize=64)
def _dtype(name: str) -> np.dtype[Any]:
    if not _DTYPE.fullmatch(name):
        raise ValueError("not a type of array")
    return np.dtype(name)


def _all(kind: type, values: Any) -> bool:
    return type(values) is list and set(map(type, values)) <= {kind}


class _Unpacker:
    def __init__(self, data: bytes, make_handle: MakeHandle) -> None:
        self._data, self._make_handle = data, make_handle
        self._read = self._items = self._bytes = self._depth = 0

    def _charge(self, items: int = 0, size: int = 0) -> None:
        self._items += items
        self._bytes += size
        if self._items > MAX_ITEMS or self._bytes > MAX_BYTES:
            raise TooLarge

    def build(self, outline: Any) -> Any:
        if type(outline) is dict:
            raise ValueError("an outline has no objects")
        if type(outline) is not list:
            return outline
        self._depth += 1
        if self._depth > MAX_DEPTH + 2:  # an array or a handle may stand inside the deepest item
            raise TooLarge
        built = _BUILDERS[outline[0]](self, *outline[1:])
        self._depth -= 1
        return built

    def each(self, outlines: list[Any]) -> list[Any]:
        self._charge(items=len(outlines))
        return [self.build(outline) for outline in outlines]

    def keys(self, outlines: list[Any]) -> list[Any]:
        keys = [*map(as_label, self.each(outlines))]
        if len(keys) > _MOST_ALIKE and max(Counter(map(hash, keys)).values()) > _MOST_ALIKE:
            raise TooLarge
        return keys

    def _count(self, shape: list[int]) -> int:
        """The entries in this shape. An empty array's other sides cost a check time too."""
        if not _all(int, shape) or len(shape) > MAX_DEPTH or min(shape, default=0) < 0:
            raise ValueError("not a shape")
        if 0 in shape:
            self._charge(items=math.prod(filter(None, shape)))
        return math.prod(shape)

    def array(self, name: str, shape: list[int]) -> Any:
        dtype = _dtype(name)
        array = np.ndarray(shape, dtype, self._data, self._read).copy()  # if the bytes are there
        self._read += array.nbytes
        if not array.size:
            self._count(shape)
        elif dtype.kind == "U" and array.ravel().view(f"{name[0]}u4").max() > 0x10FFFF:
            raise ValueError("not text")
        return array

    def _array_in(self, outline: list[Any]) -> Any:
        _, name, shape = outline
        return self.array(name, shape)

    def item(self, outline: list[Any]) -> Any:
        return self._array_in(outline).reshape(())[()]

    def floats(self, count: int) -> Items:
        self._charge(items=count)
        values = struct.unpack_from(f"{count:d}d", self._data, self._read)
        self._read += 8 * count
        return Items(values)

    def raw(self, outline: list[Any]) -> bytes:
        return bytes(self._array_in(outline).tobytes())

    def objects(self, shape: list[int], outlines: list[Any]) -> Any:
        if self._count(shape) != len(outlines):
            raise ValueError("not that many items")
        return np.fromiter(map(as_label, self.each(outlines)), object, len(outlines)).reshape(shape)

    def integer(self, digits: str) -> int:
        if len(digits) > len("-0x") + MAX_INTEGER_BITS // 4:
            raise TooLarge
        self._charge(items=len(digits) // 16)
        return int(digits, 16)

    def fraction(self, above: Any, below: Any) -> Fraction:
        return Fraction(self.build(above), self.build(below))

    def decimal(self, digits: str) -> Decimal:
        number = Decimal(digits + "")
        if len(digits) + abs(number.adjusted()) > _MOST_DIGITS:
            raise TooLarge
        return number

    def handle(self, key: int | str, can_call: bool, classes: str) -> Any:
        if type(key) not in (int, str) or type(classes) is not str:
            raise ValueError("not a handle")
        return self._make_handle(key, can_call is True, classes[:MAX_TEXT])

    def copy_of(self, original: Any, copy: Any) -> Any:
        if original is not None:
            copy.original = self.handle(*original[1:])
        return copy

    def pairs(self, keys: list[Any], values: list[Any]) -> dict[Any, Any]:
        return dict(zip(self.keys(keys), self.each(values), strict=True))

    def sparse(self, name: str, *outlines: Any) -> Any:
        import scipy.sparse

        shape, values, places = self.each(list(outlines))
        self._count(list(shape))
        self._charge(size=4 * sum(shape))  # a compressed form has an entry for each row
        if not all(type(part) is np.ndarray for part in (values, *places)):
            raise ValueError("not a sparse matrix")
        stored = scipy.sparse.coo_array((values, tuple(places)), shape=tuple(shape))
        if name not in _SPARSE:
            name = "csr_matrix" if name.endswith("matrix") else "csr_array"
        return densifying(getattr(scipy.sparse, name))(stored)

    def pandas(self, *outlines: Any) -> Any:
        return pandas_parts.put_together([*map(as_label, self.each([*outlines]))], self._charge)


_BUILDERS: dict[str, Callable[..., Any]] = {
    "array": _Unpacker.array,
    "item": _Unpacker.item,
    "floats": _Unpacker.floats,
    "bytes": _Unpacker.raw,
    "objects": _Unpacker.objects,
    "integer": _Unpacker.integer,
    "fraction": _Unpacker.fraction,
    "decimal": _Unpacker.decimal,
    "handle": _Unpacker.handle,
    "sparse": _Unpacker.sparse,
    "pandas": _Unpacker.pandas,
    "dict": _Unpacker.pairs,
    "counter": lambda u, keys, values: Counter(u.pairs(keys, values)),
    "mapping": lambda u, original, *pairs: u.copy_of(original, Entries(u.pairs(*pairs))),
    "list": lambda u, original, items: u.copy_of(original, Items(u.each(items))),
    "tuple": lambda u, original, items: u.copy_of(original, TupleItems(u.each(items))),
    "set": lambda u, items: set(u.keys(items)),
    "frozenset": lambda u, items: frozenset(u.keys(items)),
    "complex": lambda u, real, imaginary: complex(real, imaginary),
    "dtype": lambda u, name: _dtype(name),
    "datetime": lambda u, text: datetime.datetime.fromisoformat(text),
    "date": lambda u, text: datetime.date.fromisoformat(text),
    "time": lambda u, text: datetime.time.fromisoformat(text),
    "duration": lambda u, days, seconds, micro: datetime.timedelta(days, seconds, micro),
}
