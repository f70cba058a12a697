"""Ids that tie two submissions together: a student's, or the random one of a cell."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations

from staffroom.results.classmates import Classmates
from staffroom.similarity.work import OwnWork, rare_limit

Tie = tuple[str, str, str]  # a student, another, and what their ids show


def shared_cell_ids(works: Sequence[OwnWork]) -> Iterator[Tie]:
    for (first, second), ids in _rare_in_common(works, [w.cell_ids for w in works]).items():
        listed = ", ".join(f"`{cell_id}`" for cell_id in sorted(ids)[:3])
        said = f"added cells with the same random ids, which copying a file keeps ({listed})"
        yield first, second, said


def borrowed_student_ids(works: Sequence[OwnWork], classmates: Classmates) -> Iterator[Tie]:
    for work in works:
        if work.current and (owner := classmates.classmate_named(work.name, work.typed_id)):
            yield work.name, owner, f"{work.name} typed the student id of {owner}"
    unknown = [
        set() if work.current and classmates.knows(work.typed_id) else {work.typed_id} - {""}
        for work in works
    ]
    for (first, second), (typed,) in _rare_in_common(works, unknown).items():
        yield first, second, f"both typed the student id `{typed}`"


def _rare_in_common(
    works: Sequence[OwnWork], owned: Sequence[set[str]]
) -> dict[tuple[str, str], list[str]]:
    """For each pair, the things that both have and few others do."""
    holders, shared = defaultdict(list), defaultdict(list)
    for work, things in zip(works, owned, strict=True):
        for thing in things:
            holders[thing].append(work.name)
    for thing, names in holders.items():
        for first, second in combinations(names, 2) if len(names) <= rare_limit(len(works)) else ():
            shared[first, second].append(thing)
    return shared
