"""Figures for "Faces and maps". Each takes the student's function, or its results."""

from collections.abc import Mapping, Sequence
from itertools import cycle

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter
from numpy.typing import ArrayLike
from scipy.spatial.distance import pdist

from lowrank import plots, widgets
from lowrank.checks.cases import Matrix
from lowrank.data import faces
from lowrank.data.roads import Roads

_REACH = 3400  # km: room for Athens, 2,912 from the centre, and its name, however the map is turned
_CORNERS = {"Athens", "Lisbon", "Stockholm"}  # named even when the map has shrunk
_NAMED = _CORNERS | {"Copenhagen", "Gibraltar", "Hamburg", "Madrid", "Paris", "Rome", "Vienna"}


def _pictures(rows: ArrayLike) -> Matrix:
    return np.reshape(rows, (-1, *faces.SHAPE))


def portraits(X: Matrix) -> None:
    """The first picture of each person, and all the pictures of the first."""
    fig, (top, bottom) = plots.figure(2, 1, (7.4, 5.1), height_ratios=(4, 1))
    plots.image_grid(top, list(_pictures(X[:: faces.PICTURES]).reshape(4, 10, *faces.SHAPE)))
    plots.image_grid(bottom, [_pictures(X[: faces.PICTURES])])
    top.set_title("The 40 people")
    bottom.set_title("The ten pictures of the first")
    plots.show(
        fig,
        "Forty grey portraits against dark backgrounds, and ten of one person, whose head turns a "
        "little from picture to picture.",
    )


def components(mean: ArrayLike, V: Matrix, picks: Sequence[int]) -> None:
    """The mean face, and the components `picks`, counted from 1."""
    fig, (left, right) = plots.figure(1, 2, (9, 1.9), width_ratios=(1, len(picks)))
    plots.image_grid(left, [_pictures(mean)], column_names=["mean"])
    shown = V[:, np.array(picks) - 1].T
    shown = shown / np.abs(shown).max(axis=1, keepdims=True)
    plots.image_grid(right, [_pictures(shown)], column_names=list(map(str, picks)), signed=True)
    right.set_xlabel("eigenface (red positive, blue negative)")
    plots.show(
        fig,
        "A blurry mean face, and eigenfaces. The first ones are broad patches of hair, face and "
        "background, and the later ones fine ripples.",
    )


def rebuild(examples: Mapping[str, Matrix], mean: Matrix, V: Matrix) -> None:
    """Some named rows, above what a chosen number of components makes of them."""
    rows = np.array(list(examples.values()))
    scores = (rows - mean) @ V

    def draw(k: int) -> Figure:
        rebuilt = mean + scores[:, :k] @ V[:, :k].T
        fig, ax = plots.figure(size=(6.2, 3.8))
        names = ["original", f"k = {k}"]
        plots.image_grid(ax, [_pictures(rows), _pictures(rebuilt)], names, list(examples))
        return fig

    widgets.explore(
        draw,
        "Pictures above their blurry reconstructions from 20 eigenfaces. Even a picture that is no "
        "face is rebuilt as something like one.",
        [{"k": 5}, {"k": 199}],
        k=widgets.Slider("components k", (0, 1, 2, 5, 10, 20, 50, 100, 150, 199), 20),
    )


def recognition(rates: Mapping[str, Mapping[int, float]], by_pixels: float | None = None) -> None:
    """The share of probes that are recognised, against the number of coordinates.

    `by_pixels` is the share that comparing all the pixels recognises.
    """
    fig, ax = plots.figure(size=(8.2, 3.2))
    if by_pixels is not None:
        ax.axhline(by_pixels, color=plots.INK, linestyle=":", linewidth=1.2, label="all the pixels")
    for (name, rate), line in zip(rates.items(), cycle(("o-", "^-.", "s--"))):
        ax.semilogx(list(rate), list(rate.values()), line, label=name)
        ax.set_xticks(list(rate), list(map(str, rate)))
    ax.set(xlabel="directions k", ylabel="probes named correctly", ylim=(0, 1))
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    ax.minorticks_off()
    ax.legend(loc="upper left", bbox_to_anchor=(1, 1))
    ends = [f"{name}, {rate[max(rate)]:.0%}" for name, rate in rates.items()]
    if by_pixels is not None:
        ends.append(f"all the pixels, {by_pixels:.0%}")
    plots.show(
        fig,
        "With eigenfaces, recognition climbs fastest, to 84% at 10 components, and levels off. In "
        f"dimmer light it is far lower. The curves end at: {'; '.join(ends)}.",
    )


