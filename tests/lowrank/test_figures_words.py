"""Whatever a student types into the lists of lesson 12 gets a picture, or a line that says why."""

from unittest import mock

import numpy as np
import pytest

from lowrank import widgets
from lowrank.checks.outcome import NotAttempted
from lowrank.data import addresses
from lowrank.figures import words

SPEECHES = addresses.load()
Z, V = (np.random.default_rng(0).normal(size=(side, 50)) for side in SPEECHES.counts.shape)


def search(query, Z, V, top):
    return np.argsort(-Z @ (query @ V))[:top]


def queries(typed):
    words.queries(SPEECHES, Z, V, search, typed)


def neighbours(typed):
    words.neighbours(SPEECHES, {"a": (V[:2000], V[:60]), "b": (V[:2000], V[:60])}, search, typed)


def offered(widget, typed):
    """The menu's choices, each of which draws."""
    with mock.patch.object(widgets, "explore") as explore:
        widget(typed)
    (name, menu), *others = explore.call_args.kwargs.items()
    for choice in menu.options:
        explore.call_args.args[0](**{name: choice}, **{key: other.start for key, other in others})
    return list(menu.options)


@pytest.mark.parametrize(
    ("text", "usable"),
    [
        ("gold, silver", ["gold", "silver"]),
        (" Viet-Nam? ", ["viet", "nam"]),
        ("America’s oil", ["america", "oil"]),
        ("the covid of the war", ["war"]),
        ("$ % \\", []),
    ],
)
def test_a_query_is_cut_into_the_words_that_have_weight(text, usable):
    assert words.query_words(SPEECHES, text)[0] == usable


@pytest.mark.parametrize(
    ("widget", "odd", "reason"),
    [
        (queries, "covid", "is not among our 10,716 words"),
        (queries, 1965, "is not among our 10,716 words"),
        (queries, "the", "is in every address"),
        (queries, "", "there is no word"),
        (neighbours, "covid", "not one of the 2,000"),
        (neighbours, "internet", "not one of the 2,000"),
        (neighbours, "gold silver", "not one of the 2,000"),
    ],
)
def test_an_odd_entry_gets_one_line_and_the_others_work(widget, odd, reason, capsys):
    assert offered(widget, [odd, "Oil"]) == ["Oil"]
    (line,) = capsys.readouterr().out.splitlines()
    assert reason in line


@pytest.mark.parametrize("widget", [queries, neighbours])
def test_a_list_may_lack_its_brackets_but_not_a_usable_entry(widget):
    assert offered(widget, "oil") == ["oil"]
    for typed in ([], ["covid"]):
        with pytest.raises(NotAttempted):
            widget(typed)


@pytest.mark.parametrize(("year", "word"), [(1492, "war"), (1942, "covid")])
def test_the_table_names_a_year_or_word_that_it_lacks(year, word):
    with pytest.raises(NotAttempted, match=r"1492|covid"):
        words.table(SPEECHES, [year], [word])
