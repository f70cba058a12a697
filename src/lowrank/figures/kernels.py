"""Figures for "Kernels and networks". Each takes the student's function, or its results."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter
from numpy.typing import ArrayLike

from lowrank import plots, widgets
from lowrank.checks.cases import Matrix

_RINGS = ("inner ring", "outer ring")


def lift(points: Matrix, ring: ArrayLike) -> None:
    """Two rings in the plane, and again with the squared radius as a coordinate."""
    fig, (left, right) = plots.figure(1, 2, (8, 3.4))
    plots.scatter(left, points, ring)
    left.set(xlabel="x₁", ylabel="x₂", title="No line separates the rings")
    plots.scatter(right, np.column_stack([points[:, 0], (points**2).sum(axis=1)]), ring, _RINGS)
    right.axhline(0.45, color=plots.INK, linestyle="--", linewidth=1)
    right.set(xlabel="x₁", ylabel="x₁² + x₂²", title="With one new feature", aspect="auto")
    right.legend(loc="upper left", bbox_to_anchor=(1, 1))
    plots.show(
        fig,
        "One ring of points inside another. Plotted against their squared distance from the "
        "centre, they form two bands with a level line between them.",
    )


def width(ring: ArrayLike, embed: Callable[[float], tuple[Matrix, Matrix]]) -> None:
    """The kernel matrix and the two scores that `embed(gamma)` returns."""

    def draw(gamma: float) -> Figure:
        K, scores = embed(gamma)
        fig, (left, right) = plots.figure(1, 2, (8, 3.6))
        plots.image(left, K, "K, from 0 (black) to 1 (white)").set_interpolation("nearest")
        left.set_xlabel("inner ring, then outer, each by angle")
        # Scaled to one frame, and signed so that the picture does not flip between redraws.
        plots.scatter(right, scores / scores[np.abs(scores).argmax(axis=0), [0, 1]], ring)
        right.set(xlim=(-1.2, 1.2), ylim=(-1.2, 1.2), xticks=(-1, 0, 1), yticks=(-1, 0, 1))
        right.set(xlabel="score 1 / largest", ylabel="score 2 / largest", title=f"γ = {gamma:g}")
        return fig

    widgets.explore(
        draw,
        "With a wide kernel, the kernel matrix is nearly white and the scores are still two rings.",
        [{"gamma": 3}, {"gamma": 300}],
        gamma=widgets.Slider("γ", (0.01, 0.1, 0.5, 1, 2, 3, 5, 10, 30, 100, 300, 1000), 0.1),
    )


def new_points(points: Matrix, ring: ArrayLike, grid: Matrix, scores: Matrix) -> None:
    """The training points, over the first two scores of a square grid of new ones."""
    side = round(len(grid) ** 0.5)
    x, y = grid.T.reshape(2, side, side)
    fig, axes = plots.figure(1, 2, (8, 3.5), sharey=True)
    limit = np.abs(scores).max()
    levels = np.linspace(-limit, limit, 16)
    for number, (ax, score) in enumerate(zip(axes, scores.T, strict=True), 1):
        drawn = ax.contourf(x, y, score.reshape(side, side), levels, cmap=plots.SIGNED)
        plots.scatter(ax, points, ring, color=plots.INK, s=7)
        ax.set(xlabel="x₁", title=f"Score {number} of a new point")
    axes[0].set_ylabel("x₂")
    fig.colorbar(drawn, ticks=(-0.5, 0, 0.5))
    plots.show(
        fig,
        "The first score has circular contours, with opposite signs on the two rings, and fades a "
        "little beyond the outer one. The second changes sign from one side to the other.",
    )


def training(losses: Sequence[float], least: float, D: Matrix, V: Matrix) -> None:
    """An autoencoder's loss against PCA's, and its decoder's rows against PCA's directions."""
    fig, (left, right) = plots.figure(1, 2, (9, 3.0), width_ratios=(2, 3))
    left.semilogx(np.arange(1, len(losses) + 1), losses, label="autoencoder")
    left.axhline(least, color=plots.INK, linestyle="--", linewidth=1, label="PCA")
    left.set(xlabel="step", ylabel="loss")
    left.minorticks_off()
    left.legend()
    rows = D / np.linalg.norm(D, axis=1, keepdims=True)
    plots.image_grid(right, [rows, V.T], ["rows of D", "PCA"], signed=True)
    plots.show(
        fig,
        "The loss falls until it meets that of PCA. As images, the decoder's rows differ from the "
        "principal directions: each is a blend of them.",
    )


def _accuracies(ax: Axes, curves: Mapping[str, Mapping[int, float]]) -> None:
    for (name, curve), line in zip(curves.items(), ("o-", "s--"), strict=False):
        ax.plot(np.log2(list(curve)), list(curve.values()), line, label=name)
    ranks = [rank for rank in curve if np.log2(rank).is_integer()]
    ax.set_xticks(np.log2(ranks), list(map(str, ranks)))
    ax.set(xlabel="rank", ylabel="test accuracy", ylim=(0, 1), yticks=(0, 0.5, 1))
    ax.yaxis.set_major_formatter(PercentFormatter(1))


def shrunk_layer(
    W: Matrix, layers: Mapping[str, Mapping[int, Matrix]], accuracy: Callable[[Matrix], float]
) -> None:
    """Some hidden units of `W` and of `layers[method][rank]`, and each layer's accuracy."""
    curves = {
        method: {rank: accuracy(layer) for rank, layer in by_rank.items()}
        for method, by_rank in layers.items()
    }
    units = np.argsort(-np.linalg.norm(W, axis=0))[:4]

    def draw(rank: int) -> Figure:
        fig, (left, right) = plots.figure(1, 2, (9, 3.2))
        rows = [W[:, units].T, *(by_rank[rank][:, units].T for by_rank in layers.values())]
        plots.image_grid(left, rows, ["whole", *layers], signed=True, limit=np.abs(rows[0]).max())
        left.set_title(f"Rank {rank}: {rank * sum(W.shape) / W.size:.0%} as many numbers")
        _accuracies(right, curves)
        right.axvline(np.log2(rank), color=plots.GREY, linewidth=1, zorder=0)
        right.set_title(", ".join(f"{name} {curve[rank]:.1%}" for name, curve in curves.items()))
        right.legend(loc="lower right")
        return fig

    widgets.explore(
        draw,
        "The weights of four hidden units, whole and at rank 8, and accuracy against rank. At "
        "ranks 4 to 12, shrinking by outputs keeps clearly more than shrinking by weights.",
        [{"rank": 4}, {"rank": 32}],
        rank=widgets.Slider("rank k", list(next(iter(curves.values()))), 8),
    )


