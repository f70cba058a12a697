"""Pairs whose answers agree, taken all together, more than chance allows.

Chance is the class itself with its answers dealt out afresh: exercise by exercise, and right and
wrong ones apart, so that two strong students are not alike merely for being right.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from staffroom.similarity.matches import Pair
from staffroom.similarity.work import FALSE_ALARMS, OwnAnswer, OwnWork

# How close two answers are: not at all, by a rare passage, but for names and layout, to the letter.
APART, CLOSE, SAME, VERBATIM = range(4)
_BLANK, _RIGHT, _WRONG = range(3)
_STEPS = 16  # to a unit of surprise, which is counted in whole numbers so that it can be convolved

Students = NDArray[np.int64]  # places in the list of works


@dataclass(frozen=True)
class Agreement:
    places: dict[str, int]  # how close they are in each place where they are not apart
    answered: int  # places that both have answered


class _Place:
    """Everyone's answers to one exercise. A student's peers are the others of the same verdict."""

    def __init__(self, answers: Sequence[OwnAnswer | None], close: Mapping[int, list[int]]) -> None:
        # Equal answers count alike, though one is of an earlier term or for other numbers.
        wrong = {answer.whole for answer in answers if answer and answer.wrong}
        verdicts = [_BLANK if not a else _WRONG if a.whole in wrong else _RIGHT for a in answers]
        wholes = [a.whole if a else 0 for a in answers]
        letters = [hash((a.whole, a.text)) if a else 0 for a in answers]
        self.verdicts, self._wholes, self._letters = map(np.array, (verdicts, wholes, letters))
        self._with_verdict, self._with_letters = Counter(verdicts), Counter(letters)
        self._with_whole: dict[int, list[int]] = defaultdict(list)
        for student, answer in enumerate(answers):
            if answer:
                self._with_whole[answer.whole].append(student)
        self._close = {
            a: [b for b in others if verdicts[a] == verdicts[b] and wholes[a] != wholes[b]]
            for a, others in close.items()
        }

    def alike(self, student: int) -> list[int]:
        """The student, and the peers who are not apart."""
        return self._with_whole[self._wholes[student]] + self._close.get(student, [])

    def view(self, student: int) -> "_View":
        verbatim = self._with_letters[self._letters[student]]
        same, close = len(self._with_whole[self._wholes[student]]), self._close.get(student, [])
        apart = self._with_verdict[self.verdicts[student]] - same - len(close)
        return _view((apart, len(close), same - verbatim, verbatim - 1))

    def closeness(self, student: int, others: Students) -> NDArray[np.int8]:
        levels = np.zeros(len(others), np.int8)
        if close := self._close.get(student):
            levels[np.isin(others, close)] = CLOSE
        levels[self._wholes[others] == self._wholes[student]] = SAME
        levels[self._letters[others] == self._letters[student]] = VERBATIM
        return levels * self.are_peers(student, others)

    def are_peers(self, student: int, others: Students) -> NDArray[np.bool_]:
        verdicts = self.verdicts[others]
        peers: NDArray[np.bool_] = (verdicts == self.verdicts[student]) & (verdicts != _BLANK)
        return peers


@dataclass(frozen=True)
class _View:
    """One exercise, as seen from one student's answer."""

    shares: NDArray[np.float64]  # of the peers, at each level
    surprises: NDArray[np.int64]  # of being at each level or above
    greatest: int  # of the surprises that some peer gives
    alike: int  # how many peers are not apart


@lru_cache(maxsize=4096)
def _view(peers_by_level: tuple[int, ...]) -> _View:
    counts = np.array(peers_by_level)
    total, at_least = max(counts.sum(), 1), np.maximum(counts[::-1].cumsum()[::-1], 1)
    surprises = np.ceil(_STEPS * np.log(total / at_least)).astype(int)
    greatest = int(surprises[counts > 0].max(initial=0))
    return _View(counts / total, surprises, greatest, sum(peers_by_level[CLOSE:]))


