"""A figure with controls, which leaves a still picture wherever controls cannot run.

def draw(k):
    fig, ax = plots.figure()
    ...
    return fig

widgets.explore(draw, "What the first picture shows.", k=widgets.Slider("rank", range(1, 9), 2))
"""

import html
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from types import ModuleType
from typing import Any

from IPython.display import display
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox

from lowrank import plots
from lowrank.checks.advice import describe
from lowrank.checks.outcome import CheckFailed, NotAttempted, Unfinished

Position = Mapping[str, Any]  # a value for each control

_WORKED = "LOWRANK_WORKED"  # set while worked solutions are made
_TO_REVIVE = "<i>To use the controls, run the cells above, and then this one.</i>"
_VIEW = "application/vnd.jupyter.widget-view+json"
# Where controls have died with their kernel, JupyterLab leaves the bare text of an error.
_HIDE_DEAD_CONTROLS = (
    "<style>.jp-OutputArea-child:has(+ * .lowrank-still) .jp-OutputArea-output:not(:has(*))"
    "{display:none}"
    # After a restart it leaves them on the page, still moving, over a picture that does not.
    ".lowrank-live.jupyter-widgets-disconnected{display:none}"
    ".jp-OutputArea:has(.lowrank-live.jupyter-widgets-disconnected) .lowrank-still{display:block}"
    "</style>"
)
_SHORTEST_TRACK = 200  # pixels
_PIXELS_A_STEP = 2  # so that the mouse can reach each value


def _labelled(label: str) -> dict[str, Any]:
    return {
        "description": label,
        "style": {"description_width": "9em"},
        "layout": {"width": "28em"},
    }


@dataclass(frozen=True)
class Slider:
    """Slides over `values`, which need not be evenly spaced. `start` is one of them."""

    label: str
    values: Iterable[float]
    start: float
    format: str = "{:g}"

    @cached_property
    def choices(self) -> list[tuple[str, Any]]:
        return [(self.format.format(value), value) for value in self.values]

    def labelled(self, value: float) -> str:
        return f"{self.label}: {self.format.format(value)}"

    def build(self, ipywidgets: ModuleType) -> Any:
        """Its label shows the value: the usual readout can be typed in, and nothing follows it."""
        label = f"{max(len(self.labelled(value)) for _, value in self.choices) + 1}ch"
        track = max(_SHORTEST_TRACK, _PIXELS_A_STEP * len(self.choices))
        return ipywidgets.SelectionSlider(
            options=self.choices,
            value=self.start,
            readout=False,
            style={"description_width": label},
            layout={"width": f"calc({label} + {track}px)", "max_width": "98%"},
        )


@dataclass(frozen=True)
class Menu:
    """Picks one of `options`: plain values, or a mapping from a name to its value."""

    label: str
    options: Iterable[Any] | Mapping[str, Any]
    start: Any

    @cached_property
    def choices(self) -> list[tuple[str, Any]]:
        if isinstance(self.options, Mapping):
            return list(self.options.items())
        return [(str(option), option) for option in self.options]

    def build(self, ipywidgets: ModuleType) -> Any:
        return ipywidgets.Dropdown(options=self.choices, value=self.start, **_labelled(self.label))


@dataclass(frozen=True)
class Switch:
    """On or off."""

    label: str
    start: bool = False
    choices = (("off", False), ("on", True))

    def build(self, ipywidgets: ModuleType) -> Any:
        return ipywidgets.Checkbox(value=self.start, **_labelled(self.label))


Control = Slider | Menu | Switch


def _shown(control: Control, value: Any) -> str:
    return next((text for text, choice in control.choices if choice == value), str(value))


class _Frames:
    """Draws pictures that keep the first one's layout: twice as quick, and the axes stay still."""

    def __init__(self, draw: Callable[..., Figure]) -> None:
        self.draw = draw
        self.places: list[Bbox] = []

    def png(self, values: Position) -> bytes:
        try:
            fig = self.draw(**values)
            if len(fig.axes) == len(self.places):
                fig.set_layout_engine("none")
                for ax, place in zip(fig.axes, self.places, strict=True):
                    ax.set_position(place)
            png = plots.to_png(fig)
        except Unfinished:
            raise
        except KeyboardInterrupt:
            raise NotAttempted("Interrupted. Move a control to draw the picture again.") from None
        except Exception as error:
            raise CheckFailed(
                f"The picture could not be drawn ({describe(error)})",
                "Do the functions that it uses pass their checks?",
            ) from error
        self.places = [ax.get_position(original=True) for ax in fig.axes]
        return png


