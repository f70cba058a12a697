"""Figures for "PCA from scratch". Each takes the student's function, or its results."""

from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from lowrank import plots, widgets
from lowrank.checks import cases
from lowrank.checks.cases import Matrix

_NEURONS = ("neuron 1", "neuron 2")
_SCORES = ("score 1", "score 2")


def _cloud(ax: Axes, points: ArrayLike, names: tuple[str, str], title: str, reach: float) -> None:
    plots.scatter(ax, points)
    plots.equal_axes(ax, reach, cross=True)
    ax.set(xlabel=names[0], ylabel=names[1], title=title)


def _principal_axes(ax: Axes, V: ArrayLike, variances: ArrayLike) -> None:
    """Arrows three standard deviations long."""
    lengths = 3 * np.sqrt(np.clip(variances, 0, None))
    for direction, length, name in zip(np.transpose(V), lengths, "₁₂", strict=True):
        if length > 1e-6 * lengths[0]:
            plots.arrow(ax, length * direction, f"v{name}")


def _covariance_map(ax: Axes, C: ArrayLike, names: tuple[str, str], title: str, top: float) -> None:
    plots.heat_map(ax, C, title, top)
    ax.set_xticks([0, 1], names)
    ax.set_yticks([0, 1], names)
    ax.tick_params(length=0)


def recording(rates: Matrix) -> None:
    """The first trials in order, and all of them as a cloud."""
    fig, (left, right) = plots.figure(1, 2, (8.6, 3.4), width_ratios=(3, 2))
    for rate, name, line in zip(rates[:40].T, _NEURONS, ("o-", "^--"), strict=True):
        left.plot(np.arange(1, len(rate) + 1), rate, line, label=name, linewidth=1, markersize=4)
    left.set(xlabel="trial", ylabel="spikes per second", ylim=(0, 50), title="The first 40 trials")
    left.legend(loc="lower right", ncols=2)
    plots.scatter(right, rates)
    right.plot(*rates.mean(axis=0), "X", color=plots.INK, mec="white", ms=10, label="mean")
    plots.equal_axes(right, 25, (25, 25))
    right.set(xlabel=_NEURONS[0], ylabel=_NEURONS[1], title="One point per trial")
    right.legend(loc="upper left")
    plots.show(
        fig,
        "Two neurons' rates rise and fall together over trials. Plotted against each other, they "
        "form a long, tilted cloud far from the origin.",
    )


def turning_line(rates: Matrix, variance_along: Callable[..., Any]) -> None:
    """A line through the mean, with the variance along it and across it."""
    centred = rates - rates.mean(axis=0)
    shown = centred[:60]
    angles = np.arange(181)
    kept, lost = (
        np.array([variance_along(rates.copy(), float(a + turn)) for a in angles]).ravel()
        for turn in (0, 90)
    )

    def draw(degrees: int) -> Figure:
        fig, (left, right) = plots.figure(1, 2, (8.4, 3.7), width_ratios=(4, 5))
        heading = np.exp(1j * np.deg2rad(degrees))
        unit = np.array([heading.real, heading.imag])
        feet = np.outer(shown @ unit, unit)
        residuals = list(np.stack([shown, feet], axis=1))
        left.add_collection(LineCollection(residuals, color=plots.RED, linewidth=0.8))
        left.axline((0, 0), tuple(unit), color=plots.INK, linewidth=1.4)
        _cloud(left, shown, _NEURONS, f"Residuals of {len(shown)} centred trials", 14)
        for curve, name, line, marker, colour in (
            (kept, "along the line", "-", "o", plots.BLUE),
            (lost, "residual", "--", "s", plots.RED),
            (kept + lost, "sum", ":", "", plots.INK),
        ):
            label = f"{name}: {curve[degrees] / (kept + lost)[degrees]:.0%}"
            right.plot(
                angles, curve, line, marker=marker, markevery=[degrees], c=colour, label=label
            )
        right.axvline(degrees, color=plots.PALE, zorder=0)
        right.set(xlabel="angle of the line (degrees)", ylabel="variance", xlim=(0, 180))
        right.set(xticks=range(0, 181, 45), ylim=(0, 1.4 * (kept + lost).max()))
        right.locator_params(axis="y", nbins=5)
        right.legend(loc="upper left", frameon=True, edgecolor="white", framealpha=1)
        return fig

    widgets.explore(
        draw,
        "A line through a cloud, joined to each point by a perpendicular residual. As the line "
        "turns, the variance along it and the residual variance mirror each other; their sum is "
        "constant.",
        [{"degrees": 35}, {"degrees": 125}],
        degrees=widgets.Slider("angle", range(0, 181, 5), 70, "{}°"),
    )


