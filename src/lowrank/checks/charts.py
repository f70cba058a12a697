"""Statements about what a figure shows, whichever calls drew it."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lowrank.checks import drawings
from lowrank.checks.calls import under_way
from lowrank.checks.handles import described
from lowrank.checks.outcome import CheckFailed
from lowrank.checks.requests import Call
from lowrank.checks.slips import TOLERANCE, Hints, listed

Points = NDArray[np.float64]  # (n, 2)


@dataclass(frozen=True)
class Plot:
    """What one Axes shows."""

    points: Points  # every marker
    lines: list[Points]
    bars: Points  # each one's centre and length
    images: list[NDArray[Any]]
    legend: list[str]
    groups: dict[str, Points]  # for each entry of the legend, the points that look like it
    title: str
    xlabel: str
    ylabel: str
    xscale: str
    yscale: str
    xlim: tuple[float, float]
    ylim: tuple[float, float]
    xticks: list[str]
    yticks: list[str]
    fresh: bool  # whether the last call made the figure


def plot(result: Any, name: str = "the plot", *, panel: int | None = None) -> Plot:
    """What an Axes or a figure shows. For None, what the last call drew.

    Of several Axes, `panel` picks one, counting from 0.
    """
    if trial := under_way.get():
        panels = trial.link.call(trial.link.latest_name, Call((result,), via=drawings.read))
    else:
        panels = drawings.read(None, result)
    if not panels:
        if result is None:
            raise CheckFailed("it drew nothing, and returned None", "Is a `return` missing?")
        raise CheckFailed(f"expected a figure or its Axes for {name}, but got {described(result)}")
    if len(panels) > 1 if panel is None else len(panels) <= panel:
        wanted = "one panel" if panel is None else f"at least {panel + 1} panels"
        failure = CheckFailed(f"expected {wanted} in {name}, but it has {len(panels)}")
        failure.for_author = "Choose one with `panel=`."
        raise failure
    return Plot(**panels[panel or 0])


def _same_rows(actual: Points, expected: Points, tol: float) -> bool:
    """Whether each point has as many neighbours in one array as in the other."""
    from scipy.spatial import KDTree

    if actual.shape != expected.shape or not actual.size:
        return actual.shape == expected.shape
    scale = np.abs(expected).max(axis=0)
    scale[scale == 0] = 1
    counts = (
        KDTree(points / scale).query_ball_point(expected / scale, tol, np.inf, return_length=True)
        for points in (actual, expected)
    )
    return bool(np.array_equal(*counts))


def same_points(
    actual: ArrayLike,
    expected: ArrayLike,
    name: str,
    hints: Hints = None,
    *,
    tol: float = TOLERANCE,
) -> None:
    """Two (n, 2) arrays hold the same rows, in any order."""
    got, target = np.asarray(actual, float), np.asarray(expected, float)
    if np.isfinite(got).all() and _same_rows(got, target, tol):
        return
    failure = CheckFailed(
        f"the points of {name} are not in the right places",
        listed(hints, lambda sign: _same_rows(got, np.asarray(sign, float), tol)),
    )
    if len(got) != len(target):
        failure.seen = f"expected {len(target)} points in {name}, but got {len(got)}"
    elif np.isfinite(got).all() and _same_rows(got, target[:, ::-1], tol):
        failure.slip = "The horizontal and vertical axes are swapped."
    raise failure