def distances(groups: Mapping[str, Matrix], examples: Sequence[Matrix]) -> None:
    """Each group's distances from face space, beside one of its pictures."""
    fig, (left, right) = plots.figure(1, 2, (8.2, 4.0), width_ratios=(1, 9))
    plots.image_grid(left, [_pictures(row) for row in examples], list(groups))
    rng = np.random.default_rng(0)
    for row, found in enumerate(groups.values()):
        heights = row + rng.uniform(-0.25, 0.25, np.size(found))
        right.plot(found, heights, "o", markersize=3, alpha=0.6, color=plots.BLUE)
        right.vlines(np.median(found), row - 0.4, row + 0.4, color=plots.INK)
    right.set(xlabel="distance from face space (bars mark the medians)", yticks=[])
    right.set(xlim=(0, None), ylim=(len(groups) - 0.5, -0.5))
    plots.show(
        fig,
        "Known people lie nearest to face space, strangers a little further, and upside-down faces "
        "further still. Pieces of a landscape are furthest on the whole, but all four overlap.",
    )


def _cities(ax: Axes, points: Matrix, cities: Sequence[str]) -> None:
    ax.plot(*points.T, "o", color=plots.BLUE, markersize=4, label="from the roads")
    named = _NAMED if pdist(points).max() > 2000 else _CORNERS
    for city, (x, y) in zip(cities, points, strict=True):
        if city in named:
            ax.text(x, y + 60, city, size=8, ha="center", clip_on=True, in_layout=False)
    ax.set(xlim=(-_REACH, _REACH), ylim=(-_REACH, _REACH), aspect="equal", xlabel="km", ylabel="km")
    ax.set(xticks=(-2000, 0, 2000), yticks=(-2000, 0, 2000))


def road_map(points: Matrix, cities: Sequence[str], eigenvalues: Matrix) -> None:
    """The cities where classical scaling puts them, and all its eigenvalues."""
    fig, (left, right) = plots.figure(1, 2, (9, 5.2), width_ratios=(3, 2))
    _cities(left, points, cities)
    left.set_title("A map from distances alone")
    colours = np.where(eigenvalues < 0, plots.RED, plots.BLUE)
    right.bar(np.arange(1, len(eigenvalues) + 1), eigenvalues / 1e6, color=colours)
    right.axhline(0, color=plots.GREY, linewidth=1)
    right.set(xlabel="component", ylabel="eigenvalue (million km²)", xticks=(1, 5, 10, 15, 21))
    right.set_title("The eigenvalues of G")
    plots.show(
        fig,
        "The cities in the shape of Europe, perhaps turned or mirrored. Two eigenvalues tower "
        "over the others, and the last nine are negative.",
    )


def alignment(maps: Mapping[tuple[bool, bool], Matrix], roads: Roads) -> None:
    """The landmarks' true places, and the map `maps[mirrored, aligned]`."""

    def draw(aligned: bool, mirrored: bool) -> Figure:
        points = maps[mirrored, aligned]
        fig, ax = plots.figure(size=(5.8, 5.8))
        ends = np.stack([points[roads.landmarks], roads.positions])
        ax.plot(ends[..., 0], ends[..., 1], color=plots.GREY, linewidth=0.7)
        _cities(ax, points, roads.cities)
        if aligned:  # every right answer then gives the same map, so the frame can close in
            ax.set(xlim=(-2200, 2200), ylim=(-2200, 2200))
        ax.plot(*roads.positions.T, "x", color=plots.RED, label="true place")
        miss = np.linalg.norm(ends[0] - ends[1], axis=1).mean()
        ax.set_title(f"The landmarks miss by {miss:,.0f} km on average")
        ax.legend(loc="upper left", handletextpad=0.1, borderpad=0)
        return fig

    widgets.explore(
        draw,
        "The map before alignment. Long lines join ten cities to their true places.",
        [{"aligned": True}, {"aligned": True, "mirrored": True}],
        aligned=widgets.Switch("align"),
        mirrored=widgets.Switch("mirror it first"),
    )
