"""Figures for "The SVD by hand". Each takes the student's function, or its results."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from numpy.typing import ArrayLike

from lowrank import plots, widgets
from lowrank.checks.cases import Matrix

_ANGLES = np.linspace(0, 2 * np.pi, 121)
_CIRCLE = np.array([np.cos(_ANGLES), np.sin(_ANGLES)])
# No rotation turns an F into its mirror image, so it gives a reflection away.
_LETTER = np.array([[-2, -2, 3, 3, 0, 0, 2, 2, 0, 0], [-4, 4, 4, 2, 2, 1, 1, -1, -1, -4]]) / 6.5
_COLOURS = (plots.RED, plots.BLUE)
_IDENTITY = np.eye(2)
_STAGES = ("Start", r"After $V^\top$", "After $S$", "After $U$")


def _plane(ax: Axes, title: str, reach: float) -> None:
    plots.equal_axes(ax, reach, cross=True)
    ax.locator_params(nbins=4)
    ax.set_title(title)


def _grid(ax: Axes, M: Matrix) -> None:
    """Where M sends the grid of unit squares."""
    upright = np.array([[(x, -12), (x, 12)] for x in range(-12, 13)])
    lines = np.concatenate([upright, upright[..., ::-1]]) @ M.T
    ax.add_collection(LineCollection(list(lines), color=plots.GREY, linewidth=0.5, alpha=0.5))


def _disc(ax: Axes, M: Matrix) -> None:
    """Where M sends the unit circle and the letter in it. The circle itself stays, dashed."""
    ax.plot(*_CIRCLE, "--", color=plots.GREY, linewidth=1)
    ax.fill(*(M @ _LETTER), color=plots.ORANGE, alpha=0.45, linewidth=0)
    ax.plot(*(M @ _CIRCLE), color=plots.INK, linewidth=1.3)


def _pair(ax: Axes, columns: Matrix, labels: Sequence[str]) -> None:
    # Rounding hides an arrow that is zero but for rounding error.
    for vector, label, colour in zip(columns.round(5).T, labels, _COLOURS, strict=True):
        plots.arrow(ax, vector, label, color=colour)


def _numbers(vector: ArrayLike, digits: int) -> str:
    text = ", ".join(f"{entry:z.{digits}f}" for entry in np.ravel(vector))
    return text.replace("-", "\N{MINUS SIGN}")


def action(A: Matrix, x: Matrix) -> None:
    """The plane before and after A."""
    fig, axes = plots.figure(1, 2, (7.4, 4.0))
    for ax, M, title, name in zip(
        axes, (_IDENTITY, A), ("Before", "After"), ("", "A"), strict=True
    ):
        _grid(ax, M)
        _disc(ax, M)
        plots.arrow(ax, M @ x, f"${name}x$", color=plots.BLUE)
        _plane(ax, title, 8.5)
    plots.show(
        fig,
        "A square grid becomes a slanted one, the unit circle becomes a tilted ellipse, and the "
        "vector (2, 1) becomes (0, 7).",
    )


def gallery(matrices: Mapping[str, ArrayLike]) -> None:
    """What each named 2 x 2 matrix does to the unit circle and the two axes' unit vectors."""
    fig, axes = plots.figure(1, len(matrices), (9, 2.6))
    for ax, (name, entries) in zip(axes, matrices.items(), strict=True):
        M = np.asarray(entries, float)
        _disc(ax, M)
        _pair(ax, M, "12")
        _plane(ax, name, 1.95)
    plots.show(
        fig,
        "A circle holding the letter F is stretched along the axes by a diagonal matrix, turned "
        "by a rotation, mirrored by a reflection, and stretched on a slant by a symmetric matrix.",
    )