def change_of_basis(
    rates: Matrix, scores: ArrayLike, V: ArrayLike, variances: ArrayLike, covariance: Callable
) -> None:
    """The cloud and its covariance, in the neurons' basis and in the principal one."""
    fig, (top, bottom) = plots.figure(2, 2, (6.6, 5.4), height_ratios=(2, 1))
    _cloud(top[0], rates - rates.mean(axis=0), _NEURONS, "Centred rates", 21)
    _principal_axes(top[0], V, variances)
    _cloud(top[1], scores, _SCORES, "Scores", 21)
    _principal_axes(top[1], np.eye(2), variances)
    before, after = covariance(rates), covariance(np.asarray(scores))
    largest = float(np.max(after))  # one colour scale, to show the variance gathering in one entry
    _covariance_map(bottom[0], before, _NEURONS, "Covariance of the rates", largest)
    _covariance_map(bottom[1], after, _SCORES, "Covariance of the scores", largest)
    for ax in bottom:
        ax.set_aspect(0.7)
    plots.show(
        fig,
        "The tilted cloud of rates has a covariance with large off-diagonal entries. As scores, "
        "the same cloud lies level and its covariance is diagonal.",
    )


def correlation(pca: Callable[..., Any]) -> None:
    """Two features of variance 1, whose sample correlation is exactly the slider's."""
    count = 150
    first, other = cases.centred_orthonormal(count, 2, np.random.default_rng(3)).T

    def draw(r: float) -> Figure:
        X = np.sqrt(count - 1) * np.column_stack([first, r * first + np.sqrt(1 - r**2) * other])
        _, V, variances = pca(X.copy())
        fig, (left, right) = plots.figure(1, 2, (6.6, 3.5), width_ratios=(3, 2))
        _cloud(left, X, ("feature 1", "feature 2"), f"Correlation {r:.2f}", 4)
        _principal_axes(left, V, variances)
        plots.scree(right, variances)
        right.bar_label(right.containers[0], [f"{variance:z.2f}" for variance in variances])
        right.set(ylim=(0, 2.2), yticks=(0, 1, 2))
        return fig

    widgets.explore(
        draw,
        "A cloud with correlation 0.6. Its principal axes lie along the diagonals, with "
        "variances 1.6 and 0.4.",
        [{"r": 0.1}, {"r": -1.0}],
        r=widgets.Slider("correlation", [step / 20 for step in range(-20, 21)], 0.6, "{:.2f}"),
    )


def scree(variances: ArrayLike, shares: ArrayLike) -> None:
    """A scree plot, and the running total of the shares."""
    fig, (left, right) = plots.figure(1, 2, (8.2, 3.0))
    plots.scree(left, variances)
    plots.cumulative(right, shares)
    left.set_title("Scree plot")
    right.set_title("Running total")
    plots.show(
        fig,
        "Of twelve variances, three stand well above a low, flat floor. The running total climbs "
        "steeply for three components and slowly after that.",
    )


def six_steps(
    rates: Matrix, scores: ArrayLike, V: ArrayLike, variances: ArrayLike, rebuilt: ArrayLike
) -> None:
    """PCA from raw data to approximation, all at one scale, with one trial followed through."""
    signs = np.sign(np.diag(V))  # so that step 4 is a small turn, with no reflection
    scores, V, centred = signs * scores, signs * V, rates - rates.mean(axis=0)
    followed = np.abs(scores).prod(axis=1).argmax()
    steps = {
        "1. Raw": (rates, _NEURONS),
        "2. Centred": (centred, _NEURONS),
        "3. Axes found": (centred, _NEURONS),
        "4. Rotated": (scores, _SCORES),
        "5. Projected": (scores * [1, 0], _SCORES),
        "6. Approximated": (np.asarray(rebuilt), _NEURONS),
    }
    fig, grid = plots.figure(2, 3, (9, 6))
    axes = grid.ravel()
    plots.scatter(axes[5], rates, color=plots.GREY, alpha=0.25)
    for ax, (title, (points, names)) in zip(axes, steps.items(), strict=True):
        _cloud(ax, points, names, title, 25)
        ax.plot(*points[followed], "*", color=plots.ORANGE, mec=plots.INK, ms=13)
    for ax in axes[[0, 5]]:
        plots.equal_axes(ax, 25, (22, 22))
    _principal_axes(axes[2], V, variances)
    plots.show(
        fig,
        "Six panels. A tilted cloud is moved to the origin, given two perpendicular axes, turned "
        "level, flattened on to its first axis, and returned to its first place as a line.",
    )


