"""Figures for "Local PCA". Each takes the student's function or its results, or uses sklearn."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter
from numpy.typing import ArrayLike
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA

from lowrank import plots, widgets
from lowrank.checks.cases import Matrix

Models = Mapping[Any, Sequence[Any]]
Stages = Mapping[int, tuple[ArrayLike, Models, ArrayLike]]  # rounds: labels, models, rebuilt


def k_means(X: Matrix, clusters: int) -> Any:
    """Each row's label from scikit-learn's k-means: the best of a few seeded starts."""
    return KMeans(clusters, n_init=3, random_state=0).fit_predict(X)


def lost(X: Matrix, rebuilt: ArrayLike) -> float:
    """The squared error of `rebuilt`, as a share of the squared spread of X about its mean."""
    return float(np.mean((X - np.asarray(rebuilt)) ** 2) / X.var(axis=0).mean())


def _frame(ax: Axes, X: Matrix, title: str, height: float = 1, margin: float = 0.08) -> None:
    """Equal axes around X. `height` and `margin` are shares of the longer side."""
    low, high = X.min(axis=0), X.max(axis=0)
    (x, y), reach = (low + high) / 2, (0.5 + margin) * (high - low).max()
    ax.set(xlim=(x - reach, x + reach), ylim=(y - height * reach, y + height * reach), aspect=1)
    ax.set(title=title, xticks=[], yticks=[])
    ax.spines[:].set(visible=True, color=plots.PALE)


def _line(ax: Axes, point: ArrayLike, direction: ArrayLike, **style: Any) -> None:
    ahead = np.add(point, np.ravel(direction))
    ax.axline(tuple(np.ravel(point)), tuple(ahead), **{"color": plots.INK, "lw": 1.3, **style})


def _model_lines(ax: Axes, models: Models) -> None:
    """Each model's line in its cluster's colour, with that cluster's marker at the mean."""
    for label, colour, marker in zip(sorted(models), plots.PALETTE, plots.MARKERS, strict=False):
        mean, V = models[label]
        _line(ax, mean, V, color=colour, lw=1.6)
        ax.plot(*mean, marker=marker, color=colour, mec=plots.INK, ms=8, zorder=3)


def failures(clouds: Matrix, curve: Matrix, tidy: Matrix, outlier: ArrayLike) -> None:
    """The first principal axis of two clouds, of a curve, and of a cloud with one outlier."""
    fig, axes = plots.figure(1, 3, (9, 3.3))
    tables = {"Two clouds": clouds, "A curve": curve, "One outlier": np.vstack([tidy, outlier])}
    for ax, (title, X) in zip(axes, tables.items(), strict=True):
        model = PCA(1).fit(X)
        plots.scatter(ax, X)
        _line(ax, model.mean_, model.components_)
        ax.plot(*model.mean_, "X", color=plots.INK, mec="white", ms=10)
        _frame(ax, X, f"{title}: the line holds {model.explained_variance_ratio_[0]:.0%}")
    model = PCA(1).fit(tidy)
    _line(axes[2], model.mean_, model.components_, linestyle="--", label="without the star")
    axes[2].plot(*np.ravel(outlier), "*", color=plots.RED, ms=13)
    axes[2].legend(loc="center left", handlelength=1.5, borderpad=0)
    plots.show(
        fig,
        "Three failures of one principal axis. It joins two clouds and follows neither; it cuts "
        "across an arch; and it swings away from a level cloud towards a single outlier.",
    )


