"""Figures for "When PCA misleads". Each takes the student's function, or its results."""

from collections.abc import Callable, Mapping, Sequence
from itertools import cycle

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter
from numpy.typing import ArrayLike

from lowrank import plots, widgets
from lowrank.checks.cases import Matrix

Trials = Mapping[str, Mapping[str, ArrayLike]]  # a setting, a method, and a result for each seed


def scores(pictures: Mapping[str, Matrix], labels: ArrayLike, alt: str) -> None:
    """Pictures `(n, 2)` of the same rows, side by side, marked by their labels, which are text."""
    count, (names, sizes) = len(pictures), np.unique(labels, return_counts=True)
    fig, axes = plots.figure(1, count, (min(9, 3 + 3.4 * count), 3.4), squeeze=False)
    for ax, (title, points) in zip(axes[0], pictures.items(), strict=True):
        plots.scatter(ax, points, labels, s=30 if len(points) <= 100 else 16)
        for group, size in zip(ax.collections, sizes, strict=True):
            if size < sizes.max():  # a smaller group would be lost among the others
                group.set(sizes=[40], alpha=1, edgecolor=plots.INK, linewidth=0.7, zorder=2)
        plots.equal_axes(ax)
        ax.set(title=title, xlabel="first axis", ylabel="second axis")
    fig.legend(axes[0, 0].collections, names, loc="outside right center", markerscale=1.5)
    plots.show(fig, alt)


def _dots(ax: Axes, trials: Trials) -> None:
    """A column of dots for each method in each setting."""
    for place, methods in enumerate(trials.values()):
        offsets = 0.36 * (np.arange(len(methods)) - (len(methods) - 1) / 2)
        looks = zip(offsets, cycle((plots.RED, plots.BLUE)), cycle("^o"))
        for (name, values), (offset, colour, marker) in zip(methods.items(), looks, strict=False):
            across = place + offset + np.linspace(-0.1, 0.1, np.size(values))
            ax.plot(across, values, marker, color=colour, alpha=0.8, label=None if place else name)
    ax.set_xticks(range(len(trials)), list(trials))
    ax.set_xlim(-0.6, len(trials) - 0.4)


def control(trials: Trials, measure: str, level: tuple[str, float], alt: str) -> None:
    """Shares from many simulated tables, with a named line to compare them with."""
    fig, ax = plots.figure(size=(7.6, 3.1))
    _dots(ax, trials)
    ax.axhline(level[1], color=plots.GREY, linestyle="--", linewidth=1, label=level[0])
    ax.set(ylabel=measure, ylim=(0, 1.05))
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    fig.legend(loc="outside right center")
    plots.show(fig, alt)


def selection(accuracies: Callable[[int], Trials]) -> None:
    """`accuracies(m)` gives both procedures' accuracies with `m` genes, on each kind of table."""

    def draw(m: int) -> Figure:
        fig, ax = plots.figure(size=(7.6, 3.1))
        _dots(ax, accuracies(m))
        ax.axhline(0.5, color=plots.GREY, linestyle="--", linewidth=1, label="chance")
        ax.set(ylabel="accuracy", ylim=(0, 1.05), title=f"{m:,} of 2,000 genes kept")
        ax.yaxis.set_major_formatter(PercentFormatter(1))
        fig.legend(loc="outside right center")
        return fig

    widgets.explore(
        draw,
        "With genes chosen from all the rows, accuracy is at or near 100% for pure noise and for a "
        "real effect alike. With genes chosen inside each fold, it is near 50% for noise, and "
        "stays high for the real effect.",
        [{"m": 2}, {"m": 2000}],
        m=widgets.Slider("genes kept", [2, 5, 10, 20, 50, 200, 1000, 2000], 50, "{:,}"),
    )


def kept(sizes: Sequence[int], shares: Mapping[str, ArrayLike]) -> None:
    """The share of neighbours that each map keeps, for neighbourhoods of these sizes."""
    fig, ax = plots.figure(size=(6.0, 3.0))
    for (name, values), style in zip(shares.items(), cycle(("o-", "^--"))):
        ax.semilogx(sizes, values, style, label=name)
    ax.set_xticks(sizes, [str(size) for size in sizes])
    ax.minorticks_off()
    ax.set(xlabel="neighbours, m", ylabel="share kept", ylim=(0, 1.05))
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    ax.legend(loc="lower right")
    told = (
        f"{name} keeps {', '.join(f'{share:.0%}' for share in np.asarray(values))}."
        for name, values in shares.items()
    )
    plots.show(fig, f"Of the nearest {', '.join(map(str, sizes))} neighbours: {' '.join(told)}")


