"""Match a student's cells to the master's, for the graded copy and for the plan of the run."""

import ast
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from staffroom.analysis import pycode
from staffroom.analysis.edits import added_to, new_remarks
from staffroom.grading.match.anchors import find_anchors, in_order, is_blank, squeezed
from staffroom.grading.match.work import MatchedCell, Work
from staffroom.grading.read import StudentCell
from staffroom.model.answer import GradedCell
from staffroom.model.errors import Held
from staffroom.model.master import Cell, Notebook
from staffroom.model.wording import some_names

MAX_SPLIT_CHARACTERS = 10_000


def match_cells(cells: Sequence[StudentCell], master: Notebook) -> Work:
    return _Matcher(_rejoin(cells), master).work()


def as_handed_out(master: Notebook) -> list[GradedCell]:
    """The graded copy of a notebook that nobody has touched."""
    return [
        GradedCell(cell, cell.type, cell.released, blank=True)
        if cell.role == "answer"
        else GradedCell(cell, cell.type)
        for cell in master.cells
    ]


def _rejoin(cells: Sequence[StudentCell]) -> list[StudentCell]:
    """Put back together any cell that was split in the middle of a statement or a block."""
    joined: list[StudentCell] = []
    for cell in cells:
        if not cell.text.strip() and not cell.grade_id:
            continue
        if joined and cell.type == joined[-1].type == "code" and _continues(joined[-1], cell):
            parts = (*(joined[-1].parts or [joined[-1].text]), cell.text)
            joined[-1] = replace(joined[-1], text="\n".join(parts), parts=parts)
        else:
            joined.append(cell)
    return joined


def _continues(first: StudentCell, second: StudentCell) -> bool:
    if len(first.text) > MAX_SPLIT_CHARACTERS or second.grade_id not in ("", first.grade_id):
        return False
    indented = second.text.lstrip("\n")[:1] in (" ", "\t")
    if not indented and (pycode.parse(second.text) or pycode.parse(first.text)):
        return False
    if pycode.parse(f"{first.text}\n{second.text}") is None:
        return False
    # An indented scratch cell is valid alone, and must not be added to a finished function.
    last = pycode.statements(first.text)[-1:]
    finished = any(
        isinstance(s, pycode.Function) and isinstance(s.body[-1], ast.Return) for s in last
    )
    return not finished


def _is_prose(cell: StudentCell) -> bool:
    if cell.type != "code":
        return True
    tree = pycode.parse(cell.text)
    return tree is None or all(
        isinstance(getattr(s, "value", s), ast.Constant) and isinstance(s, ast.Expr)
        for s in tree.body
    )


