"""The numbers that lessons 12 and 13 quote, from their own solutions and demonstrations."""

import numpy as np
import pytest
from worked_lessons import worked


@pytest.fixture(scope="module")
def words():
    return worked("12-words")


@pytest.fixture(scope="module")
def gaps():
    return worked("13-missing-and-corrupt")


def test_the_counts_are_as_quoted(words):
    speeches, counts = words.speeches, words.speeches.counts.toarray()
    assert f"the {counts.shape[1]:,} words" in words.prose
    assert f"has {counts.sum(1).max() / counts.sum(1).min():.0f} times as many" in words.prose
    for word in ("internet", "war"):
        holders = np.count_nonzero(counts[:, speeches.column(word)])
        assert f'"{word}", which is in {holders}' in words.prose
        assert f"weighs {np.log(len(counts) / holders):.2f}" in words.prose
    assert speeches.words[0] == "the"
    assert counts[:, 0].all()


def test_the_second_component_follows_the_year(words):
    first, second = words.speech_Z.T[:2]
    follows = abs(np.corrcoef(second, words.speeches.years)[0, 1])
    assert follows == pytest.approx(0.9, abs=0.02)
    assert f"a correlation of {follows:.2f}" in words.prose
    assert abs(np.sign(first).sum()) == 233
    assert words.speeches.words[np.abs(words.speech_V[:, 1]).argmax()] == "tonight"


def test_search_finds_an_address_that_lacks_the_word(words):
    speeches, column = words.speeches, words.speeches.column("vietnam")
    query = (speeches.words == "vietnam").astype(float)
    sixth = words.search(query, words.speech_Z[:, :20], words.speech_V[:, :20], 8)[5]
    assert (speeches.years[sixth], speeches.counts[sixth, column]) == (1965, 0)


def test_a_words_opposite_is_its_second_neighbour(words):
    Z, V = words.word_spaces["PPMI"]
    nearest = words.speeches.words[words.search(V @ Z[words.speeches.column("increase")], Z, V, 9)]
    assert nearest[2] == "decrease"
    assert "revenues" in nearest


def test_topics_fit_a_little_worse_than_components(words):
    svd, nmf = (
        np.linalg.norm(words.topic_table - rebuilt) / np.linalg.norm(words.topic_table)
        for rebuilt in (words.signed_Z @ words.signed_V.T, words.topic_W @ words.topic_H)
    )
    assert f"{svd:.3f} against {nmf:.3f}" in words.prose


def test_an_unknown_word_is_named(words):
    with pytest.raises(ValueError, match="'eigenvector' is not among"):
        words.speeches.column("eigenvector")


def test_means_shrink_the_first_singular_value(gaps):
    full, half, fifth = (
        np.linalg.norm(np.nan_to_num(X - np.nanmean(X, axis=0)), 2)
        for X in map(gaps.hide_votes, (0, 0.5, 0.8))
    )
    assert f"from {full:.0f} to {half:.0f}, and to {fifth:.0f}" in gaps.prose
    assert f"Only {np.isnan(gaps.chamber.votes).mean():.0%} of the entries" in gaps.prose
    assert np.isfinite(gaps.hide_votes(0.8)).sum() // 1000 == 12


@pytest.mark.parametrize(
    ("share", "completed", "majority"), [(0.2, 92, 70), (0.5, 91, 69), (0.8, 90, 68)]
)
def test_hidden_votes_are_guessed_as_quoted(gaps, share, completed, majority):
    seen, L = gaps.completions[share]
    percents = [
        round(100 * gaps.figures.share_right(guesses, gaps.chamber.votes, seen))
        for guesses in (L, np.nansum(seen, axis=0))
    ]
    assert percents == [completed, majority]


def test_the_threshold_and_the_factors_are_as_quoted(gaps):
    best = min(gaps.tau_errors, key=lambda tau: gaps.tau_errors[tau][1])
    assert rf"choose $\tau = {best:g}$" in gaps.prose
    L = gaps.senator_U @ gaps.roll_call_V.T
    right = gaps.figures.share_right(L, gaps.chamber.votes, gaps.half_known)
    assert f"get {right:.0%} of the hidden votes right" in gaps.prose
    assert f"one error of {np.sum(gaps.mistyped - gaps.measured):.0f} " in gaps.prose


def test_robust_pca_recovers_a_planted_pair_of_the_largest_size(gaps):
    rng = np.random.default_rng(0)
    low = rng.normal(size=(150, 8)) @ rng.normal(size=(8, 150))
    wild = (rng.random(low.shape) < 0.05) * rng.normal(scale=20, size=low.shape)
    for found, planted in zip(gaps.robust_pca(low + wild, 150**-0.5), (low, wild), strict=True):
        assert np.linalg.norm(found - planted) < 1e-3 * np.linalg.norm(planted)
