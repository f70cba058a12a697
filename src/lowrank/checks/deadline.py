"""Stop a demonstration that a right but slow answer would keep busy for minutes.

    with patience(30, "Finite differences are too slow to train with."):
        ...

Checks use small inputs, so they cannot tell a slow method from a quick one, and need not.
"""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from lowrank.checks.outcome import NotAttempted


class _OutOfTime(BaseException):
    """An answer's `except Exception` lets it by."""


@contextmanager
def patience(seconds: float, advice: str) -> Iterator[None]:
    """Calmly end the block, at the next line of a function that it calls, once its time is up.

    Only this thread's processor time counts, so a busy machine stops nothing.
    """
    earliest, limit = time.monotonic() + seconds, time.thread_time() + seconds

    def on_line(*_: Any) -> Any:
        # The first clock is much cheaper to read, and is never behind the second.
        if time.monotonic() > earliest and time.thread_time() > limit:
            raise _OutOfTime
        return on_line

    def on_call(frame: Any, *_: Any) -> Any:
        # Leaving the block must not be cut short.
        return None if frame.f_globals.get("__name__") in ("contextlib", __name__) else on_line

    debugger = sys.gettrace()
    sys.settrace(on_call)
    try:
        yield
    except _OutOfTime:
        raise NotAttempted(
            f"Stopped after {seconds:g} seconds, which costs you no points. {advice}"
        ) from None
    finally:
        sys.settrace(debugger)
