"""Passages that two submissions share and few others have, each weighed against chance."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence, Set
from dataclasses import dataclass
from itertools import combinations

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.feature_extraction.text import CountVectorizer

from staffroom.similarity.work import FALSE_ALARMS, Item, Kind, OwnWork, rare_limit

Pair = tuple[int, int]  # places in the list of works, the lower first

_TEXT = ("prose", "comments")
# Rare runs that a match needs, their share of the shorter passage, and the share of all its runs.
_TEXT_MATCH, _CODE_MATCH = (10, 0.2, 0.4), (8, 0.2, 0.6)
_ENOUGH_ALONE = 60  # rare runs, however long the passages are
_LONG_CODE = 30  # rare runs, or tokens of a scratch cell
_NOVEL_SHARE = 0.3  # of all runs, those that only one student has
_NEARLY_EQUAL = 0.8
_SHORTEST_CODE = 14  # tokens, below which equal code is no match
_STOCK_WEIGHT = 0.6  # of a mistake that the bank foresees, or of words in a class of stock phrases
_CLUMPING = 3  # weak students coincide more often than the class does


@dataclass(frozen=True)
class Match:
    first: Item
    second: Item
    rare_runs: int

    @property
    def kind(self) -> Kind:
        return self.first.kind

    @property
    def share(self) -> float:
        """How much of the shorter passage the other has too."""
        first, second = self.first.features, self.second.features
        return len(first & second) / min(len(first), len(second))


def _rare_runs_in_common(
    features: Sequence[Set[int]], owners: Sequence[int], limit: int
) -> sparse.coo_array:
    """For each two items, how many runs they share that at most `limit` students have."""
    runs = CountVectorizer(analyzer=iter, dtype=np.int32).fit_transform(features)
    owned = sparse.csr_array((np.ones(len(owners), np.int32), (owners, np.arange(len(owners)))))
    students = ((owned @ runs) > 0).sum(axis=0)
    rare = runs[:, np.flatnonzero((students >= 2) & (students <= limit))]
    common = sparse.triu(rare @ rare.T, 1, format="csr")
    common.data[common.data < _CODE_MATCH[0]] = 0
    common.eliminate_zeros()
    return sparse.coo_array(common)


def find_matches(works: Sequence[OwnWork], known: Sequence[Item]) -> dict[Pair, list[Match]]:
    """`known` are the solution and the bank's right answers, which show nothing."""
    limit = rare_limit(len(works))
    known_runs = frozenset().union(*(item.features for item in known))
    known_wholes = {item.whole for item in known}
    owners = [place for place, work in enumerate(works) for _ in work.items]
    items = [item for work in works for item in work.items]
    own = {item: item.features - known_runs for item in set(items)}
    if not any(own.values()):
        return {}
    common = _rare_runs_in_common([own[item] for item in items], owners, limit)
    shared = {
        (a, b): n
        for a, b, n in zip(
            *(x.tolist() for x in (common.row, common.col, common.data)), strict=True
        )
    }
    equal = defaultdict(list)
    for index, item in enumerate(items):
        if item.kind not in _TEXT and len(item.passage.tokens) >= _SHORTEST_CODE:
            equal[item.whole].append(index)
    same = {
        pair
        for whole, indices in equal.items()
        if whole not in known_wholes and len(indices) <= limit
        for pair in combinations(indices, 2)
    }
    found = defaultdict(list)
    for a, b in sorted(shared.keys() | same):
        match = Match(items[a], items[b], shared.get((a, b), 0))
        if owners[a] != owners[b] and ((a, b) in same or _is_close(match)):
            found[owners[a], owners[b]].append(match)
    return found


def _is_close(match: Match) -> bool:
    least, rare_share, share = _TEXT_MATCH if match.kind in _TEXT else _CODE_MATCH
    shorter = min(len(match.first.features), len(match.second.features))
    rare_enough = match.rare_runs >= max(least, rare_share * shorter)
    return (rare_enough and match.share >= share) or match.rare_runs >= _ENOUGH_ALONE


@dataclass(frozen=True)
class _Habit:
    """How one kind of passage behaves in this class."""

    original: bool  # most students' are their own
    coincides: bool  # unrelated students often have the same rare one
    mostly_paired: bool  # a large part of the class shares one with somebody
    # Matches with at most one beside them. Rows: their holders, their rare runs, and how many.
    coincidences: NDArray[np.int64]


