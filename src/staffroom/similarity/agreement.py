"""Pairs whose answers agree, taken all together, more than chance allows.

Chance is the class itself with its answers dealt out afresh: exercise by exercise, and right and
wrong ones apart, so that two strong students are not alike merely for being right.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from staffroom.similarity.matches import Pair
from staffroom.similarity.work import FALSE_ALARMS, OwnAnswer, OwnWork

# How close two answers are: not at all, by a rare passage, but for names and layout, to the letter.
APART, CLOSE, SAME, VERBATIM = range(4)
_BLANK, _RIGHT, _WRONG = range(3)
_STEPS = 16  # to a unit of surprise, which is counted in whole numbers so that it can be convolved


@dataclass(frozen=True)
class Agreement:
    places: dict[str, int]  # how close they are in each place where they are not apart
    answered: int  # places that both have answered


class _Place:
    """Everyone's answers to one exercise."""

    def __init__(self, answers: Sequence[OwnAnswer | None], close: Mapping[int, list[int]]) -> None:
        self._close = close
        # Equal answers count alike, though one is of an earlier term or for other numbers.
        wrong = {answer.whole for answer in answers if answer and answer.wrong}
        self.verdicts = np.array(
            [_BLANK if not a else _WRONG if a.whole in wrong else _RIGHT for a in answers]
        )
        self._wholes = np.array([a.whole if a else 0 for a in answers])
        self._letters = np.array([hash(a.text) if a else 0 for a in answers])

    def peers(self, student: int) -> NDArray[np.bool_]:
        """The others whose answer could have been this student's."""
        peers = (self.verdicts == self.verdicts[student]) & (self.verdicts != _BLANK)
        peers[student] = False
        return peers

    def both_blank(self, student: int) -> NDArray[np.bool_]:
        return (self.verdicts == _BLANK) & (self.verdicts[student] == _BLANK)

    def closeness(self, student: int) -> NDArray[np.int8]:
        levels = np.zeros(len(self.verdicts), np.int8)
        levels[self._close.get(student, [])] = CLOSE
        levels[self._wholes == self._wholes[student]] = SAME
        levels[self._letters == self._letters[student]] = VERBATIM
        return levels * self.peers(student)


@dataclass(frozen=True)
class _View:
    """One exercise, as seen from one student's answer."""

    peers: NDArray[np.bool_]
    levels: NDArray[np.int8]  # of each classmate
    shares: NDArray[np.float64]  # of the peers, at each level
    surprises: NDArray[np.int64]  # of being at each level or above

    @classmethod
    def of(cls, place: _Place, student: int) -> "_View":
        peers, levels = place.peers(student), place.closeness(student)
        counts = np.bincount(levels[peers], minlength=VERBATIM + 1)
        total, at_least = max(counts.sum(), 1), np.maximum(counts[::-1].cumsum()[::-1], 1)
        surprises = np.ceil(_STEPS * np.log(total / at_least)).astype(int)
        return cls(peers, levels, counts / total, surprises)


def _chance(views: Iterable[_View], other: int) -> float:
    """Of at least the surprise that `other` gives, from a peer drawn afresh for each exercise."""
    totals, seen = np.ones(1), 0
    for view in (view for view in views if view.peers[other]):
        totals = np.convolve(totals, np.bincount(view.surprises, view.shares))
        seen += view.surprises[view.levels[other]]
    return float(totals[seen:].sum())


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


def _unlikely(
    places: Mapping[str, _Place], student: int, any_pair: float, whole_copy: float
) -> Iterator[int]:
    """The classmates who are closer to this student's answers than chance allows."""
    views = {name: _View.of(place, student) for name, place in places.items()}
    everywhere = [
        (views[name].levels > APART) | place.both_blank(student)
        for name, place in places.items()
        if name
    ]
    limits = np.where(np.all(everywhere, axis=0), whole_copy, any_pair)
    surprise = sum(view.surprises[view.levels] for view in views.values())
    # No chance is below the product of its parts, which rules out nearly everyone at once.
    for other in np.flatnonzero(surprise >= -_STEPS * np.log(limits)).tolist():
        if _chance(views.values(), other) < limits[other]:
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
        levels = {name: int(place.closeness(a)[b]) for name, place in places.items()}
        found[a, b] = Agreement(
            {name: level for name, level in levels.items() if level != APART},
            len(works[a].answers.keys() & works[b].answers.keys()),
        )
    return found
