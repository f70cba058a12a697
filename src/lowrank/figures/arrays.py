"""Figures for "Arrays and tables". Each takes the student's results."""

from collections.abc import Mapping

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure
from matplotlib.patches import Circle, Rectangle
from numpy.typing import ArrayLike

from lowrank import plots, widgets
from lowrank.checks.cases import Matrix

Shape = tuple[int, ...]
SHAPES: tuple[Shape, ...] = ((3, 4), (4, 3), (3, 3), (4,), (3,), (1, 4), (3, 1), (4, 1), ())
_BILL = {"xlabel": "bill length (mm)", "ylabel": "bill depth (mm)"}
_LIGHT_BLUE, _LIGHT_ORANGE = "#CFE6F5", "#FBE3B5"


def gaps(frame: pd.DataFrame) -> None:
    """Where each column's missing values lie, and how many it has."""
    missing = frame.isna()
    fig, ax = plots.figure(size=(8.6, 3.9))
    shades = ListedColormap(["white", plots.INK])
    ax.imshow(missing.T, cmap=shades, aspect="auto", interpolation="nearest")
    ax.set_yticks(range(frame.shape[1]), [f"{name}: {n}" for name, n in missing.sum().items()])
    ax.tick_params(axis="y", length=0)
    ax.set(xlabel="row", title="Missing values (black), and their number in each column")
    plots.show(fig, "Most comments are missing. Seven other columns have 2 to 14 gaps each.")


def show_axes(ax: Axes, alt: str) -> None:
    """Show the figure that these axes are in, once, with a description."""
    fig = ax.get_figure()
    assert isinstance(fig, Figure)
    if fig.get_layout_engine() is None:
        fig.set_layout_engine("tight")  # or the page's edge would cut the axis labels
    if legend := ax.get_legend():
        legend.set_frame_on(True)  # or its markers would pass for points
    plt.close(fig)  # or the notebook would show it again, undescribed
    plots.show(fig, alt)


def _grid(
    ax: Axes,
    values: ArrayLike,
    colour: str,
    corner: tuple[float, float] = (0, 0),
    stored: Shape | None = None,
) -> None:
    """Numbers in boxes, from `corner` down. Those beyond the shape `stored` are only repeats."""
    table = np.atleast_2d(values)
    rows, columns = stored or table.shape
    for (i, j), value in np.ndenumerate(table):
        x, y, is_stored = corner[0] + j, corner[1] + i, i < rows and j < columns
        face, line = (colour, "-") if is_stored else ("white", ":")
        ax.add_patch(Rectangle((x, y), 1, 1, facecolor=face, edgecolor=plots.GREY, linestyle=line))
        slant = "normal" if is_stored else "italic"
        ax.text(x + 0.5, y + 0.5, f"{value:g}", ha="center", va="center", style=slant)


def _board(ax: Axes, width: float, height: float) -> None:
    ax.set(xlim=(-0.1, width), ylim=(height, -0.1), aspect="equal")
    ax.set_axis_off()


def sums(A: Matrix) -> None:
    """A small table, with its sums along each axis in the margins."""
    rows, columns = A.shape
    fig, ax = plots.figure(size=(6.4, 2.7))
    _grid(ax, A, "white")
    _grid(ax, A.sum(axis=0), _LIGHT_BLUE, (0, rows + 0.4))
    _grid(ax, A.sum(axis=1)[:, None], _LIGHT_ORANGE, (columns + 0.4, 0))
    ax.text(columns + 0.3, rows + 0.9, f"A.sum(axis=0), shape ({columns},)", va="center")
    ax.text(columns + 1.7, rows / 2, f"A.sum(axis=1), shape ({rows},)", va="center")
    _board(ax, columns + 6.5, rows + 1.5)
    plots.show(
        fig, "Summing along axis 0 gives a total for each column; along axis 1, one for each row."
    )


def _as_table(shape: Shape) -> Shape:
    return (1, 1, *shape)[-2:]


def _draw_broadcast(left: Shape, right: Shape) -> Figure:
    a = 10 * np.arange(1, np.prod(left, dtype=int) + 1).reshape(left)
    b = np.arange(1, np.prod(right, dtype=int) + 1).reshape(right)
    fig, (first, second, third) = plots.figure(1, 3, (8.4, 3.0))
    try:
        total = a + b
    except ValueError:
        sides = zip(_as_table(left)[::-1], _as_table(right)[::-1], strict=True)
        clash = next(pair for pair in sides if pair[0] != pair[1] and 1 not in pair)
        third.set_title("a + b: ValueError")
        reason = "Lined up from the right,\n{} meets {},\nand neither is 1.".format(*clash)
        third.text(2, 1.5, reason, ha="center", va="center", color=plots.RED)
    else:
        a, b = np.broadcast_arrays(a, b)
        third.set_title(f"a + b: shape {np.shape(total)}")
        _grid(third, total, plots.PALE)
    _grid(first, a, _LIGHT_BLUE, stored=_as_table(left))
    _grid(second, b, _LIGHT_ORANGE, stored=_as_table(right))
    first.set_title(f"a: shape {left}")
    second.set_title(f"b: shape {right}")
    for ax in (first, second, third):
        _board(ax, 4.1, 4.1)
    return fig


