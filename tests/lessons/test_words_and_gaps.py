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


def test_search_finds_an_era_as_much_as_a_subject(words):
    def found(word, k):
        query = (words.speeches.words == word).astype(float)
        return words.search(query, words.speech_Z[:, :k], words.speech_V[:, :k], 8)

    years = words.speeches.years
    assert set(found("vietnam", 2)) == set(found("internet", 2)) == set(found("atomic", 2))
    assert {1994, 1995, 1996} <= set(years[found("internet", 20)])
    assert years[words.speeches.counts @ (words.speeches.words == "internet") > 0].min() > 1996


def test_topics_fit_a_little_worse_than_components_and_depend_on_the_seed(words):
    svd, *nmf = (
        np.linalg.norm(words.topic_table - W @ H) / np.linalg.norm(words.topic_table)
        for W, H in words.factors.values()
    )
    assert f"{svd:.3f} against {min(nmf):.3f} or {max(nmf):.3f}" in words.prose
    _, *starts = words.factors.values()
    lists = [" ".join(words.figures.topic_names(words.speeches, *start)) for start in starts]
    assert [sum(word in names for names in lists) for word in ("silver", "iraq")] == [3, 1]


def test_the_personal_question_has_many_answers_and_no_common_one(words):
    answers = []
    for student in range(1000):
        mine = words.your_document(f"student{student}")
        row = mine.uses * np.log(mine.documents / np.array(mine.held))
        answers.append(row[1] / np.linalg.norm(row))
    assert len(set(np.round(answers[:200], 2))) >= 40
    accepted = np.abs(np.subtract.outer(np.arange(0, 1, 0.001), answers)) <= 0.006
    assert accepted.mean(axis=1).max() < 0.1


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
    ("share", "quoted"), [(0.2, [92, 70, 89]), (0.5, [91, 69, 89]), (0.8, [90, 68, 89])]
)
def test_hidden_votes_are_guessed_as_quoted(gaps, share, quoted):
    seen, L = gaps.completions[share]
    percents = [
        round(100 * gaps.figures.share_right(guesses, gaps.chamber.votes, seen))
        for guesses in (L, np.nansum(seen, axis=0), gaps.figures.party_line(gaps.chamber, seen))
    ]
    assert percents == quoted


def test_a_small_threshold_is_unfinished_and_not_overfitted(gaps):
    fitted, settled = np.transpose([*gaps.tau_errors.values()])
    early = [*gaps.early_errors.values()]
    assert f"an error of {early[0]:.2f} on" in gaps.prose
    assert f"settles at {settled[0]:.2f}" in gaps.prose
    assert rf"least at $\tau = {list(gaps.tau_errors)[settled.argmin()]:g}$" in gaps.prose
    assert np.ptp(settled[:4]) < 0.015
    assert fitted.argmin() == 0


def test_the_factors_and_the_slip_are_as_quoted(gaps):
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
