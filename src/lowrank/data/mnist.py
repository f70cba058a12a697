"""MNIST: handwritten digits, by Yann LeCun, Corinna Cortes and Christopher Burges.

`mnist.npz` is a random sample of that set, with pixels and labels unchanged. It is shared under
the licence with which MNIST is commonly distributed, Creative Commons Attribution-ShareAlike 3.0:
https://creativecommons.org/licenses/by-sa/3.0/
"""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from lowrank.data import images

CLASSES = tuple("0123456789")


def load(full: bool = False) -> images.Images:
    """600 training and 100 test images of each digit, or with `full` all 60,000 and 10,000."""
    return images.whole("MNIST") if full else images.bundled(__file__)


@cache
def one_of_each() -> NDArray[np.uint8]:
    """The digits 0 to 9 from the bundled sample, for checks: read once, and read-only."""
    sample = load()
    digits = sample.test_images[np.unique(sample.test_labels, return_index=True)[1]]
    digits.flags.writeable = False
    return digits
