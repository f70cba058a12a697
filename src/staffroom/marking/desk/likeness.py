"""Which written answers are alike. A large class is read in slices, between requests."""

import re
import sys
import time
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from staffroom.course.folder import Course
from staffroom.gradebook.answers import OpenRow, Row
from staffroom.marking.desk.questions import Question
from staffroom.model.answer import answer_cells, cell_of
from staffroom.model.digests import digest
from staffroom.model.errors import StaffroomError

MAX_COMPARED_CHARACTERS = 5000


class Gist(NamedTuple):
    key: str  # of the result that it was read from
    identity: str  # equal only for the same text, pictures and outputs
    words: frozenset[str]

    def likeness(self, other: "Gist") -> float:
        """The share of their words that they have in common, or 2 if they are identical."""
        if self.identity == other.identity:
            return 2
        shared = len(self.words & other.words)
        return shared / (len(self.words) + len(other.words) - shared or 1)


class Likeness:
    def __init__(self, course: Course, question: Question) -> None:
        self._course, self._question = course, question
        self._gists: dict[str, Gist] = {}
        self.unread: list[OpenRow] = []

    def known(self, row: Row | OpenRow) -> Gist | None:
        gist = self._gists.get(row.student)
        return gist if gist and gist.key == row.key else None

    def of(self, row: Row | OpenRow) -> Gist:
        if gist := self.known(row):
            return gist
        cells, own = [], None
        with suppress(StaffroomError):  # shown when the answer is opened
            copy = self._question.cells(self._course, row.student)
            cells, own = answer_cells(copy, self._question.cell), cell_of(copy, self._question.cell)
        shown = [repr((c.type, c.text.strip(), c.attachments, c.outputs)) for c in cells]
        if not shown or (own and own.files):  # what it rests on is not all in its cells
            shown = [row.student]
        text = " ".join(cell.text for cell in cells)[:MAX_COMPARED_CHARACTERS]
        words = frozenset(map(sys.intern, re.findall(r"\w+", text.casefold())))
        self._gists[row.student] = Gist(row.key, digest(shown), words)
        return self._gists[row.student]

    def want(self, rows: Iterable[OpenRow]) -> None:
        self.unread = [row for row in rows if not self.known(row)]

    def read_for(self, seconds: float) -> None:
        until = time.monotonic() + seconds
        while self.unread and time.monotonic() < until:
            self.of(self.unread.pop())

    def identical(self, row: Row | OpenRow, among: Iterable[OpenRow]) -> list[OpenRow]:
        """Those that can share a mark unseen. A test or task also rests on other cells."""
        if self._question.cell.role != "answer":
            return []
        identity = self.of(row).identity
        return [
            other
            for other in among
            if other.student != row.student
            and (gist := self.known(other))
            and gist.identity == identity
        ]

    def nearest(self, row: Row | OpenRow, among: list[OpenRow]) -> OpenRow:
        own = self.of(row)
        return max(among, key=lambda r: own.likeness(gist) if (gist := self.known(r)) else -1)