def turning_pair(A: Matrix) -> None:
    """Two perpendicular unit vectors on a slider, and their images under A."""

    def draw(degrees: int) -> Figure:
        heading = np.exp(1j * np.deg2rad([degrees, degrees + 90]))
        pair = np.array([heading.real, heading.imag])
        images = A @ pair
        lengths = np.linalg.norm(images, axis=0)
        between = np.rad2deg(np.arccos(images[:, 0] @ images[:, 1] / lengths.prod()))
        fig, (left, right) = plots.figure(1, 2, (7.2, 3.9))
        _disc(left, _IDENTITY)
        _pair(left, pair, "12")
        _plane(left, "Before: 90° apart, lengths 1, 1", 1.5)
        _disc(right, A)
        _pair(right, images, "12")
        _plane(right, f"After: {between:.0f}° apart, lengths {_numbers(lengths, 2)}", 5.5)
        return fig

    widgets.explore(
        draw,
        "Two perpendicular arrows on the unit circle, and their images on an ellipse, which are "
        "not perpendicular.",
        [{"degrees": 34}, {"degrees": 124}],
        degrees=widgets.Slider("angle of arrow 1", range(0, 181, 2), 0, "{}°"),
    )


def _stage_matrices(factors: Sequence[Matrix], svd_steps: Callable[..., Any]) -> list[Matrix]:
    """The map so far, at the start and after each step, read from the axes' unit vectors."""
    images = np.array([svd_steps(*factors, unit.copy()) for unit in _IDENTITY], float)
    return [_IDENTITY, *images.transpose(1, 2, 0)]


def _circle_stages(axes: Sequence[Axes], stages: Sequence[Matrix], V: Matrix, reach: float) -> None:
    for ax, M, title, side in zip(axes, stages, _STAGES, (1.6, 1.6, reach, reach), strict=True):
        _disc(ax, M)
        _pair(ax, M @ V, "12")
        _plane(ax, title, side)
        ticks = (-int(side), int(side))  # few, since ticks take most of a redraw's time
        ax.set(xticks=ticks, yticks=ticks)


def three_steps(factors: Sequence[ArrayLike], x: Matrix, svd_steps: Callable[..., Any]) -> None:
    """The unit circle, and below it the grid and x, through the three factors."""
    matrices = [np.asarray(factor, float) for factor in factors]
    stages = _stage_matrices(matrices, svd_steps)
    fig, (top, bottom) = plots.figure(2, 4, (9, 5.0))
    _circle_stages(top, stages, matrices[2], 5.8)
    for ax, M, reach in zip(bottom, stages, (3, 3, 8, 8), strict=True):
        _grid(ax, M)
        plots.arrow(ax, M @ x)
        _plane(ax, f"({_numbers(M @ x, 2)})", reach)
    plots.show(
        fig,
        "Four stages. Two perpendicular arrows on a circle are laid along the axes, stretched to "
        "make an ellipse, and carried to their final directions. Below, x goes the same way.",
    )


def any_matrix(svd_factors: Callable[..., Any], svd_steps: Callable[..., Any]) -> None:
    """The three stages of a 2 x 2 matrix whose entries are on sliders."""

    def draw(a: float, b: float, c: float, d: float) -> Figure:
        U, S, V = (np.asarray(part, float) for part in svd_factors(np.array([[a, b], [c, d]])))
        # Signs that keep the picture steady: the first arrow points upwards, and V is a rotation.
        signs = np.copysign(1, V[1, 0]) * np.array([1, np.sign(np.linalg.det(V))])
        U, V = U * signs, V * signs
        fig, axes = plots.figure(1, 4, (9, 2.8))
        _circle_stages(axes, _stage_matrices((U, S, V), svd_steps), V, 4.6)
        last = "rotates" if np.linalg.det(U) > 0 else "reflects"
        steps = ("Start", "Vᵀ rotates", f"S scales by {_numbers(np.diag(S), 2)}", f"U {last}")
        for ax, title in zip(axes, steps, strict=True):
            ax.set_title(title)
        fig.suptitle(f"determinant {_numbers(a * d - b * c, 2)}")
        return fig

    entries = [step / 4 for step in range(-8, 9)]
    widgets.explore(
        draw,
        "A shear in three stages: the circle is rotated, stretched, and rotated again.",
        [{"c": 2.0}, {"c": 2.0, "d": 0.0}],
        a=widgets.Slider("top left", entries, 2.0),
        b=widgets.Slider("top right", entries, 2.0),
        c=widgets.Slider("bottom left", entries, 0.0),
        d=widgets.Slider("bottom right", entries, 2.0),
    )


