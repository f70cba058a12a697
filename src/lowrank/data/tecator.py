"""The Tecator set: near-infrared spectra of 215 samples of chopped meat, with their contents.

`tecator.csv` is the whole set in its original order, as in the R package modeldata (`meats`).
It must travel with this note from its source:

    These data are recorded on a Tecator Infratec Food and Feed Analyzer working in the
    wavelength range 850 - 1050 nm by the Near Infrared Transmission (NIT) principle. Each sample
    contains finely chopped pure meat with different moisture, fat and protein contents.

    If results from these data are used in a publication we want you to mention the instrument
    and company name (Tecator) in the publication. In addition, please send a preprint of your
    article to Karin Thente, Tecator AB, Box 70, S-263 21 Hoganas, Sweden

    The data are available in the public domain with no responsibility from the original data
    source. The data can be redistributed as long as this permission note is attached.
"""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

TRAINING_ROWS = 172  # the usual split: these come first, and the other 43 are the test set


class Meats(NamedTuple):
    """Absorbances `(215, 100)`, their wavelengths `(100,)` in nm, and contents `(215,)` in %."""

    spectra: NDArray[np.float64]
    wavelengths: NDArray[np.float64]
    water: NDArray[np.float64]
    fat: NDArray[np.float64]
    protein: NDArray[np.float64]


def load() -> Meats:
    """All 215 samples. The source gives only the range of the channels: they are spread evenly."""
    table = np.loadtxt(Path(__file__).with_suffix(".csv"), delimiter=",", skiprows=1)
    return Meats(table[:, :100].copy(), np.linspace(850, 1050, 100), *table[:, 100:].T.copy())
