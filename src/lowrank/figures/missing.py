"""Figures for "Missing and corrupt entries". Each takes the student's function, or its results."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from scipy.ndimage import gaussian_filter

from lowrank import plots, widgets
from lowrank.checks.cases import Matrix
from lowrank.data.senate import Senate

_POINT = {"arrowstyle": "-", "color": plots.GREY}
_PARTIES = {
    "D": ("Democrat", plots.BLUE, "o"),
    "R": ("Republican", plots.RED, "^"),
    "I": ("independent", plots.GREEN, "s"),
}


def _column_means(X: Matrix) -> Matrix:
    return np.nansum(X, axis=0) / np.maximum(np.isfinite(X).sum(axis=0), 1)


def _scores(chamber: Senate, X: Matrix) -> Matrix:
    """The first two principal scores after filling with means, Republicans to the right."""
    U, s, _ = np.linalg.svd(np.nan_to_num(X - _column_means(X)), full_matrices=False)
    scores = U[:, :2] * s[:2]
    return scores * np.sign(scores[chamber.parties == "R"].sum(axis=0))


def _sorted(chamber: Senate) -> tuple[Any, ...]:
    """An index that puts like senators together, and like roll calls."""
    leaning = _scores(chamber, chamber.votes)[:, 0]
    return np.ix_(np.argsort(leaning), np.argsort(leaning @ np.nan_to_num(chamber.votes)))


def _votes(ax: Axes, votes: Matrix, title: str) -> None:
    plots.image(ax, np.nan_to_num(votes), title, signed=True, limit=1.25).set_cmap("PuOr")
    ax.set_aspect("auto")


def _by_party(ax: Axes, chamber: Senate, x: Matrix, y: Matrix) -> None:
    for party, (name, colour, marker) in _PARTIES.items():
        rows = chamber.parties == party
        ax.plot(x[rows], y[rows], marker, color=colour, label=name, markersize=4, alpha=0.8)


def share_right(guesses: Matrix, votes: Matrix, seen: Matrix) -> float:
    """Of the votes that were cast but are NaN in `seen`, the share with the guess's sign."""
    hidden = np.isnan(seen) & ~np.isnan(votes)
    return float(np.mean(((guesses >= 0) == (votes > 0))[hidden]))


def party_line(chamber: Senate, seen: Matrix) -> Matrix:
    """Each entry as the mean of the votes seen on its side: Republicans, or all the others."""
    republican = chamber.parties == "R"
    means = _column_means(seen[republican]), _column_means(seen[~republican])
    return np.where(republican[:, None], *means)


def roll_calls(chamber: Senate, seen: Matrix) -> None:
    """The whole record, and what is left of it in `seen`."""
    fig, axes = plots.figure(2, 1, (8.6, 4.2))
    order = _sorted(chamber)
    _votes(axes[0], chamber.votes[order], "The record: yea is dark purple, nay orange, a gap white")
    _votes(axes[1], seen[order], "With half of the votes hidden")
    for ax in axes:
        ax.set_yticks([22, 73], ["Democrats", "Republicans"])
    axes[1].set_xlabel("roll calls, sorted by which party favoured them")
    plots.show(
        fig,
        "Senators by roll calls, sorted. The votes form a few large blocks, one for each party on "
        "each side of an issue. With half of the entries blank, the blocks can still be seen.",
    )


def mean_filling(chamber: Senate, tables: Mapping[str, Matrix]) -> None:
    """Each senator's first score, in each of these tables once its gaps hold the column's mean."""
    fig, ax = plots.figure(size=(8.0, 2.9))
    jitter = np.random.default_rng(0).uniform(-0.25, 0.25, len(chamber.votes))
    scores = [_scores(chamber, table)[:, 0] for table in tables.values()]
    for row, score in enumerate(scores):
        _by_party(ax, chamber, score, row + jitter)
    names = [
        f"{name}: s₁ = {np.linalg.norm(z):.0f}" for name, z in zip(tables, scores, strict=True)
    ]
    ax.set_yticks(range(len(tables)), names)
    ax.set(xlabel="first principal score", ylim=(len(tables) - 0.5, -0.5))
    ax.legend(handles=ax.lines[: len(_PARTIES)], loc="lower right")
    plots.show(
        fig,
        "The two parties lie far apart along the first component. The more votes are replaced by "
        "means, the closer both are drawn to zero.",
    )


