"""`expect.plot` reads the same from a figure, whichever calls drew it."""

import numpy as np
import pytest
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from lowrank.checks import expect
from lowrank.checks.outcome import CheckFailed

POINTS, KINDS = np.array([[1.0, 3], [2, 5], [4, 4]]), np.array([0, 1, 0])
A, B = POINTS[KINDS == 0].T, POINTS[KINDS == 1].T
COLOURS = np.array(["red", "blue"])


@pytest.fixture
def ax():
    return Figure().subplots()


@pytest.mark.parametrize(
    "draw",
    [
        lambda ax: (ax.scatter(*A, label="a"), ax.scatter(*B, label="b", alpha=0.5), ax.legend()),
        lambda ax: (ax.plot(*A, "ko"), ax.plot(*B, "k^"), ax.legend(["a", "b"])),
        lambda ax: (ax.plot(*A, "x", label="a"), ax.scatter(*B, c="r", label="b"), ax.legend()),
        lambda ax: ax.legend(ax.scatter(*POINTS.T, c=KINDS).legend_elements()[0], "ab"),
        lambda ax: (
            ax.scatter(*POINTS.T, c=COLOURS[KINDS]),
            ax.figure.legend([Patch(color=colour) for colour in COLOURS], "ab"),
        ),
    ],
)
def test_groups_are_the_points_that_look_like_their_entry(ax, draw):
    draw(ax)
    plot = expect.plot(ax.figure)
    expect.same_points(plot.points, POINTS, "it")
    assert {k: v.tolist() for k, v in plot.groups.items()} == {"a": A.T.tolist(), "b": B.T.tolist()}
    assert plot.legend == ["a", "b"] and plot.lines == []


def test_groups_that_are_drawn_alike_are_not_told_apart(ax):
    ax.scatter(*A, c="red", label="a"), ax.scatter(*B, c="red", label="b"), ax.legend()
    assert len(expect.plot(ax).groups["a"]) == 3


def test_lines_bars_and_words_are_read(ax):
    ax.bar(["p", "q"], [2, 5], label="bars"), ax.plot(*A, label="line"), ax.legend()
    ax.set(xlabel="x", title="Top")
    plot = expect.plot((ax.figure, ax))
    assert np.allclose(plot.bars, [[0, 2], [1, 5]]) and np.array_equal(plot.lines, [A.T])
    assert (plot.xticks, plot.xlabel, plot.title, len(plot.points)) == (["p", "q"], "x", "Top", 0)


def test_one_of_several_panels_must_be_chosen():
    panels = Figure().subplots(2)
    panels[1].set_title("second")
    assert expect.plot(panels, panel=1).title == "second"
    with pytest.raises(CheckFailed, match="one panel"):
        expect.plot(panels)
    with pytest.raises(CheckFailed, match="but got an int"):
        expect.plot(3)


def test_a_repeated_point_does_not_stand_for_another():
    with pytest.raises(CheckFailed, match="not in the right places"):
        expect.same_points(POINTS[[0, 0, 1]], POINTS[[0, 1, 1]], "it")
