"""Clustered inputs for tests, built from known parts, with the clusters' rows shuffled together."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lowrank.checks import cases, expect
from lowrank.checks.cases import Matrix


class Clusters(NamedTuple):
    """A table, and the parts from which it was made."""

    X: Matrix
    labels: NDArray[np.int64]
    means: dict[int, Matrix]
    axes: dict[int, Matrix]  # each cluster's p directions, as columns, the widest first
    layers: Matrix  # (p, n, p): layer j is each row's step along direction j of its cluster


def build(sizes: Mapping[int, int], columns: int, rng: np.random.Generator) -> Clusters:
    """`sizes[label]` rows for each label. A cluster's spread halves from one axis to the next."""
    labels = rng.permutation(np.repeat(list(sizes), list(sizes.values())))
    means = {label: rng.normal(3, 6, columns) for label in sizes}
    axes = {label: cases.orthonormal(columns, columns, rng) for label in sizes}
    layers = np.zeros((columns, len(labels), columns))
    for label, rows in sizes.items():
        amounts = cases.centred_orthonormal(rows, min(rows - 1, columns), rng) * np.sqrt(rows)
        for j, amount in enumerate(amounts.T):
            layers[j, labels == label] = np.outer(4 * 0.5**j * amount, axes[label][:, j])
    X = np.array([means[label] for label in labels]) + layers.sum(axis=0)
    return Clusters(X, labels, means, axes, layers)


def eigenvector_test(V: Matrix) -> Callable[[Matrix], bool]:
    """For hints: a test of whether `table.T @ table` only stretches each unit column of V."""

    def fits(table: Matrix) -> bool:
        moved = table.T @ (table @ V)
        return expect.near(moved, V * np.sum(V * moved, axis=0), scale=np.sum(table**2))

    return fits