def shrinkage(A: Matrix, shrink: Callable[..., Any], shrunk: Matrix, tau: float) -> None:
    """The graph of `shrink`, and the singular values of `A` and of `shrunk`."""
    fig, (left, right) = plots.figure(1, 2, (8.6, 3.2), width_ratios=(2, 3))
    x = np.linspace(-3 * tau, 3 * tau, 61)
    left.plot(x, x, ":", color=plots.GREY)
    left.plot(x, shrink(x.copy(), tau))
    plots.equal_axes(left, 3 * tau, cross=True)
    left.set(xlabel="x", title=f"shrink(x, {tau:g})")
    before, after = (np.linalg.svd(M, compute_uv=False) for M in (A, shrunk))
    plots.scree(right, before[:20], "singular value", color=plots.PALE, label="before")
    plots.scree(right, after[:20], "singular value", width=0.5, label="after")
    right.axhline(tau, color=plots.RED, linestyle="--", linewidth=1, label="τ")
    right.set_title(f"The rank falls from {len(before)} to {np.sum(after > 1e-5 * tau)}")
    right.legend()
    plots.show(
        fig,
        "Shrinking is flat at zero between minus tau and tau, and has slope 1 outside. "
        "Applied to the votes' singular values, it lowers the first few and removes the rest.",
    )


def completion(chamber: Senate, runs: Mapping[float, tuple[Matrix, Matrix]]) -> None:
    """`runs` maps a share hidden to the table that was seen, and its completion."""
    order, votes, percents = _sorted(chamber), chamber.votes, [100 * share for share in runs]
    ours = [100 * share_right(L, votes, seen) for seen, L in runs.values()]
    majority = [100 * share_right(_column_means(seen), votes, seen) for seen, _ in runs.values()]
    party = [100 * share_right(party_line(chamber, seen), votes, seen) for seen, _ in runs.values()]

    def draw(share: float) -> Figure:
        (seen, L), at = runs[share], list(runs).index(share)
        fig, (left, middle, right) = plots.figure(1, 3, (9, 3.3))
        _votes(left, seen[order], f"{share:.0%} hidden")
        _votes(middle, L[order], "Completed")
        right.plot(percents, ours, "o-", label=f"soft-impute: {ours[at]:.0f}%")
        right.plot(percents, party, "^:", label=f"the party line: {party[at]:.0f}%")
        right.plot(percents, majority, "x--", label=f"the majority: {majority[at]:.0f}%")
        right.axvline(percents[at], color=plots.GREY, linewidth=1, ymin=0.36)
        right.set(xlim=(0, 100), ylim=(40, 100), xticks=(0, 50, 100), yticks=(50, 75, 100))
        right.set(xlabel="% hidden", title="% of hidden votes right")
        right.legend(loc="lower left")
        return fig

    widgets.explore(
        draw,
        "A table with most votes blank, and its completion, in which the party blocks are back. "
        "About nine hidden votes in ten are right, until nearly all are hidden. The party line "
        "does almost as well, and the overall majority far worse.",
        share=widgets.Slider("share hidden", list(runs), 0.8, "{:.0%}"),
    )


def held_back(
    errors: Mapping[float, tuple[float, float]],
    early: Mapping[float, float] | None = None,
    early_rounds: int = 20,
) -> None:
    """`errors` maps a threshold to the error on the fitted entries, and on those held back.

    `early` maps it to the error on those held back after only `early_rounds`, before it settles.
    """
    fig, ax = plots.figure(size=(6.8, 3.4))
    taus, (fitted, unseen) = list(errors), np.transpose(list(errors.values()))
    if early:
        label = f"held back, {early_rounds} rounds"
        ax.semilogx(list(early), list(early.values()), "^:", label=label)
        shape = (
            f"is high at both ends after {early_rounds} rounds; once settled, it is flat until 8 "
            "and then rises"
        )
    else:
        best = (taus[unseen.argmin()], unseen.min())
        ax.annotate(
            "least", best, (0, 22), textcoords="offset points", ha="center", arrowprops=_POINT
        )
        shape = "falls to a shallow minimum, then rises"
    state = ", settled" if early else ""
    ax.semilogx(taus, unseen, "o-", label=f"held back{state}")
    ax.semilogx(taus, fitted, "x--", label=f"fitted{state}")
    ax.set_xticks(taus, [f"{tau:g}" for tau in taus])
    ax.set(xlabel="threshold τ", ylabel="root mean squared error", ylim=(0, 0.8 if early else 1.05))
    ax.minorticks_off()
    ax.legend(loc="lower right")
    plots.show(
        fig,
        "The error on the fitted entries rises steadily with the threshold. On entries held back, "
        f"it {shape}.",
    )


