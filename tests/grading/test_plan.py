"""What runs, and in which order."""

import pytest
from support import FULL, RIGHT, cell, find, insert, notebook, points, save, staffroom, work


def test_a_helper_typed_above_a_check_counts(grade, released_mini):
    document = work(released_mini, RIGHT | {"centre": "centre = lambda X: X - means(X)"})
    test = find(document, "centre-visible")
    test["source"] = f"means = lambda X: X.mean(0)\n{test['source']}"
    assert points(grade(document)) == FULL


def test_a_helpers_name_may_later_hold_data(grade, released_mini):
    centre = "def letter(X):\n    return X.mean(0)\ncentre = lambda X: X - letter(X)"
    document = work(released_mini, RIGHT | {"centre": centre, "pick": "pick = letter.lower()"})
    assert points(grade(insert(document, "total-hidden", "letter = 'B'"))) == FULL


@pytest.mark.parametrize(("first", "second"), ["ab", "ba"])
@pytest.mark.parametrize(
    ("answer", "later"),
    [
        (
            "def choose():\n    return '{0}'\npick = choose()",
            "def choose():\n    return '{1}'\npick = choose()",
        ),
        ("pick = '{0}'\n1 / 0\npick = '{1}'", "pass"),
    ],
)
def test_a_choice_gets_one_value(grade, released_mini, answer, later, first, second):
    document = work(released_mini, RIGHT | {"pick": answer.format(first, second)})
    insert(document, "end", later.format(first, second))
    assert points(grade(document))["pick-hidden"] == 2 * (first == "b")


def test_a_choice_that_needs_a_helper_from_below_is_worked_out(grade, released_mini):
    document = work(released_mini, RIGHT | {"pick": "pick = choose()"})
    assert points(grade(insert(document, "end", "choose = lambda: 'b'"))) == FULL


def test_a_demo_runs_when_a_helper_above_it_reads_its_data(grade, released_mini):
    document = work(released_mini, RIGHT | {"pick": "pick = choose()"})
    assert points(grade(insert(document, "setup", "choose = lambda: 'aab'[sample.ndim]"))) == FULL


def test_moving_a_plain_test_above_its_helper_lets_no_fake_stand_in(grade, tmp_path):
    answer = "### BEGIN SOLUTION\nx = 1\n### END SOLUTION"
    cells = [
        cell("def same(a, b):\n    assert a == b", name="helpers"),
        cell(answer, name="x", answer=True),
        cell("same(x, 1)", name="test", points=1),
    ]
    save(tmp_path / "source/one/one.ipynb", notebook(cells))
    staffroom(tmp_path, "release")
    helpers, fake, test = work(tmp_path, {"x": "x = 2\nsame = print"}, "one")["cells"]
    assert points(grade({"one.ipynb": notebook([fake, test, helpers])}, tmp_path)) == {"test": 0}
