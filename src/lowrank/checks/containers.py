"""Containers as a check receives them: each serves wherever a right answer's would."""

from copy import deepcopy
from functools import cache
from typing import Any

import numpy as np

MAX_DENSE_ENTRIES = 4_000_000


class _Copied:
    """A copy of a subclass's instance, such as a named tuple, asks the original for its fields."""

    original: Any = None

    def __getattr__(self, name: str) -> Any:
        if self.original is None or name.startswith("__"):
            raise AttributeError(f"the result has no attribute `{name}`")
        return getattr(self.original, name)


class _Sequence(_Copied):
    """It equals a list or a tuple of the same items, and joins with either."""

    __iter__: Any

    def __eq__(self, other: Any) -> Any:
        return [*self] == [*other] if isinstance(other, list | tuple | range) else NotImplemented

    def __ne__(self, other: Any) -> Any:
        return [*self] != [*other] if isinstance(other, list | tuple | range) else NotImplemented

    def __getitem__(self, index: Any) -> Any:
        part = super().__getitem__(index)  # type: ignore[misc]
        return type(self)(part) if isinstance(index, slice) else part  # type: ignore[call-arg]

    def __add__(self, other: Any) -> Any:
        return Items([*self, *other]) if isinstance(other, list | tuple) else NotImplemented


class Items(_Sequence, list[Any]):
    """A list, or any other sequence but a tuple."""

    def __reduce__(self) -> Any:
        return list, ([*self],)


class TupleItems(_Sequence, tuple[Any, ...]):
    """A tuple, which passes for a list too."""

    __hash__ = tuple.__hash__

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        """For `isinstance`. A named tuple is of its own class, if the check names that."""
        named = list if self.original is None else self.original.__class__
        return named if issubclass(named, tuple) else list

    def __reduce__(self) -> Any:
        """It cannot have changed, so a named tuple goes back as the student's own."""
        return (tuple, ([*self],)) if self.original is None else self.original.__reduce_ex__(4)

    def __deepcopy__(self, memo: Any) -> Any:
        return tuple(deepcopy(item, memo) for item in self)

    def __copy__(self) -> Any:
        return self


def as_label(value: Any) -> Any:
    """With plain tuples, as a key or a label needs."""
    return tuple(map(as_label, value)) if type(value) is TupleItems else value


class Entries(_Copied, dict[Any, Any]):
    """A mapping that was no plain dict."""

    def __reduce__(self) -> Any:
        return dict, (dict(self),)


@cache
def densifying(kind: type) -> type:
    """This class of sparse matrix, which NumPy's functions read as an array while that is small."""

    def as_array(matrix: Any, dtype: Any = None, copy: Any = None) -> Any:
        if np.prod(matrix.shape, dtype=float) > MAX_DENSE_ENTRIES:
            raise ValueError("the sparse matrix is too large for an array: use `expect.sparse`")
        return np.asarray(matrix.toarray(), dtype)

    def reduce(matrix: Any) -> Any:
        return kind, (kind(matrix),)

    return type(kind.__name__, (kind,), {"__array__": as_array, "__reduce__": reduce})
