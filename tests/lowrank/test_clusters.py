import numpy as np
import pytest
from sklearn.decomposition import PCA

from lowrank.checks import clusters, expect

SIZES = {7: 12, -1: 3, 0: 6}


@pytest.fixture
def built():
    return clusters.build(SIZES, 5, np.random.default_rng(0))


def test_each_cluster_has_the_size_mean_and_axes_that_are_reported(built):
    for label, size in SIZES.items():
        rows = built.X[built.labels == label]
        model = PCA(min(size - 1, 5)).fit(rows)
        assert len(rows) == size
        expect.close(model.mean_, built.means[label], "the mean")
        expect.up_to_sign(model.components_.T, built.axes[label][:, : size - 1], "the axes")


def test_the_clusters_are_shuffled_together(built):
    assert np.count_nonzero(np.diff(built.labels)) > len(SIZES)


def test_the_first_layers_are_the_best_approximation(built):
    members = built.labels == 7
    model = PCA(2).fit(built.X[members])
    rebuilt = model.inverse_transform(model.transform(built.X[members]))
    expect.close(built.means[7] + built.layers[:2, members].sum(axis=0), rebuilt, "the rows")


@pytest.mark.parametrize("unit", [1e-6, 1, 1e6])
def test_axes_in_any_order_fit_only_their_own_centred_rows(built, unit):
    rows, fits = built.X[built.labels == 7], clusters.eigenvector_test(-built.axes[7][:, [3, 0]])
    assert fits(unit * (rows - built.means[7]))
    assert not fits(unit * rows)
