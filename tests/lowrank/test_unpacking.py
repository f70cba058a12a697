"""Data arrives as it was, and whatever else the student's side sends is refused or harmless."""

import datetime
import json
import sys
from collections import Counter
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest
import scipy.sparse
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

from lowrank.checks.packing import TooLarge, pack
from lowrank.checks.replies import Value
from lowrank.checks.unpacking import Malformed, unpack

seeded = settings(derandomize=True, deadline=None, max_examples=150, database=None)


def packed(value):
    return pack(value, keep=lambda _: 0)


def received(value):
    return unpack(value, make_handle=lambda *_: "a handle")


SCALARS = st.one_of(
    st.none(),
    st.booleans(),
    st.integers(),
    st.floats(allow_nan=False),
    st.complex_numbers(allow_nan=False),
    st.fractions(),
    st.text(st.characters()),
    st.binary(),
    st.dates(),
    st.datetimes(),
    st.timedeltas(),
)
KEYS = SCALARS | st.tuples(SCALARS, SCALARS) | st.frozensets(SCALARS, max_size=2)
DATA = st.recursive(
    SCALARS | st.sets(KEYS, max_size=3),
    lambda inner: st.lists(inner) | st.tuples(inner, inner) | st.dictionaries(KEYS, inner),
    max_leaves=8,
)

DAYS = pd.date_range("2024-03-30", periods=3)
COLUMNS = pd.DataFrame(
    {
        "float": np.float32([1, np.nan, 3]),
        "text": ["a", None, "a"],
        "mixed": [1, "b", (2, 3)],
        "objects": pd.Series(["a", "b", None], dtype=object),
        "gaps": pd.array([1, None, 2], "Int8"),
        "flags": pd.array([True, None, False]),
        "string": pd.array(["x", None, "y"], "string"),
        "ranks": pd.Categorical(["hi", None, "lo"], ["lo", "hi"], ordered=True),
        "bins": pd.cut([1, 5, 9], 2),
        "days": DAYS,
        "zoned": DAYS.tz_localize("Europe/Paris"),
        "utc": DAYS.tz_localize("UTC"),
        "months": DAYS.to_period("M"),
        "spans": DAYS - DAYS[0],
        "dates": DAYS.date,
    }
)
TABLES = [
    COLUMNS,
    COLUMNS[:0],
    COLUMNS[[]],
    COLUMNS[["float", "float"]].set_axis(DAYS).rename_axis("when"),
    COLUMNS.groupby(["text", "bins"], observed=False).agg({"float": ["min", "max"]}),
    COLUMNS.set_index("months").T,
]


@seeded
@given(DATA)
def test_data_arrives_equal(value):
    assert received(packed(value)) == value


@seeded
@given(arrays.arrays(arrays.scalar_dtypes() | st.just("U3"), arrays.array_shapes(min_side=0)))
def test_an_array_keeps_its_type_and_shape(array):
    got = received(packed(array.T))
    assert (got.dtype, got.shape, got.tobytes()) == (array.dtype, array.T.shape, array.T.tobytes())


@pytest.mark.parametrize("table", TABLES)
def test_a_table_keeps_its_labels_and_types(table):
    pd.testing.assert_frame_equal(received(packed(table)), table, check_index_type=True)
    for _, column in table.items():
        pd.testing.assert_series_equal(received(packed(column)), column)


@pytest.mark.parametrize(
    "value",
    [Counter("aab"), Decimal("0.1"), 7**999, DAYS[0], DAYS[0].to_period("Q"), datetime.time(3)],
)
def test_a_value_keeps_its_class(value):
    assert (got := received(packed(value))) == value and type(got) is type(value)


@pytest.mark.parametrize("form", ["csr", "csc", "coo", "lil", "dok", "dia"])
def test_a_sparse_matrix_stays_sparse(form):
    matrix = scipy.sparse.csr_array([[0, 2.0], [3, 0]]).asformat(form)
    got = received(packed(matrix))
    assert scipy.sparse.issparse(got) and np.allclose(got, matrix.toarray())


def test_what_is_too_large_is_not_sent():
    loop = []
    loop.append(loop)
    for value in (loop, range(10**12), np.broadcast_to(0.0, (10**5, 10**5)), 1 << 10**6):
        with pytest.raises(TooLarge):
            packed(value)


NO_ROWS = ["array", "<i8", [0]]


@pytest.mark.parametrize(
    "outline",
    [
        ["array", "|O", [1]],
        ["array", "|V8", [1]],
        ["array", "<f8", [2]],
        ["array", "<f8", [-2]],
        ["array", "<U1", [1]],
        ["array", "<f8", [10**15, 0]],
        ["objects", [10**15], []],
        ["decimal", "1e999999999"],
        ["integer", "f" * 10**5],
        ["set", [["integer", hex(n * sys.hash_info.modulus)] for n in range(200)]],
        [
            "sparse",
            "csr_array",
            ["list", None, [10**12, 1]],
            NO_ROWS,
            ["list", None, [NO_ROWS] * 2],
        ],
        ["pandas", "range", 0, 10**15, 1, None],
        ["pandas", "zoned", ["array", "<M8[s]", [1]], "dateutil/../course.toml"],
        ["pandas", "coded", NO_ROWS, ["list", None, []], "datetime64[s, dateutil/UTC]"],
        ["build", 1],
        {"a": 1},
        pytest.param(b"[" * 10**5, id="deep"),
        pytest.param(b"[" + b"[]," * 4 * 10**6 + b"[]]", id="wide"),
    ],
)
def test_a_forged_outline_is_refused(outline):
    text = outline if isinstance(outline, bytes) else json.dumps(outline).encode()
    with pytest.raises((Malformed, TooLarge)):
        received(Value(text, b"\xff" * 8))


def places(outline, path=()):
    yield path
    for index, part in enumerate(outline) if isinstance(outline, list) else ():
        yield from places(part, (*path, index))


def at(outline, path):
    return at(outline[path[0]], path[1:]) if path else outline


SAMPLES = [
    packed(value)
    for value in (
        *(COLUMNS[name] for name in COLUMNS),
        *TABLES[3:5],
        [scipy.sparse.csr_array(np.eye(2)), {(1, 2j): {Decimal(1)}}, b"x", object(), range(2)],
    )
]
STRANGE = st.sampled_from([-1, 0, 2**31, 10**30, 1e308, None, True, "", "os.system", "|O", [], {}])


@settings(seeded, max_examples=400)
@given(st.sampled_from(SAMPLES), st.data())
@pytest.mark.filterwarnings("ignore")
def test_a_tampered_value_is_refused_or_is_only_data(sample, data):
    outline = json.loads(sample.outline)
    paths = st.sampled_from([*places(outline)][1:])
    *path, last = data.draw(paths)
    borrowed = json.loads(json.dumps(at(outline, data.draw(paths))))
    at(outline, path)[last] = data.draw(STRANGE | st.just(borrowed))
    content = data.draw(st.sampled_from([sample.data, sample.data[::-1], b"\x7f" * 999]))
    try:
        value = received(Value(json.dumps(outline).encode(), content))
    except (Malformed, TooLarge):
        return
    assert not callable(value)
    assert len(packed(value).data) <= 8 * len(content)