def inpainting(photograph: Matrix, seen: Matrix, completed: Matrix) -> None:
    """A photograph's surviving pixels, and two ways to fill in the lost ones."""
    lost = np.isnan(seen)
    nearby = gaussian_filter(np.nan_to_num(seen), 1) / gaussian_filter(1.0 - lost, 1)
    fig, axes = plots.figure(2, 2, (7.4, 5.4))
    plots.image(axes[0, 0], photograph, "The original")
    plots.image(axes[0, 1], np.nan_to_num(seen), f"{lost.mean():.0%} of the pixels lost")
    fillings = {"Soft-impute": completed, "Mean of nearby pixels": nearby}
    for ax, (name, filling) in zip(axes[1], fillings.items(), strict=True):
        error = np.sqrt(np.mean((filling - photograph)[lost] ** 2))
        plots.image(ax, np.where(lost, filling, seen), f"{name}: error {error:.3f}")
    plots.show(
        fig,
        "A photograph of a pagoda, the same with most pixels black, and two repairs. Soft-impute "
        "brings the scene back with streaks; averaging nearby pixels is smoother and closer.",
    )


def senators(chamber: Senate, U: Matrix, V: Matrix, seen: Matrix) -> None:
    """The rows of `U`, turned to the principal axes of `U @ V.T`."""
    L = U @ V.T
    points = _scores(chamber, L)
    fig, ax = plots.figure(size=(8.4, 3.6))
    _by_party(ax, chamber, *points.T)
    for name in ("CHAFEE (RI)", "NELSON (NE)"):
        point = points[list(chamber.senators).index(name)]
        ax.annotate(
            name, point, (0, -30), textcoords="offset points", ha="center", arrowprops=_POINT
        )
    plots.equal_axes(ax)
    right = share_right(L, chamber.votes, seen)
    ax.set(xlabel="first axis", ylabel="second axis", title=f"{right:.0%} of hidden votes right")
    ax.legend(loc="upper center")
    plots.show(fig, "The senators form two clusters, one for each party, with a few in between.")


def wild_entry(clean: Matrix, spoiled: Matrix) -> None:
    """The first principal axis of two tables of points that differ in one entry."""
    fig, axes = plots.figure(1, 2, (7.0, 3.7), sharex=True, sharey=True)
    row = np.abs(spoiled - clean).sum(axis=1).argmax()
    for ax, X, title in zip(axes, (clean, spoiled), ("As measured", "One slip"), strict=True):
        mean = X.mean(axis=0)
        x, y = np.linalg.svd(X - mean)[2][0]
        plots.scatter(ax, X)
        ax.plot(*X[row], "D", color=plots.RED)
        ax.axline(mean, mean + (x, y), color=plots.INK, linestyle="--", linewidth=1)
        ax.set_title(f"{title}: first axis at {np.degrees(np.arctan(y / x)):.0f}°")
        plots.equal_axes(ax, 0.62 * spoiled.max(), (clean[:, 0].mean(), spoiled.max() / 2))
    plots.show(
        fig,
        "The first axis runs along a thin cloud of points. When one coordinate of one point is ten "
        "times too large, the axis swings round to point at it.",
    )


def film(frames: Matrix, L: Matrix, S: Matrix, sparse_name: str = "S") -> None:
    """A chosen frame, split by robust PCA and by the truncated SVD of rank 2."""
    U, s, Vt = np.linalg.svd(frames.reshape(len(frames), -1), full_matrices=False)
    plain = (U[:, :2] * s[:2] @ Vt[:2]).reshape(frames.shape)
    L, S = L.reshape(frames.shape), S.reshape(frames.shape)

    def draw(frame: int) -> Figure:
        fig, (top, bottom) = plots.figure(2, 3, (8.6, 4.3))
        at = frame - 1
        plots.image(top[0], frames[at], f"Frame {frame}")
        bottom[0].set_axis_off()
        for axes, low, rest, titles in (
            (top, L, S, ("Robust PCA: L", sparse_name)),
            (bottom, plain, frames - plain, ("Truncated SVD, rank 2", "What it leaves over")),
        ):
            plots.image(axes[1], low[at], titles[0])
            plots.image(axes[2], rest[at], titles[1], signed=True, limit=0.5)
        return fig

    widgets.explore(
        draw,
        "A frame with a bird and a balloon. Robust PCA splits it into the empty scene and those "
        "two alone, while the truncated SVD leaves ghosts along their paths.",
        frame=widgets.Slider("frame", range(1, len(frames) + 1), 12),
    )