def _are_novel(items: Sequence[tuple[int, Item]]) -> bool:
    """Whether these are people's own words, and not the same phrases in other orders."""
    holders = Counter(run for _, item in items for run in item.features)
    return sum(count == 1 for count in holders.values()) >= _NOVEL_SHARE * holders.total()


class Scales:
    """Weighs matches. A pair is worth a look once its weights reach 1."""

    def __init__(
        self, works: Sequence[OwnWork], matches: dict[Pair, list[Match]], foreseen: Set[int]
    ) -> None:
        """`foreseen` are the passages that the course's bank expects of students."""
        self._works, self._matches, self._foreseen = works, matches, foreseen
        self._copies = Counter(item.whole for work in works for item in work.items)
        self._partners: dict[tuple[int, int], set[int]] = defaultdict(set)
        for (a, b), own in matches.items():
            for match in own:
                self._partners[a, match.first.whole].add(b)
                self._partners[b, match.second.whole].add(a)
        kinds = {match.kind for own in matches.values() for match in own}
        self._habits = {kind: self._habit(kind) for kind in kinds}

    def holders(self, pair: Pair, match: Match) -> int:
        """How many students have this passage, or one much like it."""
        alike = self._partners[pair[0], match.first.whole]
        return len({*pair, *alike, *self._partners[pair[1], match.second.whole]})

    def _habit(self, kind: Kind) -> _Habit:
        items = [(n, i) for n, work in enumerate(self._works) for i in work.items if i.kind == kind]
        alone = sum(
            self._copies[i.whole] == 1 and (n, i.whole) not in self._partners for n, i in items
        )
        ours = [(p, m, len(own)) for p, own in self._matches.items() for m in own if m.kind == kind]
        lone = [(pair, match) for pair, match, count in ours if count == 1]
        groups = {frozenset({p[0], *self._partners[p[0], m.first.whole]}) for p, m in lone}
        larger = sum(len(group) > 2 for group in groups)
        # Among independent draws from any pool, twos come with ones and threes: n2² ≤ 1.5 n1 n3.
        twos_by_chance = math.sqrt(1.5 * (alone + 0.5) * larger)
        paired = {student for pair, _, _ in ours for student in pair}
        by_chance = {student for pair, _ in lone for student in pair}
        writers = len({n for n, _ in items})
        strengths = Counter(
            (self.holders(pair, match), match.rare_runs) for pair, match, n in ours if n <= 2
        )
        return _Habit(
            coincidences=np.array([(*s, n) for s, n in strengths.items()], int).reshape(-1, 3).T,
            original=alone >= len(items) / 2 and (kind not in _TEXT or _are_novel(items)),
            coincides=twos_by_chance >= 1,
            mostly_paired=len(by_chance) > max(0.4 * writers, 12)
            or len(paired) > max(0.7 * writers, 12),
        )

    def _surprise(self, pair: Pair, match: Match) -> float:
        """A weight by how often two students have such a match and no other: 1 never happens."""
        holders, runs, counts = self._habits[match.kind].coincidences
        as_strong = (holders <= self.holders(pair, match)) & (runs >= match.rare_runs / 2)
        pairs = max(math.comb(len(self._works), 2), 100)
        chance = min(_CLUMPING * (counts[as_strong].sum() + 1) / pairs, 1)
        return math.log(chance) / math.log(FALSE_ALARMS / pairs)

    def weight(self, pair: Pair, match: Match) -> float:
        habit, exclusive = self._habits[match.kind], self.holders(pair, match) == 2
        long = match.rare_runs >= _LONG_CODE
        if match.kind == "comments" and not habit.original:
            return 0  # they come with the code that they are in
        long_scratch = match.kind == "scratch" and len(match.first.passage.tokens) >= _LONG_CODE
        if (
            match.kind not in _TEXT
            and match.share < _NEARLY_EQUAL
            and match.rare_runs < _ENOUGH_ALONE
        ):
            enough = False
        elif match.kind in _TEXT or long_scratch:
            unlike_chance = exclusive and (long or long_scratch or not habit.coincides)
            enough = not habit.mostly_paired and (habit.original or unlike_chance)
        elif habit.original:
            enough = long and match.first.whole not in self._foreseen
        else:
            enough = exclusive and not habit.coincides and (long or match.kind != "code")
        stock = not habit.original if match.kind in _TEXT else match.first.whole in self._foreseen
        return 1 if enough else self._surprise(pair, match) * (_STOCK_WEIGHT if stock else 1)
