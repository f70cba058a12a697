"""The ORL Database of Faces: 40 people, photographed ten times each from 1992 to 1994.

Credit, as its terms ask: Olivetti Research Laboratory, later AT&T Laboratories Cambridge. See
F. Samaria and A. Harter (1994), "Parameterisation of a stochastic model for human face
identification". `faces.png` holds all 400 pictures unchanged, one person to a row.
"""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

PEOPLE, PICTURES = 40, 10
SHAPE = (112, 92)


class Faces(NamedTuple):
    """Images are uint8 `(400, 112, 92)`, person by person. People are numbered from 0 to 39."""

    images: NDArray[np.uint8]
    person: NDArray[np.int64]


def load() -> Faces:
    """All the pictures, in their original order."""
    with Image.open(Path(__file__).with_suffix(".png")) as sheet:
        tiles = np.asarray(sheet).reshape(PEOPLE, SHAPE[0], PICTURES, SHAPE[1])
    return Faces(tiles.swapaxes(1, 2).reshape(-1, *SHAPE), np.repeat(np.arange(PEOPLE), PICTURES))