def _chance(seen: Iterable[tuple[_View, int]]) -> float:
    """Of at least the surprise that these levels give, from a peer drawn afresh for each."""
    totals, surprise = np.ones(1), 0
    for view, level in seen:
        totals = np.convolve(totals, np.bincount(view.surprises, view.shares))
        surprise += view.surprises[level]
    return float(totals[surprise:].sum())


def _limits(places: Mapping[str, _Place], count: int) -> tuple[float, float]:
    """The chances below which any pair is named, and one that agrees in every exercise.

    Each kind has half of the false alarms. Only the few pairs that are right, wrong and blank in
    the same exercises can be of the second kind, so their limit is the higher.
    """
    patterns = Counter(
        zip(*(p.verdicts.tolist() for name, p in places.items() if name), strict=True)
    )
    alike = sum(math.comb(n, 2) for pattern, n in patterns.items() if max(pattern) > _BLANK)
    return FALSE_ALARMS / 2 / max(math.comb(count, 2), 1), FALSE_ALARMS / 2 / max(alike, 1)


def _least_surprise(chance: float) -> float:
    """No chance is below the product of its parts."""
    return -_STEPS * math.log(chance)


def _telling(views: Mapping[str, _View], any_pair: float, whole_copy: float) -> set[str]:
    """A student's rarest answers: whoever has none of them is no closer than chance allows.

    So a student is compared with a few classmates, or with none, and no pair is missed.
    """
    rarest_first = sorted(views, key=lambda name: views[name].alike)
    within_reach, telling = sum(view.greatest for view in views.values()), set()
    if within_reach >= _least_surprise(whole_copy):
        telling.add(next(filter(None, rarest_first), ""))
    for name in rarest_first:
        if within_reach >= _least_surprise(any_pair):
            telling.add(name)
            within_reach -= views[name].greatest
    return telling & views.keys()


def _unlikely(
    places: Mapping[str, _Place], student: int, any_pair: float, whole_copy: float
) -> Iterator[int]:
    """The classmates who are closer to this student's answers than chance allows."""
    answered = {name: place for name, place in places.items() if place.verdicts[student] != _BLANK}
    views = {name: place.view(student) for name, place in answered.items()}
    alike = (places[name].alike(student) for name in _telling(views, any_pair, whole_copy))
    others = np.fromiter(set[int]().union(*alike) - {student}, int)
    if not others.size:
        return
    levels = {name: place.closeness(student, others) for name, place in answered.items()}
    everywhere = [
        levels[name] > APART if name in answered else place.verdicts[others] == _BLANK
        for name, place in places.items()
        if name
    ]
    is_whole = np.all(everywhere, axis=0)
    surprise = sum(views[name].surprises[levels[name]] for name in answered)
    needed = np.where(is_whole, _least_surprise(whole_copy), _least_surprise(any_pair))
    for index in np.flatnonzero(surprise >= needed):
        other = int(others[index])
        as_peers = (
            name for name, p in answered.items() if p.verdicts[other] == p.verdicts[student]
        )
        chance = _chance((views[name], levels[name][index]) for name in as_peers)
        if chance < (whole_copy if is_whole[index] else any_pair):
            yield other


def agreements(
    works: Sequence[OwnWork], close: Mapping[Pair, Collection[str]]
) -> dict[Pair, Agreement]:
    """`close` has the places in which a pair shares a rare passage."""
    partners: dict[str, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
    for (a, b), names in close.items():
        for name in names:
            partners[name][a].append(b)
            partners[name][b].append(a)
    places = {
        name: _Place([work.answers.get(name) for work in works], partners[name])
        for name in dict.fromkeys(name for work in works for name in work.answers)
    }
    if not any(places):
        return {}
    limits = _limits(places, len(works))
    unlikely = {(a, b) for a in range(len(works)) for b in _unlikely(places, a, *limits)}
    found = {}
    for a, b in sorted((a, b) for a, b in unlikely if a < b and (b, a) in unlikely):
        levels = {name: int(place.closeness(a, np.array([b]))[0]) for name, place in places.items()}
        found[a, b] = Agreement(
            {name: level for name, level in levels.items() if level != APART},
            len(works[a].answers.keys() & works[b].answers.keys()),
        )
    return found