class _Matcher:
    def __init__(self, cells: list[StudentCell], master: Notebook) -> None:
        self.cells, self.master = cells, master
        self.anchors = find_anchors(cells, master)
        self.graded = as_handed_out(master)
        self.taken: dict[int, int] = {}  # by position, the place of the answer that has its text
        self.repairs: dict[str, list[str]] = defaultdict(list)

    def note(self, what: str, cell: Cell) -> None:
        self.repairs[what].append(f"`{cell.grade_id or cell.id}`")

    def work(self) -> Work:
        answers = [(i, cell) for i, cell in enumerate(self.master.cells) if cell.role == "answer"]
        self._note_damage()
        for place, answer in answers:
            if answer.type == "code":
                self._find_code(place, answer)
        for place, answer in answers:
            if answer.type != "code":
                self._find_prose(place, answer)
        notes = [f"{what}: {_listed(names)}" for what, names in self.repairs.items()]
        return Work(self.master, *self._with_extras(), notes)

    def _note_damage(self) -> None:
        if not any(c.grade_id for c in self.cells) and any(c.grade_id for c in self.master.cells):
            self.repairs["cell metadata was missing"].append("cells were matched by their content")
        ordered, seen = in_order(self.anchors), set()
        for position, (cell, place) in enumerate(zip(self.cells, self.anchors, strict=True)):
            if place is None or not (original := self.master.cells[place]).grade_id:
                continue
            if place in seen:
                self.note("duplicated or split, and read in order", original)
            elif position not in ordered:
                self.note("moved", original)
            elif cell.type != original.type:
                self.note("cell type changed, and restored", original)
            elif original.locked and squeezed(cell.text) != squeezed(original.released):
                self.note("differed from the release", original)
            seen.add(place)
        for place, original in enumerate(self.master.cells):
            if original.locked and place not in seen:
                self.note("missing, and restored", original)

    def _at(self, place: int | None) -> list[int]:
        return [position for position, anchor in enumerate(self.anchors) if anchor == place]

    def _loose(self) -> list[int]:
        return [p for p in self._at(None) if p not in self.taken and not self.cells[p].is_test]

    def _around(self, place: int) -> tuple[list[int], range]:
        """The loose cells that stand where a master cell belongs, and all places in that gap."""
        start, end, first, last = -1, len(self.cells), -1, len(self.master.cells)
        for position in sorted(in_order(self.anchors)):
            anchor = self.anchors[position] or 0
            if anchor < place:
                start, first = position, anchor
            elif anchor > place:
                end, last = position, anchor
                break
        return [p for p in self._loose() if start < p < end], range(first + 1, last)

    def _fill(self, place: int, positions: list[int], text: str) -> None:
        pictures = {k: v for p in positions for k, v in self.cells[p].attachments.items()}
        answer = self.master.cells[place]
        self.graded[place] = GradedCell(answer, answer.type, text, pictures)
        self.taken |= dict.fromkeys(positions, place)
        if self.anchors[positions[0]] is None:
            self.note("answer found in another cell", answer)
            for position in self._at(place):
                self.anchors[position] = None
                if answer.type != "code" or not pycode.is_stub(self.cells[position].text):
                    self.taken[position] = place
            self.anchors[positions[0]] = place

    def _find_code(self, place: int, answer: Cell) -> None:
        def worked(position: int) -> bool:
            return not is_blank(self.cells[position].code, answer)

        def defines(position: int) -> bool:
            bound = pycode.names(self.cells[position].code).binds
            return not bound.isdisjoint(answer.defines)

        def declares(position: int) -> bool:
            body = pycode.statements(self.cells[position].code)
            return any(isinstance(s, pycode.Definition) and s.name in answer.defines for s in body)

        found = list(filter(worked, self._at(place)))
        if not found:
            near = [p for p in self._around(place)[0] if worked(p)]
            defining = [p for p in self._loose() if defines(p) and worked(p)]
            # Code that does not parse defines nothing, but belongs here if it stands here.
            broken = [p for p in near if self.cells[p].type == "code" and _is_prose(self.cells[p])]
            found = sorted(defining, key=lambda p: (not declares(p), p not in near))
            if not found and not self._at(place):
                code = [p for p in near if self.cells[p].type == "code"]
                found = broken if answer.defines else code
        if found:
            self._fill(place, found[:1], self.cells[found[0]].code)
        elif host := self._host_of(answer):
            self.graded[place] = GradedCell(answer, answer.type, host.code)
            self.note("answer found in another cell", answer)

    def _host_of(self, answer: Cell) -> StudentCell | None:
        """A cell of the master's into which this answer was typed, beside what belongs there."""
        names = set(answer.defines)
        for cell, place in zip(self.cells, self.anchors, strict=True):
            if not names or place is None or cell.type != "code" or pycode.is_stub(cell.text):
                continue
            original = self.master.cells[place]
            belongs = {*original.defines, *pycode.names(original.source).binds}
            if names <= pycode.names(cell.text).binds - belongs:
                return cell
        return None

    def _find_prose(self, place: int, answer: Cell) -> None:
        own = [p for p in self._at(place) if not is_blank(self.cells[p].text, answer)]
        near, gap = self._around(place)
        near = [
            p for p in near if _is_prose(self.cells[p]) and not is_blank(self.cells[p].text, answer)
        ]
        rivals = [
            other
            for other in gap
            if other >= place
            and not self._at(other)
            and (self.master.cells[other].role, self.master.cells[other].type)
            == ("answer", answer.type)
        ]
        if len(rivals) > 1 and near and not self._at(place):
            if len(near) != len(rivals):
                names = _listed([f"`{self.master.cells[other].grade_id}`" for other in rivals])
                raise Held(
                    f"it is not clear which text answers which of {names}",
                    for_staff="Copy the answers into a fresh release notebook, and put that in "
                    "the student's folder instead.",
                    for_student="Copy each answer into its own cell in a fresh copy of the "
                    "notebook, and hand that in.",
                )
            near = near[:1]
        if own:
            near = [p for p in near if p > own[0] and self.cells[p].type != "code"]
        found = own + near
        if found:
            texts = dict.fromkeys(self.cells[position].text for position in found)
            self._fill(place, found, "\n\n".join(texts))

    def _extra(self, position: int) -> GradedCell | None:
        """What the graded copy shows of a cell, beyond the master's cells and the answers."""
        cell, place = self.cells[position], self.anchors[position]
        original = None if place is None else self.master.cells[place]
        text, kind = cell.text, cell.type
        if position in self.taken or (original and squeezed(text) == squeezed(original.released)):
            return None
        if original and original.role == "answer":
            text, kind = cell.code, original.type
        elif original and original.type != "code" and kind != "code":
            return None
        elif original and original.type == "code" and (original.locked or kind != "code"):
            text, kind = "\n".join(added_to(text, original.released)).strip(), "code"
        elif cell.is_test:
            text = "\n".join(added_to(text, "", only_new_names=True)).strip()
        if kind == "code" and pycode.is_stub(text):
            # A remark beside the placeholder may be what a test should have been given.
            tested = original and original.role == "answer" and not original.marked_by_hand
            text = "\n".join(new_remarks(text, original.released)) if original and tested else ""
        return GradedCell(None, kind, text, cell.attachments) if text.strip() else None

    def _with_extras(self) -> tuple[list[GradedCell], list[MatchedCell]]:
        """An extra cell goes under the last of the master's that stands in order above it."""
        ordered, under, latest, matched = in_order(self.anchors), defaultdict(list), -1, []
        for position, (cell, place) in enumerate(zip(self.cells, self.anchors, strict=True)):
            if position in ordered and place is not None:
                latest = place
            if graded := self._extra(position):
                under[latest].append(graded)
            elif (home := self.taken.get(position, place)) is not None:
                graded = self.graded[home]
            else:
                graded = GradedCell(None, cell.type, cell.text)
            matched.append(MatchedCell(cell, place, position in ordered, graded))
        cells = [each for i, cell in enumerate(self.graded) for each in (cell, *under[i])]
        return under[-1] + cells, matched


def _listed(names: list[str]) -> str:
    return some_names(list(dict.fromkeys(names)))