def designs(trials: Mapping[str, Trials]) -> None:
    """For each true effect, what each design measures before and after its batches are removed."""
    fig, axes = plots.figure(1, len(trials), (9, 3.3), sharey=True)
    for ax, (title, measured) in zip(axes, trials.items(), strict=True):
        _dots(ax, measured)
        ax.set(title=title, xlabel="treated cultures on Monday, of 30", ylim=(-0.2, 2.2))
        ax.grid(axis="y")
    axes[0].set_ylabel("treated minus untreated")
    axes[0].legend(loc="upper left")
    plots.show(
        fig,
        "As measured, the difference grows with the share of treated cultures on Monday, whether "
        "or not the drug works. With the days removed, a drug with no effect shows 0. A drug with "
        "an effect of 1 shows 1 in the even design, a little over half in the lopsided one, and 0 "
        "when all the treated cultures share a day.",
    )


def group_sizes(survey: Callable[[int], tuple[Matrix, ArrayLike, Mapping[str, Matrix]]]) -> None:
    """`survey(islanders)` gives a sample, its places, and each method's first axis in many."""

    def draw(islanders: int) -> Figure:
        X, places, firsts = survey(islanders)
        fig, axes = plots.figure(1, len(firsts), (8.0, 3.7), sharey=True)
        for ax, (name, directions) in zip(axes, firsts.items(), strict=True):
            plots.scatter(ax, X[:, :2], places)
            tips = 9 * directions[:, :2]
            ax.plot(
                [-tips[:, 0], tips[:, 0]], [3 - tips[:, 1], 3 + tips[:, 1]], c=plots.INK, lw=0.5
            )
            plots.equal_axes(ax, 10, (0, 4))
            ax.set(title=name, xlabel="first measure")
        axes[0].set_ylabel("second measure")
        fig.legend(
            axes[0].collections, np.unique(places), loc="outside right center", markerscale=2
        )
        return fig

    widgets.explore(
        draw,
        "Three groups of birds, one of them small. In ten samples, ordinary PCA's "
        "first axis runs between the two large groups. The balanced axis points at the small one.",
        [{"islanders": 150}, {"islanders": 1}],
        islanders=widgets.Slider("islanders", [1, 3, 10, 20, 30, 40, 75, 150], 10),
    )


def series(X: Matrix, Z: Matrix, shares: Matrix, alt: str) -> None:
    """The columns of `X` over time, and their first two scores."""
    fig, (left, right) = plots.figure(1, 2, (8.8, 3.1))
    left.plot(X, color=plots.GREY, linewidth=0.5)
    left.set(xlabel="week", ylabel="level", title=f"{X.shape[1]} wells")
    for name, score, share, style in zip(
        ("first", "second"), Z.T, shares, ("-", "--"), strict=True
    ):
        right.plot(score, style, label=f"{name}: {share:.0%}")
    right.set(xlabel="week", title="Scores, and their shares of the variance")
    right.legend()
    plots.show(fig, alt)


def walks(scores: Sequence[Matrix], trials: Trials, level: float) -> None:
    """The first two scores of many tables of independent walks, beside each kind's shares."""
    fig, axes = plots.figure(1, 3, (9, 3.2), width_ratios=(1, 1, 1.7))
    for column, (ax, name) in enumerate(zip(axes, ("first", "second"), strict=False)):
        for Z in scores:
            ax.plot(Z[:, column] * np.sign(Z[0, column]), color=plots.INK, linewidth=0.5)
        ax.set(xlabel="week", title=f"Nothing shared: {name} score", yticks=[])
    _dots(axes[2], trials)
    axes[2].axhline(level, color=plots.GREY, linestyle="--", linewidth=1, label="an equal share")
    axes[2].set(title="The first component's share", ylim=(0, 1.05))
    axes[2].yaxis.set_major_formatter(PercentFormatter(1))
    axes[2].legend(loc="upper left", ncols=2, columnspacing=0.8, handletextpad=0.2)
    plots.show(
        fig,
        "In ten tables of independent walks, the first score is always like half a cosine wave, "
        "and the second like a whole one. "
        "The first component's share of the levels is about as large with "
        "nothing shared as with a shared step. Its share of the steps tells the two apart.",
    )
