"""Simulated studies for "When PCA misleads": makers of tables with a known truth, and six reports.

The lesson's controls call the makers with many seeds. The reports' tables come as real ones do,
with no word of what is true of them.
"""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Matrix = NDArray[np.float64]
Labels = NDArray[np.int64]
Names = NDArray[np.str_]


def genes(seed: int, effect: float) -> tuple[Matrix, Labels]:
    """40 patients by 2,000 genes, and who relapsed. A relapse adds `effect` to 30 of the genes."""
    X, relapsed = np.random.default_rng(seed).normal(size=(40, 2000)), np.repeat([0, 1], 20)
    X[:, :30] += effect * relapsed[:, None]
    return X, relapsed


def scans(seed: int, effect: float) -> tuple[Matrix, Labels, Labels]:
    """Five scans of each of 20 leaves at 30 wavelengths, which are blighted, and each one's leaf.

    Blight adds `effect` at every wavelength. Leaves differ from one another with deviation 1.
    """
    rng, leaf = np.random.default_rng(seed), np.repeat(np.arange(20), 5)
    blighted = leaf % 2
    X = rng.normal(size=(20, 30))[leaf] + rng.normal(scale=0.4, size=(100, 30))
    return X + effect * blighted[:, None], blighted, leaf


def three_clouds(seed: int) -> tuple[Matrix, Labels]:
    """Three round clouds of 30 points in 10 dimensions: tight, wide, and tight but far away."""
    rng, cloud = np.random.default_rng(seed), np.repeat(np.arange(3), 30)
    X = rng.normal(size=(90, 10)) * np.array([1, 4, 1])[cloud, None]
    X[:, 0] += np.array([0, 30, 150])[cloud]
    return X, cloud


def cultures(seed: int, effect: float, treated_first: int) -> tuple[Matrix, Labels, Names]:
    """60 cultures by 50 proteins, which were treated, and the day on which each was measured.

    Thirty are measured on each day, and `treated_first` of the 30 treated ones on Monday. Monday
    adds 1 to every protein, and the treatment adds `effect`.
    """
    day = np.repeat(["Monday", "Friday"], 30)
    treated = np.r_[np.arange(30) < treated_first, np.arange(30) >= treated_first].astype(np.int64)
    X = np.random.default_rng(seed).normal(size=(60, 50))
    return X + ((day == "Monday") + effect * treated)[:, None], treated, day


def songs(seed: int, islanders: int, offset: float) -> tuple[Matrix, Names]:
    """Ten measures of the songs of 150 northern birds, 150 southern ones and some islanders.

    North and south are 6 apart in the first measure. The island lies `offset` from their midpoint
    in the second. The third varies most within each place.
    """
    place = np.repeat(["north", "south", "island"], [150, 150, islanders])
    X = np.random.default_rng(seed).normal(size=(len(place), 10))
    X[:, 0] += 3.0 * (place == "north") - 3.0 * (place == "south")
    X[:, 1] += offset * (place == "island")
    X[:, 2] *= 2.4
    return X, place


def wells(seed: int, shared: float) -> Matrix:
    """The levels of 40 wells over 300 weeks.

    Each week every well takes a random step of its own, with deviation 1, and all take one step
    together, with deviation `shared`.
    """
    rng = np.random.default_rng(seed)
    return np.cumsum(rng.normal(size=(300, 40)) + shared * rng.normal(size=(300, 1)), axis=0)


def _stored(*names: str) -> Any:
    with np.load(Path(__file__).with_suffix(".npz")) as stored:
        return tuple(stored[name] for name in names)


def report_a() -> tuple[Matrix, Labels]:
    """Patients by genes, and who relapsed."""
    return _stored("genes", "relapsed")


def report_b() -> tuple[Matrix, Labels, Labels]:
    """Scans by wavelengths, which are blighted, and each one's leaf."""
    return _stored("scans", "blighted", "leaves")


def report_c() -> tuple[Matrix, Labels]:
    """Cells by markers, and their types."""
    return _stored("cells", "types")


def report_d() -> tuple[Matrix, Labels, Names]:
    """Cultures by proteins, which were treated, and the day on which each was measured."""
    return _stored("cultures", "treated", "days")


def report_e() -> tuple[Matrix, Names]:
    """Songs by measures, and the place of each."""
    return _stored("songs", "places")


def report_f() -> Matrix:
    """Weeks by wells."""
    return _stored("wells")[0]
