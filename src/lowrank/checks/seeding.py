"""Let `np.random.seed` or `random.seed` in a check seed the answer too, as it does in a kernel."""

import random
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

_GENERATORS: dict[str, tuple[Any, Callable[[], Any], Callable[[Any], None]]] = {
    "numpy": (np.random, np.random.get_state, np.random.set_state),
    "random": (random, random.getstate, random.setstate),
}


@contextmanager
def noticed(seeded: set[str]) -> Iterator[None]:
    """Add to `seeded` the name of each generator that is seeded in this block."""

    def noting(name: str) -> Callable[..., None]:
        def seed(*args: Any, **kwargs: Any) -> None:
            originals[name](*args, **kwargs)
            seeded.add(name)

        return seed

    originals = {name: module.seed for name, (module, _, _) in _GENERATORS.items()}
    try:
        for name, (module, _, _) in _GENERATORS.items():
            module.seed = noting(name)
        yield
    finally:
        for name, (module, _, _) in _GENERATORS.items():
            module.seed = originals[name]


def states(names: set[str]) -> dict[str, Any]:
    return {name: _GENERATORS[name][1]() for name in names}


def restore(given: dict[str, Any]) -> None:
    """On the student's side. No state ever goes the other way."""
    for name, state in given.items():
        _GENERATORS[name][2](state)
