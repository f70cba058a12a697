import copy

import numpy as np
import pytest

from lowrank.checks.generators import uses_its_generator


@pytest.mark.parametrize(
    "draw",
    [
        lambda rng: rng.permutation(5),
        lambda rng: np.random.default_rng(rng).random(),
        lambda rng: rng.spawn(1)[0].random(),
        lambda rng: copy.deepcopy(rng).random(),
        lambda rng: np.random.Generator(rng.bit_generator).random(),
    ],
)
def test_every_way_of_drawing_counts(draw):
    assert uses_its_generator(lambda size, rng: draw(rng), 5)


@pytest.mark.parametrize(
    "draw",
    [
        lambda rng: np.random.default_rng(0).random(),
        lambda rng: rng is not None and np.random.RandomState(0).permutation(5),
    ],
)
def test_another_generator_does_not(draw):
    assert not uses_its_generator(draw)
