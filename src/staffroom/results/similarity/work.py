"""What is a student's own in a submission: all of it, less what was released."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal

from lowrank.checks.personal import STUDENT_ID, plain_id
from staffroom.analysis import pycode
from staffroom.grading.read import StudentCell, read_notebook
from staffroom.model.digests import Files
from staffroom.model.errors import Held
from staffroom.model.limits import Limits
from staffroom.model.master import Cell, Master
from staffroom.results.similarity import passages
from staffroom.results.similarity.passages import Passage

Kind = Literal["prose", "comments", "mistake", "code", "scratch"]

_TYPED_ID = re.compile(rf"""^{STUDENT_ID}\s*=\s*["']?([^"'#\n]*)""", re.MULTILINE)
# Jupyter's, VS Code's and Colab's ids, but none that a tool numbers, such as `cell-12`.
_RANDOM_ID = re.compile(r"[0-9a-f]{8}(-[0-9a-f-]{27})?|(?![\W_a-z]*\d{0,4}$)[\w-]{8,}")
_DEFINED = re.compile(r"^(?:def|class) +(\w+)|^(\w+) *=", re.MULTILINE)
_NOT_WORK = (".ipynb_checkpoints/", "lowrank/")


@dataclass(frozen=True, eq=False)
class Item:
    kind: Kind
    place: str  # an exercise's id, or "" for an added cell
    passage: Passage
    features: frozenset[int]
    whole: int


@dataclass(eq=False)
class Work:
    name: str
    current: bool = True  # not an earlier term's
    items: list[Item] = field(default_factory=list)
    cell_ids: set[str] = field(default_factory=set)
    typed_id: str = ""
    readable: bool = False


def typed_id(code: str) -> str:
    found = _TYPED_ID.search(code)
    return plain_id(found[1]) if found else ""


class Reader:
    """Reads work on one assignment. Equal cells are taken apart once."""

    def __init__(self, master: Master, limits: Limits) -> None:
        self._limits = limits
        cells = [cell for notebook in master.notebooks for cell in notebook.cells]
        self._by_id = {name: c for c in cells for name in (c.id, c.grade_id) if name}
        self._by_name = {name: cell for cell in cells for name in cell.defines}
        self._released_texts = {cell.released.strip() for cell in cells}
        imports = [
            statement
            for cell in cells
            for statement in pycode.statements(cell.source if cell.type == "code" else "")
            if isinstance(statement, pycode.Import)
        ]
        self._fixed = {*pycode.names_in(imports).binds, *self._by_name}
        self._released: set[int] = set()
        for cell in cells:
            self._released |= passages.prose(cell.released).features()
            if cell.type == "code":
                self._released |= passages.code(cell.released, self._fixed)[0].features()
        self.items = lru_cache(maxsize=4096)(self._items)

    def _items(self, text: str, kind: Kind, place: str) -> list[Item]:
        found: Iterable[tuple[Kind, Passage]] = [(kind, passages.prose(text))]
        if kind != "prose":
            found = zip((kind, "comments"), passages.code(text, self._fixed), strict=True)
        items = (
            Item(k, place, p, frozenset(p.features() - self._released), p.whole()) for k, p in found
        )
        return [item for item in items if item.features]

    def _cells(self, files: Files) -> Iterator[StudentCell]:
        for path, content in files.items():
            if any(folder in path for folder in _NOT_WORK):
                continue
            if path.endswith(".py"):
                yield StudentCell("code", content.decode(errors="replace"))
                continue
            with suppress(Held):  # `status` names it
                if notebook := read_notebook(path, content, self._limits):
                    yield from notebook.cells

    def _original(self, cell: StudentCell) -> Cell | None:
        names = (a or b for a, b in _DEFINED.findall(cell.text) if cell.type == "code")
        by_name = next(filter(None, map(self._by_name.get, names)), None)
        return self._by_id.get(cell.grade_id or cell.id) or by_name

    def read(self, work: Work, files: Files, wrong: Iterable[str] = ()) -> Work:
        """Fill in `work`. `wrong` names the exercises that lost points."""
        wrong, items = set(wrong), {}
        for cell in self._cells(files):
            work.readable = True
            if cell.id not in self._by_id and not cell.grade_id and _RANDOM_ID.fullmatch(cell.id):
                work.cell_ids.add(cell.id)
            if cell.text.strip() in self._released_texts:
                continue
            original = self._original(cell)
            if cell.type == "code":
                work.typed_id = typed_id(cell.text) or work.typed_id
            if original and (original.role != "answer" or original.grade_id == STUDENT_ID):
                continue
            place = original.grade_id if original else ""
            kind: Kind = "mistake" if place in wrong else "code" if place else "scratch"
            for item in self.items(cell.text, kind if cell.type == "code" else "prose", place):
                items[item.kind, item.whole] = item
        work.items = list(items.values())
        return work


def rare_limit(count: int) -> int:
    """How many students may have a thing that is still rare."""
    return max(2, min(count // 4, max(5, count // 100)))
