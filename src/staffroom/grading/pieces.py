"""The cells of a rebuilt notebook, and the order in which they must run."""

import builtins
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Literal

from staffroom.model import pycode
from staffroom.model.master import Cell, Role

MAX_CHAIN = 50  # of extra cells that each need the next


@dataclass(eq=False)
class Piece:
    """A cell of the rebuilt notebook. One with no `master` is the student's own extra."""

    master: Cell | None
    type: str
    text: str
    pictures: dict[str, Any] = field(default_factory=dict)
    blank: bool = False

    @property
    def by_student(self) -> bool:
        return self.master is None or self.master.role == "answer"

    @property
    def role(self) -> Role | Literal["extra"]:
        return self.master.role if self.master else "extra"

    @property
    def source(self) -> str:
        """What runs: the student's text, or the instructor's with any hidden tests."""
        return self.master.source if self.master and not self.by_student else self.text


def hoist(pieces: list[Piece]) -> list[Piece]:
    """Move an extra cell up to the first answer or test that needs what only it defines."""
    extras = [p for p in pieces if p.master is None and p.type == "code"]
    if not extras:
        return pieces
    last_binder = {name: extra for extra in extras for name in pycode.names(extra.text).binds}
    graded = {p.master.exercise: p.master.defines for p in pieces if p.master and p.by_student}
    placed: dict[Piece, None] = {}
    bound = set(vars(builtins))

    def place(piece: Piece, depth: int) -> None:
        names = pycode.names(piece.text if piece.type == "code" and not piece.blank else "")
        needs: Iterable[str] = names.reads if piece.by_student and (piece.master or depth) else ()
        if piece.master and piece.master.role == "test":
            needs = graded.get(piece.master.exercise, ())
        bound.update(names.binds)
        for name in sorted(needs):
            binder = last_binder.get(name)
            if binder and name not in bound and binder not in placed and depth < MAX_CHAIN:
                place(binder, depth + 1)
        placed[piece] = None

    for piece in pieces:
        if piece not in placed:
            place(piece, 0)
    return list(placed)
