"""Probes that feed a function a stream of batches. Use them as `function.via(streams.once)`."""

import gc
import io
import tracemalloc
import weakref
from collections.abc import Callable, Iterator, Sequence
from contextlib import redirect_stderr, redirect_stdout
from typing import Any

import numpy as np

from lowrank.checks.cases import Matrix

Consumer = Callable[[Iterator[Matrix]], Any]

_BATCH = (200, 4)  # tall, so that a summary of a batch is far smaller than the batch
_SETTLING, _WATCHED = 4, 8  # batches before the watch on memory starts, and during it
_MAY_HOLD = 3  # the first batch, the one in a loop's variable, and one read ahead
_MAY_GROW = 0.3  # as a share of the bytes that went by


class _Discard(io.StringIO):
    """Swallows debugging prints, which would otherwise pile up in memory."""

    def write(self, text: str) -> int:
        return len(text)


def once(function: Consumer, batches: Sequence[Matrix]) -> Any:
    """The result of `function` on an iterator that has no length and cannot be rewound."""
    return function(batch for batch in batches)


def keeps_batches(function: Consumer) -> bool:
    """Whether `function` holds on to the batches that it has read, or to copies of them."""
    # Collecting garbage is slow, so it is done only to confirm a suspicion.
    return _hoards(function, tidy=lambda: None) and _hoards(function, tidy=gc.collect)


def _hoards(function: Consumer, tidy: Callable[[], object]) -> bool:
    rng = np.random.default_rng(0)
    sent: list[weakref.ref[Matrix]] = []
    hoarding = False

    def batches(count: int) -> Iterator[Matrix]:
        for _ in range(count):
            batch = rng.normal(size=_BATCH)
            sent.append(weakref.ref(batch))
            yield batch

    def bytes_in_use() -> int:
        tidy()
        return tracemalloc.get_traced_memory()[0]

    def stream() -> Iterator[Matrix]:
        nonlocal hoarding
        yield from batches(_SETTLING)
        before = bytes_in_use()
        yield from batches(_WATCHED)
        growth = (bytes_in_use() - before) / (_WATCHED * np.empty(_BATCH).nbytes)
        held = sum(reference() is not None for reference in sent)
        hoarding = held > _MAY_HOLD or growth > _MAY_GROW

    already_tracing = tracemalloc.is_tracing()
    tracemalloc.start()
    try:
        with redirect_stdout(_Discard()), redirect_stderr(_Discard()):
            function(stream())
    finally:
        if not already_tracing:
            tracemalloc.stop()
    return hoarding
