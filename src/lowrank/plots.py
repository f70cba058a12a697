"""The course's look, and the pieces from which its figures are made.

    fig, ax = plots.figure()
    plots.scatter(ax, X)
    plots.show(fig, "A cloud of points that rises to the right.")

Figures are made without pyplot, so none appears until it is shown, and none needs closing.
"""

import base64
import html
import io
from collections.abc import Mapping, Sequence
from itertools import cycle
from typing import Any

import matplotlib
import numpy as np
from IPython.display import display
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.image import AxesImage
from matplotlib.patheffects import withStroke
from matplotlib.rcsetup import cycler
from matplotlib.ticker import MaxNLocator, PercentFormatter
from numpy.typing import ArrayLike
from PIL import Image

# Okabe and Ito's colours, which stay distinct under the common kinds of colour blindness.
BLUE, RED, GREEN, ORANGE, PURPLE, SKY = PALETTE = (
    "#0072B2",
    "#D55E00",
    "#009E73",
    "#E69F00",
    "#CC79A7",
    "#56B4E9",
)
INK, GREY, PALE = "#222222", "#808080", "#DDDDDD"
MARKERS = ("o", "^", "s", "D", "v", "P", "X", "<", ">", "*")
SIGNED = "RdBu_r"  # blue below zero, white at zero, red above

_STYLE: dict[Any, Any] = {
    "figure.dpi": 100,
    "figure.figsize": (6.0, 3.4),
    "figure.facecolor": "white",
    "figure.titlesize": 11,
    "font.size": 10,
    "text.color": INK,
    "axes.facecolor": "white",
    "axes.edgecolor": GREY,
    "axes.labelcolor": INK,
    "axes.titlesize": 10.5,
    "axes.titley": 1.0,  # a fixed height spares measuring every tick label on each redraw
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.prop_cycle": cycler(color=PALETTE),
    "grid.color": PALE,
    "legend.frameon": False,
    "legend.fontsize": 9,
    "lines.linewidth": 1.8,
    "lines.markersize": 5,
    "xtick.labelsize": 9,
    "ytick.labelsize": 9,
}


def use_style() -> None:
    """Give every later figure, the student's own too, the course's look."""
    matplotlib.rcParams.update(_STYLE)


# Making and showing a figure.


def figure(
    rows: int = 1, columns: int = 1, size: tuple[float, float] | None = None, **options: Any
) -> tuple[Figure, Any]:
    """A figure and its axes, as from `plt.subplots`. `size` is in inches; 9 fills the page."""
    size = size or (min(9.0, 1.0 + 3.6 * columns), 0.4 + 2.9 * rows)
    fig = Figure(figsize=size, layout="constrained", facecolor="white")
    return fig, fig.subplots(rows, columns, **options)


def to_png(fig: Figure) -> bytes:
    """The figure as an opaque picture."""
    canvas = FigureCanvasAgg(fig)
    canvas.draw()
    file = io.BytesIO()
    Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB").save(file, "png")
    return file.getvalue()


def img_tag(picture: bytes, alt: str, kind: str = "image/png") -> str:
    """The picture as HTML, the only form in which its description reaches JupyterLab's page."""
    source = f"data:{kind};base64,{base64.b64encode(picture).decode()}"
    return f'<img alt="{html.escape(alt)}" style="max-width:100%" decoding="sync" src="{source}">'


def publish(
    picture: bytes, alt: str, before: str = "", after: str = "", kind: str = "image/png", **how: Any
) -> None:
    """Output one described picture, between two pieces of HTML. `how` goes to `display`."""
    bundle = {
        "text/html": before + img_tag(picture, alt, kind) + after,
        kind: base64.b64encode(picture).decode(),
        "text/plain": alt,
    }
    display(bundle, metadata={kind: {"alt": alt}}, raw=True, **how)


def show(fig: Figure, alt: str) -> None:
    """Show the figure. `alt` says what it shows, for a reader who cannot see it."""
    publish(to_png(fig), alt)


# Geometry.


def equal_axes(
    ax: Axes, reach: float | None = None, centre: ArrayLike = (0, 0), *, cross: bool = False
) -> None:
    """Make a unit as long on both axes. Show `reach` around `centre`, and lines through zero."""
    if reach is None:
        ax.set_aspect("equal", adjustable="datalim")
    else:
        x, y = np.asarray(centre, float)
        ax.set(xlim=(x - reach, x + reach), ylim=(y - reach, y + reach), aspect="equal")
    ax.locator_params(nbins=5, steps=[1, 2, 5, 10])
    if cross:
        ax.axhline(0, color=PALE, linewidth=1, zorder=0)
        ax.axvline(0, color=PALE, linewidth=1, zorder=0)


def scatter(
    ax: Axes,
    points: ArrayLike,
    labels: ArrayLike | None = None,
    names: Sequence[str] | Mapping[Any, str] | None = None,
    **style: Any,
) -> None:
    """Rows of `points (n, 2)` on equal axes. Each label gets a colour and a marker of its own.

    With `names`, a legend calls each label `names[label]`.
    """
    points = np.asarray(points)
    groups = np.zeros(len(points), int) if labels is None else np.asarray(labels)
    for group, colour, marker in zip(np.unique(groups), cycle(PALETTE), cycle(MARKERS)):
        look = {"s": 14, "alpha": 0.65, "linewidths": 0, "color": colour, "marker": marker}
        name = None if names is None else names[group]
        x, y = points[groups == group].T
        ax.scatter(x, y, **{**look, "label": name, **style})
    if names is not None:
        ax.legend(markerscale=1.5, handletextpad=0.2)
    ax.set_aspect("equal")


