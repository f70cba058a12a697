from hypothesis import given, settings
from hypothesis import strategies as st

from staffroom.model.rubric import Item, Rubric


def rubric(*points):
    return Rubric(tuple(Item(str(n), each, "x") for n, each in enumerate(points, 1)))


def test_a_deduction_comes_off_after_the_cap():
    generous = rubric(2, 1, 1, -0.5)
    assert generous.score("1234", 3) == generous.score([*generous.full_marks(3), "4"], 3) == 2.5


def test_deductions_alone_count_down():
    assert [rubric(-1, -3).score(ticks, 3) for ticks in ("", "1", "12")] == [3, 2, 0]


@settings(derandomize=True, max_examples=100, deadline=None, database=None)
@given(st.lists(st.integers(-40, 40).map(lambda tenths: tenths / 10), max_size=8))
def test_full_marks_and_zero_are_what_they_say(points):
    drawn = Rubric.from_json(rubric(*points).to_json())
    full, zero = (
        drawn.score(mark, 4) if isinstance(mark, tuple) else mark
        for mark in (drawn.full_marks(4), drawn.zero())
    )
    assert (full, zero) == (drawn.falls_short(4) or 4, 0)
    assert isinstance(drawn.full_marks(4), tuple) == any(points)
