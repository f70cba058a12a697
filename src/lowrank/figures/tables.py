"""Figures for "Wine and iris". Each takes the student's function, or its results."""

from collections.abc import Callable, Sequence
from itertools import combinations, product
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure
from matplotlib.patches import Circle
from numpy.typing import ArrayLike
from sklearn.decomposition import PCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from lowrank import plots, widgets
from lowrank.checks.cases import Matrix

CULTIVARS = ("cultivar 1", "cultivar 2", "cultivar 3")
SPECIES = ("setosa", "versicolor", "virginica")
_LINES = ("-", "--", ":")


def _legend_below(fig: Figure, ax: Axes, names: Sequence[str]) -> None:
    marks = ax.collections[: len(names)]
    fig.legend(marks, names, loc="outside lower center", ncols=len(names), markerscale=1.6)


def _name_scores(ax: Axes, shares: ArrayLike, numbers: Sequence[int] = (1, 2)) -> None:
    across, up = (f"score {j} ({s:.1%})" for j, s in zip(numbers, np.ravel(shares), strict=True))
    ax.set(xlabel=across, ylabel=up)


def _feature_rows(ax: Axes, features: Sequence[str]) -> None:
    ax.set_yticks(range(len(features)), features)
    ax.set_ylim(len(features) - 0.5, -0.5)
    ax.tick_params(axis="y", length=0)


def gaps(table: pd.DataFrame) -> None:
    """Where a table's missing values lie, and the rows that they touch."""
    missing = table.isna().to_numpy().T
    fig, ax = plots.figure(size=(8.6, 3.2))
    shades = ListedColormap(["white", plots.PALE, plots.INK])
    ax.imshow(missing.astype(int) + missing.any(axis=0), cmap=shades, vmin=0, vmax=2, aspect="auto")
    _feature_rows(ax, list(table.columns))
    ax.set(xlabel="wine", title="Missing values (black) and the wines that have one (grey)")
    plots.show(fig, "A thin scatter of missing values touches about half of the wines.")


def pair_plot(table: pd.DataFrame, labels: ArrayLike, names: Sequence[str]) -> None:
    """Every column against every other, with each column's histograms on the diagonal."""
    X, labels, count = table.to_numpy(), np.asarray(labels), table.shape[1]
    fig, grid = plots.figure(count, count, (7.2, 6.2), sharex="col", sharey="row")
    for row, column in product(range(count), repeat=2):
        ax = grid[row, column]
        if row == column:
            edges, tally = np.histogram_bin_edges(X[:, row], 14), ax.twinx()
            for label, line in zip(np.unique(labels), _LINES, strict=True):
                tally.hist(X[labels == label, row], edges, histtype="step", linestyle=line, lw=1.4)
            tally.set_axis_off()
        else:
            plots.scatter(ax, X[:, [column, row]], labels, s=9)
            ax.set_aspect("auto")
        ax.set(xlabel=table.columns[column], ylabel=table.columns[row])
        ax.label_outer()
    _legend_below(fig, grid[1, 0], names)
    plots.show(
        fig,
        f"Scatter plots of each pair among {', '.join(table.columns)}. Every panel parts the "
        "three groups to some degree, and none parts them all.",
    )


def spreads(table: pd.DataFrame) -> None:
    """Each column's variance, on a logarithmic axis."""
    variances = table.var().sort_values(ascending=False)
    fig, ax = plots.figure(size=(6.6, 3.3))
    ax.plot(variances.to_numpy(), range(len(variances)), "o")
    _feature_rows(ax, list(variances.index))
    ax.set(xscale="log", xlabel="variance, in the square of each column's own unit")
    ax.grid()
    plots.show(
        fig,
        "The variances span nearly seven powers of ten. Proline's is by far the largest, and "
        "magnesium's is next.",
    )


