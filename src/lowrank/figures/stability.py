"""Figures for "Trusting components". Each takes the student's function, or its results."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from lowrank import plots, widgets
from lowrank.checks.cases import Matrix

Decomposition = tuple[Matrix, Matrix]  # variances, and directions as columns

_DEGREES = {"ylim": (0, 92), "yticks": (0, 30, 60, 90)}


def _strip(ax: Axes, place: float, values: Matrix, colour: str, marker: str = "o") -> None:
    """Values as a column of dots, spread sideways so that each can be seen."""
    spread = np.random.default_rng(0).uniform(-0.17, 0.17, len(values))
    ax.plot(place + spread, values, marker, color=colour, markersize=3, alpha=0.55)


def _angle_strips(ax: Axes, angles: Mapping[str, Matrix], title: str) -> None:
    """A column of dots for each set of angles, given in radians, over its name and its median."""
    medians = [np.degrees(np.median(values)) for values in angles.values()]
    for place, values in enumerate(angles.values()):
        _strip(ax, place, np.degrees(values), plots.BLUE)
    places = np.arange(len(angles))
    ax.hlines(medians, places - 0.3, places + 0.3, color=plots.INK, zorder=3)
    ax.set_xticks(places, [f"{name}\n{m:.0f}°" for name, m in zip(angles, medians, strict=True)])
    ax.set(title=title, **_DEGREES)


def two_samples(pairs: Sequence[tuple[Decomposition, Decomposition]], count: int) -> None:
    """The first pair's leading components as pictures, and how far every pair disagrees."""
    fig, axes = plots.figure(2, 2, (8.6, 4.9), height_ratios=(1, 1.1))
    for ax in axes[0]:
        ax.remove()
    top = fig.add_subplot(axes[1, 0].get_gridspec()[0, :])
    first, second = (V[:, :count].T for _, V in pairs[0])
    second = second * np.sign(np.sum(first * second, axis=1, keepdims=True))
    numbers = np.arange(1, count + 1)
    names = [str(number) for number in numbers]
    plots.image_grid(top, [first, second], ["sample 1", "sample 2"], names, signed=True)
    top.set_title("The components of two samples, with their signs matched")
    left, right = axes[1]
    for (variances, V), (others, W) in pairs:
        left.plot(numbers, variances[:count], numbers, others[:count], c=plots.BLUE, lw=0.7)
        cosines = np.abs(np.sum(V * W, axis=0))[:count]
        right.plot(numbers, np.degrees(np.arccos(cosines)), "o-", c=plots.BLUE, lw=0.7, ms=3)
    left.set(ylim=(0, None), ylabel="variance", title=f"{2 * len(pairs)} samples")
    right.set(ylabel="degrees apart", title=f"{len(pairs)} pairs of samples", **_DEGREES)
    for ax in (left, right):
        ax.set(xlabel="component", xticks=numbers)
    plots.show(
        fig,
        "Two rows of components of handwritten digits, alike at first and less alike later. The "
        "variances of all the samples lie close together, while the angle between the "
        "same-numbered directions of two samples is often over 30 degrees, and at times near 90.",
    )


def weyl(truth: Matrix, trials: Mapping[int, tuple[Matrix, Matrix]]) -> None:
    """`trials` maps a sample size to many samples' variances, and the norms of their errors."""
    shifts = {n: np.abs(found - truth).max(axis=1) for n, (found, _) in trials.items()}

    def draw(n: int) -> Figure:
        fig, (left, right) = plots.figure(1, 2, (8.6, 3.4))
        variances, norms = trials[n]
        numbers = np.arange(1, len(truth) + 1)
        for number, column in enumerate(variances.T, 1):
            _strip(left, number, column, plots.BLUE)
        left.hlines(truth, numbers - 0.35, numbers + 0.35, plots.INK, zorder=3, label="population")
        left.set(xlabel="component", ylabel="variance", ylim=(0, 2 * truth[0]), xticks=numbers)
        left.set_title(f"{len(norms)} samples of {n:,} rows")
        left.legend()
        for size, (_, others) in trials.items():
            right.loglog(others, shifts[size], ".", color=plots.PALE)
        right.loglog(norms, shifts[n], "o", markersize=3.5)
        right.plot([0.03, 20], [0.03, 20], "--", c=plots.INK, lw=1, label="Weyl's limit")
        right.set(xlim=(0.03, 20), ylim=(0.03, 20), xlabel="‖E‖", ylabel="largest shift")
        right.set_xticks((0.1, 1, 10), ("0.1", "1", "10"))
        right.set_yticks((0.1, 1, 10), ("0.1", "1", "10"))
        right.minorticks_off()
        right.set_title(f"The median of ‖E‖ is {np.median(norms):.2f}")
        right.legend(loc="upper left")
        return fig

    widgets.explore(
        draw,
        "The variances of many samples scatter about the population's. In every sample, the "
        "largest shift of a variance is at most the spectral norm of the covariance's error.",
        [{"n": 400}],
        n=widgets.Slider("rows", list(trials), 100, "{:,}"),
    )


