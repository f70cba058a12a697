import numpy as np
import pandas as pd
import pytest

from lowrank.checks import expect
from lowrank.checks.outcome import CheckFailed

TABLE = pd.DataFrame({"x": [1.5, np.nan, 4], "n": [3, 5, 4], "kind": ["a", "b", None]}, [7, 8, 9])


@pytest.mark.parametrize(
    ("result", "message", "freedom"),
    [
        (None, "but got None", None),
        (TABLE.x, "expected a DataFrame .* a Series", None),
        (TABLE.T, "should be its columns", None),
        (TABLE.rename(columns={"x": "X"}), "lacks the column 'x', and has 'X'", None),
        (TABLE.reset_index(), "should not have the column 'index'", None),
        (TABLE[["n", "x", "kind"]], "columns .* another order", "column_order"),
        (TABLE.iloc[[0, 2]], "but got 2: it lacks 8", None),
        (TABLE.iloc[[0, 1, 2, 2]], "also has 9", None),
        (TABLE.reset_index(drop=True), "other labels, such as 0, 1, 2", "index"),
        (TABLE.iloc[::-1], "rows .* another order: 9, 8, 7", "row_order"),
        (TABLE.iloc[::-1].set_axis(TABLE.index), "right rows, but under other labels", None),
        (TABLE.astype({"n": float}), "'n' .* holds floats, but should hold whole", "types"),
        (TABLE.astype({"kind": "category"}), "holds categories", "types"),
        (TABLE.fillna({"x": 0}), "'x' .* 1 of its 3 rows: row 8 has 0.0", None),
        (TABLE.assign(kind=["a", None, None]), "row 8 has no value", None),
    ],
)
def test_what_differs_is_named(result, message, freedom):
    with pytest.raises(CheckFailed, match=message):
        expect.frame(result, TABLE)
    if freedom:
        assert expect.frame(result, TABLE, **{freedom: False}) is result


def test_rounding_and_the_width_of_a_type_are_free():
    expect.frame(TABLE.astype({"x": "float32", "n": "Int8", "kind": object}), TABLE)
    expect.frame(TABLE[::-1].reset_index(drop=True), TABLE, index=False, row_order=False)
    expect.series(TABLE.x.rename("other") + 1e-9, TABLE.x)


def test_a_hint_is_known_by_the_table_that_its_mistake_gives():
    hints = {"Too many.": TABLE.n + 1, "Keep every row.": TABLE.n[:2]}
    with pytest.raises(CheckFailed, match="Keep every row"):
        expect.series(TABLE.n[:2], TABLE.n, "the counts", hints)


def test_a_date_is_named_as_people_write_it():
    daily = pd.Series([2, 0, 1], pd.date_range("2024-01-01", periods=3))
    with pytest.raises(CheckFailed, match=r"it lacks 2024-01-02\."):
        expect.series(daily[daily > 0], daily)
