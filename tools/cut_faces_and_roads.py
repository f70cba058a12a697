"""Write the faces and the road distances that lowrank.data bundles.

The faces come person by person. The distances are a square table in kilometres, with the cities'
names in its first row and column.
"""

import argparse
import re
from importlib.resources import files
from pathlib import Path

import numpy as np
import pandas as pd
from PIL import Image

from lowrank.data import faces

DATA = Path(faces.__file__).parent


def sheet(images: np.ndarray) -> Image.Image:
    """One person to a row. As a PNG, the pictures take a quarter less room than as an archive."""
    tiles = images.reshape(faces.PEOPLE, faces.PICTURES, *faces.SHAPE).swapaxes(1, 2)
    return Image.fromarray(tiles.reshape(faces.PEOPLE * faces.SHAPE[0], -1))


def european_places() -> dict[str, tuple[float, float]]:
    """The latitude and longitude, to the minute, of each city that names a time zone."""
    table = files("tzdata.zoneinfo").joinpath("zone.tab").read_text("utf-8")
    line = r"([+-]\d\d)(\d\d)\d*([+-]\d\d\d)(\d\d)\d*\tEurope/(\w+)"

    def angle(degrees: str, minutes: str) -> float:
        return int(degrees) + int(degrees[0] + minutes) / 60

    return {
        city: (angle(north, north_minutes), angle(east, east_minutes))
        for north, north_minutes, east, east_minutes, city in re.findall(line, table)
    }


def roads(table: pd.DataFrame) -> dict[str, np.ndarray]:
    cities, places = table.index.to_numpy(str), european_places()
    landmarks = np.flatnonzero([city in places for city in cities])
    return {
        "cities": cities,
        "distances": table.to_numpy(np.int16),
        "landmarks": landmarks,
        "degrees": np.array([places[city] for city in cities[landmarks]]),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("faces", type=Path, help="an .npz of `images`, uint8 (400, 112, 92)")
    parser.add_argument("roads", type=Path, help="a CSV of distances, cities in the first column")
    paths = parser.parse_args()
    try:
        picture = sheet(np.load(paths.faces)["images"])
        arrays = roads(pd.read_csv(paths.roads, index_col=0))
    except (OSError, KeyError, ValueError) as error:
        parser.error(str(error))
    picture.save(DATA / "faces.png", optimize=True)
    np.savez_compressed(DATA / "roads.npz", **arrays)
    print(f"Wrote faces.png and roads.npz in {DATA}")


if __name__ == "__main__":
    main()
