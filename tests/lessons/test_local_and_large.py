"""The conclusions of lessons 08 and 09 against their controls, and the numbers that they quote."""

import numpy as np
import pytest
from worked_lessons import worked


@pytest.fixture(scope="module")
def local():
    return worked("08-local-pca")


@pytest.fixture(scope="module")
def large():
    return worked("09-large-matrices")


def lost(lesson, X, labels, k):
    models = lesson.local_pca(X, labels, k)
    return lesson.figures.lost(X, lesson.local_reconstruct(X, labels, models))


def test_only_local_groups_help_on_the_arch(local):
    at_random = np.random.default_rng(0).integers(5, size=300)
    one, five, control = (
        lost(local, local.arch, labels, 1)
        for labels in (local.one_label, local.arch_labels, at_random)
    )
    assert f"from {one:.1%} to {five:.1%}" in local.prose
    assert control > 0.2


def test_the_rounds_can_stop_with_the_strokes_mixed(local):
    (_, found), (crossing, mixed) = local.runs
    stopped = mixed[10][0]
    assert np.array_equal(local.vqpca(crossing, stopped, 1, 1), stopped)
    assert lost(local, crossing, stopped, 1) > 0.05
    assert local.figures.lost(local.runs[0][0], found[10][2]) < 0.01

    recovered = 0
    for rng in map(np.random.default_rng, range(20)):
        X = rng.uniform(-4, 4, size=(240, 1)) * local.stroke_directions
        X += rng.normal(scale=0.15, size=X.shape)
        recovered += lost(local, X, local.vqpca(X, local.figures.k_means(X, 2), 1, 10), 1) < 0.01
    assert f"0 to 19, {recovered} end like" in local.prose


def test_the_directions_classify_better_than_the_means_alone(local):
    means = {digit: (mean, V[:, :0]) for digit, (mean, V) in local.digit_models.items()}
    by_models, by_means = (
        np.mean(guesses == local.digits.test_labels)
        for guesses in (local.guesses, local.assign_by_error(local.test_pixels, means))
    )
    assert f"name {by_models:.0%} of" in local.prose
    assert f"alone names {by_means:.0%}" in local.prose


def test_clusters_that_start_from_the_digits_stay_pure_at_the_same_loss(local):
    from_k_means = local.vqpca(local.digit_scores, local.starts["k-means"], 5, 15)
    assert local.loss == pytest.approx(lost(local, local.digit_scores, from_k_means, 5), abs=0.005)
    assert local.purity == pytest.approx(0.9, abs=0.02)


def test_a_sketch_falls_short_until_power_steps_sharpen_it(large):
    shares = {steps: s / large.exact_s[:20] for steps, (s, _) in large.timed_runs.items()}
    assert np.max(list(shares.values())) < 1 + 1e-9
    assert [shares[0][-1], shares[2][-1]] == pytest.approx([0.7, 0.98], abs=0.03)


def test_rescaling_alone_bears_a_dozen_power_steps_but_not_twenty(large):
    A, shares = large.digit_matrix, {}
    sketch = A @ np.random.default_rng(0).normal(size=(784, 30))
    for step in range(1, 21):
        sketch = A @ (A.T @ sketch)
        sketch /= np.linalg.norm(sketch, axis=0)
        if step in (12, 20):
            small = np.linalg.qr(sketch)[0].T @ A
            shares[step] = np.linalg.svd(small, compute_uv=False)[19] / large.exact_s[19]
    assert shares[12] > 0.999
    assert shares[20] < 0.5


@pytest.mark.parametrize(("sigma", "rank"), [(0.25, 5), (1, 4), (8, 0)])
def test_the_threshold_picks_the_rank_of_least_error(large, sigma, rank):
    Y = large.pattern + sigma * large.unit_noise
    U, s, Vt = np.linalg.svd(Y)
    errors = [np.linalg.norm(U[:, :k] * s[:k] @ Vt[:k] - large.pattern) for k in range(10)]
    assert large.hard_threshold(Y, sigma)[1] == np.argmin(errors) == rank