def units(table: pd.DataFrame, labels: ArrayLike, standardize: Callable[..., Any]) -> None:
    """Two components of the wines, with or without scaling, as one feature's unit changes."""
    features = list(table.columns)
    rows = np.arange(len(features))

    def draw(scaled: bool, pair: tuple[int, int], feature: str, factor: float) -> Figure:
        X = table.to_numpy(dtype=float, copy=True)
        X[:, features.index(feature)] *= factor
        model, shown = PCA(4, svd_solver="full"), [j - 1 for j in pair]
        scores = model.fit_transform(standardize(X) if scaled else X)[:, shown]
        fig, (left, right) = plots.figure(1, 2, (8.6, 3.9))
        plots.scatter(left, scores, labels, CULTIVARS)
        plots.equal_axes(left, 1.25 * np.abs(scores).max())
        left.legend(loc="upper center", ncols=3, columnspacing=0.3, handletextpad=0, borderpad=0)
        left.set(xticks=[], yticks=[], title="Standardised" if scaled else "Not standardised")
        _name_scores(left, model.explained_variance_ratio_[shown], pair)
        for j, shift, marker, colour in zip(
            pair, (-0.16, 0.16), "oD", (plots.INK, plots.PURPLE), strict=True
        ):
            weights = model.components_[j - 1]
            right.hlines(rows + shift, 0, weights, color=colour)
            right.plot(weights, rows + shift, marker, c=colour, ms=4, label=f"component {j}")
        _feature_rows(right, features)
        right.set(xlim=(-1.05, 1.05), xticks=[-1, 0, 1], xlabel="weight in the direction")
        right.legend(loc="lower center", bbox_to_anchor=(0.5, 0.98), ncols=2, handletextpad=0)
        return fig

    pairs = {f"{i} and {j}": (i, j) for i, j in combinations(range(1, 5), 2)}
    widgets.explore(
        draw,
        "Unscaled, the wines' first two scores lie almost on a line. The first component is "
        "proline alone, and the second magnesium alone.",
        [{"factor": 0.001}, {"feature": "hue", "factor": 10_000}, {"scaled": True}],
        scaled=widgets.Switch("standardise"),
        pair=widgets.Menu("components", pairs, (1, 2)),
        feature=widgets.Menu("feature", features, "proline"),
        factor=widgets.Slider("multiplied by", [10.0**j for j in range(-4, 6)], 1.0),
    )


def projection(scores: ArrayLike, shares: ArrayLike, labels: ArrayLike) -> None:
    """The wines in their first two standardised components."""
    fig, ax = plots.figure(size=(5.6, 4.2))
    plots.scatter(ax, scores, labels, s=22)
    plots.equal_axes(ax, cross=True)
    _name_scores(ax, shares)
    _legend_below(fig, ax, CULTIVARS)
    plots.show(fig, "The three cultivars form three groups along a V, touching only at the edges.")


def _loading_arrows(ax: Axes, tips: Matrix, features: Sequence[str], reach: float) -> None:
    """Arrows, each named where its line reaches the rim, or just above if that place is taken."""
    rim = reach * tips / np.linalg.norm(tips, axis=1, keepdims=True)
    free_from = {"left": -np.inf, "right": -np.inf}
    for j in np.argsort(rim[:, 1]):
        align = "left" if rim[j, 0] >= 0 else "right"
        place = rim[j, 0], max(rim[j, 1], free_from[align])
        free_from[align] = place[1] + 0.085 * reach
        plots.arrow(ax, tips[j])
        ax.plot(*zip(tips[j], place, strict=True), ":", c=plots.INK, lw=0.7)
        ax.text(*place, f" {features[j]} ", ha=align, va="center", size=9)


