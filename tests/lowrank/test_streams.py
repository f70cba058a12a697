import tracemalloc

import numpy as np
import pytest

from lowrank.checks import streams


def collecting(part):
    return lambda batches: [part(batch) for batch in batches]


def holds_first_and_previous(batches):
    first = previous = next(batches)
    for batch in batches:
        previous = batch
    return first, previous


def leaves_garbage(batch):
    cycle = [batch]
    cycle.append(cycle)


def test_a_stream_is_read_once_and_has_no_length():
    assert streams.once(lambda stream: (list(stream), list(stream)), [1, 2]) == ([1, 2], [])
    with pytest.raises(TypeError):
        streams.once(len, [1, 2])


@pytest.mark.parametrize(
    "part",
    [lambda b: b, lambda b: b[0], np.copy, np.ndarray.tolist, lambda b: b.astype(np.float32)],
    ids=["itself", "a view", "a copy", "lists", "single precision"],
)
def test_keeping_batches_in_any_form_is_noticed(part):
    assert streams.keeps_batches(collecting(part))


@pytest.mark.parametrize(
    "function",
    [
        holds_first_and_previous,
        collecting(lambda batch: (len(batch), batch.mean(axis=0), batch.T @ batch)),
        collecting(lambda batch: print(batch.tolist())),
        collecting(leaves_garbage),
    ],
    ids=["two batches", "summaries", "prints", "garbage"],
)
def test_letting_batches_go_is_not_mistaken_for_keeping_them(function):
    assert not streams.keeps_batches(function)


def test_tracing_stops_when_the_function_fails():
    with pytest.raises(ZeroDivisionError):
        streams.keeps_batches(lambda batches: 1 / 0)
    assert not tracemalloc.is_tracing()