def broadcasting() -> None:
    """Two arrays of chosen shapes, how each is repeated to fit the other, and their sum."""
    widgets.explore(
        _draw_broadcast,
        "A vector of 4 is repeated down the 3 rows of a 3 by 4 table, and added to each.",
        [{"right": (3,)}, {"right": (3, 1)}, {"left": (3, 3), "right": (3,)}],
        left=widgets.Menu("shape of a", SHAPES, (3, 4)),
        right=widgets.Menu("shape of b", SHAPES, (4,)),
    )


def _species(ax: Axes, points: Matrix, species: ArrayLike, legend: bool = False) -> None:
    names = {name: name for name in np.unique(species)} if legend else None
    plots.scatter(ax, points, species, names)


def centring(bills: Matrix, centred: Matrix) -> None:
    """The same cloud before and after its mean is taken off."""
    fig, ax = plots.figure(size=(8, 3.5))
    plots.scatter(ax, bills, color=plots.GREY, label="as measured")
    plots.scatter(ax, centred, marker="^", label="centred")
    plots.arrow(ax, -bills.mean(axis=0), start=bills.mean(axis=0))
    ax.axhline(0, color=plots.PALE, linewidth=1, zorder=0)
    ax.axvline(0, color=plots.PALE, linewidth=1, zorder=0)
    ax.set(**_BILL)
    ax.legend(loc="upper left")
    plots.show(fig, "Centring slides the cloud of bills to the origin, and keeps its shape.")


def directions(points: Matrix, units: Matrix) -> None:
    """Some vectors, and each of them at length 1."""
    fig, ax = plots.figure(size=(6.2, 2.9))
    ax.add_patch(Circle((0, 0), 1, fill=False, color=plots.GREY))
    for point, unit in zip(points, units, strict=True):
        ax.plot(*np.array([(0, 0), point, unit]).T, color=plots.PALE, linewidth=1, zorder=0)
    ax.scatter(*points.T, s=70, facecolors="none", edgecolors=plots.INK, label="the rows")
    ax.scatter(*units.T, s=22, marker="s", label="at length 1")
    ax.set(aspect="equal", xlabel="first entry", ylabel="second entry")
    ax.legend(loc="upper left", bbox_to_anchor=(1, 1))
    plots.show(fig, "Each point moves along its ray to the unit circle, but the origin stays put.")


def species_means(bills: Matrix, species: ArrayLike, means: Matrix) -> None:
    """Each species' cloud, with a cross at its mean."""
    fig, ax = plots.figure(size=(7.4, 2.5))
    _species(ax, bills, species, legend=True)
    ax.scatter(*means.T, s=130, marker="X", color=plots.INK, edgecolors="white", label="mean")
    ax.set(**_BILL)
    ax.legend(loc="upper left", bbox_to_anchor=(1, 1))
    plots.show(fig, "Three clouds of bills, one for each species, with a cross at each middle.")


def mixture(A: Matrix, x: Matrix) -> None:
    """`A @ x` for a 2 by 2 matrix, reached by laying multiples of its columns end to end."""
    first, second = (A * x).T
    fig, ax = plots.figure(size=(5.2, 4.0))
    plots.arrow(ax, first, color=plots.BLUE)
    plots.arrow(ax, second, start=first, color=plots.RED)
    plots.arrow(ax, A @ x, "A @ x")
    ax.text(*(first / 2 + (0.1, -0.35)), f"{x[0]:g} times column 0", color=plots.BLUE)
    ax.text(*(first + second / 2 + (0.15, 0)), f"{x[1]:g} times column 1", color=plots.RED)
    ax.set(xlim=(-0.5, 6), ylim=(-0.5, 4.8), aspect="equal", xlabel="entry 0", ylabel="entry 1")
    ax.grid()
    plots.show(fig, "Twice the first column, then the second column, lead to the point (3, 4).")


def nearest_mean(bills: Matrix, species: ArrayLike, guesses: Mapping[str, ArrayLike]) -> None:
    """For each way of guessing the species, the birds that it gets wrong."""
    fig, panels = plots.figure(1, len(guesses), (9, 3.2), sharey=True)
    for ax, (title, guess) in zip(panels, guesses.items(), strict=True):
        wrong = np.asarray(guess) != np.asarray(species)
        _species(ax, bills, species, legend=True)
        ring = {"s": 42, "facecolors": "none", "edgecolors": plots.INK, "linewidths": 0.7}
        ax.scatter(*bills[wrong].T, **ring, label="guessed wrong")
        ax.set(**_BILL, aspect="auto", title=f"{title}: {np.sum(~wrong)} of {len(wrong)} right")
        ax.legend().remove()
        ax.label_outer()
    fig.legend(*panels[0].get_legend_handles_labels(), loc="outside lower center", ncols=4)
    plots.show(
        fig, "As measured, over a third of the birds are guessed wrong; rescaled, only ten are."
    )
