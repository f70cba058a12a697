"""Statements about a DataFrame or a Series. A failure names the first thing that differs."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from typing import Any

import numpy as np

from lowrank.checks import slips
from lowrank.checks.handles import Handle, described
from lowrank.checks.outcome import CheckFailed
from lowrank.checks.slips import TOLERANCE, Hints, listed

_MOST_NAMED = 4
_KINDS = {
    **dict.fromkeys("iu", "whole numbers"),
    "f": "floats",
    "c": "complex numbers",
    "b": "truth values",
    "M": "dates",
    "m": "durations",
}

Difference = tuple[str, str]  # what was seen, and what it suggests


def _shown(value: Any) -> str:
    """A date as people write it, and anything else as Python does."""
    text = str(value).removesuffix(" 00:00:00") if isinstance(value, date) else repr(value)
    return text[:40]


def _some(labels: Any) -> str:
    shown = [_shown(label) for label in list(labels)[:_MOST_NAMED]]
    return ", ".join(shown) + (", ..." if len(labels) > _MOST_NAMED else "")


def _items(values: Any) -> list[Any]:
    """As Python objects, with every kind of missing value alike."""
    import pandas as pd

    def item(value: Any) -> Any:
        if isinstance(value, tuple | list | np.ndarray):
            return tuple(map(item, value))
        return None if pd.isna(value) is True else value

    return [item(value) for value in values.tolist()]


def _kind(column: Any) -> str:
    import pandas as pd

    if isinstance(column.dtype, pd.CategoricalDtype):
        return "categories"
    if column.dtype.kind in _KINDS:
        return _KINDS[column.dtype.kind]
    is_text = all(isinstance(value, str | None) for value in _items(column))
    return "text" if is_text else "Python objects"


def _places(labels: list[Any], wanted: list[Any]) -> list[int]:
    """Where each wanted label stands. A repeated label keeps its order."""
    places: dict[Any, list[int]] = {}
    for place, label in reversed(list(enumerate(labels))):
        places.setdefault(label, []).append(place)
    return [places[label].pop() for label in wanted]


def _by_value(table: Any) -> Any:
    """Its rows in an order that depends on their values alone."""

    def key(value: Any) -> str:
        return f"{float(value):.5g}" if isinstance(value, int | float) else repr(value)

    columns = [map(key, _items(column)) for _, column in table.items()]
    rows = list(zip(*columns, strict=True))
    return table.iloc[sorted(range(len(rows)), key=rows.__getitem__)] if columns else table


@dataclass(frozen=True)
class _Comparison:
    name: str
    tol: float
    index: bool
    row_order: bool
    column_order: bool
    types: bool
    is_series: bool = False

    def first(self, actual: Any, expected: Any) -> Difference | None:
        if self.is_series:
            actual, expected = actual.to_frame(0), expected.to_frame(0)
        return next(self._differences(actual, expected), None)

    def _differences(self, actual: Any, expected: Any) -> Iterator[Difference]:
        """Only the first is true: each step relies on those before it."""
        have, want = _items(actual.columns), _items(expected.columns)
        yield from self._columns(actual, have, want)
        actual = actual.iloc[:, _places(have, want)]
        if self.index:
            have, want = _items(actual.index), _items(expected.index)
            yield from self._rows(have, want)
            actual = actual.iloc[_places(have, want)]
        elif len(actual) != len(expected):
            yield f"expected {len(expected)} rows in {self.name}, but got {len(actual)}", ""
        elif not self.row_order:
            actual, expected = _by_value(actual), _by_value(expected)
        for difference in self._values(actual, expected):
            if not any(self._values(_by_value(actual), _by_value(expected))):
                how = "under other labels" if self.index else "in another order"
                yield f"{self.name} has the right rows, but {how}", ""
            yield difference

    def _columns(self, actual: Any, have: list[Any], want: list[Any]) -> Iterator[Difference]:
        lost, extra = Counter(want) - Counter(have), Counter(have) - Counter(want)
        if lost and _items(actual.index) == want:
            yield f"the rows of {self.name} should be its columns", "Is it transposed?"
        if lost:
            instead = f", and has {_some(extra)}" if extra else ""
            slip = "That is in the index." if set(lost) & set(actual.index.names) else ""
            yield f"{self.name} lacks the column {_some(lost)}{instead}", slip
        if extra:
            yield f"{self.name} should not have the column {_some(extra)}", ""
        if self.column_order and have != want:
            yield f"the columns of {self.name} are in another order: {_some(have)}", ""

    def _rows(self, have: list[Any], want: list[Any]) -> Iterator[Difference]:
        lost, extra = Counter(want) - Counter(have), Counter(have) - Counter(want)
        if len(have) != len(want):
            seen = f"expected {len(want)} rows in {self.name}, but got {len(have)}"
            if lost and extra:
                yield seen, ""
            yield f"{seen}: it {'lacks' if lost else 'also has'} {_some(lost or extra)}", ""
        if lost:
            renumbered = have == list(range(len(have)))
            slip = "They are numbered afresh, as by `reset_index`." if renumbered else ""
            if want == list(range(len(want))):
                slip = "They should be numbered from 0."
            yield f"the rows of {self.name} have other labels, such as {_some(extra)}", slip
        if self.row_order and have != want:
            slip = "They run backwards." if have == want[::-1] else ""
            yield f"the rows of {self.name} are in another order: {_some(have)}", slip

    def _values(self, actual: Any, expected: Any) -> Iterator[Difference]:
        for (label, got), (_, target) in zip(actual.items(), expected.items(), strict=True):
            where = self.name if self.is_series else f"the column {label!r} of {self.name}"
            if self.types and len(got) and _kind(got) != _kind(target):
                yield f"{where} holds {_kind(got)}, but should hold {_kind(target)}", ""
            slip = ""
            if got.dtype.kind in "biuf" and target.dtype.kind in "biuf":
                a, b = (column.to_numpy(float, na_value=np.nan) for column in (got, target))
                scale = np.abs(b[np.isfinite(b)]).max(initial=0.0) or 1.0
                slack = self.tol * scale if target.dtype.kind == "f" else 0
                wrong = ~np.isclose(a, b, rtol=0, atol=slack, equal_nan=True)
                if wrong.any() and np.isfinite([a, b]).all():
                    slip = slips.general(a, b, None, self.tol)
            else:
                pairs = zip(_items(got), _items(target), strict=True)
                wrong = np.array([bool(a != b) for a, b in pairs])
            if wrong.any():
                row = int(wrong.argmax())
                [value], [at] = _items(got.iloc[[row]]), _items(got.index[[row]])
                seen = f"{where} is not right in {wrong.sum()} of its {len(got)} rows"
                shown = "no value" if value is None else _shown(value)
                yield f"{seen}: row {_shown(at)} has {shown}", slip


def _compare(result: Any, expected: Any, kind: type, hints: Hints, how: _Comparison) -> Any:
    if not isinstance(expected, kind):
        raise TypeError(f"the expected value must be a {kind.__name__}")
    if isinstance(result, Handle) or not isinstance(result, kind):
        slip = "Is a `return` missing? With `inplace=True`, a method returns None."
        seen = f"expected a {kind.__name__} for {how.name}, but got {described(result)}"
        raise CheckFailed(seen, listed(hints, lambda _: False), slip if result is None else "")
    if difference := how.first(result, expected):
        hint = listed(hints, lambda sign: isinstance(sign, kind) and not how.first(result, sign))
        raise CheckFailed(difference[0], hint, difference[1])
    return result


def frame(
    result: Any,
    expected: Any,
    name: str = "the table",
    hints: Hints = None,
    *,
    tol: float = TOLERANCE,
    index: bool = True,
    row_order: bool = True,
    column_order: bool = True,
    types: bool = True,
) -> Any:
    """A DataFrame like `expected`. Each option that is false leaves that much free.

    Types are compared by kind, so that `float32` will do for `float64`, but not for `int64`.
    """
    import pandas as pd

    how = _Comparison(name, tol, index, row_order, column_order, types)
    return _compare(result, expected, pd.DataFrame, hints, how)


def series(
    result: Any,
    expected: Any,
    name: str = "the series",
    hints: Hints = None,
    *,
    tol: float = TOLERANCE,
    index: bool = True,
    row_order: bool = True,
    types: bool = True,
) -> Any:
    """A Series like `expected`, as for `frame`. Its own name is free."""
    import pandas as pd

    how = _Comparison(name, tol, index, row_order, True, types, is_series=True)
    return _compare(result, expected, pd.Series, hints, how)
