"""What is a student's own in a submission: all of it, less what was released."""

import re
from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal

from lowrank.student_ids import STUDENT_ID
from staffroom.analysis import pycode
from staffroom.grading.match.anchors import resemblance
from staffroom.grading.match.cells import match_cells
from staffroom.grading.match.notebooks import MIN_RESEMBLANCE, own_files
from staffroom.grading.match.work import Work
from staffroom.grading.read import StudentCell, read_notebook
from staffroom.model.answer import GradedCell, answer_cells
from staffroom.model.errors import Held
from staffroom.model.submission import Rules, Submission
from staffroom.results.classmates import typed_id
from staffroom.similarity import passages
from staffroom.similarity.passages import Passage

Kind = Literal["prose", "comments", "mistake", "code", "scratch"]

FALSE_ALARMS = 0.004  # pairs that one test may be expected to name among independent students
# Jupyter's, VS Code's and Colab's ids, but none that a tool numbers, such as `cell-12`.
_RANDOM_ID = re.compile(r"[0-9a-f]{8}(-[0-9a-f-]{27})?|(?![\W_a-z]*\d{0,4}$)[\w-]{8,}")


@dataclass(frozen=True, eq=False)
class Item:
    kind: Kind
    place: str  # an exercise's id, or "" for a cell that is part of no answer
    passage: Passage
    features: frozenset[int]
    whole: int


@dataclass(frozen=True)
class OwnAnswer:
    text: str
    whole: int  # the same for two that differ only in names, layout and comments
    wrong: bool


@dataclass(eq=False)
class OwnWork:
    name: str
    current: bool = True  # not an earlier term's
    items: list[Item] = field(default_factory=list)
    answers: dict[str, OwnAnswer] = field(default_factory=dict)  # by place
    cell_ids: set[str] = field(default_factory=set)
    typed_id: str = ""
    readable: bool = False


class Reader:
    """Reads work on one assignment as the grader does. Equal cells are taken apart once."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        cells = [cell for notebook in rules.master.notebooks for cell in notebook.cells]
        self._given_ids = {cell.id for cell in cells}
        imports = [
            statement
            for cell in cells
            for statement in pycode.statements(cell.source if cell.type == "code" else "")
            if isinstance(statement, pycode.Import)
        ]
        self._fixed = {*pycode.names_in(imports).binds, *(n for c in cells for n in c.defines)}
        self._released: set[int] = set()
        for cell in cells:
            self._released |= passages.prose(cell.released).features()
            if cell.type == "code":
                self._released |= passages.code(cell.released, self._fixed)[0].features()
        self._parts = lru_cache(maxsize=4096)(self._taken_apart)

    def _taken_apart(self, text: str, kind: Kind, place: str) -> list[Item]:
        """Prose is one item. Code is two: itself, and its comments."""
        found: Iterable[tuple[Kind, Passage]] = [(kind, passages.prose(text))]
        if kind != "prose":
            found = zip((kind, "comments"), passages.code(text, self._fixed), strict=True)
        return [
            Item(k, place, p, frozenset(p.features() - self._released), p.whole()) for k, p in found
        ]

    def items(self, text: str, kind: Kind, place: str) -> list[Item]:
        """Those that have something in them that was not released."""
        return [item for item in self._parts(text, kind, place) if item.features]

    def read(self, own: OwnWork, submission: Submission, wrong: Collection[str] = ()) -> OwnWork:
        """Fill in `own`. `wrong` names the exercises that lost points.

        Every notebook counts, even where the grader would hold up two for a person to choose.
        """
        for path in own_files(submission, self._rules):
            content = submission.files.get(path, b"")
            if path.endswith(".py"):
                own.items += self.items(content.decode(errors="replace"), "scratch", "")
            with suppress(Held):  # `status` names it
                if notebook := read_notebook(path, content, self._rules.limits):
                    self._add_notebook(own, notebook.cells, wrong)
        own.items = list({(item.kind, item.whole): item for item in own.items}.values())
        return own

    def _add_notebook(self, own: OwnWork, cells: list[StudentCell], wrong: Collection[str]) -> None:
        own.readable = True
        ids = {cell.id for cell in cells if not cell.grade_id} - self._given_ids
        own.cell_ids.update(filter(_RANDOM_ID.fullmatch, ids))
        notebooks = self._rules.master.notebooks
        scores = [resemblance(cells, notebook) for notebook in notebooks]
        if max(scores) < MIN_RESEMBLANCE:
            return
        work = match_cells(cells, notebooks[scores.index(max(scores))])
        code = "\n".join(cell.text for cell in work.cells if cell.type == "code")
        own.typed_id = typed_id(code) or own.typed_id
        for place, answer in _by_place(work).items():
            self._add_answer(own, place, answer, wrong=place in wrong)

    def _add_answer(
        self, own: OwnWork, place: str, cells: list[GradedCell], *, wrong: bool
    ) -> None:
        wholes = []
        for cell in cells:
            kind: Kind = "scratch" if not cell.master else "mistake" if wrong else "code"
            kind = kind if cell.type == "code" else "prose"
            own.items += self.items(cell.text, kind, place)
            wholes.append(self._parts(cell.text, kind, place)[0].whole)
        text = "\n\n".join(cell.text.strip() for cell in cells)
        own.answers.setdefault(place, OwnAnswer(text, hash(tuple(wholes)), wrong))


def _by_place(work: Work) -> dict[str, list[GradedCell]]:
    """Each answer's cells, and under "" those that the student added anywhere else."""
    places: dict[GradedCell, str] = {}
    # A task may hold answers, and takes only what they leave.
    for name, own in sorted(work.answers.items(), key=lambda answer: not answer[1].by_student):
        if own.master and not own.blank:
            places = dict.fromkeys(answer_cells(work.cells, own.master), name) | places
    found: dict[str, list[GradedCell]] = {}
    for cell in work.cells:
        is_id = cell.master is not None and cell.master.grade_id == STUDENT_ID
        if cell.by_student and cell.text.strip() and not (cell.blank or is_id):
            found.setdefault(places.get(cell, ""), []).append(cell)
    return found


def rare_limit(count: int) -> int:
    """How many students may have a thing that is still rare."""
    return max(2, min(count // 4, max(5, count // 100)))
