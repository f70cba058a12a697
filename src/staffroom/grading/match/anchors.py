"""Work out which of a student's cells stand for which of the master's."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

from lowrank.student_ids import STUDENT_ID
from staffroom.analysis import pycode
from staffroom.grading.read import StudentCell
from staffroom.model.master import Cell, Notebook


@lru_cache(maxsize=4096)
def squeezed(text: str) -> str:
    return " ".join(text.split())


def is_blank(text: str, answer: Cell) -> bool:
    """Whether this text leaves an answer as it was handed out, in this release or another."""
    return squeezed(text) in ("", squeezed(answer.released)) or (
        answer.type == "code" and pycode.is_stub(text)
    )


def find_anchors(cells: Sequence[StudentCell], master: Notebook) -> list[int | None]:
    """For each of the student's cells, its place in the master: by id, text or check's name."""
    by_grade_id = {cell.grade_id: i for i, cell in enumerate(master.cells) if cell.grade_id}
    by_id = {cell.id: i for i, cell in enumerate(master.cells)}
    by_text = defaultdict(list)
    for place, provided in enumerate(master.cells):
        by_text[squeezed(provided.released)].append(place)
    anchors: list[int | None] = []
    latest = -1
    for cell in cells:
        text = squeezed(cell.text)
        twins = by_text.get(text, []) if text else []
        anchor = by_grade_id.get(cell.grade_id, None if cell.grade_id else by_id.get(cell.id))
        # Tools that number cells afresh can hand one cell's id to another.
        if twins and anchor not in twins:
            anchor = next((place for place in twins if place > latest), twins[-1])
        elif anchor is not None and not cell.grade_id and cell.id.isdigit():
            anchor = anchor if anchor in twins else None
        if anchor is None and not cell.grade_id and cell.type == "code" and "check" in text:
            anchor = _holder_of_check(cell.text, master)
        anchors.append(anchor)
        latest = latest if anchor is None else anchor
    return _pasted_under_another_prompt(anchors, cells, master)


def _pasted_under_another_prompt(
    anchors: list[int | None], cells: Sequence[StudentCell], master: Notebook
) -> list[int | None]:
    """A copy of one answer's cell that stands in the place of a blank answer is that answer."""
    if len(known := [a for a in anchors if a is not None]) == len(set(known)):
        return anchors
    ordered = sorted(in_order(anchors))
    at_home = {anchors[position] for position in ordered}
    answered = {
        place
        for cell, place in zip(cells, anchors, strict=True)
        if place is not None and not is_blank(cell.text, master.cells[place])
    }
    moved = list(anchors)
    for position, (cell, place) in enumerate(zip(cells, anchors, strict=True)):
        if place is None or place not in at_home or position in ordered:
            continue
        first = max((anchors[p] or 0 for p in ordered if p < position), default=0)
        last = min(
            (anchors[p] or 0 for p in ordered if p > position), default=len(master.cells) - 1
        )
        original = cells[next(p for p in ordered if anchors[p] == place)]
        if master.cells[place].role != "answer" or first <= place <= last:
            continue
        for other in range(first, last + 1):
            if other not in answered and _could_answer(cell, master.cells[other], original):
                moved[position] = other
                answered.add(other)
                break
    return moved


def _could_answer(copy: StudentCell, answer: Cell, original: StudentCell) -> bool:
    if answer.role != "answer" or copy.type != answer.type or copy.text == original.text:
        return False
    return answer.marked_by_hand or not pycode.names(copy.text).binds.isdisjoint(answer.defines)


def _holder_of_check(text: str, master: Notebook) -> int | None:
    names = {check.name for check in pycode.checks(text)}
    for place, cell in enumerate(master.cells if names else ()):
        if cell.judged and any(check.name in names for check in pycode.checks(cell.released)):
            return place
    return None


def in_order(anchors: Sequence[int | None]) -> set[int]:
    """The most cells that still stand in the master's order. The other anchored ones moved."""
    ends: list[int] = []
    chains: list[tuple[int, object]] = []
    for position, anchor in enumerate(anchors):
        if anchor is not None:
            length = bisect_left(ends, anchor)
            if length < len(ends) and ends[length] == anchor:
                continue
            ends[length : length + 1] = [anchor]
            chains[length : length + 1] = [(position, chains[length - 1] if length else None)]
    kept, link = set(), chains[-1] if chains else None
    while link:
        position, link = link  # type: ignore[assignment]
        kept.add(position)
    return kept


def resemblance(cells: Sequence[StudentCell], master: Notebook) -> float:
    """From 0 to 1, how surely these cells are work on this notebook."""
    answers = [cell for cell in master.with_role("answer") if cell.grade_id != STUDENT_ID]
    named = [answer for answer in answers if answer.defines]
    bound = {
        name for cell in cells if cell.type == "code" for name in pycode.names(cell.text).binds
    }
    defined = sum(not bound.isdisjoint(answer.defines) for answer in named)
    identified = len({answer.grade_id for answer in answers} & {cell.grade_id for cell in cells})
    texts = {squeezed(cell.released) for cell in master.cells if cell.role != "answer"} - {""}
    kept = len(texts & {squeezed(cell.text) for cell in cells}) / len(texts) if texts else 0
    if named and not defined and not identified and kept < 0.9:
        return 0
    if not named and not texts:
        return identified / max(len(answers), 1)
    return max(kept, defined / max(len(named), 1)) + kept / 100
