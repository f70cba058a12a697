"""Road distances between 21 European cities, and where ten of them lie.

The distances are from The Cambridge Encyclopaedia, as tabulated in R's `eurodist`, unchanged.
The latitudes and longitudes are from `zone.tab` of the IANA time zone database (public domain).
"""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

_EARTH_RADIUS_KM = 6371
_CENTRE = (47, 8)  # the latitude and longitude at which the flat map touches the globe


class Roads(NamedTuple):
    """`distances (21, 21)` between `cities`, in kilometres.

    `landmarks (10,)` are the indices of the cities whose place is known, and `positions (10, 2)`
    their kilometres east and north on a flat map.
    """

    cities: list[str]
    distances: NDArray[np.float64]
    landmarks: NDArray[np.int64]
    positions: NDArray[np.float64]


def load() -> Roads:
    """The table of distances, and the landmarks."""
    with np.load(Path(__file__).with_suffix(".npz")) as stored:
        cities, distances = stored["cities"].tolist(), stored["distances"].astype(float)
        return Roads(cities, distances, stored["landmarks"], _flatten(stored["degrees"]))


def _flatten(degrees: NDArray[np.float64]) -> NDArray[np.float64]:
    """Latitudes and longitudes in the orthographic projection: the globe seen from far above."""
    latitude, longitude = np.radians(degrees - [0, _CENTRE[1]]).T
    tilt = np.radians(_CENTRE[0])
    east = np.cos(latitude) * np.sin(longitude)
    north = np.cos(tilt) * np.sin(latitude) - np.sin(tilt) * np.cos(latitude) * np.cos(longitude)
    return _EARTH_RADIUS_KM * np.column_stack([east, north])
