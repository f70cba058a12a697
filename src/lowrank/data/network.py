"""A 784-128-10 network, trained on the bundled MNIST digits with pixels from 0 to 1."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray


class Network(NamedTuple):
    """The ten outputs for a row `x` are `np.maximum(x @ W + b, 0) @ W_out + b_out`."""

    W: NDArray[np.float64]
    b: NDArray[np.float64]
    W_out: NDArray[np.float64]
    b_out: NDArray[np.float64]


def load() -> Network:
    """The trained weights."""
    with np.load(Path(__file__).with_suffix(".npz")) as stored:
        return Network(**{name: stored[name].astype(float) for name in stored})
