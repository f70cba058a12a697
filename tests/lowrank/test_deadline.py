"""A slow answer ends its demonstration calmly, and a quick one is left alone."""

import sys
from contextlib import suppress

import pytest

from lowrank import widgets
from lowrank.checks import patience
from lowrank.checks.outcome import NotAttempted


def endless():
    while True:
        with suppress(Exception):
            sum(range(100))


def test_an_endless_answer_is_stopped_even_if_it_catches_errors():
    before = sys.gettrace()
    with pytest.raises(NotAttempted, match=r"no points\. Hurry"), patience(0.01, "Hurry."):
        endless()
    assert sys.gettrace() is before


def test_an_answers_own_error_comes_through():
    before = sys.gettrace()
    with pytest.raises(ZeroDivisionError), patience(60, ""):
        (lambda: 1 / 0)()
    assert sys.gettrace() is before


def test_a_widget_does_not_blame_a_slow_answer(monkeypatch):
    monkeypatch.setenv("LOWRANK_WORKED", "1")
    draw = patience(0.01, "Hurry.")(lambda on: endless())
    with pytest.raises(NotAttempted, match="Hurry"):
        widgets.explore(draw, "Nothing.", on=widgets.Switch("on"))
