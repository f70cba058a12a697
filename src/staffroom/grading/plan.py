"""What to run: the student's text in the student's order, with the master's tests in place.

A second plan, with accidents repaired, is for tests that the first does not pass.
"""

import ast
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from staffroom.analysis import pycode
from staffroom.analysis.edits import added_to
from staffroom.analysis.seeds import has_seed
from staffroom.grading.match.work import MatchedCell, Work
from staffroom.model.answer import GradedCell
from staffroom.model.master import Cell
from staffroom.sandbox.messages import CellRole


@dataclass(frozen=True)
class Step:
    graded: GradedCell  # which shows its output
    source: str
    role: CellRole | Literal["test"]
    optional: bool = False  # a demo, or the instructor's helpers beside a check

    @property
    def statements(self) -> tuple[pycode.Names, ...]:
        """What it does in the child, where a check does nothing."""
        judged = self.role == "test" and self.graded.master and self.graded.master.judged
        return () if judged else pycode.each(self.source)

    @property
    def binds(self) -> frozenset[str]:
        return frozenset().union(*(statement.binds for statement in self.statements))


def _new_names_in(text: str, original: Cell) -> tuple[str, str]:
    return added_to(text, original.released, only_new_names=True)


def _only(source: str, *kinds: str) -> str:
    pairs = zip(pycode.statements(source), pycode.each(source), strict=True)
    return "\n".join(ast.unparse(node) for node, names in pairs if names.kind in kinds)


def _helpers_of(graded: GradedCell) -> Step:
    assert graded.master
    return Step(graded, _only(graded.master.released, "definition", "import"), "provided")


class _Planner:
    def __init__(self, work: Work, repairing: bool) -> None:
        self.matched, self.master, self.repairing = work.matched, work.notebook, repairing
        self.graded = [cell for cell in work.cells if cell.master]
        # A plain test trusts the cells above it, which therefore stay the instructor's.
        self.guarded = not all(test.judged for test in self.master.with_role("test"))
        self.made_whole: int | None = None  # the locked cell just restored, which may be split

    def steps(self) -> Iterator[Step]:
        """However the cells were moved, a plain test finds the instructor's helpers defined."""
        provided = (cell for cell in self.graded if cell.type == "code" and not cell.by_student)
        waiting = list(provided) if self.guarded else []
        for step in self._in_the_students_order():
            if step.graded in waiting and step.role in ("test", "provided"):
                place = waiting.index(step.graded)
                above = waiting[:place] if step.role == "test" else []
                yield from map(_helpers_of, above)
                waiting = [c for c in waiting if c is not step.graded and c not in above]
            yield step

    def _in_the_students_order(self) -> Iterator[Step]:
        cells = self.master.cells
        present = {p.place for p in self.matched if self._stands_for_its_original(p)}
        code = [i for i, cell in enumerate(cells) if cell.type == "code"]
        missing = [i for i in code if i not in present and cells[i].role != "answer"]
        if missing and missing[0] == code[0] and cells[code[0]].role == "provided":
            # Above all else, the set-up cell can displace nothing of the student's.
            yield self._original(missing.pop(0))
        stops = [p.place for p in self.matched if p.in_order and p.place is not None]
        following = iter([*stops, len(cells)])
        next_stop = next(following)
        for matched in self.matched:
            # A provided cell returns to the start of its gap, and a test to the end.
            while missing and missing[0] < next_stop:
                if cells[missing[0]].role == "test" and not matched.in_order:
                    break
                yield from self._restored(missing.pop(0))
            yield from self._typed(matched)
            next_stop = next(following) if matched.in_order else next_stop
        for place in missing:
            yield from self._restored(place)

    def _stands_for_its_original(self, matched: MatchedCell) -> bool:
        if self.repairing:
            return matched.in_order
        is_test = matched.place is not None and self.master.cells[matched.place].role == "test"
        return is_test or matched.cell.type == "code"

    def _original(self, place: int) -> Step:
        cell = self.master.cells[place]
        role: Literal["test", "provided"] = "test" if cell.role == "test" else "provided"
        return Step(self.graded[place], cell.source, role, cell.demo)

    def _restored(self, place: int) -> Iterator[Step]:
        cell = self.master.cells[place]
        needed = cell.role == "test" or has_seed(cell.source)  # feedback shows personal numbers
        if self.repairing or needed or (self.guarded and cell.locked):
            yield self._original(place)
        elif self.guarded:
            yield _helpers_of(self.graded[place])

    def _typed(self, matched: MatchedCell) -> Iterator[Step]:
        cell, place, graded = matched.cell, matched.place, matched.graded
        original = None if place is None else self.master.cells[place]
        if rest := self._rest_of_split(matched):
            yield from rest
            return
        self.made_whole = None
        if place is None or original is None or original.type != "code":
            if cell.type == "code":
                yield from (Step(graded, text, "extra") for text in self._own(matched, original))
        elif original.role == "answer":
            yield from (Step(graded, text, "answer") for text in self._texts(matched, original))
        elif original.judged:
            yield from self._around(matched, place, added_to(cell.text, ""))
        elif original.role == "test":
            yield from self._around(matched, place, _new_names_in(cell.text, original))
        elif cell.type != "code" and not self.repairing:
            return
        elif pycode.same(cell.text, original.released):
            yield self._original(place)
        elif has_seed(original.source) or (original.locked and (self.guarded or self.repairing)):
            self.made_whole = place if self._stands_for_its_original(matched) else None
            yield from self._around(matched, place, _new_names_in(cell.text, original))
        else:
            yield from self._restored(place)
            yield from (Step(graded, text, "extra") for text in self._texts(matched, original))

    def _own(self, matched: MatchedCell, original: Cell | None) -> tuple[str, ...]:
        """Of a test that is not this release's, only what could be the student's helpers."""
        if matched.cell.is_test and original is None:
            return added_to(matched.cell.text, "", only_new_names=True)
        return self._texts(matched, None)

    def _rest_of_split(self, matched: MatchedCell) -> list[Step]:
        """If a cell starts with a statement that has just been restored, all else that it holds."""
        if self.made_whole is None or matched.place not in (None, self.made_whole):
            return []
        whole = self.master.cells[self.made_whole]
        first = pycode.statements(matched.cell.text)[:1]
        restored = set(map(ast.dump, pycode.statements(whole.released)))
        if matched.cell.type != "code" or restored.isdisjoint(map(ast.dump, first)):
            return []
        added = added_to(
            matched.cell.text, whole.released, only_new_names=matched.place is not None
        )
        return [Step(matched.graded, text, "extra") for text in added]

    def _around(self, matched: MatchedCell, place: int, added: tuple[str, str]) -> Iterator[Step]:
        unedited = matched.cell.text == self.master.cells[place].released
        above, below = (Step(matched.graded, text, "extra", unedited) for text in added)
        yield above
        if self._stands_for_its_original(matched):
            yield self._original(place)
        yield below

    def _texts(self, matched: MatchedCell, original: Cell | None) -> tuple[str, ...]:
        cell = matched.cell
        if not self.repairing:
            return (cell.parts or (cell.text,)) if cell.type == "code" else ()
        text = cell.code if original else cell.text
        # A stub must not undo an answer that was typed above it.
        return (
            _only(text, "import") if pycode.is_stub(text) and not matched.graded.blank else text,
        )


def all_steps(work: Work, repairing: bool) -> list[Step]:
    return [s for s in _Planner(work, repairing).steps() if s.source.strip() or s.role == "test"]
