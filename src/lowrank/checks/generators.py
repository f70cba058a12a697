"""Tell whether an answer takes its randomness from the generator that it is given."""

from collections.abc import Callable
from typing import Any

import numpy as np


def uses_its_generator(function: Callable[..., Any], *args: Any) -> bool:
    """A probe for `via`: pass a generator after `args`, and say whether it was touched.

    For results, such as a count, that vary too little to show where their randomness came from.
    """
    touched = []

    class Watched(np.random.Generator):
        def __getattribute__(self, name: str) -> Any:
            touched.append(name)
            return super().__getattribute__(name)

    function(*args, Watched(np.random.PCG64(0)))
    return bool(touched)