def fan(resample: Callable[[float, int], tuple[Matrix, Decomposition]]) -> None:
    """`resample(gap, n)` gives one sample, and many samples' variances and first axes."""

    def draw(gap: float, n: int) -> Figure:
        fig, (left, right) = plots.figure(1, 2, (8.0, 3.6), width_ratios=(3, 2))
        points, (variances, axes) = resample(gap, n)
        plots.scatter(left, points[:400], color=plots.GREY, alpha=0.35)
        tips = 7 * axes[:40]
        left.plot([-tips[:, 0], tips[:, 0]], [-tips[:, 1], tips[:, 1]], c=plots.BLUE, lw=0.6)
        plots.equal_axes(left, 7.5)
        angle = np.degrees(np.median(np.arcsin(np.abs(axes[:, 1]))))
        left.set_title(f"First axes: the median is {angle:.0f}° off")
        for place, column in enumerate(variances[:40].T):
            _strip(right, place, column, plots.BLUE)
        right.set_xticks((0, 1), ("first", "second"))
        right.set(xlim=(-0.6, 1.6), ylim=(0, 8), title="The same samples' variances")
        return fig

    widgets.explore(
        draw,
        "A long cloud of points, with the first axes of forty samples in a narrow fan along it. "
        "Beside it, each of the two variances forms a tight cluster.",
        [{"gap": 0.5}, {"gap": 0, "n": 3200}],
        gap=widgets.Slider("gap", [0, 0.25, 0.5, 1, 2, 3, 4], 4),
        n=widgets.Slider("rows", [50, 200, 800, 3200], 200, "{:,}"),
    )


def subspaces(populations: Mapping[str, Mapping[str, Matrix]]) -> None:
    """For each population, the angles of some named spaces from the true ones, in many samples."""
    fig, axes = plots.figure(1, len(populations), (8.6, 3.4), sharey=True)
    for ax, (title, angles) in zip(axes, populations.items(), strict=True):
        _angle_strips(ax, angles, title)
    axes[0].set_ylabel("degrees from the truth")
    plots.show(
        fig,
        "With the second and third variances nearly tied, their directions land anywhere from 0 to "
        "90 degrees from the truth, but their plane stays within about 15. With the variances "
        "apart, the directions are as steady as the plane.",
    )


def bootstrap(actual: Matrix, estimates: Matrix, wine: Mapping[str, Matrix]) -> None:
    """The true median angle for each k, several samples' estimates of it, and the wine's angles."""
    fig, (left, right) = plots.figure(1, 2, (9, 3.5), sharey=True)
    ks = np.arange(1, len(actual) + 1)
    for k, column in enumerate(np.degrees(estimates).T, 1):
        _strip(left, k, column, plots.BLUE)
    left.lines[0].set_label("one sample's bootstrap")
    left.hlines(np.degrees(actual), ks - 0.3, ks + 0.3, plots.INK, zorder=3, label="fresh samples")
    left.set_xticks(ks, [f"k = {k}" for k in ks])
    left.set(title="Simulated: median angles", ylabel="largest angle, in degrees")
    left.legend(loc="upper right")
    _angle_strips(right, wine, "Wine: every resample, and the median")
    plots.show(
        fig,
        "On simulated data the bootstrap is close to the truth where the gap is wide, and varies "
        "widely at the near tie. For the wine, the first one, two and three directions move far "
        "less than the first four.",
    )


def shuffled_scree(tables: Mapping[str, tuple[Matrix, Matrix]]) -> None:
    """Each table's variances, over those of shuffled copies of it, one copy to a row."""
    fig, axes = plots.figure(1, len(tables), (9, 3.1))
    for ax, (title, (variances, shuffled)) in zip(axes, tables.items(), strict=True):
        numbers = np.arange(1, len(variances) + 1)
        copies = ax.plot(numbers, shuffled.T, color=plots.GREY, linewidth=0.6, alpha=0.5)
        (own,) = ax.plot(numbers, variances, "o-", color=plots.BLUE, markersize=4)
        ax.set(title=title, xlabel="component", xticks=numbers[::2], ylim=(0, None))
    axes[0].set_ylabel("variance")
    axes[-1].legend([own, copies[0]], ["the table", "shuffled copies"])
    plots.show(
        fig,
        "Three scree plots. That of pure noise slopes down just as its shuffled copies do. In a "
        "table with three planted components, and in the wine, the first three variances stand "
        "above the copies'.",
    )


def error_curves(errors: Mapping[str, tuple[Matrix, Matrix]]) -> None:
    """For each kind of table, errors of rebuilding and of predicting: a row for each seed."""
    fig, axes = plots.figure(1, len(errors), (9, 3.2), sharey=True)
    for ax, (title, (rebuilt, left_out)) in zip(axes, errors.items(), strict=True):
        whole = ax.plot(rebuilt.T, "--", color=plots.RED, linewidth=0.8)
        entry = ax.plot(left_out.T, color=plots.BLUE, linewidth=0.8)
        least = ax.plot(left_out.argmin(axis=1), left_out.min(axis=1), "v", color=plots.INK)
        ax.set(title=title, xlabel="k", xticks=range(rebuilt.shape[1]), ylim=(0, 4.5))
    axes[0].set_ylabel("mean squared error")
    names = ["each entry left out", "its least", "rebuilt from the whole row"]
    fig.legend([entry[0], least[0], whole[0]], names, loc="outside lower center", ncols=3)
    plots.show(
        fig,
        "The error of rebuilding test rows falls with every component, even for pure noise. The "
        "error of predicting each entry from the others is least at no components for noise, and "
        "at three for both kinds of table with three planted.",
    )
