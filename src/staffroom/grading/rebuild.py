"""Stage 1: the master, with the text of the student's answers and extra cells and nothing else."""

import ast
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from staffroom.grading.anchors import find_anchors, in_order, is_blank, squeezed
from staffroom.grading.pieces import Piece, hoist
from staffroom.grading.reading import StudentCell
from staffroom.model import pycode
from staffroom.model.errors import Held
from staffroom.model.master import Cell, Notebook

MIN_STRAY_WORDS = 3
MAX_SPLIT_CHARACTERS = 10_000
_FENCED = re.compile(r"^ *```\w*\n(.*?)\n *```", re.DOTALL | re.MULTILINE)


@dataclass
class Rebuilt:
    pieces: list[Piece]
    notes: list[str]

    @property
    def work(self) -> tuple[str, ...]:
        """The text of every answer that is attempted."""
        answers = (p for p in self.pieces if p.master and p.by_student and not p.blank)
        return tuple(piece.text.strip() for piece in answers)


def rebuild(cells: Sequence[StudentCell], master: Notebook) -> Rebuilt:
    return _Rebuilder(_rejoin(cells), master).run()


def _rejoin(cells: Sequence[StudentCell]) -> list[StudentCell]:
    """Put back together any cell that was split in the middle of a statement or a block."""
    joined: list[StudentCell] = []
    for cell in cells:
        if not cell.text.strip() and not cell.grade_id:
            continue
        if joined and cell.type == joined[-1].type == "code" and _continues(joined[-1], cell):
            joined[-1] = replace(joined[-1], text=f"{joined[-1].text}\n{cell.text}")
        else:
            joined.append(cell)
    return joined


def _continues(first: StudentCell, second: StudentCell) -> bool:
    if len(first.text) > MAX_SPLIT_CHARACTERS:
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


def _as_code(cell: StudentCell) -> str:
    fenced = _FENCED.findall(cell.text) if cell.type != "code" else []
    return "\n".join(fenced) or cell.text


def _is_prose(cell: StudentCell) -> bool:
    if cell.type != "code":
        return True
    tree = pycode.parse(cell.text)
    return tree is None or all(
        isinstance(getattr(s, "value", s), ast.Constant) and isinstance(s, ast.Expr)
        for s in tree.body
    )


def _additions(cell: StudentCell, provided: Cell) -> str:
    """What a student added to an instructor's code that an answer may need."""
    known = {ast.dump(statement) for statement in pycode.statements(provided.released)}
    taken = pycode.names(provided.source).binds

    def wanted(statement: ast.stmt) -> bool:
        if isinstance(statement, pycode.Import):
            return True
        if provided.role == "test" and not isinstance(statement, pycode.Definition):
            return False
        return not pycode.is_check(statement) and taken.isdisjoint(
            pycode.names_in([statement]).binds
        )

    added = (s for s in pycode.statements(cell.text) if ast.dump(s) not in known and wanted(s))
    return "\n".join(map(ast.unparse, added))


def _typed_into(text: str, prompt: str) -> list[str]:
    """The lines added to a question. An older release's wording of it adds none."""
    lines, given = ([squeezed(x) for x in t.splitlines() if x.strip()] for t in (text, prompt))
    grown = len(lines) > len(given) or squeezed(prompt) in squeezed(text)
    return [line for line in lines if line not in given] if grown else []