def biplot(scores: ArrayLike, loadings: ArrayLike, labels: ArrayLike, table: pd.DataFrame) -> None:
    """The wines as points and their features as arrows, in the plane of two components."""
    scores, tips = np.asarray(scores), np.asarray(loadings)
    # The two results may come with different signs. A loading has the sign of its covariance.
    tips = tips * np.sign(np.sum(tips * (table.to_numpy().T @ scores), axis=0))
    radius = 2.5
    fig, ax = plots.figure(size=(7.6, 5.8))
    plots.scatter(ax, scores / scores.std(axis=0), labels, alpha=0.5, s=18)
    _legend_below(fig, ax, CULTIVARS)
    ax.add_patch(Circle((0, 0), radius, fill=False, color=plots.GREY, linestyle="--"))
    _loading_arrows(ax, radius * tips, list(table.columns), 1.08 * radius)
    plots.equal_axes(ax, 1.22 * radius, cross=True)
    ax.set(xticks=[], yticks=[])
    ax.set_title("Component 1 runs across and component 2 up; the circle has loadings of length 1")
    ax.spines[:].set_visible(False)
    plots.show(
        fig,
        "A biplot of the wines. Flavanoids and total phenols point along the first component, and "
        "colour intensity and alcohol mostly along the second.",
    )


def loading_table(loadings: ArrayLike, features: Sequence[str]) -> None:
    """The loadings as numbers, one row per feature."""
    count = np.shape(loadings)[1]
    fig, ax = plots.figure(size=(5.2, 0.6 + 0.25 * len(features)))
    plots.heat_map(ax, loadings, limit=1, digits=2)
    _feature_rows(ax, list(features))
    ax.set_xticks(range(count), [f"score {j + 1}" for j in range(count)])
    ax.tick_params(length=0)
    ax.set_aspect("auto")
    plots.show(fig, "A table of each feature's correlation with each of the first scores.")


def _decision_regions(ax: Axes, points: Matrix, labels: ArrayLike) -> None:
    """The points over the regions that LDA gives their classes, with its mistakes ringed."""
    model = LinearDiscriminantAnalysis().fit(points, labels)
    plots.scatter(ax, points, labels)
    ax.set_aspect("auto")
    xs, ys = np.meshgrid(np.linspace(*ax.get_xlim(), 300), np.linspace(*ax.get_ylim(), 300))
    regions = model.predict(np.column_stack([xs.ravel(), ys.ravel()])).reshape(xs.shape)
    ax.pcolorfast(
        ax.get_xlim(), ax.get_ylim(), regions, cmap=ListedColormap(plots.PALETTE[:3]), alpha=0.13
    )
    wrong = points[model.predict(points) != labels]
    ax.scatter(
        wrong[:, 0], wrong[:, 1], s=60, facecolors="none", edgecolors=plots.INK, linewidths=0.7
    )


def iris_components(
    scores: ArrayLike, shares: ArrayLike, labels: ArrayLike, lda_accuracy: Callable[..., Any]
) -> None:
    """LDA on the flowers' first two scores."""
    scores = np.array(scores)
    fig, ax = plots.figure(size=(5.6, 4.4))
    _decision_regions(ax, scores, labels)
    _name_scores(ax, shares)
    accuracy = np.asarray(lda_accuracy(scores, np.array(labels))).item()
    ax.set(title=f"LDA on two components: {accuracy:.1%} right (mistakes ringed)", aspect="equal")
    _legend_below(fig, ax, SPECIES)
    plots.show(
        fig,
        "Straight boundaries part the plane into three regions. Setosa lies far from the others, "
        "and the ten mistakes are where versicolor meets virginica.",
    )


def iris_pairs(table: pd.DataFrame, labels: ArrayLike, lda_accuracy: Callable[..., Any]) -> None:
    """LDA on each of the six pairs of raw measurements."""
    fig, grid = plots.figure(2, 3, (8.8, 5.6))
    for ax, (across, up) in zip(grid.flat, combinations(table.columns, 2), strict=True):
        points = table[[across, up]].to_numpy(copy=True)
        _decision_regions(ax, points, labels)
        accuracy = np.asarray(lda_accuracy(points, np.array(labels))).item()
        ax.set(xlabel=across, ylabel=up, title=f"{accuracy:.1%}")
    _legend_below(fig, grid[0, 0], SPECIES)
    plots.show(
        fig,
        "LDA on six pairs of measurements. The two sepal measurements give 80%, and every pair "
        "that includes a petal measurement gives over 95%.",
    )
