import pytest

from lowrank.checks import cell_text, check, expect, history
from lowrank.checks.outcome import Unclear
from lowrank.checks.runner import answers_from
from lowrank.checks.workspace import Namespace


def under_the_grader(code, monkeypatch):
    variables, read = {}, []
    exec(code, variables)
    with answers_from(Namespace(variables), code=code):
        check(lambda x: read.append(expect.number(x, "x")))
    return read[0]


def in_the_kernel(code, monkeypatch):
    monkeypatch.setattr(history, "runs", {})
    monkeypatch.setattr("lowrank.checks.kernel.attempts", {})
    history.record(cell_text.read(code), "", None)
    variables = {"check": check, "expect": expect, "read": []}
    exec(f"{code}\ncheck(lambda x: read.append(expect.number(x, 'x')))", variables)
    return variables["read"][0]


@pytest.mark.parametrize("read", [under_the_grader, in_the_kernel])
@pytest.mark.parametrize(
    ("typed", "value"),
    [
        *((text, 0.6) for text in ("0,6", "0,600  # so, 3/5", '"0.6"', '"3/5"', '" 0,6 "')),
        *((text, -0.5) for text in ("-0,5", '"\u22121/2"', '"-1,5 / 3"')),
        ('"0,05"', 0.05),
        ("1,234,567", 1234567),
        ("1,450.5", 1450.5),
        ("1450,500", 1450.5),
        ('"3*sqrt(4)/2"', 3),
    ],
)
def test_a_number_with_one_reading_is_read(read, typed, value, monkeypatch):
    assert read(f"x = {typed}", monkeypatch) == value


@pytest.mark.parametrize("read", [under_the_grader, in_the_kernel])
@pytest.mark.parametrize(
    "typed",
    [
        *("1,000", '"1,414"', "2*0,3", "3, 4", "(0,6)", "1,2,3", "0,5\nx = -0,5", "0,5\nx *= 2"),
        *('"1 1/2"', '"60%"', '"1/0"', '"nan"', '"1e999"', '"2²"'),
    ],
)
def test_any_other_is_unclear(read, typed, monkeypatch):
    with pytest.raises(Unclear):
        read(f"x = {typed}", monkeypatch)
