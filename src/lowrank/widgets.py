"""A figure with controls, which leaves a still picture wherever controls cannot run.

def draw(k):
    fig, ax = plots.figure()
    ...
    return fig

widgets.explore(draw, "What the first picture shows.", k=widgets.Slider("rank", range(1, 9), 2))
"""

import html
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from types import ModuleType
from typing import Any

from matplotlib.figure import Figure
from matplotlib.transforms import Bbox

from lowrank import plots
from lowrank.checks.outcome import CheckFailed


@dataclass(frozen=True)
class Slider:
    """Slides over `values`, which need not be evenly spaced. `start` is one of them."""

    label: str
    values: Iterable[float]
    start: float
    format: str = "{:g}"

    def build(self, ipywidgets: ModuleType) -> Any:
        options = [(self.format.format(value), value) for value in self.values]
        return ipywidgets.SelectionSlider(options=options, value=self.start)


@dataclass(frozen=True)
class Menu:
    """Picks one of `options`: plain values, or a mapping from a name to its value."""

    label: str
    options: Iterable[Any] | Mapping[str, Any]
    start: Any

    def build(self, ipywidgets: ModuleType) -> Any:
        options = self.options.items() if isinstance(self.options, Mapping) else self.options
        return ipywidgets.Dropdown(options=list(options), value=self.start)


@dataclass(frozen=True)
class Switch:
    """On or off."""

    label: str
    start: bool = False

    def build(self, ipywidgets: ModuleType) -> Any:
        return ipywidgets.Checkbox(value=self.start)


class _Frames:
    """Draws pictures that keep the first one's layout: twice as quick, and the axes stay still."""

    def __init__(self, draw: Callable[..., Figure]) -> None:
        self.draw = draw
        self.places: list[Bbox] = []

    def png(self, values: Mapping[str, Any]) -> bytes:
        try:
            fig = self.draw(**values)
            if len(fig.axes) == len(self.places):
                fig.set_layout_engine("none")
                for ax, place in zip(fig.axes, self.places, strict=True):
                    ax.set_position(place)
            png = plots.to_png(fig)
        except Exception as error:
            cause = " ".join(f"{type(error).__name__}: {error}".split()).rstrip(":")[:200]
            raise CheckFailed(
                f"The picture could not be drawn ({cause})",
                "Do the functions that it uses pass their checks?",
            ) from error
        self.places = [ax.get_position(original=True) for ax in fig.axes]
        return png


def explore(draw: Callable[..., Figure], alt: str, /, **controls: Slider | Menu | Switch) -> None:
    """Show `draw(**values)`, and redraw it whenever a control moves.

    Each control's keyword names a parameter of `draw`. `alt` describes the first picture. Its
    layout is kept, so `draw` should fix its axis limits and keep its labels about equally long.
    """
    frames = _Frames(draw)
    still = frames.png({name: control.start for name, control in controls.items()})
    try:
        import ipywidgets
    except ImportError:
        plots.publish(still, alt)
        return

    inputs = {name: control.build(ipywidgets) for name, control in controls.items()}
    layout = {"max_width": "100%", "align_self": "flex-start", "object_fit": "contain"}
    picture = ipywidgets.Image(value=still, format="png", layout=layout)
    # An Image has no alt text, and a tooltip on one breaks its view in JupyterLab.
    described = ipywidgets.HTML(f'<span role="img" aria-label="{html.escape(alt)}"></span>')
    described.layout.height = "0"
    problem = ipywidgets.HTML()

    def redraw(_: Any) -> None:
        try:
            picture.value = frames.png({name: widget.value for name, widget in inputs.items()})
            problem.value = ""
        except CheckFailed as failure:
            problem.value = html.escape(f"{failure.symbol} {failure}")

    for name, widget in inputs.items():
        widget.description = controls[name].label
        widget.style.description_width = "9em"
        widget.layout.width = "28em"
        widget.observe(redraw, "value")
    panel = ipywidgets.Box(list(inputs.values()), layout={"flex_flow": "row wrap"})
    whole = ipywidgets.VBox([panel, picture, described, problem])
    plots.publish(still, alt, whole._repr_mimebundle_())
