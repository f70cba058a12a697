"""Figures for "Least squares". Each takes the student's function, or its results."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.patches import Circle
from numpy.typing import ArrayLike

from lowrank import plots, widgets
from lowrank.checks.cases import Matrix


def _line(ax: Axes, normal: ArrayLike, offset: float, **style: Any) -> None:
    """The points x of the plane with `normal @ x == offset`."""
    a, b = np.asarray(normal, float)
    x, y = offset * np.array([a, b]) / (a**2 + b**2)
    ax.axline((x, y), (x - b, y + a), **style)


def pictures(panels: Mapping[str, Matrix], alt: str) -> None:
    """Grey pictures side by side, under their titles."""
    fig, axes = plots.figure(1, len(panels), (9, 2.6))
    for ax, (title, pixels) in zip(axes, panels.items(), strict=True):
        plots.image(ax, pixels, title)
    plots.show(fig, alt)


def equations(systems: Mapping[str, tuple[Matrix, Matrix]], solutions: Sequence[Matrix]) -> None:
    """Systems `A, b` in two unknowns, each equation as a line, and a point chosen for each."""
    fig, axes = plots.figure(1, len(systems), (9, 3.3), sharey=True)
    for ax, (title, (A, b)), x in zip(axes, systems.items(), solutions, strict=True):
        for row, value in zip(A, b, strict=True):
            _line(ax, row, value, color=plots.BLUE, linewidth=1.4)
        if len(A) == 1:
            ax.add_patch(Circle((0, 0), np.hypot(*x), fill=False, color=plots.GREY, ls=":"))
        ax.plot(*x, "D", color=plots.RED, markersize=7)
        plots.equal_axes(ax, 3, (1, 1), cross=True)
        ax.set(title=f"{title}: x = ({x[0]:.2f}, {x[1]:.2f})", xlabel="x₁")
    axes[0].set_ylabel("x₂")
    plots.show(
        fig,
        "Two lines meet in the solution. Three lines enclose a triangle, with the solution inside "
        "it. On a single line, the solution is the point nearest to the origin.",
    )


def nudge(condition_number: Callable[..., Any]) -> None:
    """Two lines at a chosen angle, and how far their crossing moves when one is shifted."""

    def draw(degrees: float, shift: float) -> Figure:
        angles = np.radians([60 - degrees / 2, 60 + degrees / 2])
        A = np.column_stack([np.cos(angles), np.sin(angles)])
        before = np.array([1.0, 1.0])
        b = A @ before
        after = before + np.linalg.solve(A, [0, shift])
        fig, ax = plots.figure(size=(6.8, 3.9))
        _line(ax, A[0], b[0], color=plots.INK, linewidth=1.2)
        _line(ax, A[1], b[1], color=plots.BLUE, linewidth=1, linestyle="--")
        _line(ax, A[1], b[1] + shift, color=plots.BLUE, linewidth=1.2)
        ax.plot(*before, "o", color=plots.INK, markersize=7, label="before the nudge")
        ax.plot(*after, "D", color=plots.RED, markersize=7, label="after it")
        kappa, moved = condition_number(A), np.linalg.norm(after - before)
        ax.set(xlim=(-3, 5), ylim=(-1.2, 3.2), aspect="equal", xlabel="x₁", ylabel="x₂")
        ax.set(xticks=(-2, 0, 2, 4), yticks=(0, 2))
        ax.set_title(f"Condition number {kappa:.1f}: the solution moves by {moved:.2f}")
        ax.legend(loc="upper right")
        return fig

    widgets.explore(
        draw,
        "Two lines cross at 20 degrees. Shifting one by 0.1 moves the crossing by 0.29.",
        [{"degrees": 90}, {"degrees": 2}],
        degrees=widgets.Slider("angle", (90, 60, 40, 20, 10, 5, 3, 2), 20, "{}°"),
        shift=widgets.Slider("nudge to b₂", (-0.1, -0.05, -0.02, 0, 0.02, 0.05, 0.1), 0.1),
    )


def lost_digits(
    conditions: Matrix,
    errors: Mapping[str, Sequence[float]],
    with_residual: Mapping[str, Sequence[float]] | None = None,
) -> None:
    """The errors of two methods on an exact fit, and beside them those `with_residual`."""
    panels = {"An exact fit": errors}
    alt = (
        "Errors rise with the condition number. With an exact fit, that of the normal equations "
        "rises twice as steeply as that of the pseudoinverse, on logarithmic axes."
    )
    if with_residual:
        panels["A large residual"] = with_residual
        alt += " With a large residual, both rise at the steeper rate."
    size = (9 if with_residual else 6.8, 3.3)
    fig, (axes,) = plots.figure(1, len(panels), size, sharey=True, squeeze=False)
    for ax, (title, methods) in zip(axes, panels.items(), strict=True):
        for (name, error), line in zip(methods.items(), ("o-", "x--"), strict=True):
            ax.loglog(conditions, np.maximum(error, 1e-16), line, label=name, linewidth=1.2)
        ax.set(xlabel="condition number of A", title=title)
        ax.minorticks_off()
        ax.grid(axis="y")
    axes[0].set_ylabel("relative error of x")
    axes[0].legend()
    plots.show(fig, alt)


def spectra(wavelengths: Matrix, absorbances: Matrix, fat: Matrix, singular: Matrix) -> None:
    """The spectra, coloured by their fat, and the singular values of their centred table."""
    fig, (left, right) = plots.figure(1, 2, (9, 3.2), width_ratios=(3, 2))
    curves = [np.column_stack([wavelengths, row]) for row in absorbances]
    drawn = left.add_collection(LineCollection(curves, array=fat, linewidths=0.6))
    left.autoscale_view()
    left.set(xlabel="wavelength (nm)", ylabel="absorbance", title=f"{len(fat)} samples of meat")
    fig.colorbar(drawn, label="fat (%)")
    plots.scree(right, singular, "singular value")
    right.set(yscale="log", title="The centred table")
    right.minorticks_off()
    plots.show(
        fig,
        "Smooth spectra, nearly parallel to one another. Their singular values fall by more than "
        "six powers of ten.",
    )


def filters(singular: Matrix, by_k: Mapping[int, float], by_alpha: Mapping[float, float]) -> None:
    """Test errors of truncation and of ridge, and what k = 25 and alpha = 1e-6 let through."""
    fig, (shares, left, right) = plots.figure(1, 3, (9, 3.1))
    numbers = np.arange(1, len(singular) + 1)
    shares.step(numbers, numbers <= 25, where="mid", label="k = 25")
    shares.plot(numbers, singular**2 / (singular**2 + 1e-6), "--", label="α = 1e-6")
    shares.set(xlabel="component", ylabel="share let through", title="Two filters")
    shares.legend()
    left.plot(list(by_k), list(by_k.values()))
    left.set(xlabel="components kept, k", title="Truncation")
    right.semilogx(list(by_alpha), list(by_alpha.values()), "--", color=plots.RED)
    right.set(xlabel="ridge weight α (falling)", title="Ridge")
    right.invert_xaxis()
    right.minorticks_off()
    for ax in (left, right):
        ax.set(ylim=(0, 13), ylabel="test error (% fat)")
    plots.show(
        fig,
        "Truncation's filter is a step, and ridge's a smooth slope in the same place. With either, "
        "the test error falls to about 2 and then rises to about 4 as more is let through.",
    )


def two_fits(points: Matrix, slope: float, normal: Matrix, offset: float) -> None:
    """The ordinary fit with its vertical misses, and the total fit with its perpendicular ones."""
    mean = points.mean(axis=0)
    upright = np.array([-slope, 1])
    fits = {
        "Ordinary": (upright, upright @ mean, np.array([0, 1])),
        "Total": (normal, offset, normal),
    }
    fig, axes = plots.figure(1, 2, (8, 4), sharey=True)
    for ax, (name, (across, level, towards)) in zip(axes, fits.items(), strict=True):
        feet = points - np.outer(points @ across - level, towards)
        misses = list(np.stack([points, feet], axis=1))
        ax.add_collection(LineCollection(misses, color=plots.GREY, linewidths=0.5))
        plots.scatter(ax, points)
        _line(ax, (1, -1), 0, color=plots.INK, linestyle=":", linewidth=1.2, label="truth")
        _line(ax, across, level, color=plots.RED, label="fit")
        plots.equal_axes(ax, 4, mean)
        ax.set(xlabel="first thermometer (°C)")
        ax.set_title(f"{name} least squares: slope {-across[0] / across[1]:.2f}")
    axes[0].set_ylabel("second thermometer (°C)")
    axes[0].legend(loc="upper left")
    plots.show(
        fig,
        "A cloud of points around the diagonal. The ordinary fit is too flat, while the total "
        "least squares fit lies close to the diagonal.",
    )


def sharpen(sharp: Matrix, blurred: Matrix, restore: Callable[[float], Matrix]) -> None:
    """The blurred picture beside `restore(alpha)`, for a chosen ridge weight."""

    def draw(alpha: float) -> Figure:
        fig, axes = plots.figure(1, 2, (8.4, 3.4))
        panels = {"Blurred": blurred, "Restored": restore(alpha)}
        for ax, (name, pixels) in zip(axes, panels.items(), strict=True):
            error = np.linalg.norm(pixels - sharp) / np.linalg.norm(sharp)
            plots.image(ax, pixels, f"{name}: error {error:.1%}").set_interpolation("nearest")
        return fig

    weights = (1e-8, 1e-7, 1e-6, 1e-5, 1e-4, 1e-3, 1e-2, 0.1, 1)
    widgets.explore(
        draw,
        "The blurred photograph beside its restoration, which is sharper and slightly grainy.",
        [{"alpha": 1e-6}, {"alpha": 1}],
        alpha=widgets.Slider("ridge weight α", weights, 1e-3, "{:.0e}"),
    )
