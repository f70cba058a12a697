"""Notice an answer that builds a forbidden matrix, on an input too small for that to hurt.

    memory.never_builds((p, p), eigenfaces, X, k, hint="Use the n x n Gram matrix.")

Choose the input so that the forbidden matrix takes a few megabytes, and at least 50 times as
much as the arguments. Call this before any check on a large input. Where a right answer may treat
small inputs differently, let it take a few hundred megabytes: the call is stopped as it asks for
them, before it computes with them.
"""

import math
import sys
import tracemalloc
from collections.abc import Callable
from typing import Any

from lowrank.checks import expect
from lowrank.checks.handles import StudentFunction

_BYTES_PER_ENTRY = 3  # under a float32's four, so that halving the precision is noticed too
_STOP_BYTES = 100_000_000  # more than any import takes, so that none is cut short


class _Stopped(BaseException):
    """Ends a call whose fault is already plain. An answer's `except Exception` lets it by."""


def peak_bytes(function: Callable[..., Any], enough: int, *args: Any) -> int:
    """A probe for `via`: the most memory that the call holds at once, NumPy's arrays included.

    Once that is both large and more than `enough`, the call is stopped at its next function call.
    """
    modules = len(sys.modules)
    stop_at = max(enough, _STOP_BYTES)
    peak = _traced(function, args, stop_at)
    # A first call's imports are not the function's own use.
    return peak if len(sys.modules) == modules else _traced(function, args, stop_at)


def _traced(function: Callable[..., Any], args: tuple[Any, ...], stop_at: int) -> int:
    already_tracing, tracer = tracemalloc.is_tracing(), sys.gettrace()
    tracemalloc.start()
    tracemalloc.reset_peak()
    before = tracemalloc.get_traced_memory()[0]

    def peak() -> int:
        return tracemalloc.get_traced_memory()[1] - before

    def on_call(*event: Any) -> Any:
        if peak() >= stop_at:
            raise _Stopped
        return tracer and tracer(*event)  # the watch for banned calls, or a debugger

    try:
        sys.settrace(on_call)
        try:
            function(*args)
        finally:
            sys.settrace(tracer)
        return peak()
    except (_Stopped, MemoryError):
        return max(peak(), stop_at)
    finally:
        if not already_tracing:
            tracemalloc.stop()


def never_builds(shape: tuple[int, ...], function: StudentFunction, *args: Any, hint: str) -> None:
    """`function(*args)` uses less memory than a dense matrix of this shape would."""
    limit = _BYTES_PER_ENTRY * math.prod(shape)
    peak = expect.number(function.via(peak_bytes)(limit, *args), "the memory used")
    sides = " x ".join(f"{side:,}" for side in shape)
    expect.that(
        peak < limit,
        f"it holds {peak / 1e6:.1f} MB at once, enough for a {sides} matrix",
        {hint: peak >= limit},
    )
