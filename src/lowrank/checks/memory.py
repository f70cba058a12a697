"""Notice an answer that builds a forbidden matrix, on an input too small for that to hurt.

    memory.never_builds((p, p), eigenfaces, X, k, hint="Use the n x n Gram matrix.")

Choose the input so that the forbidden matrix takes a few megabytes, and at least 50 times as
much as the arguments. Call this before any check on a large input.
"""

import math
import sys
import tracemalloc
from collections.abc import Callable
from typing import Any

from lowrank.checks import expect
from lowrank.checks.runner import StudentFunction

_BYTES_PER_ENTRY = 3  # under a float32's four, so that halving the precision is noticed too


def peak_bytes(function: Callable[..., Any], *args: Any) -> int:
    """A probe for `via`: the most memory that the call holds at once, NumPy's arrays included."""
    modules = len(sys.modules)
    peak = _traced(function, args)
    # A first call's imports are not the function's own use.
    return peak if len(sys.modules) == modules else _traced(function, args)


def _traced(function: Callable[..., Any], args: tuple[Any, ...]) -> int:
    already_tracing = tracemalloc.is_tracing()
    tracemalloc.start()
    try:
        tracemalloc.reset_peak()
        before = tracemalloc.get_traced_memory()[0]
        function(*args)
        return tracemalloc.get_traced_memory()[1] - before
    finally:
        if not already_tracing:
            tracemalloc.stop()


def never_builds(shape: tuple[int, ...], function: StudentFunction, *args: Any, hint: str) -> None:
    """`function(*args)` uses less memory than a dense matrix of this shape would."""
    peak = expect.number(function.via(peak_bytes)(*args), "the memory used")
    sides = " x ".join(f"{side:,}" for side in shape)
    expect.that(
        peak < _BYTES_PER_ENTRY * math.prod(shape),
        f"it holds {peak / 1e6:.1f} MB at once, enough for a {sides} matrix",
        {hint: peak >= _BYTES_PER_ENTRY * math.prod(shape)},
    )
