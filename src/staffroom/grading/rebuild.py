"""Match a student's cells to the master's, for the graded copy and for the plan of the run."""

import ast
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from urllib.parse import quote

from staffroom.analysis import pycode
from staffroom.grading.anchors import find_anchors, in_order, is_blank, squeezed
from staffroom.grading.pieces import Piece, Placed, Rebuilt
from staffroom.grading.plan import added_to
from staffroom.grading.reading import StudentCell
from staffroom.grading.strays import stray
from staffroom.markup.pictures import kind_of
from staffroom.model.errors import Held
from staffroom.model.master import Cell, Notebook

MAX_SPLIT_CHARACTERS = 10_000


def rebuild(cells: Sequence[StudentCell], master: Notebook, documents: Sequence[str]) -> Rebuilt:
    """`documents` are the other files in which an answer could be."""
    return _Rebuilder(_rejoin(cells), master).run(documents)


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


class _Rebuilder:
    def __init__(self, cells: list[StudentCell], master: Notebook) -> None:
        self.cells, self.master = cells, master
        self.anchors = find_anchors(cells, master)
        self.pieces = [Piece(cell, cell.type, cell.released) for cell in master.cells]
        self.taken: dict[int, int] = {}  # by position, the place of the answer that has its text
        self.repairs: dict[str, list[str]] = defaultdict(list)

    def note(self, what: str, cell: Cell) -> None:
        self.repairs[what].append(f"`{cell.grade_id or cell.id}`")

    def run(self, documents: Sequence[str]) -> Rebuilt:
        answers = [(i, cell) for i, cell in enumerate(self.master.cells) if cell.role == "answer"]
        self._note_damage()
        for place, answer in answers:
            self.pieces[place].blank = True
            if answer.type == "code":
                self._find_code(place, answer)
        for place, answer in answers:
            if answer.type != "code":
                self._find_prose(place, answer)
        for place, answer in answers:
            if self.pieces[place].blank and answer.points is not None:
                self._offer_strays(place, answer, documents)
        notes = [f"{what}: {_some(names)}" for what, names in self.repairs.items()]
        return Rebuilt(*self._with_extras(), notes)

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
        pictures = {k: v for p in positions for k, v in self.cells[p].pictures.items()}
        answer = self.master.cells[place]
        self.pieces[place] = Piece(answer, answer.type, text, pictures)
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
                names = _some([f"`{self.master.cells[other].grade_id}`" for other in rivals])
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

    def _offer_strays(self, place: int, answer: Cell, documents: Sequence[str]) -> None:
        """Leave a blank answer for a person to mark when it may be somewhere else."""
        near = self._around(place)[0]
        if answer.type == "code":
            own = {p: self.cells[p] for p in self._at(place)}
            strays = {
                p: cell.text for p, cell in own.items() if stray(cell, answer, "", True, False)
            }
            opening = "# This cell was blank. The answer may be among the student's own cells."
            text = "\n".join([opening, *strays.values(), *(f"# Or in {n!r}." for n in documents)])
            strays |= {p: "" for p in near if not own or len(self.cells[p].text.split()) > 2}
        else:
            strays = self._strays(place, near)
            beside = (
                f"*Handed in beside the notebook:* `{name}`"
                + (f"\n\n![]({quote('/' + name)})" if kind_of(name) else "")
                for name in documents
            )
            opening = "*This cell was blank. Text found elsewhere:*"
            text = "\n\n".join([opening, *strays.values(), *beside])
        if strays or documents:
            self.note("blank, but left for marking since there is work elsewhere", answer)
            pictures = {k: v for p in strays for k, v in self.cells[p].pictures.items()}
            self.pieces[place] = Piece(answer, answer.type, text, pictures, guessed=True)

    def _strays(self, place: int, near: list[int]) -> dict[int, str]:
        found, top = {}, min(in_order(self.anchors), default=-1)
        prompt = self._at(place - 1) if self.master.cells[place - 1].role == "text" else []
        # With the answer's own cell gone, there is no telling what stands near it.
        anywhere = not self._at(place)
        stubs = "\n".join(cell.released for cell in self.master.with_role("answer"))
        for position, (cell, anchor) in enumerate(zip(self.cells, self.anchors, strict=True)):
            original = None if anchor is None else self.master.cells[anchor]
            written = original and original.role == "answer" and original.type != "code"
            if written or (not original and (cell.grade_id or position in self.taken)):
                continue
            close = position in (*near, *prompt) or (
                anywhere and not original and cell.type != "code"
            )
            if text := stray(cell, original, "" if close else stubs, close, header=position <= top):
                found[position] = text
        return found

    def _extra(self, position: int) -> Piece | None:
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
            text, kind = "\n".join(added_to(text, original.released, False)).strip(), "code"
        elif cell.is_test:
            text = "\n".join(added_to(text, "", True)).strip()
        if kind == "code" and pycode.is_stub(text):
            return None
        return Piece(None, kind, text, cell.pictures) if text.strip() else None

    def _with_extras(self) -> tuple[list[Piece], list[Placed]]:
        ordered, after, latest, placed = in_order(self.anchors), defaultdict(list), -1, []
        for position, (cell, place) in enumerate(zip(self.cells, self.anchors, strict=True)):
            if position in ordered and place is not None:
                latest = place
            if piece := self._extra(position):
                after[latest].append(piece)
            elif (home := self.taken.get(position, place)) is not None:
                piece = self.pieces[home]
            piece = piece or Piece(None, cell.type, cell.text)
            placed.append(Placed(cell, place, position in ordered, piece))
        pieces = [p for i, piece in enumerate(self.pieces) for p in (piece, *after[i])]
        return after[-1] + pieces, placed


def _some(names: list[str]) -> str:
    names = list(dict.fromkeys(names))
    return ", ".join(names[:5]) + (f" and {len(names) - 5} more" if len(names) > 5 else "")