class _Rebuilder:
    def __init__(self, cells: list[StudentCell], master: Notebook) -> None:
        self.cells, self.master = cells, master
        self.anchors = find_anchors(cells, master)
        self.pieces = [Piece(cell, cell.type, cell.released) for cell in master.cells]
        self.taken: set[int] = set()  # positions of the cells whose text is now in an answer
        self.repairs: dict[str, list[str]] = defaultdict(list)

    def note(self, what: str, cell: Cell) -> None:
        self.repairs[what].append(f"`{cell.grade_id or cell.id}`")

    def run(self) -> Rebuilt:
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
                self._offer_strays(place, answer)
        notes = [f"{what}: {_some(names)}" for what, names in self.repairs.items()]
        return Rebuilt(hoist(self._with_extras()), notes)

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
                self.note("moved, and put back", original)
            elif cell.type != original.type:
                self.note("cell type changed, and restored", original)
            elif original.locked and squeezed(cell.text) != squeezed(original.released):
                self.note("differed from the release, and restored", original)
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
        self.taken.update(positions)
        if self.anchors[positions[0]] is None:
            self.note("answer found in another cell", answer)
            for position in self._at(place):
                self.anchors[position] = None
                if answer.type != "code" or not pycode.is_stub(self.cells[position].text):
                    self.taken.add(position)
            self.anchors[positions[0]] = place

    def _find_code(self, place: int, answer: Cell) -> None:
        def worked(position: int) -> bool:
            return not is_blank(_as_code(self.cells[position]), answer)

        def defines(position: int) -> bool:
            bound = pycode.names(_as_code(self.cells[position])).binds
            return not bound.isdisjoint(answer.defines)

        def declares(position: int) -> bool:
            body = pycode.statements(_as_code(self.cells[position]))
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
            self._fill(place, found[:1], _as_code(self.cells[found[0]]))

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
                    f"it is not clear which text answers which of {names}. Copy the answers into "
                    "a fresh release notebook, and put that in the student's folder instead."
                )
            near = near[:1]
        if own:
            near = [p for p in near if p > own[0] and self.cells[p].type != "code"]
        found = own + near
        if found:
            texts = dict.fromkeys(self.cells[position].text for position in found)
            self._fill(place, found, "\n\n".join(texts))

    def _offer_strays(self, place: int, answer: Cell) -> None:
        """Leave a blank answer for a person to mark when it may be somewhere else."""
        # While the answer's own cell is there, a header or a few words are no answer.
        present = bool(self._at(place))
        start = min(in_order(self.anchors)) if present else -1
        strays = [
            self.cells[p].text
            for p in (self._around(place)[0] if answer.type == "code" else self._loose())
            if p > start
            and self.cells[p].type == answer.type
            and not self.cells[p].grade_id
            and len(self.cells[p].text.split()) >= MIN_STRAY_WORDS * present
        ]
        for position in self._at(place - 1):
            prompt, cell = self.master.cells[place - 1], self.cells[position]
            if prompt.role == "text" and answer.type != "code":
                strays += _typed_into(cell.text, prompt.released)
        if strays:
            self.note("blank, but left for marking since there is work elsewhere", answer)
            text = "# This cell was blank. The answer may be among the student's own cells."
            if answer.type != "code":
                text = "\n\n".join(["*This cell was blank. Text found elsewhere:*", *strays])
            self.pieces[place] = Piece(answer, answer.type, text)

    def _extra(self, position: int) -> Piece | None:
        cell, place = self.cells[position], self.anchors[position]
        original = None if place is None else self.master.cells[place]
        text, kind = cell.text, cell.type
        if position in self.taken or (original and squeezed(text) == squeezed(original.released)):
            return None
        if original and original.role == "answer":
            text, kind = _as_code(cell), original.type
        elif original and original.type != "code" and kind != "code":
            return None
        elif original and original.type == "code" and (original.locked or kind != "code"):
            text, kind = _additions(cell, original), "code"
        elif cell.is_test:
            return None
        if kind == "code" and pycode.is_stub(text):
            body = pycode.statements(text)
            text = "\n".join(ast.unparse(s) for s in body if isinstance(s, pycode.Import))
        return Piece(None, kind, text, cell.pictures) if text.strip() else None

    def _with_extras(self) -> list[Piece]:
        ordered, after, latest = in_order(self.anchors), defaultdict(list), -1
        for position, place in enumerate(self.anchors):
            if position in ordered and place is not None:
                latest = place
            if extra := self._extra(position):
                after[latest].append(extra)
        return after[-1] + [p for i, piece in enumerate(self.pieces) for p in (piece, *after[i])]


def _some(names: list[str]) -> str:
    names = list(dict.fromkeys(names))
    return ", ".join(names[:5]) + (f" and {len(names) - 5} more" if len(names) > 5 else "")
