"""Common answers count together, and being right does not count at all."""

import random

from staffroom.similarity.agreement import CLOSE, SAME, VERBATIM, agreements
from staffroom.similarity.work import OwnAnswer, OwnWork


def independent(count, seed, exercises=10, ways=5):
    """Strong and weak students, where an exercise has `ways` right answers and as many wrong."""
    rng, works = random.Random(seed), []
    for number in range(count):
        skill, work = rng.choice([0.1, 0.7, 1]), OwnWork(str(number))
        for place in range(exercises):
            wrong = rng.random() > skill
            way = rng.randrange(ways) + ways * wrong
            work.answers[f"q{place}"] = OwnAnswer(str(way), way, wrong)
        works.append(work)
    return works


def test_independent_students_are_not_named_and_copies_are():
    for seed in range(20):
        works = independent(30, seed)
        assert not agreements(works, {})
        works[7].answers = works[2].answers
        assert list(agreements(works, {})) == [(2, 7)]


def test_where_there_is_one_way_to_be_right_nobody_is_named():
    assert not agreements(independent(30, 0, exercises=40, ways=1), {})


def test_renamed_and_reworded_answers_count_too():
    works = independent(60, 0, exercises=12)
    source = works[0].answers
    renamed = OwnAnswer("renamed", source["q0"].whole, source["q0"].wrong)
    works[1].answers = source | {"q0": renamed, "q1": OwnAnswer("new", 99, source["q1"].wrong)}
    levels = agreements(works, {(0, 1): {"q1"}})[0, 1].places
    assert list(levels.values()) == [SAME, CLOSE, *[VERBATIM] * 10]


def test_looking_only_at_the_rarest_answers_misses_no_pair(monkeypatch):
    classes = [independent(40, seed, exercises=12, ways=8) for seed in range(8)]
    for works in classes:
        for kept in range(7, 13):
            works[kept].answers |= dict(list(works[kept + 20].answers.items())[:kept])
    found = [agreements(works, {}) for works in classes]
    assert 8 < sum(map(len, found)) < 8 * 6
    monkeypatch.setattr("staffroom.similarity.agreement._telling", lambda views, *_: set(views))
    assert [agreements(works, {}) for works in classes] == found


def test_a_class_with_nothing_to_compare():
    assert not agreements([OwnWork("ada"), OwnWork("bob")], {})
    assert not agreements(independent(1, 0), {})
