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
from lowrank.checks.outcome import CheckFailed, Unfinished

Position = Mapping[str, Any]  # a value for each control

_WORKED = "LOWRANK_WORKED"  # set while worked solutions are made
_VIEW = "application/vnd.jupyter.widget-view+json"
# Where controls have died with their kernel, JupyterLab leaves the bare text of an error.
_HIDE_DEAD_CONTROLS = (
    "<style>.jp-OutputArea-child:has(+ * .lowrank-still) .jp-OutputArea-output:not(:has(*))"
    "{display:none}</style>"
)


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

    def build(self, ipywidgets: ModuleType) -> Any:
        return ipywidgets.SelectionSlider(options=self.choices, value=self.start)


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
        return ipywidgets.Dropdown(options=self.choices, value=self.start)


@dataclass(frozen=True)
class Switch:
    """On or off."""

    label: str
    start: bool = False
    choices = (("off", False), ("on", True))

    def build(self, ipywidgets: ModuleType) -> Any:
        return ipywidgets.Checkbox(value=self.start)


Control = Slider | Menu | Switch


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
        except Exception as error:
            cause = " ".join(f"{type(error).__name__}: {error}".split()).rstrip(":")[:200]
            raise CheckFailed(
                f"The picture could not be drawn ({cause})",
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
        def shown(control: Control, value: Any) -> str:
            return next((text for text, choice in control.choices if choice == value), str(value))

        return "; ".join(f"{c.label}: {shown(c, position[n])}" for n, c in self.controls.items())

    def describe(self, position: Position) -> str:
        if position == self.start:
            return self.alt
        return f"The figure with {self.caption(position)}. At first it showed this: {self.alt}"

    def show_stills(self, positions: Sequence[Position]) -> None:
        for change in ({}, *positions):
            position = {**self.start, **change}
            heading = f"<p><b>{html.escape(self.caption(position))}</b></p>"
            plots.publish(self.frames.png(position), self.describe(position), heading)

    def show_live(self, ipywidgets: ModuleType) -> None:
        """Output the controls, and a copy of their picture that shows once they are gone."""
        first = self.frames.png(self.start)
        inputs = {name: control.build(ipywidgets) for name, control in self.controls.items()}
        picture, problem = ipywidgets.HTML(), ipywidgets.HTML()
        still = f"still-{picture.model_id}"

        def show(png: bytes, position: Position, update: bool) -> None:
            alt, caption = self.describe(position), html.escape(self.caption(position))
            picture.value = f"<style>.{still}{{display:none}}</style>{plots.img_tag(png, alt)}"
            before = f'{_HIDE_DEAD_CONTROLS}<div class="lowrank-still {still}">'
            after = f"<p>{caption}. <i>Run this cell to use the controls.</i></p></div>"
            plots.publish(png, alt, before, after, display_id=still, update=update)

        def redraw(_: Any) -> None:
            position = {name: widget.value for name, widget in inputs.items()}
            try:
                show(self.frames.png(position), position, update=True)
                problem.value = ""
            except Unfinished as failure:
                problem.value = html.escape(f"{failure.symbol} {failure}")

        for name, widget in inputs.items():
            widget.description = self.controls[name].label
            widget.style.description_width = "9em"
            widget.layout.width = "28em"
            widget.observe(redraw, "value")
        panel = ipywidgets.Box(list(inputs.values()), layout={"flex_flow": "row wrap"})
        whole = ipywidgets.VBox([panel, picture, problem])
        display({_VIEW: whole.get_view_spec(), "text/plain": ""}, raw=True)
        show(first, self.start, update=False)


def explore(
    draw: Callable[..., Figure], alt: str, worked: Sequence[Position] = (), /, **controls: Control
) -> None:
    """Show `draw(**values)`, and redraw it whenever a control moves.

    Each control's keyword names a parameter of `draw`. `alt` describes the first picture. Its
    layout is kept, so `draw` should fix its axis limits and keep its labels about equally long.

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
        exploration.show_live(ipywidgets)