def arrow(
    ax: Axes, vector: ArrayLike, label: str = "", start: ArrayLike = (0, 0), color: str = INK
) -> None:
    """An arrow from `start` along `vector`, with its label just past the tip."""
    (x, y), (dx, dy) = np.asarray(start, float), np.asarray(vector, float)
    tip, length = (x + dx, y + dy), np.hypot(dx, dy)
    if length == 0:
        return
    shaft = {"arrowstyle": "-|>", "color": color, "linewidth": 2, "shrinkA": 0, "shrinkB": 0}
    ax.annotate("", tip, (x, y), arrowprops=shaft, annotation_clip=False).set_in_layout(False)
    ax.update_datalim([(x, y), tip])
    ax.autoscale_view()
    ax.annotate(
        label,
        tip,
        (11 * dx / length, 11 * dy / length),
        textcoords="offset points",
        color=color,
        fontsize=11,
        ha="center",
        va="center",
        path_effects=[withStroke(linewidth=3, foreground="white")],
    )


# Matrices and images.


def _reach(values: ArrayLike) -> float:
    return float(np.nanmax(np.abs(values))) or 1.0


def _bare(ax: Axes, title: str) -> None:
    ax.set(title=title, xticks=[], yticks=[])
    ax.spines[:].set_visible(False)


def heat_map(
    ax: Axes, matrix: ArrayLike, title: str = "", limit: float | None = None, digits: int = 1
) -> AxesImage:
    """A small matrix with its numbers written in, coloured from `-limit` to `limit`."""
    matrix = np.atleast_2d(np.asarray(matrix, float))
    limit = limit or _reach(matrix)
    for (row, column), value in np.ndenumerate(matrix):
        text = f"{value:z.{digits}f}".replace("-", "\N{MINUS SIGN}")
        colour = "white" if abs(value) > 0.65 * limit else INK
        size = 10 if matrix.size <= 16 else 8
        ax.text(column, row, text, c=colour, size=size, ha="center", va="center", in_layout=False)
    return image(ax, matrix, title, signed=True, limit=limit)


def image(
    ax: Axes,
    pixels: ArrayLike,
    title: str = "",
    *,
    signed: bool = False,
    limit: float | None = None,
) -> AxesImage:
    """One picture, black at 0 and white at `limit`: by default 255 for integers, 1 for floats.

    A `signed` picture runs from blue at `-limit` to red at `limit`, by default its largest size.
    """
    pixels = np.asarray(pixels)
    _bare(ax, title)
    if signed:
        limit = limit or _reach(pixels)
        return ax.imshow(pixels, cmap=SIGNED, vmin=-limit, vmax=limit, interpolation="nearest")
    limit = limit or (255 if pixels.dtype.kind in "iu" else 1)
    return ax.imshow(np.clip(pixels / limit, 0, 1), cmap="gray", vmin=0, vmax=1)


def image_grid(
    ax: Axes,
    rows: Sequence[ArrayLike],
    row_names: Sequence[str] = (),
    column_names: Sequence[str] = (),
    *,
    signed: bool = False,
    limit: float | None = None,
) -> AxesImage:
    """Rows of small images, scaled as by `image`, on one axes: far quicker than one axes each.

    Each row is `(count, h, w)`, or `(count, h * h)` for flattened square images.
    """
    tiles = np.stack([np.asarray(row) for row in rows])
    if tiles.ndim == 3:
        side = round(tiles.shape[2] ** 0.5)
        tiles = tiles.reshape(*tiles.shape[:2], side, side)
    if tiles.dtype.kind in "iu" and not signed:
        limit = limit or 255
    gap = 2
    # Matplotlib leaves NaN blank, which parts the tiles.
    spaced = np.pad(tiles.astype(float), [(0, 0)] * 2 + [(0, gap)] * 2, constant_values=np.nan)
    mosaic = np.block([list(row) for row in spaced])[:-gap, :-gap]
    drawn = image(ax, mosaic, signed=signed, limit=limit)
    drawn.set_interpolation("nearest")
    height, width = tiles.shape[2:]
    for axis, names, side in ((ax.yaxis, row_names, height), (ax.xaxis, column_names, width)):
        axis.set_ticks(np.arange(len(names)) * (side + gap) + (side - 1) / 2, names)
    ax.tick_params(length=0)
    return drawn


# Spectra.


def _count_components(ax: Axes, name: str) -> None:
    ax.set_xlabel(name)
    ax.xaxis.set_major_locator(MaxNLocator(nbins="auto", integer=True, steps=[1, 2, 5, 10]))


def scree(ax: Axes, values: ArrayLike, name: str = "variance", **style: Any) -> None:
    """One value per component, counted from 1: bars for up to 20, otherwise a curve."""
    values = np.asarray(values)
    draw = ax.bar if len(values) <= 20 else ax.plot
    draw(np.arange(1, len(values) + 1), values, **style)
    ax.set_ylabel(name)
    _count_components(ax, "component")


def cumulative(ax: Axes, shares: ArrayLike, level: float | None = None, **style: Any) -> None:
    """The running total of each component's share, with a dashed line at `level`."""
    totals = np.cumsum(shares)
    marker = "o" if len(totals) <= 20 else ""
    ax.plot(np.arange(1, len(totals) + 1), totals, **{"marker": marker, **style})
    if level is not None:
        ax.axhline(level, color=GREY, linestyle="--", linewidth=1)
    ax.set(ylim=(0, 1.05), ylabel="share of the variance")
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    _count_components(ax, "components kept")
