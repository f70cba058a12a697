"""Figures for "Large matrices". Each takes the student's function, or its results."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import Circle
from numpy.typing import ArrayLike

from lowrank import plots, widgets
from lowrank.checks.cases import Matrix


def spectrum(pixels: Matrix, singular: Matrix, k: int) -> None:
    """A few rows of the matrix as images, and its singular values with the first `k` marked."""
    fig, (left, right) = plots.figure(1, 2, (8.4, 3.0), width_ratios=(2, 3))
    plots.image_grid(left, list(pixels[:12].reshape(3, 4, -1)), limit=255)
    left.set_title(f"12 of the {len(pixels):,} rows")
    plots.scree(right, singular / singular[0], "singular value / largest")
    right.axvspan(0, k, color=plots.ORANGE, alpha=0.35, linewidth=0)
    right.text(k + 15, 0.8, f"← the {k} that we want")
    right.set(title=f"All {len(singular)} singular values", ylim=(0, 1.05))
    plots.show(
        fig,
        "Handwritten digits, and the singular values of their matrix, which fall steeply and then "
        f"trail off slowly. The first {k} fill a narrow strip at the left.",
    )


def power_steps(power_iteration: Callable[..., Any]) -> None:
    """The iterates in the plane, and their error, for a chosen ratio of the two eigenvalues."""
    counts = np.arange(1, 31)
    axes = np.array([[0.8, -0.6], [0.6, 0.8]])

    def draw(steps: int, ratio: float) -> Figure:
        C = axes * [1, ratio] @ axes.T
        found = np.array([power_iteration(C, int(t), np.random.default_rng(0))[1] for t in counts])
        along, across = (found @ axes).T
        found, errors = found * np.sign(along)[:, None], np.abs(across / along)
        fig, (left, right) = plots.figure(1, 2, (8.2, 3.5), width_ratios=(4, 5))
        left.add_patch(Circle((0, 0), 1, fill=False, color=plots.PALE))
        left.axline((0, 0), tuple(axes[:, 0]), color=plots.INK, linestyle="--", linewidth=1)
        left.text(1.0, 0.95, "v₁", size=11)
        left.plot(*found[:steps].T, "o", color=plots.BLUE, markersize=4)
        plots.arrow(left, found[steps - 1], color=plots.RED)
        plots.equal_axes(left, 1.3)
        left.set(title=f"The vector after step {steps}", xticks=(-1, 0, 1), yticks=(-1, 0, 1))
        digits = np.log10(np.maximum(errors, 1e-17))
        right.plot(counts, digits, "o-", color=plots.BLUE, markersize=3, linewidth=1)
        right.plot(steps, digits[steps - 1], "D", color=plots.RED, markersize=8)
        # The axis ends above the rounding of a result in single precision, which checks accept.
        right.set(xlabel="step", ylabel="error (tangent of the angle)", ylim=(-6.5, 1.5))
        right.set_yticks([0, -2, -4, -6], ["1", "1e-2", "1e-4", "1e-6"])
        error = f"{errors[steps - 1]:.2g}" if digits[steps - 1] > -6.5 else "below 1e-6"
        right.set(xlim=(0, 31), xticks=(0, 10, 20, 30), title=f"Error {error}")
        return fig

    widgets.explore(
        draw,
        "A unit vector swings towards the top eigenvector, step by step. On a logarithmic scale "
        "its error falls along a straight line.",
        [{"ratio": 0.1}, {"ratio": 0.99}],
        steps=widgets.Slider("steps t", counts.tolist(), 8),
        ratio=widgets.Slider("ratio λ₂ / λ₁", (0.1, 0.25, 0.5, 0.7, 0.8, 0.9, 0.95, 0.99, 1), 0.7),
    )


def race(
    exact: Matrix,
    exact_seconds: float,
    runs: Mapping[int, tuple[Any, float]],
    other_routes: Mapping[str, float] | None = None,
) -> None:
    """Singular values and times. `runs` maps a count of power steps to `(s, seconds)`.

    `other_routes` gives the seconds of further exact methods, by name.
    """
    exact_times = {**(other_routes or {}), "exact SVD": exact_seconds}
    fig, (left, right) = plots.figure(1, 2, (8.8, 3.3), width_ratios=(3, 2))
    names = [f"{steps} power step{'s' * (steps != 1)}" for steps in runs]
    for (s, _), name, marker in zip(runs.values(), names, plots.MARKERS, strict=False):
        shares = 100 * np.asarray(s) / exact[: len(s)]
        left.plot(np.arange(1, len(s) + 1), shares, marker=marker, ms=4, lw=1, label=name)
    left.axhline(100, color=plots.GREY, linewidth=1, zorder=0)
    left.set(xlabel="component", ylabel="% of the exact singular value", title="Accuracy")
    left.locator_params(axis="x", integer=True, steps=[1, 5, 10])
    left.legend(loc="lower left")
    times = [*(seconds for _, seconds in runs.values()), *exact_times.values()]
    colours = [*plots.PALETTE[: len(runs)], *[plots.GREY] * len(exact_times)]
    bars = right.barh([*names, *exact_times], times, color=colours)
    right.bar_label(bars, fmt="%.2f", padding=3)
    right.set(xlabel="seconds", xlim=(0, 1.2 * max(times)), title="Time on this computer")
    right.invert_yaxis()
    plots.show(
        fig,
        "With no power step the singular values come out well short; each step brings them closer "
        "to the exact ones. Bars compare the time of each run with that of an exact answer.",
    )


def directions(exact: Matrix, runs: Mapping[int, ArrayLike], picks: Sequence[int]) -> None:
    """Components `picks`, counted from 1. `runs` maps a count of power steps to its `Vt`."""
    rows = np.array(picks) - 1
    targets = exact[rows]
    estimates = [np.asarray(Vt)[rows] for Vt in runs.values()]
    aligned = [Vt * np.sign((Vt * targets).sum(axis=1, keepdims=True)) for Vt in estimates]
    fig, ax = plots.figure(size=(6.0, 3.7))
    names = [*(f"power steps: {steps}" for steps in runs), "exact"]
    plots.image_grid(ax, [*aligned, targets], names, [str(j) for j in picks], signed=True)
    ax.set_xlabel("component (red positive, blue negative; signs matched)")
    plots.show(
        fig,
        "Principal components of the digits as images. Without power steps the later ones differ "
        "from the exact ones; with more steps they match.",
    )


def cancellation(offsets: Matrix, true: ArrayLike, sums: ArrayLike, merged: ArrayLike) -> None:
    """The error of two ways to stream a variance, as the data move away from zero."""
    fig, ax = plots.figure(size=(6.8, 3.4))
    for found, label, line, colour in (
        (sums, "running sums of x and x²", "x--", plots.RED),
        (merged, "streaming_covariance", "o-", plots.BLUE),
    ):
        errors = np.maximum(np.abs(np.divide(found, true) - 1), np.finfo(float).eps)
        ax.loglog(offsets, errors, line, color=colour, label=label, linewidth=1.2)
    ax.axhline(1, color=plots.INK, linestyle=":", linewidth=1)
    ax.text(offsets[0], 3, "no correct digit", size=9)
    ax.set(xlabel="mean, in standard deviations", ylabel="relative error of the variance")
    ax.minorticks_off()
    ax.legend(loc="lower right")
    plots.show(
        fig,
        "As the mean grows to 1e8 deviations, the variance from running sums loses every digit, "
        "while the streamed covariance stays accurate.",
    )


def noise_bulk(signal: Matrix, noise: Matrix) -> None:
    """The singular values of a square signal, of noise of deviation 1, and of their sum."""
    fig, axes = plots.figure(1, 3, (9, 2.8), sharey=True)
    edge = 2 * np.sqrt(len(noise))
    matrices = {"Signal": signal, "Noise": noise, "Signal + noise": signal + noise}
    for ax, (title, matrix) in zip(axes, matrices.items(), strict=True):
        singular = np.linalg.svd(matrix, compute_uv=False)
        ax.plot(np.arange(1, len(singular) + 1), singular, "o", markersize=3)
        ax.axhline(edge, color=plots.INK, linestyle=":", linewidth=1)
        ax.set(title=title, xlabel="component")
        picture = ax.inset_axes((0.5, 0.42, 0.5, 0.55))
        plots.image(picture, matrix, signed=True, limit=np.abs(signal).max())
    axes[0].set_ylabel("singular value")
    axes[0].text(0.5 * len(noise), 1.15 * edge, "edge of the noise", size=9)
    plots.show(
        fig,
        "A smooth pattern has five non-zero singular values. Those of noise fill a range up to a "
        "sharp edge. In their sum, four stand above that edge.",
    )


def threshold(signal: Matrix, noise: Matrix, hard_threshold: Callable[..., Any]) -> None:
    """A signal under noise of a chosen deviation, and what the threshold keeps of it."""
    shown, limit = 20, np.abs(signal).max()
    numbers, root = np.arange(1, shown + 1), np.sqrt(len(signal))

    def draw(sigma: float) -> Figure:
        Y = signal + sigma * noise
        denoised, rank = hard_threshold(Y.copy(), float(sigma))
        rank, singular = int(rank), np.linalg.svd(Y, compute_uv=False)[:shown]
        fig, axes = plots.figure(1, 3, (9, 3.2), width_ratios=(2, 2, 3))
        for ax, matrix, name in zip(axes, (Y, denoised), ("Noisy", f"Rank {rank}"), strict=False):
            error = np.linalg.norm(matrix - signal) / np.linalg.norm(signal)
            plots.image(ax, matrix, f"{name}: error {error:.0%}", signed=True, limit=limit)
        ax = axes[2]
        ax.plot(numbers[:rank], singular[:rank], "o", color=plots.BLUE, label="kept")
        ax.plot(numbers[rank:], singular[rank:], "x", color=plots.GREY, label="dropped")
        ax.axhline(2.3094 * root * sigma, color=plots.RED, ls="--", lw=1.2, label="threshold")
        ax.set(xlabel="component", ylabel="singular value", xlim=(0, shown + 1), ylim=(0, 230))
        ax.set(xticks=(1, 5, 10, 15, 20), yticks=(0, 100, 200), title="The first 20")
        ax.legend(loc="upper center", ncols=3, columnspacing=0.8, handletextpad=0.3, borderpad=0)
        return fig

    widgets.explore(
        draw,
        "A noisy pattern, its much cleaner approximation of rank 4, and its singular values, four "
        "of which lie above the threshold.",
        [{"sigma": 0.25}, {"sigma": 8}],
        sigma=widgets.Slider("noise σ", (0.1, 0.25, 0.5, 0.75, 1, 1.5, 2.5, 3, 4, 6, 8), 1),
    )
