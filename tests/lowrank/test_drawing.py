import base64
import io
import re
import sys

import numpy as np
import pytest
from ipywidgets import widget_serialization
from PIL import Image

from lowrank import plots, widgets
from lowrank.checks.outcome import CheckFailed, NotAttempted

VIEW = "application/vnd.jupyter.widget-view+json"


@pytest.fixture
def outputs(monkeypatch):
    shown = []
    for module in (plots, widgets):
        monkeypatch.setattr(module, "display", lambda data, **rest: shown.append((data, rest)))
    return shown


@pytest.fixture
def ax():
    return plots.figure()[1]


def test_a_shown_figure_is_opaque_and_described(outputs, ax):
    plots.scatter(ax, [[0, 1], [2, 3]])
    plots.arrow(ax, (1, 1), "v")
    plots.arrow(ax, (0, 0), "too short to draw")
    plots.show(ax.figure, "Two <points>.")
    [(data, rest)] = outputs
    picture = Image.open(io.BytesIO(base64.b64decode(data["image/png"])))
    assert (picture.mode, picture.getpixel((0, 0))) == ("RGB", (255, 255, 255))
    assert data["text/plain"] == rest["metadata"]["image/png"]["alt"] == "Two <points>."
    assert data["text/html"].startswith('<img alt="Two &lt;points&gt;."')


def test_groups_differ_in_marker_as_well_as_colour(ax):
    plots.scatter(ax, np.eye(2), labels=[7, -1], names={7: "seven", -1: "other"})
    first, second = ax.collections
    assert len(first.get_paths()[0]) != len(second.get_paths()[0])
    assert [text.get_text() for text in ax.get_legend().get_texts()] == ["other", "seven"]
    assert second.get_offsets().tolist() == [[1, 0]]


def test_heat_maps_are_numbered_and_centred_on_zero(ax):
    assert plots.heat_map(ax, [[-1e-17, 3], [-1, 2]]).get_clim() == (-3, 3)
    assert [text.get_text() for text in ax.texts] == ["0.0", "3.0", "\N{MINUS SIGN}1.0", "2.0"]


@pytest.mark.parametrize("white", [np.uint8(255), 1.0])
def test_a_grid_puts_each_image_in_its_place(ax, white):
    rows = np.zeros((2, 3, 16), np.asarray(white).dtype)
    rows[1, 2] = white
    mosaic = plots.image_grid(ax, rows, ["a", "b"]).get_array()
    assert mosaic.shape == (10, 16)
    assert mosaic[6:, 12:].sum() == mosaic.sum() == 16


def test_spectra_count_components_from_one(ax):
    plots.cumulative(ax, [0.5, 0.25, 0.25])
    assert ax.lines[0].get_xydata().tolist() == [[1, 0.5], [2, 0.75], [3, 1]]
    plots.scree(ax, [4, 1])
    assert [(bar.get_center()[0], bar.get_height()) for bar in ax.patches] == [(1, 4), (2, 1)]


def draw(k, colour="red", grid=False):
    if k == 3:
        raise ValueError("a <b>bad</b>\nshape")
    fig, ax = plots.figure(size=(2, 2))
    ax.plot([0, k], color=colour)
    ax.set_ylim(0, 3)
    ax.grid(grid)
    return fig


def test_controls_swap_the_picture_and_recover_from_an_error(outputs):
    widgets.explore(
        draw,
        "A line.",
        k=widgets.Slider("k", range(4), 1),
        colour=widgets.Menu("colour", {"warm": "red", "cool": "blue"}, "red"),
        grid=widgets.Switch("grid"),
    )
    [(live, _), (still, first)] = outputs
    box = widget_serialization["from_json"](f"IPY_MODEL_{live[VIEW]['model_id']}", None)
    panel, picture, problem = box.children
    assert 'alt="A line."' in picture.value
    seen = {still["image/png"]}
    for control, value in zip(panel.children, (2, "blue", True), strict=True):
        control.value = value
        still, latest = outputs[-1]
        assert still["image/png"] in picture.value
        assert (latest["display_id"], latest["update"]) == (first["display_id"], True)
        seen.add(still["image/png"])
    assert len(seen) == 4
    assert "k: 2; colour: cool; grid: on. <i>To use the controls" in still["text/html"]

    before = picture.value
    panel.children[0].value = 3
    assert "ValueError: a &lt;b&gt;bad&lt;/b&gt; shape" in problem.value
    assert "<img" not in picture.value + outputs[-1][0]["text/html"]
    panel.children[0].value = 2
    assert (problem.value, picture.value) == ("", before)


def test_a_position_with_no_picture_keeps_the_controls(outputs):
    def picky(k):
        if k == 0:
            raise NotAttempted("Nothing to draw.")
        return draw(k)

    widgets.explore(picky, "A line.", k=widgets.Slider("k", range(3), 0))
    box = widget_serialization["from_json"](f"IPY_MODEL_{outputs[0][0][VIEW]['model_id']}", None)
    panel, picture, problem = box.children
    [slider] = panel.children
    assert (slider.description, problem.value) == ("k: 0", "○ Nothing to draw.")
    slider.value = 2
    assert (slider.description, slider.readout, problem.value) == ("k: 2", False, "")
    assert "<img" in picture.value


def captions(outputs):
    return [re.search("<b>(.*)</b>", data["text/html"])[1] for data, _ in outputs]


def test_without_ipywidgets_there_are_several_stills(outputs, monkeypatch):
    monkeypatch.setitem(sys.modules, "ipywidgets", None)
    widgets.explore(draw, "A line.", k=widgets.Slider("k", iter(range(3)), 1))
    assert captions(outputs) == ["k: 1", "k: 2", "k: 0"]
    assert len({data["image/png"] for data, _ in outputs}) == 3


def test_worked_solutions_show_the_positions_named(outputs, monkeypatch):
    monkeypatch.setenv("LOWRANK_WORKED", "1")
    controls = {"k": widgets.Slider("k", range(3), 1), "grid": widgets.Switch("grid")}
    widgets.explore(draw, "A line.", [{"grid": True}], **controls)
    assert captions(outputs) == ["k: 1; grid: off", "k: 1; grid: on"]


def test_an_error_in_the_first_picture_stops_the_cell_in_one_line():
    with pytest.raises(CheckFailed, match="a <b>bad</b> shape"):
        widgets.explore(draw, "A line.", k=widgets.Slider("k", range(4), 3))