def fine_tuning(
    digits: Matrix,
    before: float,
    after: Mapping[int, float],
    control: Mapping[int, float] | None = None,
    glare: tuple[Matrix, float, Mapping[int, float], Mapping[int, float]] | None = None,
) -> None:
    """Some turned digits, and the accuracy on them before and after an update of each rank.

    `control` is the accuracy of updates to zeros. `glare` is the same four for digits under glare.
    """
    tasks = {"Turned": (digits, before, after, control)}
    alt = "The network reads few turned digits as it is, and more as the update's rank rises."
    if control:
        alt += " At the higher ranks, a control from zeros does as well or better."
    if glare:
        tasks = {"Glare": glare, **tasks}
        alt += " Under glare, rank 1 already reads nine digits in ten, far above its control."
    size = (9 if glare else 6, 4.1)
    fig, axes = plots.figure(2, len(tasks), size, height_ratios=(1, 4), squeeze=False)
    for (top, bottom), (task, results) in zip(axes.T, tasks.items(), strict=True):
        pictures, untuned, tuned, from_zeros = results
        plots.image_grid(top, [pictures[:6]])
        top.set_title(task)
        curves = {"from the trained W": tuned, "control: from zeros": from_zeros}
        _accuracies(bottom, {name: curve for name, curve in curves.items() if curve})
        bottom.axhline(untuned, color=plots.INK, ls=":", linewidth=1.2, label="no update")
    fig.legend(handles=axes[1, 0].get_lines(), loc="outside lower center", ncols=3)
    plots.show(fig, alt)
