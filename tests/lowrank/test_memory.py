"""The probe of memory stops a call that asks for a large matrix."""

import sys
import tracemalloc

import numpy as np
import pytest

from lowrank.checks import memory

ENOUGH = 120_000_000


def test_a_large_matrix_is_never_computed_with():
    reached = []

    def answer():
        dense = np.zeros((5000, 5000))
        try:
            (lambda: reached.append(dense.shape))()
        except Exception:
            reached.append("caught")

    tracer = sys.gettrace()
    assert memory.peak_bytes(answer, ENOUGH) >= 200_000_000
    assert not reached
    assert sys.gettrace() is tracer
    assert not tracemalloc.is_tracing()


def test_memory_that_is_refused_counts_as_asked_for():
    assert memory.peak_bytes(lambda: np.zeros((10**8, 10**8)), ENOUGH) >= ENOUGH


def test_a_small_call_runs_to_its_own_end():
    with pytest.raises(np.linalg.LinAlgError):
        memory.peak_bytes(np.linalg.inv, 1, np.zeros((3, 3)))
