"""Figures for "Rebuilding handwritten digits". Each takes the student's function or its results."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import ArrayLike, NDArray
from PIL import Image

from lowrank import plots, widgets
from lowrank.checks.cases import Matrix

_SIDE = 28
_KS = (1, 2, 3, 5, 10, 15, 20, 30, 40, 50, 70, 100, 150, 200, 300, 500, 784)


def _error(images: ArrayLike, clean: Matrix) -> str:
    return f"{np.mean(np.subtract(images, clean) ** 2):.3f}"


def gallery(images: NDArray[np.uint8], labels: NDArray[np.int64]) -> None:
    """Three examples of each digit."""
    examples = np.stack([images[labels == digit][:3] for digit in range(10)], axis=1)
    fig, ax = plots.figure(size=(7.4, 2.4))
    plots.image_grid(ax, list(examples))
    plots.show(fig, "Three examples of each digit, white on black. They vary in slant and weight.")


def as_vector(row: Matrix) -> None:
    """One image, and its pixels in a line."""
    fig, (left, right) = plots.figure(1, 2, (9, 2.3), width_ratios=(1, 4))
    plots.image(left, row.reshape(_SIDE, _SIDE), "28 × 28 pixels")
    right.fill_between(np.arange(len(row)), row, step="mid", linewidth=0)
    right.set(xlim=(0, len(row)), ylim=(0, 1.05), title="One row of the table")
    right.set(xlabel="column", ylabel="brightness")
    plots.show(fig, "A handwritten 3, and its 784 pixels in a line: zeros, with short bursts.")


def running_total(tables: Mapping[str, Matrix], shares: Sequence[ArrayLike]) -> None:
    """A few rows of two tables, and the running total of each one's shares."""
    fig, (left, right) = plots.figure(1, 2, (9, 3.1), width_ratios=(4, 5))
    plots.image_grid(left, [table[:3] for table in tables.values()], list(tables))
    for name, share, line in zip(tables, shares, ("-", "-."), strict=True):
        plots.cumulative(right, share, 0.9, label=name, linestyle=line)
    right.text(780, 0.88, "90%", ha="right", va="top", size=9)
    right.set_xlim(0, _SIDE**2)
    right.legend(loc="lower right")
    plots.show(
        fig,
        "Shuffled digits are shapeless speckle. The running total of the variance passes 90% "
        "before 100 components for real digits, and near 300 for shuffled ones.",
    )


