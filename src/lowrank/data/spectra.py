"""Spectra with assays, split for training and testing: real meat, and simulated mixtures."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lowrank.data import tecator


class Samples(NamedTuple):
    """Spectra `(n, p)`, and the measured amounts `(n,)` of each compound of interest."""

    spectra: NDArray[np.float64]
    amounts: Mapping[str, NDArray[np.float64]]

    def error(self, compound: str, coef: ArrayLike, intercept: ArrayLike) -> float:
        """The root mean squared error of a linear model on these samples."""
        misses = self.spectra @ np.asarray(coef) + intercept - self.amounts[compound]
        return float(np.sqrt(np.mean(misses**2)))


def meats() -> tuple[Samples, Samples]:
    """The Tecator spectra with their fat: 60 to train on, and 133 to test.

    The set repeats 22 of its rows. Each is kept once, so that none is both learnt and tested.
    """
    whole = tecator.load()
    distinct = np.sort(np.unique(whole.spectra, axis=0, return_index=True)[1])
    train, test = (
        Samples(whole.spectra[rows], {"fat": whole.fat[rows]}) for rows in np.split(distinct, [60])
    )
    return train, test


def simulate() -> tuple[Samples, Samples]:
    """60 training and 500 test mixtures of 12 compounds, each seen at 80 wavelengths."""
    rng = np.random.default_rng(0)
    peaks = np.exp(-0.5 * ((np.arange(80) - np.linspace(6, 73, 12)[:, None]) / 3) ** 2)
    strong, faint = 3, 8
    peaks[strong] *= 3
    peaks[faint] *= 0.4
    amounts = rng.normal(5, 1, size=(560, 12))
    spectra = amounts @ peaks + rng.normal(scale=0.1, size=(560, 80))
    measured = amounts[:, [strong, faint]] + rng.normal(scale=0.3, size=(560, 2))
    train, test = (
        Samples(spectra[rows], {"strong": measured[rows, 0], "faint": measured[rows, 1]})
        for rows in (slice(60), slice(60, None))
    )
    return train, test
