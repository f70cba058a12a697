"""The 645 roll calls of the 109th US Senate, 2005 and 2006.

They are a public record, compiled by Keith Poole and Jeffrey Lewis for Voteview, and come by way
of the R package pscl.
"""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray


class Senate(NamedTuple):
    """`votes (101, 645)` holds 1 for yea, -1 for nay and NaN for no vote. Parties are D, R, I."""

    votes: NDArray[np.float64]
    senators: NDArray[np.str_]
    parties: NDArray[np.str_]


def load() -> Senate:
    """A row for each senator, and a column for each roll call, in the order in which they fell."""
    with np.load(Path(__file__).with_suffix(".npz")) as file:
        votes = np.where(file["votes"] == 0, np.nan, file["votes"])
        return Senate(votes, file["senators"], file["parties"])