def turned(image: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """The image at each whole angle from 0 to 359 degrees."""
    upright = Image.fromarray(image)
    return np.array([upright.rotate(angle, Image.Resampling.BILINEAR) for angle in range(360)])


def turning(pixels: Matrix, scores: Matrix) -> None:
    """Some of the turned images, and the path that all of them trace in two pairs of scores."""
    fig, (left, *planes) = plots.figure(1, 3, (9, 3.2), width_ratios=(4, 3, 3))
    plots.image_grid(left, np.split(pixels[::30], 3))
    left.set_title("Every 30 degrees")
    for ax, (first, second) in zip(planes, ((1, 3), (4, 5)), strict=True):
        ax.plot(scores[:, first - 1], scores[:, second - 1])
        ax.plot(scores[::30, first - 1], scores[::30, second - 1], "o", color=plots.INK, ms=4)
        plots.equal_axes(ax, 1.1 * np.abs(scores).max(), cross=True)
        ax.set(xlabel=f"score {first}", ylabel=f"score {second}")
    plots.show(fig, "A 3 at twelve angles. Its scores trace a closed curve with several loops.")


def early_and_late(V: Matrix) -> None:
    """The first eight components, and eight later ones."""
    fig, axes = plots.figure(2, 1, (8.4, 2.6))
    groups = (range(1, 9), (15, 25, 50, 75, 100, 200, 300, 500))
    for ax, name, numbers in zip(axes, ("early", "late"), groups, strict=True):
        tiles = [V[:, number - 1] for number in numbers]
        names = [str(number) for number in numbers]
        drawn = plots.image_grid(ax, [tiles], [name], names, signed=True, limit=0.15)
    fig.colorbar(drawn, ax=axes, ticks=(-0.1, 0, 0.1), label="entry", extend="both", pad=0.02)
    plots.show(
        fig,
        "Components as signed images. The first eight are broad, digit-like patches. Later ones "
        "are ever finer ripples, and component 500 is speckle around the rim.",
    )


def browser(pixels: Matrix, model: Any) -> None:
    """One component of a fitted scikit-learn `PCA`, what it does, and its most extreme images."""

    def draw(number: int) -> Figure:
        direction = model.components_[number - 1]
        step = np.sqrt(model.explained_variance_[number - 1]) * direction
        order = np.argsort(pixels @ direction)
        fig, (left, right) = plots.figure(1, 2, (8.4, 2.8), width_ratios=(2, 5))
        share = model.explained_variance_ratio_[number - 1]
        title = f"Component {number}: {share:.2%}"
        plots.image(left, direction.reshape(_SIDE, _SIDE), title, signed=True)
        walk = [model.mean_ + deviations * step for deviations in range(-2, 3)]
        ranks = [0, 1, len(order) // 2, -2, -1]
        plots.image_grid(
            right,
            [walk, pixels[order[ranks]]],
            ["from the mean,\n−2 to +2 s.d.", "real digits,\nby score"],
            ["lowest", "next", "median", "next", "highest"],
        )
        return fig

    widgets.explore(
        draw,
        "The first component as a signed image. Stepping along it turns the mean digit from a 1 "
        "into a 0, and the images with its most extreme scores are 1s and 0s.",
        [{"number": 2}, {"number": 300}],
        number=widgets.Slider("component", [*range(1, 21), 30, 50, 75, 100, 200, 300, 500], 1),
    )


def rebuilding(digits: Matrix, rebuild: Callable[[int], ArrayLike]) -> None:
    """Digits above `rebuild(k)`, and the difference between the two."""

    def draw(k: int) -> Figure:
        rebuilt = np.asarray(rebuild(k))
        fig, (top, bottom) = plots.figure(2, 1, (8.4, 2.8), height_ratios=(58, 28))
        plots.image_grid(top, [digits, rebuilt], ["original", "rebuilt"])
        top.set_title(f"k = {k}: mean squared error {_error(rebuilt, digits)}")
        plots.image_grid(bottom, [digits - rebuilt], ["missing"], signed=True, limit=1)
        return fig

    widgets.explore(
        draw,
        "Ten digits and their blurred reconstructions from 10 components. What is missing lies "
        "along the strokes.",
        [{"k": 1}, {"k": 30}, {"k": 784}],
        k=widgets.Slider("components, k", _KS, 10),
    )


def spoilt(digits: Matrix, noisy: ArrayLike) -> None:
    """Digits above their noisy copies."""
    fig, ax = plots.figure(size=(8.4, 1.7))
    plots.image_grid(ax, [digits, noisy], ["clean", "noisy"])
    plots.show(fig, "Ten clean digits, and the same ten speckled with grey but still readable.")


def denoising(digits: Matrix, add_noise: Callable[..., Any], clean: Callable[..., Any]) -> None:
    """Digits, their noisy copies, and `clean(noisy, k)`."""

    def draw(fraction: float, k: int) -> Figure:
        noisy = np.asarray(add_noise(digits.copy(), fraction, np.random.default_rng(0)))
        cleaned = clean(noisy.copy(), k)
        fig, ax = plots.figure(size=(8.4, 2.7))
        plots.image_grid(ax, [digits, noisy, cleaned], ["clean", "noisy", "denoised"])
        ax.set_title(
            f"{fraction:.0%} noise, k = {k}: mean squared error {_error(noisy, digits)} before, "
            f"{_error(cleaned, digits)} after"
        )
        return fig

    widgets.explore(
        draw,
        "Ten digits: clean, with 20% of their pixels spoilt, and denoised with 50 components. The "
        "denoised ones are smooth and readable, on a faint haze.",
        [{"k": 5}, {"k": 784}, {"fraction": 0.6}],
        fraction=widgets.Slider("noise", [step / 20 for step in range(21)], 0.2, "{:.0%}"),
        k=widgets.Slider("components, k", _KS, 50),
    )


def best_k(ks: Sequence[int], errors: Mapping[float, Sequence[float]]) -> None:
    """The error against k for each level of noise, with each curve's lowest point named."""
    fig, ax = plots.figure(size=(7.4, 3.9))
    for (level, curve), marker in zip(errors.items(), plots.MARKERS, strict=False):
        ax.loglog(ks, curve, marker=marker, ms=4, label=f"{level:.0%} noise")
        lowest = (ks[int(np.argmin(curve))], min(curve))
        ax.plot(*lowest, "o", ms=11, mfc="none", color=plots.INK)

        ax.annotate(f"k = {lowest[0]}", lowest, (0, -18), textcoords="offset points", ha="center")
    ax.minorticks_off()
    across, up = (1, 3, 10, 30, 100, 300, 784), (0.005, 0.01, 0.02, 0.05, 0.1, 0.2)
    ax.set_xticks(across, [str(k) for k in across])
    ax.set_yticks(up, [str(error) for error in up])
    ax.set(xlabel="components kept, k", ylabel="mean squared error", ylim=(0.004, 0.2))
    ax.set_title("Distance from the clean images (both scales logarithmic)")
    ax.legend(loc="lower left", reverse=True)
    plots.show(
        fig,
        "For each level of noise, the error falls with k and then rises again. The lowest point "
        "lies further to the left when there is more noise.",
    )
