"""The numbers that lessons 10, 11 and 14 quote, from their own solutions and demonstrations."""

import numpy as np
import pytest
from worked_lessons import worked


@pytest.fixture(scope="module")
def systems():
    return worked("10-least-squares")


@pytest.fixture(scope="module")
def maps():
    return worked("11-faces-and-maps")


@pytest.fixture(scope="module")
def kernels():
    return worked("14-kernels-and-networks")


def quotes(lesson, *phrases):
    assert [phrase for phrase in phrases if phrase not in lesson.prose] == []


def test_the_reference_figures_of_the_meat(systems):
    ridge = systems.fat_error(systems.ridge_solve(systems.meat_A, systems.meat_b, 1e-6))
    errors = [f"{error:.2f}" for error in (systems.error_by_k[100], systems.error_by_k[25], ridge)]
    assert errors == ["3.81", "2.09", "2.00"]
    assert f"{systems.condition_number(systems.meat_A):.2e}" == "3.27e+06"
    quotes(systems, "3.27 million", *errors)


def test_the_normal_equations_lose_twice_the_digits(systems):
    by_svd, by_normal = (-np.log10(errors[6]) for errors in systems.errors.values())
    assert 9.5 < by_svd < 12
    assert 3.5 < by_normal < 6


def test_the_slopes_of_the_thermometers(systems):
    normal, _ = systems.total_least_squares(systems.readings)
    slopes = systems.ordinary_slope, -normal[0] / normal[1]
    quotes(systems, "finds {:.2f}, where total least squares finds {:.2f}".format(*slopes))


def test_the_best_weight_for_the_blur(systems):
    def error(picture):
        return np.linalg.norm(picture - systems.sharp) / np.linalg.norm(systems.sharp)

    blur = systems.blurred, systems.blur_A, systems.blur_B
    more, best, less = (error(systems.deblur(*blur, alpha)) for alpha in (1e-3, 1e-4, 1e-5))
    assert best < min(more, less)
    pixels = systems.sharp.size
    quotes(systems, f"from {error(blur[0]):.1%} to {best:.1%}", f"{pixels**2 * 8e-9:.0f} GB")


def test_the_reference_figures_of_the_faces(maps):
    plain, dim = maps.rates.values()
    assert [plain[k] for k in (10, 50, 199)] == [0.84, 0.885, 0.9]
    medians = [np.median(found) for found in maps.group_distances.values()]
    quotes(maps, f"name only {dim[199]:.0%}", "{:.1f}, {:.1f}, {:.1f} and {:.1f}".format(*medians))
    assert maps.group_distances["landscape"].min() < maps.group_distances["known"].max()


def test_the_reference_figures_of_the_roads(maps):
    assert np.sum(maps.road_map**2, axis=0).round().tolist() == [19538377, 11856555]
    assert np.sum(maps.road_eigenvalues < -1) == 9
    for (_, scale, _, fitted), phrase in zip(
        sorted(maps.fits, key=lambda fit: fit[0]), ("the scale is", "a scale of"), strict=True
    ):
        misses = np.linalg.norm(fitted[maps.europe.landmarks] - maps.europe.positions, axis=1)
        quotes(maps, f"{phrase} {scale:.2f}", f"by {misses.mean():,.0f} km")


def test_the_widths_at_which_the_rings_separate(kernels):
    def separates(gamma):
        inner, outer = np.split(kernels.embed_rings(gamma)[1][:, 0], 2)
        return inner.max() < outer.min() or outer.max() < inner.min()

    assert list(filter(separates, (0.1, 1, 2, 3, 5, 10, 100))) == [2, 3, 5]


def test_the_autoencoder_finds_the_subspace_and_not_the_axes(kernels):
    assert kernels.pca_loss < kernels.losses[-1] < 1.001 * kernels.pca_loss
    assert kernels.cosines.min() > np.cos(np.radians(1))
    rows = kernels.decoder / np.linalg.norm(kernels.decoder, axis=1, keepdims=True)
    assert np.abs(rows @ kernels.small_Vt.T).max() < 0.95


def test_the_accuracies_of_the_network(kernels):
    weights, outputs = (
        {rank: kernels.accuracy(layer) for rank, layer in by_rank.items()}
        for by_rank in kernels.layers.values()
    )
    whole = kernels.accuracy(kernels.net.W)
    assert outputs[32] >= whole
    assert all(weights[rank] > outputs[rank] for rank in (1, 2))
    quotes(
        kernels,
        f"the {whole:.1%} accuracy",
        f"{weights[8]:.1%} by weights, and {outputs[8]:.1%} by outputs",
        f"{weights[6]:.1%} against {outputs[6]:.1%}",
        f"from {kernels.accuracy(kernels.net.W, kernels.turned_test):.0%} to about 83%",
    )
    assert [kernels.tuned[4], kernels.tuned[8]] == pytest.approx([0.83, 0.88], abs=0.015)
    assert kernels.tuned[2] < 0.8
