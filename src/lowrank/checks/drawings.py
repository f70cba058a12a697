"""The figures that a student's code opens, and what an Axes shows. This runs on their side."""

import sys
from collections.abc import Iterator
from typing import Any

import numpy as np

latest: list[Any] = []  # the figures that the last call of an answer opened


def _pyplot() -> Any:
    return sys.modules.get("matplotlib.pyplot")


class Easel:
    """Close the figures that open in this block, as the end of a cell would, but unshown.

    Meanwhile `plt.show()` does nothing, since it would close them before they are read.
    """

    opened: list[Any]

    def __enter__(self) -> "Easel":
        self._pyplot = _pyplot()
        self._before = self._pyplot.get_fignums() if self._pyplot else ()
        if self._pyplot:
            self._show, self._pyplot.show = self._pyplot.show, lambda *_, **__: None
        return self

    def __exit__(self, *_: object) -> None:
        if self._pyplot:
            self._pyplot.show = self._show
        self.opened = []
        if pyplot := _pyplot():
            for number in pyplot.get_fignums():
                if number not in self._before:
                    self.opened.append(pyplot.figure(number))
                    pyplot.close(number)


def _axes_in(thing: Any) -> Iterator[Any]:
    from matplotlib.artist import Artist
    from matplotlib.axes import Axes
    from matplotlib.figure import FigureBase

    if isinstance(thing, Axes):
        yield thing
    elif isinstance(thing, FigureBase):
        every: Any = thing.axes
        yield from (ax for ax in every if ax.get_visible() and ax.get_label() != "<colorbar>")
    elif isinstance(thing, Artist):
        yield from _axes_in(thing.axes)
    elif isinstance(thing, list | tuple) or getattr(thing, "dtype", None) == np.dtype(object):
        for part in thing:
            yield from _axes_in(part)
    elif isinstance(getattr(thing, "figure", None), FigureBase):  # such as seaborn's grids
        yield from _axes_in(thing.figure)


def read(_: Any, result: Any) -> list[dict[str, Any]]:
    """A probe: what each Axes in `result` shows. For None, those that the last call drew."""
    if "matplotlib" not in sys.modules:
        return []
    drawn = [ax for ax in _axes_in(latest) if ax.has_data()]
    return [_shown(ax) for ax in dict.fromkeys(drawn if result is None else _axes_in(result))]


def twice(function: Any, *args: Any) -> tuple[Any, Any]:
    """A probe: two calls in a row, as in one cell, with no figure closed between them."""
    return function(*args), function(*args)


def _colour(colour: Any) -> str:
    """Opacity tells no groups apart, but what is wholly clear has no colour."""
    from matplotlib.colors import to_hex, to_rgba

    return to_hex(colour) if to_rgba(colour)[3] else ""


def _shape(path: Any) -> bytes:
    return bytes((np.round(path.vertices, 3) + 0.0).tobytes())


Look = tuple[str, bytes | None]  # a colour and a marker's shape


def _markers(artist: Any) -> Iterator[tuple[Any, Look]]:
    """The place and look of each marker of a line or a scatter."""
    from matplotlib.collections import PathCollection
    from matplotlib.lines import Line2D
    from matplotlib.markers import MarkerStyle

    if isinstance(artist, PathCollection):
        artist.update_scalarmappable()
        colours: Any = artist.get_facecolor()
        if not len(colours) or not colours[:, 3].any():
            colours = artist.get_edgecolor()
        names = [_colour(colour) for colour in colours] or [""]
        shapes = [_shape(path) for path in artist.get_paths()]
        for i, place in enumerate(np.ma.filled(artist.get_offsets(), np.nan)):
            yield place, (names[i % len(names)], shapes[i % len(shapes)])
    elif isinstance(artist, Line2D) and (style := MarkerStyle(artist.get_marker())):
        colour = _colour(artist.get_markerfacecolor()) or _colour(artist.get_markeredgecolor())
        look = colour, _shape(style.get_path().transformed(style.get_transform()))
        # A legend's stand-in has a look, and perhaps no place.
        yield from (
            (place, look) for place in [*np.asarray(artist.get_xydata())] or [(np.nan, np.nan)]
        )


def _entry_look(handle: Any) -> Look:
    for _, look in _markers(handle):
        return look
    colour = handle.get_facecolor() if hasattr(handle, "get_facecolor") else handle.get_color()
    return _colour(np.reshape(colour, -1)[:4] if np.ndim(colour) else colour), None


def _places(rows: Any) -> Any:
    return np.array(rows, float).reshape(-1, 2)


def _groups(entries: dict[str, Look], markers: list[tuple[Any, Look]]) -> dict[str, Any]:
    """Each entry's points: those of its colour, and of its shape too if any has both."""
    looks = {look for _, look in markers}
    colours = {colour for colour, _ in looks}

    def fits(look: Look, entry: Look) -> bool:
        if entry in looks:
            return look == entry
        return look[0] == entry[0] if entry[0] in colours else look[1] == entry[1]

    return {
        text: _places([place for place, look in markers if fits(look, entry)])
        for text, entry in entries.items()
    }


def _bars(ax: Any) -> Iterator[tuple[float, float]]:
    from matplotlib.container import BarContainer

    for container in ax.containers:
        for bar in container if isinstance(container, BarContainer) else ():
            if container.orientation == "horizontal":
                yield bar.get_y() + bar.get_height() / 2, bar.get_width()
            else:
                yield bar.get_x() + bar.get_width() / 2, bar.get_height()


def _shown(ax: Any) -> dict[str, Any]:
    lines = [line for line in ax.lines if line.get_visible()]
    artists = [*lines, *(c for c in ax.collections if c.get_visible())]
    markers = [(p, look) for a in artists for p, look in _markers(a) if np.isfinite(p).all()]
    legend = ax.get_legend() or next(iter(ax.figure.legends), None)
    pairs = zip(legend.get_texts(), legend.legend_handles, strict=False) if legend else ()
    entries = {text.get_text(): _entry_look(handle) for text, handle in pairs if handle}
    titles = [ax.get_title(side) for side in ("center", "left", "right")]
    joined = [line.get_xydata() for line in lines if line.get_linestyle() != "None"]
    return {
        "points": _places([place for place, _ in markers]),
        "lines": [_places(line) for line in joined if len(line)],
        "bars": _places([*_bars(ax)]),
        "images": [np.asarray(image.get_array()) for image in ax.images],
        "legend": [text.get_text() for text in legend.get_texts()] if legend else [],
        "groups": _groups(entries, markers),
        "title": next(filter(None, titles), ax.figure.get_suptitle()),
        "xlabel": ax.get_xlabel(),
        "ylabel": ax.get_ylabel(),
        "xscale": ax.get_xscale(),
        "yscale": ax.get_yscale(),
        "xlim": ax.get_xlim(),
        "ylim": ax.get_ylim(),
        "xticks": [label.get_text() for label in ax.get_xticklabels()],
        "yticks": [label.get_text() for label in ax.get_yticklabels()],
        "fresh": ax.figure in latest or ax.figure.canvas.manager is None,
    }