def full_and_thin(tall: Matrix, factors: Sequence[ArrayLike]) -> None:
    """The full factors of a tall matrix, with the thin ones outlined."""
    U, S, V = (np.asarray(factor, float) for factor in factors)
    m, n = tall.shape
    fig, axes = plots.figure(1, 4, (8.4, 3.4), width_ratios=(n, m, n, n))
    named = {"matrix": tall, "$U$": U, "$S$": S, r"$V^\top$": V.T}
    for ax, (name, M) in zip(axes, named.items(), strict=True):
        plots.heat_map(ax, M, f"{name}, {M.shape[0]} × {M.shape[1]}", 1.6 * np.abs(M).max(), 2)
    for ax, rows, sign in zip(axes[1:], (m, n, n), "=××", strict=True):
        ax.add_patch(Rectangle((-0.5, -0.5), n, rows, fill=False, linewidth=2.5, clip_on=False))
        ax.set_ylabel(sign, rotation=0, size=15, va="center", ha="right")
    plots.show(
        fig,
        f"A {m} by {n} matrix as a product of three. Outlines mark the first {n} columns of U, the "
        f"first {n} rows of S and all of V transposed. The other rows of S are zero.",
    )


def clouds(shapes: Mapping[str, Matrix], svd_factors: Callable[..., Any]) -> None:
    """Clouds of points, each with its singular values and right singular vectors."""
    fig, grid = plots.figure(2, 3, (8.2, 6.0))
    for ax, (name, points) in zip(grid.flat, shapes.items(), strict=True):
        _, S, V = (np.asarray(part, float) for part in svd_factors(points.copy()))
        s = np.diag(S)
        V = V * np.copysign(1, V.sum(axis=0))
        plots.scatter(ax, points, color=plots.GREY, alpha=0.45)
        _pair(ax, V * 1.5 * s / np.sqrt(len(points)), ("$v_1$", "$v_2$"))
        _plane(ax, f"{name}: {_numbers(s, 1)}", 6)
    plots.show(
        fig,
        "Six clouds. A round one and a ring have nearly equal singular values, and a long one has "
        "unequal ones, which turning it does not change. A line has one that is zero. The first "
        "vector of a cloud far from the origin points at the cloud.",
    )


def layers(picture: Matrix, rank_k: Callable[..., Any], count: int) -> None:
    """A small picture's first layers, and their running total."""
    totals = np.array([rank_k(picture.copy(), k) for k in range(1, count + 1)], float)
    fig, (top, bottom) = plots.figure(2, count + 1, (9, 3.4))
    for j, layer in enumerate(np.diff(totals, axis=0, prepend=0)):
        plots.image(top[j], layer, f"layer {j + 1}", signed=True, limit=1.3)
        plots.image(bottom[j], totals[j], f"rank {j + 1}", signed=True, limit=1.3)
    drawn = plots.image(bottom[-1], picture, "the matrix", signed=True, limit=1.3)
    top[-1].set_axis_off()
    fig.colorbar(drawn, cax=top[-1].inset_axes((0.35, 0.05, 0.1, 0.9)), ticks=(-1, 0, 1))
    plots.show(
        fig,
        "A heart drawn in ones and zeros. Each layer is a tartan of rows and columns. Their "
        "running total starts as a blur and ends as the heart.",
    )


def spaces(flat: Matrix, column_basis: ArrayLike, null_basis: ArrayLike) -> None:
    """The null space and the column space of a 2 x 2 matrix of rank 1."""
    fig, (left, right) = plots.figure(1, 2, (7.0, 3.8))
    for ax, M, basis, title, name, line, colour in (
        (left, _IDENTITY, null_basis, "Before", "null space", "-.", plots.RED),
        (right, flat, column_basis, "After", "column space", ":", plots.BLUE),
    ):
        ax.axline((0, 0), tuple(np.ravel(basis)), linestyle=line, color=colour, label=name)
        _disc(ax, M)
        ax.plot(*(M @ np.asarray(null_basis) * [-2, -1, 1, 2]), "s", color=plots.RED)
        _plane(ax, title, 3)
        ax.legend(loc="lower right" if ax is right else "upper right")
    plots.show(
        fig,
        "The unit circle is flattened on to a line, the column space. Four points on another "
        "line, the null space, all land on the origin.",
    )