def local_axes(tables: Sequence[tuple[Matrix, ArrayLike, Models]]) -> None:
    """For each `(X, labels, models)`, every cluster's axes, two standard deviations each way."""
    fig, axes = plots.figure(1, len(tables), (8.4, 3.2))
    for ax, (X, labels, models) in zip(axes, tables, strict=True):
        plots.scatter(ax, X, labels, alpha=0.5)
        for label, (mean, V) in models.items():
            for direction, width in zip(np.transpose(V), (2.4, 1.2), strict=True):
                reach = 2 * np.std(X[np.equal(labels, label)] @ direction, ddof=1)
                ends = np.asarray(mean) + np.outer([-reach, reach], direction)
                ax.plot(*ends.T, color=plots.INK, linewidth=width)
        _frame(ax, X, f"{len(models)} clusters", height=0.7)
    plots.show(
        fig,
        "Each of two clouds has its own pair of axes, the long one along the cloud. An arch is cut "
        "into five pieces, whose long axes follow it like tangents.",
    )


def residuals(X: Matrix, labels: ArrayLike, by_one: ArrayLike, by_each: ArrayLike) -> None:
    """Each point joined to its reconstruction, by one global line and by the local ones."""
    fig, axes = plots.figure(1, 2, (8.4, 3.2))
    panels = (("One line", None, by_one), ("A line per cluster", labels, by_each))
    for ax, (title, groups, feet) in zip(axes, panels, strict=True):
        steps = list(np.stack([X, np.asarray(feet)], axis=1))
        ax.add_collection(LineCollection(steps, color=plots.GREY, linewidth=0.4, zorder=0))
        plots.scatter(ax, X, groups)
        plots.scatter(ax, feet, color=plots.INK, s=4, alpha=1)
        _frame(ax, X, f"{title}: {lost(X, feet):.1%} lost", height=0.7)
    plots.show(
        fig,
        "Rebuilt by one line, the points of an arch have long residuals. Rebuilt by five local "
        "lines, they have very short ones.",
    )


def patches(sheet: Matrix, local_pca: Callable, local_reconstruct: Callable) -> None:
    """A curved sheet in three dimensions, rebuilt from chosen counts of clusters and components."""
    counts, ranks = range(1, 11), (1, 2)
    labels = {count: k_means(sheet, count) for count in counts}
    rebuilt = {
        (count, k): np.asarray(local_reconstruct(sheet, groups, local_pca(sheet, groups, k)))
        for count, groups in labels.items()
        for k in ranks
    }
    errors = {k: [lost(sheet, rebuilt[count, k]) for count in counts] for k in ranks}
    views = {
        "Seen edge on": np.array([[1, 0], [0, 0], [0, 1]]),
        "Seen obliquely": np.array([[1, 0], [0.7, 0.25], [0, 1]]),
    }

    def draw(clusters: int, k: int) -> Figure:
        fig, axes = plots.figure(1, 3, (9, 3.2))
        for ax, (title, view) in zip(axes, views.items(), strict=False):
            ax.plot(*(sheet @ view).T, ".", color=plots.PALE, markersize=4, zorder=0)
            plots.scatter(ax, rebuilt[clusters, k] @ view, labels[clusters], s=9)
            _frame(ax, sheet @ view, title)
        ax, error = axes[2], errors[k][clusters - 1]
        for rank, line in zip(ranks, ("o-", "s--"), strict=True):
            ax.plot(counts, errors[rank], line, c=plots.INK, lw=1, ms=3, label=f"k = {rank}")
        ax.plot(clusters, error, "o", color=plots.RED, mfc="none", mew=2, ms=11)
        ax.set(xlabel="clusters", xticks=(1, 4, 7, 10), title=f"{error:.1%} of the variance lost")
        ax.set(ylim=(-0.02, 0.5), yticks=(0, 0.2, 0.4))
        ax.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        ax.legend(loc="upper right")
        return fig

    widgets.explore(
        draw,
        "An S-shaped sheet is rebuilt from four flat patches. The error tends to fall as clusters "
        "are added, and is always lower with two components than with one.",
        [{"clusters": 10, "k": 1}, {"clusters": 1}],
        clusters=widgets.Slider("clusters c", counts, 4),
        k=widgets.Slider("components k", ranks, 2),
    )


