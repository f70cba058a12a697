"""Take a pandas object apart into arrays, labels and simpler objects, and put it together again.

The parts come from the student's side, so each text that pandas would interpret is screened.
"""

import datetime
import re
import sys
from collections.abc import Callable, Sequence
from typing import Any
from zoneinfo import ZoneInfo

import numpy as np

Charge = Callable[..., None]

_ITEMS_PER_OBJECT = 20  # pandas takes far longer over a column or a label than Python over an item
_FREQUENCY = re.compile(r"-?[0-9]{0,6}[A-Za-z]{1,4}(-[0-9A-Z]{3,4})?")
_NAMED_TYPE = re.compile(
    r"U?Int(8|16|32|64)|Float(32|64)|boolean|str|string|(bool|double|float|u?int\d\d?)\[pyarrow\]"
)


def _column(values: Any) -> Any:
    """The values of a Series or an Index, as a NumPy array unless only pandas has their type."""
    return values.to_numpy() if isinstance(values.dtype, np.dtype) else values.array


def _zone(zone: Any) -> str | float | None:
    if zone is None:
        return None
    name = getattr(zone, "key", None) or getattr(zone, "zone", None)
    return name or (zone.utcoffset(None) or datetime.timedelta()).total_seconds()


def _array_parts(array: Any, pd: Any) -> Sequence[Any]:
    if isinstance(array, pd.Categorical):
        return "categorical", array.codes, array.categories, array.ordered
    if isinstance(array.dtype, pd.DatetimeTZDtype):
        return "zoned", np.asarray(array.tz_convert(None)), _zone(array.tz)
    if isinstance(array.dtype, pd.PeriodDtype):
        return "periods", array.asi8, array.freqstr
    if isinstance(array.dtype, pd.IntervalDtype):
        return "intervals", array.left, array.right, array.closed
    if _NAMED_TYPE.fullmatch(array.dtype.name):
        codes, distinct = array.factorize()
        return "coded", codes, distinct.tolist(), array.dtype.name
    return "dense", np.asarray(array)


def take_apart(value: Any) -> Sequence[Any]:
    """Its kind and its parts, or nothing if it is not pandas' data."""
    pd = sys.modules["pandas"]
    if isinstance(value, pd.DataFrame):
        return "frame", value.index, value.columns, [_column(c) for _, c in value.items()]
    if isinstance(value, pd.Series):
        return "series", value.index, _column(value), value.name
    if isinstance(value, pd.RangeIndex):
        return "range", value.start, value.stop, value.step, value.name
    if isinstance(value, pd.MultiIndex):
        return "levels", list(value.levels), list(value.codes), list(value.names)
    if isinstance(value, pd.Index):
        spaced = isinstance(value, pd.DatetimeIndex | pd.TimedeltaIndex)
        return "index", _column(value), value.name, value.freqstr if spaced else None
    if isinstance(value, pd.api.extensions.ExtensionArray):
        return _array_parts(value, pd)
    if isinstance(value, pd.Timestamp | pd.Timedelta | pd.Period | pd.Interval):
        return "scalar", pd.Index([value])
    if value is pd.NA or value is pd.NaT:
        return "missing", value is pd.NA
    return ()


def _screened(text: Any, pattern: re.Pattern[str]) -> str:
    if not pattern.fullmatch(text):
        raise ValueError("pandas must not interpret this")
    return str(text)


def put_together(parts: Sequence[Any], charge: Charge) -> Any:
    """The reverse of `take_apart`. `charge` is told of work that the parts' size does not show."""
    import pandas as pd

    def column(values: Any) -> Any:
        if not isinstance(values, np.ndarray | pd.api.extensions.ExtensionArray):
            raise ValueError("not a column")
        return values

    def labels(index: Any) -> Any:
        if not isinstance(index, pd.Index):
            raise ValueError("not an index")
        return index

    def series(values: Any, index: Any = None, name: Any = None) -> Any:
        return pd.Series(column(values), index, values.dtype, name, copy=False)

    charge(items=_ITEMS_PER_OBJECT)
    match list(parts):
        case ["frame", index, columns, list(values)]:
            charge(items=_ITEMS_PER_OBJECT * len(values))
            rows = pd.RangeIndex(len(labels(index)))
            frame = pd.DataFrame({i: series(part, rows) for i, part in enumerate(values)}, rows)
            frame.index, frame.columns = index, labels(columns)
            return frame
        case ["series", index, values, name]:
            return series(values, labels(index), name)
        case ["range", int(start), int(stop), int(step), name]:
            charge(size=len(range(start, stop, step)))
            return pd.RangeIndex(start, stop, step, name=name)
        case ["levels", list(levels), list(codes), list(names)]:
            return pd.MultiIndex([*map(labels, levels)], [*map(column, codes)], names=list(names))
        case ["index", values, name, frequency]:
            index = pd.Index(column(values), values.dtype, name=name, tupleize_cols=False)
            if frequency is not None and _FREQUENCY.fullmatch(frequency):
                index.freq = frequency
            return index
        case ["categorical", codes, categories, bool(ordered)]:
            return pd.Categorical.from_codes(column(codes), labels(categories), ordered)
        case ["zoned", np.ndarray() as moments, zone] if moments.dtype.kind == "M":
            named = isinstance(zone, str)
            zone = ZoneInfo(zone) if named else datetime.timezone(datetime.timedelta(0, zone))
            return pd.DatetimeIndex(moments).tz_localize("UTC").tz_convert(zone).array
        case ["periods", ordinals, frequency]:
            kind = pd.PeriodDtype(_screened(frequency, _FREQUENCY))
            return pd.arrays.PeriodArray(column(ordinals), dtype=kind)
        case ["intervals", left, right, str(closed)]:
            return pd.arrays.IntervalArray.from_arrays(labels(left), labels(right), closed)
        case ["coded", codes, list(distinct), name] if all(map(np.isscalar, distinct)):
            values = pd.array(list(distinct), _screened(name, _NAMED_TYPE))
            if name.startswith("str"):  # Arrow stores a text once for each row that has it
                charge(size=int(np.array([*map(len, distinct), 0])[column(codes)].sum()))
            return values.take(column(codes), allow_fill=True)
        case ["dense", np.ndarray() as values]:
            return values
        case ["scalar", index]:
            return labels(index)[0]
        case ["missing", bool(is_na)]:
            return pd.NA if is_na else pd.NaT
    raise ValueError("not a pandas object")
