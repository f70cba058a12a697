"""Any rotation of the map is a right answer, so every one must be drawn whole."""

from unittest import mock

import numpy as np
import pytest

from lowrank import plots
from lowrank.data import roads
from lowrank.figures import faces_and_maps


@pytest.mark.parametrize("turn", np.radians(range(0, 360, 45)))
def test_every_city_is_on_the_map_however_it_is_turned(turn):
    europe, J = roads.load(), np.eye(21) - 1 / 21
    values, vectors = np.linalg.eigh(-J @ europe.distances**2 @ J / 2)
    rotation = [[np.cos(turn), np.sin(turn)], [-np.sin(turn), np.cos(turn)]]
    points = vectors[:, -2:] * np.sqrt(values[-2:]) @ rotation
    with mock.patch.object(plots, "show") as show:
        faces_and_maps.road_map(points, europe.cities, values[::-1])
    ax = show.call_args.args[0].axes[0]
    room = np.abs([ax.get_xlim(), ax.get_ylim()]).min()
    assert np.abs(points).max() < 0.9 * room
    assert len(ax.texts) == 10