@dataclass(frozen=True)
class _Exploration:
    frames: _Frames
    alt: str
    controls: Mapping[str, Control]

    @property
    def start(self) -> Position:
        return {name: control.start for name, control in self.controls.items()}

    def others(self) -> list[Position]:
        """Two more positions: every control a third, and two thirds, of the way round."""
        moved: list[dict[str, Any]] = [{}, {}]
        for name, control in self.controls.items():
            values = [value for _, value in control.choices]
            for thirds, position in enumerate(moved, 1):
                index = values.index(control.start) + round(thirds * len(values) / 3)
                position[name] = values[index % len(values)]
        return [moved[0]] if moved[0] == moved[1] else [*moved]

    def caption(self, position: Position) -> str:
        return "; ".join(f"{c.label}: {_shown(c, position[n])}" for n, c in self.controls.items())

    def describe(self, position: Position) -> str:
        if position == self.start:
            return self.alt
        return f"The figure with {self.caption(position)}. At first it showed this: {self.alt}"

    def show_stills(self, positions: Sequence[Position]) -> None:
        for change in ({}, *positions):
            position = {**self.start, **change}
            heading = f"<p><b>{html.escape(self.caption(position))}</b></p>"
            plots.publish(self.frames.png(position), self.describe(position), heading)


class _Live:
    """Controls, their picture, and a copy of the picture that shows once the controls are gone."""

    def __init__(self, exploration: _Exploration, ipywidgets: ModuleType) -> None:
        self.exploration, controls = exploration, exploration.controls
        self.inputs = {name: control.build(ipywidgets) for name, control in controls.items()}
        self.picture, self.problem = ipywidgets.HTML(), ipywidgets.HTML()
        self.still = f"still-{self.picture.model_id}"
        for widget in self.inputs.values():
            widget.observe(lambda _: self._put(self._draw(), update=True), "value")
        panel = ipywidgets.Box(list(self.inputs.values()), layout={"flex_flow": "row wrap"})
        self.whole = ipywidgets.VBox([panel, self.picture, self.problem])
        self.whole.add_class("lowrank-live")

    def show(self) -> None:
        first = self._draw()
        if isinstance(first, CheckFailed):
            raise first
        display({_VIEW: self.whole.get_view_spec(), "text/plain": ""}, raw=True)
        self._put(first, update=False)

    @property
    def _position(self) -> Position:
        return {name: widget.value for name, widget in self.inputs.items()}

    def _draw(self) -> bytes | Unfinished:
        for name, control in self.exploration.controls.items():
            if isinstance(control, Slider):
                self.inputs[name].description = control.labelled(self._position[name])
        try:
            return self.exploration.frames.png(self._position)
        except Unfinished as failure:
            return failure

    def _put(self, drawn: bytes | Unfinished, *, update: bool) -> None:
        """Where there is no picture, a line says why, and the old picture goes."""
        caption = html.escape(self.exploration.caption(self._position))
        hide_still = f"<style>.{self.still}{{display:none}}</style>"
        before = f'{_HIDE_DEAD_CONTROLS}<div class="lowrank-still {self.still}">'
        after = f"<p>{caption}. {_TO_REVIVE}</p></div>"
        if isinstance(drawn, Unfinished):
            line = f"{drawn.symbol} {drawn}"
            self.picture.value, self.problem.value = hide_still, html.escape(line)
            bundle = {"text/html": before + html.escape(line) + after, "text/plain": line}
            display(bundle, raw=True, display_id=self.still, update=update)
        else:
            alt = self.exploration.describe(self._position)
            self.picture.value, self.problem.value = hide_still + plots.img_tag(drawn, alt), ""
            plots.publish(drawn, alt, before, after, display_id=self.still, update=update)


def explore(
    draw: Callable[..., Figure], alt: str, worked: Sequence[Position] = (), /, **controls: Control
) -> None:
    """Show `draw(**values)`, and redraw it whenever a control moves.

    Each control's keyword names a parameter of `draw`. `alt` describes the first picture. Its
    layout is kept, so `draw` should fix its axis limits and keep its labels about equally long.
    Where a position has no picture, `draw` raises `NotAttempted`, whose line is shown instead.

    Worked solutions, and a Python without ipywidgets, show several pictures instead: the first,
    and one for each of `worked`, such as `{"k": 40}`. By default two are chosen.
    """
    exploration = _Exploration(_Frames(draw), alt, controls)
    try:
        import ipywidgets
    except ImportError:
        ipywidgets = None
    if ipywidgets is None or _WORKED in os.environ:
        exploration.show_stills(worked or exploration.others())
    else:
        _Live(exploration, ipywidgets).show()
