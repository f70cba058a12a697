"""The numbers that lesson 0 quotes, from its own solutions and demonstrations."""

from collections import Counter
from itertools import product
from unittest import mock

import numpy as np
import pytest
from worked_lessons import worked

from lowrank import widgets
from lowrank.figures import arrays


@pytest.fixture(scope="module")
def lesson():
    return worked("00-arrays-and-tables")


def test_dropping_every_gap_keeps_only_incomplete_clutches(lesson):
    raw, kept = lesson.raw, lesson.raw.dropna()
    assert f"Only {len(raw) - len(lesson.X)} of the {len(raw)} birds" in lesson.prose
    assert f"Only {len(kept)}, a tenth of the table." in lesson.prose
    assert round(len(raw) / len(kept)) == 10
    assert f"whereas {sum(raw['Clutch Completion'] == 'Yes')} of the" in lesson.prose
    assert set(kept["Clutch Completion"]) == {"No"}
    assert len(lesson.numeric_table(lesson.birds, lesson.measures)) == len(lesson.X) == 342


def test_the_correlation_turns_round_within_each_species(lesson):
    def correlation(rows):
        return rows["bill length"].corr(rows["bill depth"])

    within = [correlation(rows) for _, rows in lesson.measured.groupby("species")]
    assert f"is ${correlation(lesson.measured):.2f}$" in lesson.prose
    assert f"correlations from {min(within):.2f} to {max(within):.2f}" in lesson.prose


def test_the_traceback_is_the_one_that_its_cell_gives(lesson):
    with pytest.raises(ValueError, match="broadcast") as raised:
        lesson.row_shares(lesson.X)
    assert f"ValueError: {raised.value}".strip() in lesson.prose


def test_mass_swamps_the_distances(lesson):
    X, species = lesson.X, lesson.species
    plain, rescaled = (guess == species for guess in lesson.guesses.values())
    assert f"{plain.sum()} of the 342 as measured, and {rescaled.sum()} once" in lesson.prose
    assert plain.sum() == np.sum(lesson.guess_species(X[:, 3:]) == species)
    mixed_up = zip(species[~plain], lesson.guesses["As measured"][~plain], strict=True)
    assert sum({*pair} == {"Adelie", "Chinstrap"} for pair in mixed_up) > np.sum(~plain) / 2
    adelie, chinstrap, _ = lesson.group_means(X, species)
    assert f"{adelie[3]:,.0f} and {chinstrap[3]:,.0f} grams" in lesson.prose
    assert f"the {chinstrap[0] - adelie[0]:.0f} mm between" in lesson.prose
    assert f"more than about {X.std(axis=0)[:3].max():.0f} millimetres" in lesson.prose
    assert lesson.measures[X.std(axis=0)[:3].argmax()] == "flipper"


def test_few_students_share_a_personal_answer(lesson):
    drawn = [lesson.your_product(f"student{number}") for number in range(1000)]
    answers = Counter(np.dot(mine.A[1], mine.x) for mine in drawn)
    assert len(answers) >= 40
    assert max(answers.values()) < 100


def test_the_widget_gives_the_verdict_of_numpy():
    with mock.patch.object(widgets, "explore") as explore:
        arrays.broadcasting()
    draw = explore.call_args.args[0]
    for left, right in product([(3, 4), (4, 1)], [(3,), (3, 1), ()]):
        try:
            verdict = f"shape {np.broadcast_shapes(left, right)}"
        except ValueError:
            verdict = "ValueError"
        assert draw(left, right).axes[2].get_title() == f"a + b: {verdict}"