def factors(name: str, X: Matrix, scores: ArrayLike, V: ArrayLike, shares: ArrayLike) -> None:
    """A small centred matrix as scores times components, with each component's share."""
    centred, scores, shares = X - X.mean(axis=0), np.asarray(scores), np.asarray(shares)
    fig, axes = plots.figure(1, 4, (9, 2.7), width_ratios=(6, 6, 6, 3.2))
    limit = float(np.abs(scores).max())
    plots.heat_map(axes[0], centred, f"{name}, centred", limit)
    plots.heat_map(axes[1], scores, "scores $Z$", limit)
    plots.heat_map(axes[2], np.transpose(V), r"components $V^\top$", 1)
    for ax in axes[:3]:
        ax.set_aspect(0.68)
    for ax, sign in zip(axes[1:3], "=×", strict=True):
        ax.set_ylabel(sign, rotation=0, size=15, va="center", ha="right")
    numbers = np.arange(1, len(shares) + 1)
    bars = axes[3].barh(numbers, np.abs(shares))
    axes[3].bar_label(bars, [f"{share:z.0%}" for share in shares], padding=2, size=9)
    axes[3].set(title="shares", xlim=(0, 1.15), xticks=[], yticks=numbers)
    axes[3].invert_yaxis()
    axes[3].spines["bottom"].set_visible(False)
    plots.show(
        fig,
        f"The {name.lower()} matrix as a product of scores and components. The components' "
        f"shares are {', '.join(f'{share:z.0%}' for share in shares)}.",
    )


def accuracy(true: Matrix, by_covariance: ArrayLike, by_svd: ArrayLike) -> None:
    """Known variances on a logarithmic scale, beside what each route found."""
    fig, ax = plots.figure(size=(6.8, 3.6))
    numbers, floor = np.arange(1, len(true) + 1), true.min() / 1e3
    ax.semilogy(numbers, true, color=plots.GREY, linewidth=1, label="true")
    for found, label, look in (
        (by_svd, "pca_svd", {"marker": "o", "ms": 9, "mfc": "none", "c": plots.BLUE}),
        (by_covariance, "pca", {"marker": "x", "ms": 6, "c": plots.RED}),
    ):
        heights = np.maximum(found, floor)
        ax.plot(numbers, heights, linestyle="", mew=1.6, label=label, clip_on=False, **look)
    rounding = np.finfo(float).eps * true.max()
    ax.axhline(rounding, color=plots.INK, linestyle=":", linewidth=1)
    ax.text(1, 3 * rounding, "rounding error of the largest variance", size=9)
    ax.set(xlabel="component", ylabel="variance", xticks=numbers, ylim=(floor, 100 * true.max()))
    ax.legend(loc="upper right")
    plots.show(
        fig,
        "Thirteen true variances fall from 1 to 1e-24. The SVD route follows all of them. The "
        "covariance route goes astray below about 1e-16.",
    )


def whitening(rates: Matrix, white: ArrayLike) -> None:
    """The cloud before and after whitening, and turned once more."""
    fig, axes = plots.figure(1, 3, (9, 3.2))
    turned = np.asarray(white) @ np.array([[0.6, 0.8], [-0.8, 0.6]])
    names = ("feature 1", "feature 2")
    _cloud(axes[0], rates - rates.mean(axis=0), _NEURONS, "Centred", 18)
    _cloud(axes[1], white, names, "Whitened", 4)
    _cloud(axes[2], turned, names, "Whitened, then turned", 4)
    plots.show(fig, "Whitening makes the tilted cloud round. Turning it again leaves it round.")
