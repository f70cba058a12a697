"""What lessons 1 to 7 conclude from their demonstrations, and the controls that could refute it."""

from unittest import mock

import numpy as np
import pytest
import sklearn
from packaging.version import Version
from scipy.spatial.distance import cdist
from sklearn.decomposition import PCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from worked_lessons import worked

from lowrank import widgets
from lowrank.figures import compression, pca_basics, svd_geometry


def test_a_fixed_tolerance_misjudges_the_rank_and_a_relative_one_does_not():
    lesson = worked("01-svd-by-hand")
    hearts = [scale * lesson.heart for scale in (1e-12, 1, 1e12)]
    tiny, plain, huge = (lesson.rank_and_spaces(heart)[0] for heart in hearts)
    assert tiny < plain == 5 < huge
    assert [np.linalg.matrix_rank(heart) for heart in hearts] == [5, 5, 5]


def test_the_angle_sliders_stop_at_the_quoted_angles_and_have_room_for_each_stop():
    with mock.patch.object(widgets, "explore") as explore:
        svd_geometry.turning_pair(np.array([[2.0, -4.0], [3.0, 1.0]]))
        pca_basics.turning_line(np.eye(2), lambda X, degrees: 1.0)
    for call, quoted in zip(explore.call_args_list, ({34, 124}, {35}), strict=True):
        stops = list(call.kwargs["degrees"].values)
        assert quoted <= set(stops)
        assert len(stops) < 100  # a track is about 140 pixels long


def test_lesson_2_holds_on_other_seeds_and_far_from_the_origin():
    lesson = worked("02-pca-from-scratch")
    true = lesson.true_deviations**2
    for rng in map(np.random.default_rng, range(5)):
        thin = lesson.cases.table(100, 13, lesson.true_deviations, rng)
        assert np.sum(abs(lesson.pca(thin)[2] / true - 1) < 0.5) in (8, 9)
        assert lesson.pca_svd(thin)[2] == pytest.approx(true, rel=0.01, abs=0)
    variances = pytest.approx(lesson.rate_variances, rel=1e-6)
    assert lesson.pca(lesson.far_rates)[2] == variances
    assert PCA(svd_solver="full").fit(lesson.far_rates).explained_variance_ == variances
    if Version(sklearn.__version__) >= Version("1.5"):
        assert PCA().fit(lesson.far_rates).explained_variance_ != variances


@pytest.mark.slow
def test_the_chosen_k_carries_over_and_beats_the_median_filter_only_in_heavy_noise():
    lesson = worked("03-mnist-reconstruction")
    light, medium, heavy = (
        projected / filtered for _, projected, filtered in lesson.rival_errors.values()
    )
    assert light == pytest.approx(1, abs=0.1)
    assert medium > 1.15
    assert heavy < 0.7
    for level, errors in lesson.denoising_errors.items():
        assert lesson.rival_errors[level][1] == pytest.approx(min(errors), rel=0.05)
    best = [lesson.tried_ks[np.argmin(errors)] for errors in lesson.denoising_errors.values()]
    assert best == [200, 90, 40]


@pytest.mark.slow
def test_longer_codes_part_coats_from_pullovers_but_only_a_mixture_mends_the_prior():
    lesson = worked("04-fashion-mnist")
    train, labels, axes = lesson.train_pixels, lesson.clothes.train_labels, lesson.garment_axes
    test, test_labels = (
        lesson.clothes.test_images.reshape(-1, 784) / 255,
        lesson.clothes.test_labels,
    )
    seen, unseen = np.isin(labels, (2, 4)), np.isin(test_labels, (2, 4))
    short, long = (
        LinearDiscriminantAnalysis()
        .fit(train[seen] @ axes[:, :k], labels[seen])
        .score(test[unseen] @ axes[:, :k], test_labels[unseen])
        for k in (2, 50)
    )
    assert (short, long) == pytest.approx((0.56, 0.88), abs=0.011)

    def strangeness(rows, k):
        """How far the draws of a model of these rows lie from the nearest real garment."""
        model = PCA(k, random_state=0).fit(rows)
        codes = np.random.default_rng(0).normal(size=(100, k)) * model.explained_variance_**0.5
        drawn = model.inverse_transform(codes)
        return np.median(cdist(drawn @ axes[:, :20], train @ axes[:, :20]).min(axis=1))

    one_model = strangeness(train, 50)
    assert strangeness(train, 200) > 0.9 * one_model
    assert np.mean([strangeness(train[labels == c], 50) for c in range(10)]) < 0.75 * one_model


@pytest.mark.slow
def test_jpeg_wins_on_both_photographs_and_loses_on_the_stripes():
    lesson = worked("05-image-compression")

    def packed(picture, k):
        return compression._as_bytes(lesson.compress(picture.astype(float), k), lesson.decompress)

    flower = np.rint(lesson.to_gray(lesson.my_picture)).astype(np.uint8)
    for photograph in (lesson.trimmed_tower, flower):
        svd, jpeg = packed(photograph, 40), compression._as_jpeg(photograph, 45)
        assert jpeg.size < svd.size
        assert lesson.psnr(photograph, jpeg.pixels) > lesson.psnr(photograph, svd.pixels) + 4
    stripes = np.rint(lesson.three_kinds["Stripes"]).astype(np.uint8)
    assert packed(stripes, 1).size == pytest.approx(100, abs=20)
    assert compression._as_jpeg(stripes, 1).size > 2000


def test_standardising_causes_most_of_the_gap_on_the_irises():
    lesson = worked("06-wine-and-iris")
    right = [150 * lesson.lda_accuracy(view, lesson.species) for view in lesson.iris_views.values()]
    assert right == pytest.approx([140, 140, 144, 145, 147])
    second = PCA(2).fit(lesson.standardize(lesson.iris_matrix)).components_[1]
    assert abs(second[1]) > 0.9  # sepal width
    _, sepal_width, petal_length, _ = lesson.iris_matrix.std(axis=0)
    for deviation in (sepal_width, petal_length):
        assert f"deviation is {deviation:.2f} cm" in lesson.prose


@pytest.mark.slow
def test_lesson_7_holds_on_other_splits_and_other_mixtures():
    lesson = worked("07-pca-for-prediction")
    meats = (lesson.meat_train, lesson.meat_test)
    X, y = np.vstack([m.spectra for m in meats]), np.hstack([m.amounts["fat"] for m in meats])
    for seed in range(1, 6):
        rng = np.random.default_rng(seed)
        train, test = np.split(rng.permutation(len(X)), [60])
        held_out = lesson.spectra.Samples(X[test], {"fat": y[test]})
        one, six, every = (
            held_out.error("fat", *lesson.pcr_fit(X[train], y[train], k)) for k in (1, 6, 59)
        )
        assert six < every
        assert one > 0.8 * y.std()

        with mock.patch.object(np.random, "default_rng", return_value=rng):
            mixtures, new_mixtures = lesson.spectra.simulate()
        assayed = mixtures.spectra, mixtures.amounts["faint"]
        assert new_mixtures.error("faint", *lesson.pcr_fit(*assayed, 11)) > 0.9
        assert new_mixtures.error("faint", *lesson.pcr_fit(*assayed, 12)) < 0.45
        assert new_mixtures.error("faint", *lesson.pls_fit(*assayed, 7)) < 0.45
