"""What to run: the student's text in the student's order, with the master's tests in place.

A second plan, with accidents repaired, is for tests that the first does not pass.
"""

import ast
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from staffroom.analysis import pycode
from staffroom.analysis.flow import Flow, overlap
from staffroom.analysis.seeds import has_seed
from staffroom.grading.pieces import Piece, Placed, Rebuilt
from staffroom.model.master import Cell, Notebook
from staffroom.sandbox.messages import CellRole


@dataclass(frozen=True)
class Step:
    piece: Piece  # which shows its output
    source: str
    role: CellRole | Literal["test"]
    optional: bool = False  # a demo, or the instructor's helpers beside a check

    @property
    def statements(self) -> tuple[pycode.Names, ...]:
        """What it does in the child, where a check does nothing."""
        judged = self.role == "test" and self.piece.master and self.piece.master.judged
        return () if judged else pycode.each(self.source)

    @property
    def binds(self) -> frozenset[str]:
        return frozenset().union(*(statement.binds for statement in self.statements))


@lru_cache(maxsize=1024)
def added_to(text: str, released: str, only_new_names: bool) -> tuple[str, str]:
    """The statements typed above and below an instructor's code, less any check.

    `only_new_names` leaves out what may be an edited line of the instructor's.
    """
    known = {ast.dump(statement) for statement in pycode.statements(released)}
    taken = pycode.names(released).binds
    above, below, begun = list[str](), list[str](), False
    for statement, names in zip(pycode.statements(text), pycode.each(text), strict=True):
        if pycode.is_check(statement) or ast.dump(statement) in known:
            begun = True
        elif (
            not only_new_names
            or names.kind == "import"
            or names.binds - taken == names.binds != set()
        ):
            (below if begun else above).append(ast.unparse(statement))
    return "\n".join(above), "\n".join(below)


def _only(source: str, *kinds: str) -> str:
    pairs = zip(pycode.statements(source), pycode.each(source), strict=True)
    return "\n".join(ast.unparse(node) for node, names in pairs if names.kind in kinds)


def _helpers_of(piece: Piece) -> Step:
    return Step(piece, _only(piece.text, "definition", "import"), "provided")