def territories(X: Matrix, models: Models, assign_by_error: Callable[..., Any]) -> None:
    """Which model rebuilds each point of the plane best."""
    fig, ax = plots.figure(size=(4.4, 4.0))
    _frame(ax, X, "Who rebuilds it best?", margin=0.45)
    x, y = np.meshgrid(*(np.linspace(a, b, 200) for a, b in (ax.get_xlim(), ax.get_ylim())))
    owners = np.reshape(assign_by_error(np.column_stack([x.ravel(), y.ravel()]), models), x.shape)
    first = (owners == min(models)).astype(float)
    ax.contourf(x, y, first, [-1, 0.5, 2], colors=[plots.RED, plots.BLUE], alpha=0.13)
    ax.contour(x, y, first, [0.5], colors=plots.GREY, linewidths=1.5)
    plots.scatter(ax, X, assign_by_error(X, models))
    _model_lines(ax, models)
    one, other = (np.asarray(mean) for mean, _ in models.values())
    dx, dy = other - one
    _line(ax, (one + other) / 2, (-dy, dx), linestyle="--", lw=1, label="border of k-means")
    ax.legend(loc="lower right", handlelength=1.5, borderpad=0)
    plots.show(
        fig,
        "The lines of two clouds, extended, cross. They divide the plane into four wedges, and "
        "each line owns the two opposite wedges through which it runs. K-means has one border, "
        "midway between the clouds.",
    )


def rounds(X: Matrix, stages: Stages, stuck: tuple[Matrix, Stages] | None = None) -> None:
    """A panel for each count of rounds. `stuck` adds a row for a table on which they fail."""
    runs = [(X, stages)]
    alt = (
        "K-means cuts a cross of points into two halves. Over a few rounds, the two lines turn "
        "until each follows one stroke of the cross."
    )
    if stuck:
        runs.append(stuck)
        alt += " On a second cross they stop with the strokes still mixed."
    fig, rows = plots.figure(len(runs), len(stages), (9, 1.9 * len(runs)), squeeze=False)
    for axes, (points, run) in zip(rows, runs, strict=True):
        for ax, (steps, (labels, models, rebuilt)) in zip(axes, run.items(), strict=True):
            plots.scatter(ax, points, labels, s=10)
            _model_lines(ax, models)
            name = f"Round {steps}" if steps else "k-means"
            _frame(ax, points, f"{name}: {lost(points, rebuilt):.1%} lost", height=0.7)
    plots.show(fig, alt)


def digit_models(models: Models) -> None:
    """Each digit's mean, and its first two directions."""
    digits = sorted(models)
    fig, (top, bottom) = plots.figure(2, 1, (8.6, 2.9), height_ratios=(1, 2.07))
    plots.image_grid(top, [[models[digit][0] for digit in digits]], ["mean"], limit=255)
    directions = np.array([np.transpose(models[digit][1])[:2] for digit in digits])
    plots.image_grid(bottom, list(directions.swapaxes(0, 1)), ["v₁", "v₂"], signed=True)
    plots.show(
        fig,
        "The mean image of each digit, above its first two directions, which add ink on one side "
        "of the digit's strokes and remove it from the other.",
    )


def digits_rebuilt(X: Matrix, labels: ArrayLike, versions: Mapping[str, ArrayLike]) -> None:
    """The first row of each label, above its versions. Each name comes with the share lost."""
    picks = np.unique(labels, return_index=True)[1]
    rows = [X[picks], *(np.asarray(version)[picks] for version in versions.values())]
    names = [f"{name}\n{lost(X, version):.0%} lost" for name, version in versions.items()]
    fig, ax = plots.figure(size=(8.6, 0.8 * len(rows)))
    plots.image_grid(ax, rows, ["test image", *names], limit=255)
    plots.show(
        fig,
        "Ten test digits and their reconstructions. The local models give sharper digits than a "
        "global model with as many components.",
    )
