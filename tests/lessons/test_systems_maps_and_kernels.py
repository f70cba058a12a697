"""The numbers that lessons 10, 11 and 14 quote, from their own solutions and demonstrations."""

import numpy as np
import pytest
from scipy.spatial.distance import pdist, squareform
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
    assert errors == ["4.29", "2.08", "1.97"]
    assert f"{systems.condition_number(systems.meat_A):.2e}" == "3.19e+06"
    quotes(systems, "3.19 million", f"gives {systems.fat_error(np.zeros(100)):.1f}", *errors)


def test_no_spectrum_is_repeated(systems):
    assert len(np.unique(systems.spectra, axis=0)) == len(systems.spectra) == 215 - 22
    quotes(systems, f"{systems.split} training", f"keep {len(systems.fat) - systems.split} more")


def test_the_normal_equations_or_a_large_residual_lose_twice_the_digits(systems):
    exact, with_residual = (
        -np.log10([errors[6] for errors in by_method.values()])
        for by_method in (systems.errors, systems.with_residual)
    )
    assert 9.5 < exact[0] < 12
    assert all(3.5 < digits < 6.5 for digits in (exact[1], *with_residual))


def test_it_is_the_noise_that_ruins_the_exact_inverse(systems):
    A, B = systems.blur_A, systems.blur_B
    restored = np.linalg.inv(A) @ (A @ systems.sharp @ B.T) @ np.linalg.inv(B).T
    assert np.abs(restored - systems.sharp).max() < 0.05
    assert systems.inverted.std() > 1e9 * 0.002 / 2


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
    plain, random, dim = maps.rates.values()
    assert [plain[k] for k in (10, 50, 199)] == [0.84, 0.885, 0.9]
    assert maps.by_pixels == plain[199]
    assert random[10] < 0.6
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


def test_how_far_out_strangers_lie_depends_on_who_they_are(maps):
    excesses = []
    for block in range(3):
        strange = maps.gallery_person // 10 == block
        mean, V, _ = maps.eigenfaces(maps.gallery_rows[~strange], 50)
        distances = maps.distance_from_subspace(maps.probe_rows, V, mean)
        excesses.append(np.median(distances[strange]) - np.median(distances[~strange]))
    ratio = np.sqrt(maps.face_variances[0] / maps.face_variances[-1])
    quotes(maps, f"from {min(excesses):z.1f} to {max(excesses):.1f}", f"is only {ratio:.0f}")


def test_roads_explain_most_of_the_scale_and_long_ones_wind_more(maps):
    landmarks = maps.europe.landmarks
    roads = squareform(maps.europe.distances[np.ix_(landmarks, landmarks)])
    ratios = pdist(maps.europe.positions) / roads
    quotes(maps, f"typically {np.median(ratios):.2f} of the road")
    assert ratios[roads > np.median(roads)].mean() < ratios[roads < np.median(roads)].mean()


def test_the_widths_at_which_the_rings_separate(kernels):
    def separates(gamma):
        K = kernels.rbf_kernel(kernels.ring_points, kernels.ring_points, gamma)
        inner, outer = np.split(kernels.kernel_pca(K, 1), 2)
        return inner.max() < outer.min() or outer.max() < inner.min()

    assert list(filter(separates, (0.1, 1, 2, 3, 5, 10, 100))) == [2, 3, 5]


def test_the_first_kernel_score_follows_the_radius_only_among_the_rings(kernels):
    ray = np.outer([0, 0.3, 0.7, 1, 1.3, 2, 4, 9], [1, 0])
    K_new = kernels.rbf_kernel(ray, kernels.ring_points, 3.0)
    steps = np.diff(kernels.center_kernel(K_new, kernels.ring_K) @ kernels.to_scores[:, 0])
    steps *= np.sign(steps[0])
    assert steps[:3].min() > 0.1
    assert steps[4] < -0.05
    assert abs(steps[-1]) < 1e-6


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
    )


def test_the_trained_weights_help_under_glare_and_not_on_turned_digits(kernels):
    trained, zeros = kernels.tuned["Glare"].values()
    quotes(kernels, f"from {kernels.untuned['Glare']:.0%} to about 90%")
    assert [trained[1], zeros[1]] == pytest.approx([0.9, 0.25], abs=0.025)
    assert all(trained[rank] > zeros[rank] + 0.04 for rank in trained)
    trained, zeros = kernels.tuned["Turned"].values()
    assert trained[8] == pytest.approx(0.8, abs=0.04)
    assert zeros[8] > trained[8] - 0.01