class _Planner:
    def __init__(self, rebuilt: Rebuilt, master: Notebook, repairing: bool) -> None:
        self.placed, self.master, self.repairing = rebuilt.placed, master, repairing
        self.pieces = [piece for piece in rebuilt.pieces if piece.master]
        # A plain test trusts the cells above it, which therefore stay the instructor's.
        self.guarded = not all(test.judged for test in master.with_role("test"))
        self.made_whole: int | None = None  # the locked cell just restored, which may be split

    def steps(self) -> Iterator[Step]:
        """However the cells were moved, a plain test finds the instructor's helpers defined."""
        waiting = [p for p in self.pieces if p.type == "code" and not p.by_student] * self.guarded
        for step in self._in_the_students_order():
            if step.piece in waiting and step.role in ("test", "provided"):
                place = waiting.index(step.piece)
                above = waiting[:place] if step.role == "test" else []
                yield from map(_helpers_of, above)
                waiting = [p for p in waiting if p is not step.piece and p not in above]
            yield step

    def _in_the_students_order(self) -> Iterator[Step]:
        cells = self.master.cells
        present = {p.place for p in self.placed if self._stands_for_its_original(p)}
        code = [i for i, cell in enumerate(cells) if cell.type == "code"]
        missing = [i for i in code if i not in present and cells[i].role != "answer"]
        if missing and missing[0] == code[0] and cells[code[0]].role == "provided":
            # Above all else, the set-up cell can displace nothing of the student's.
            yield self._original(missing.pop(0))
        stops = [p.place for p in self.placed if p.in_order and p.place is not None]
        following = iter([*stops, len(cells)])
        next_stop = next(following)
        for placed in self.placed:
            # A provided cell returns to the start of its gap, and a test to the end.
            while missing and missing[0] < next_stop:
                if cells[missing[0]].role == "test" and not placed.in_order:
                    break
                yield from self._restored(missing.pop(0))
            yield from self._typed(placed)
            next_stop = next(following) if placed.in_order else next_stop
        for place in missing:
            yield from self._restored(place)

    def _stands_for_its_original(self, placed: Placed) -> bool:
        if self.repairing:
            return placed.in_order
        is_test = placed.place is not None and self.master.cells[placed.place].role == "test"
        return is_test or placed.cell.type == "code"

    def _original(self, place: int) -> Step:
        cell = self.master.cells[place]
        role: Literal["test", "provided"] = "test" if cell.role == "test" else "provided"
        return Step(self.pieces[place], cell.source, role, cell.demo)

    def _restored(self, place: int) -> Iterator[Step]:
        cell = self.master.cells[place]
        needed = cell.role == "test" or has_seed(cell.source)  # feedback shows personal numbers
        if self.repairing or needed or (self.guarded and cell.locked):
            yield self._original(place)
        elif self.guarded:
            yield _helpers_of(self.pieces[place])

    def _typed(self, placed: Placed) -> Iterator[Step]:
        cell, place, piece = placed.cell, placed.place, placed.piece
        original = None if place is None else self.master.cells[place]
        if rest := self._rest_of_split(placed):
            yield from rest
            return
        self.made_whole = None
        if place is None or original is None or original.type != "code":
            is_test = cell.is_test and original is None
            texts = added_to(cell.text, "", True) if is_test else self._texts(placed, None)
            yield from (Step(piece, text, "extra") for text in texts if cell.type == "code")
        elif original.role == "answer":
            yield from (Step(piece, text, "answer") for text in self._texts(placed, original))
        elif original.judged:
            yield from self._around(placed, place, added_to(cell.text, "", False))
        elif original.role == "test":
            yield from self._around(placed, place, added_to(cell.text, original.released, True))
        elif cell.type != "code" and not self.repairing:
            return
        elif pycode.same(cell.text, original.released):
            yield self._original(place)
        elif original.locked and (self.guarded or self.repairing):
            self.made_whole = place if self._stands_for_its_original(placed) else None
            yield from self._around(placed, place, added_to(cell.text, original.released, True))
        else:
            yield from self._restored(place)
            yield from (Step(piece, text, "extra") for text in self._texts(placed, original))

    def _rest_of_split(self, placed: Placed) -> list[Step]:
        """If a cell starts with a statement that has just been restored, all else that it holds."""
        if self.made_whole is None or placed.place not in (None, self.made_whole):
            return []
        whole = self.master.cells[self.made_whole]
        first = pycode.statements(placed.cell.text)[:1]
        restored = set(map(ast.dump, pycode.statements(whole.released)))
        if placed.cell.type != "code" or restored.isdisjoint(map(ast.dump, first)):
            return []
        added = added_to(placed.cell.text, whole.released, placed.place is not None)
        return [Step(placed.piece, text, "extra") for text in added]

    def _around(self, placed: Placed, place: int, added: tuple[str, str]) -> Iterator[Step]:
        unedited = placed.cell.text == self.master.cells[place].released
        above, below = (Step(placed.piece, text, "extra", unedited) for text in added)
        yield above
        if self._stands_for_its_original(placed):
            yield self._original(place)
        yield below

    def _texts(self, placed: Placed, original: Cell | None) -> tuple[str, ...]:
        cell = placed.cell
        if not self.repairing:
            return cell.parts or (cell.text,) if cell.type == "code" else ()
        text = cell.code if original else cell.text
        # A stub must not undo an answer that was typed above it.
        return (_only(text, "import") if pycode.is_stub(text) and not placed.piece.blank else text,)


def plan(rebuilt: Rebuilt, master: Notebook, tested: frozenset[str], repairing: bool) -> list[Step]:
    """`tested` is every name that a test takes."""
    steps = _Planner(rebuilt, master, repairing).steps()
    return _without_idle([s for s in steps if s.source.strip() or s.role == "test"], tested)


def _without_idle(steps: list[Step], tested: frozenset[str]) -> list[Step]:
    """Leave out each optional step that binds or changes nothing which the running code reads."""
    flow = Flow(statement for step in steps for statement in step.statements)
    scoring = flow.behind(tested)
    needed: set[int] = set()
    # A function reads when it is called, which may be below a step that follows it.
    read, imported = set(tested), set[str]()
    for position, step in enumerate(steps):
        for statement in step.statements:
            again = imported if statement.kind == "import" else set()
            if step.optional and (
                overlap(statement.binds - again, read)
                or overlap(flow.changed_by(statement, surely=True), scoring)
            ):
                needed.add(position)
            elif not step.optional and statement.defers:
                read |= statement.reads
            elif not step.optional and statement.kind == "import":
                imported |= statement.binds
    read, running = set(), []
    for position, step in reversed(list(enumerate(steps))):
        if not step.optional or position in needed or overlap(step.binds, read):
            running.append(step)
            if step.statements:
                read -= {name for s in step.statements if s.kind != "other" for name in s.binds}
                read |= pycode.names(step.source).reads
    return running[::-1]
