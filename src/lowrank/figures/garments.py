"""Figures for "Encoding clothes, and inventing them". Each takes the student's results."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter
from numpy.typing import ArrayLike, NDArray

from lowrank import plots, widgets
from lowrank.checks.cases import Matrix
from lowrank.data.fashion import CLASSES

_LABELS = {name: label for label, name in enumerate(CLASSES)}
_POINTS_PER_CLASS = 400


def _latent_axes(ax: Axes, codes: Matrix) -> None:
    """Fixed, equal axes that hold all these two-number codes."""
    low, high = codes.min(axis=0), codes.max(axis=0)
    plots.equal_axes(ax, 0.55 * (high - low).max(), (low + high) / 2, cross=True)


def gallery(pixels: Matrix, labels: NDArray[np.int64]) -> None:
    """Three examples of each class."""
    examples = np.stack([pixels[labels == label][:3] for label in _LABELS.values()], axis=1)
    fig, ax = plots.figure(size=(8.6, 2.9))
    plots.image_grid(ax, list(examples), column_names=CLASSES)
    plots.show(fig, f"Three small grey pictures of each class: {', '.join(CLASSES)}.")


def basis(mean: Matrix, B: Matrix, variances: Matrix) -> None:
    """The mean image, and the first six components with their variances."""
    fig, (left, right) = plots.figure(1, 2, (9, 1.9), width_ratios=(28, 178))
    plots.image_grid(left, [[mean]], column_names=["mean"])
    names = [f"{number}: λ = {value:.1f}" for number, value in enumerate(variances[:6], 1)]
    plots.image_grid(right, [B.T[:6]], column_names=names, signed=True, limit=0.1)
    right.set_title("Components")
    plots.show(
        fig,
        "The mean garment is a blur. The first six components are signed images in which the "
        "outlines of tops, trousers and shoes overlap.",
    )


def versions(originals: Matrix, decoded: Mapping[str, ArrayLike]) -> None:
    """Garments, under their named approximations."""
    fig, ax = plots.figure(size=(8.6, 4.1))
    plots.image_grid(ax, [*decoded.values(), originals], [*decoded, "original"])
    plots.show(
        fig,
        "Ten garments decoded from ever longer codes. They begin as vague shapes, gain their "
        "outlines, and only then their details.",
    )


def captured(shares: Sequence[float]) -> None:
    """The share captured by codes of size 1, 2, 3 and so on, with some landmarks named."""
    curve = np.ravel(shares)
    fig, ax = plots.figure(size=(6.8, 3.4))
    ax.semilogx(np.arange(1, len(curve) + 1), curve)
    for k, rise in ((2, -14), (10, -14), (50, -14), (84, 6), (450, 6)):
        ax.plot(k, curve[k - 1], "o", color=plots.INK)
        label = f"k = {k}: {curve[k - 1]:.0%}"
        side = "right" if rise > 0 else "left"
        ax.annotate(label, (k, curve[k - 1]), (0, rise), textcoords="offset points", ha=side)
    ticks = (1, 3, 10, 30, 100, 300, len(curve))
    ax.set_xticks(ticks, [str(tick) for tick in ticks])
    ax.minorticks_off()
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    ax.set(xlabel="size of the code, k (logarithmic)", ylabel="variance captured", ylim=(0, 1.09))
    plots.show(
        fig,
        "The variance captured rises from 47% with two numbers to 86% with 50, and then creeps "
        "towards 100%.",
    )


def class_pair(codes: Matrix, pixels: Matrix, labels: NDArray[np.int64]) -> None:
    """The two-number codes of any two classes, beside the mean image of each."""
    members = [np.flatnonzero(labels == label) for label in _LABELS.values()]
    means = [pixels[rows].mean(axis=0) for rows in members]

    def draw(first: int, second: int) -> Figure:
        fig, (left, right) = plots.figure(1, 2, (7.8, 4.0), width_ratios=(5, 4))
        pair = (first, second)
        for label, colour, marker in zip(pair, plots.PALETTE, plots.MARKERS, strict=False):
            points = codes[members[label][:_POINTS_PER_CLASS]]
            plots.scatter(left, points, color=colour, marker=marker, label=CLASSES[label])
        _latent_axes(left, codes)
        left.set(xlabel="z₁", ylabel="z₂")
        left.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2, markerscale=1.5)
        names = [CLASSES[label] for label in pair]
        plots.image_grid(right, [[means[label] for label in pair]], column_names=names)
        right.set_title("Mean of each class")
        return fig

    widgets.explore(
        draw,
        "In the plane of the first two components, trousers and sneakers form separate clouds.",
        [{"first": _LABELS["Pullover"], "second": _LABELS["Coat"]}],
        first=widgets.Menu("one class", _LABELS, _LABELS["Trouser"]),
        second=widgets.Menu("another", _LABELS, _LABELS["Sneaker"]),
    )


def posterior(originals: Matrix, decoded: Sequence[ArrayLike]) -> None:
    """Each garment, its decoded posterior mean and three draws, and how the draws differ."""
    images = np.asarray(decoded)
    fig, (left, right) = plots.figure(1, 2, (8.6, 3.6), width_ratios=(148, 88))
    draws = ["draw 1", "draw 2", "draw 3"]
    rows = np.concatenate([originals[:, None], images], axis=1)
    plots.image_grid(left, list(rows), column_names=["original", "mean", *draws])
    left.set_title("Decoded from the posterior")
    differences = list(images[:, 1:] - images[:, :1])
    plots.image_grid(right, differences, column_names=draws, signed=True, limit=0.15)
    right.set_title("Draw minus mean, from −0.15 to 0.15")
    plots.show(
        fig,
        "For each of three garments, the decoded posterior mean and three decoded draws look "
        "almost alike. Magnified, their differences are faint ripples.",
    )


def walk(ends: Matrix, others: Matrix, W: Matrix, picture: Callable[[Matrix], ArrayLike]) -> None:
    """A straight walk between the codes of two classes' examples, among `others`."""
    # Any rotation of W is valid, so the first two entries of a code may show nothing of interest.
    plane = np.linalg.svd(W, full_matrices=False)[2][:2].T

    def draw(start: int, end: int, along: float) -> Figure:
        path = ends[start] + np.outer([0, along, 1], ends[end] - ends[start])
        fig, (left, right) = plots.figure(1, 2, (9, 3.3), width_ratios=(3, 5))
        plots.scatter(left, others @ plane, color=plots.GREY, alpha=0.35, s=9)
        left.plot(*(path[::2] @ plane).T, "o-", color=plots.BLUE)
        left.plot(*(path[1] @ plane), "*", color=plots.ORANGE, mec=plots.INK, ms=15)
        _latent_axes(left, np.vstack([ends, others]) @ plane)
        left.set(title="Posterior means", xlabel="strongest direction", ylabel="second strongest")
        names = [CLASSES[start], f"★ {along:.0%} of the way", CLASSES[end]]
        plots.image_grid(right, [picture(path)], column_names=names)
        right.set_title("Decoded")
        return fig

    widgets.explore(
        draw,
        "A straight path through a map of codes, from trousers to an ankle boot. The halfway "
        "point decodes to both at once, each at half brightness.",
        [{"along": 0.15}, {"start": _LABELS["Pullover"], "end": _LABELS["Coat"]}],
        start=widgets.Menu("from", _LABELS, _LABELS["Trouser"]),
        end=widgets.Menu("to", _LABELS, _LABELS["Ankle boot"]),
        along=widgets.Slider("distance", [step / 20 for step in range(21)], 0.5, "{:.0%}"),
    )


def invented(decoded: Matrix, noisy: Matrix) -> None:
    """Thirty garments decoded from the prior, and the last ten again with noise."""
    fig, ax = plots.figure(size=(8.6, 3.3))
    plots.image_grid(ax, [*np.split(decoded, 3), noisy], ["decoded"] * 3 + ["with noise"])
    plots.show(
        fig,
        "Thirty invented garments. Some resemble a top or a shoe, and many are ghostly overlays "
        "of several kinds. With noise added they are grainy too.",
    )
