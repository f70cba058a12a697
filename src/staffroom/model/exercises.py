"""An assignment as people talk of it: exercises, each with a prompt and the cells that score it."""

import re
from dataclasses import dataclass, field

from staffroom.model.master import Cell, Master, Notebook
from staffroom.model.standing import CellKey, Standing

_HEADING_OR_CODE = re.compile(r"^```.*?^```|^#{1,6} +([^\n]+)", re.MULTILINE | re.DOTALL)
_POINTS = re.compile(r"\s*[(\[][\d.]+ (points?|marks?|pts?)[)\]]", re.IGNORECASE)
_NUMBER = re.compile(r"^\d+[.)][\d.]* +")
_ONLY_NUMBERS = re.compile(
    r"(exercise|question|problem|part|task|q)? ?[\d.]*\w?[.):]?", re.IGNORECASE
)


@dataclass
class Exercise:
    notebook: str
    cell: Cell  # the answer or task, or a test that follows no answer
    prompt: list[Cell]  # the last run of text above it
    scored: list[Cell] = field(default_factory=list)
    topic: str = ""  # the heading of the section that it is in

    @property
    def key(self) -> CellKey:
        return self.notebook, self.cell.grade_id

    @property
    def title(self) -> str:
        """The heading just above it, without its points, or else its grade id."""
        cells = [self.cell] if self.cell.role == "task" else self.prompt[-1:]
        heading = last_heading("".join(cell.released for cell in cells))
        return _bare(heading[1]) if heading else self.cell.grade_id

    @property
    def points(self) -> float:
        return sum(cell.out_of for cell in self.scored)

    @property
    def bonus(self) -> float:
        return sum(cell.points or 0 for cell in self.scored if cell.bonus)

    def earned(self, standing: Standing) -> float | None:
        """None while any part of it waits for a mark."""
        scores = [standing.marks[self.notebook, cell.grade_id].score for cell in self.scored]
        return None if None in scores else sum(filter(None, scores))

    def verdict(self, standing: Standing) -> str:
        """One of unmarked, full, some, blank and none."""
        earned = self.earned(standing)
        if earned is None:
            return "unmarked"
        outcomes = [standing.outcomes[self.notebook, cell.grade_id] for cell in self.scored]
        if earned > 0:
            return verdict_of(earned, self.points or self.bonus)
        if all(outcome.status in ("blank", "maybe-blank") for outcome in outcomes):
            return "blank"
        failed = any(outcome.status == "failed" for outcome in outcomes)
        lost = self.points or self.bonus or failed
        return "none" if lost else "full"


def verdict_of(earned: float, points: float) -> str:
    return "full" if earned >= points - 1e-9 else "some" if earned > 0 else "none"


def last_heading(markdown: str) -> re.Match[str] | None:
    return next((m for m in reversed(list(_HEADING_OR_CODE.finditer(markdown))) if m[1]), None)


def _bare(heading: str) -> str:
    return _POINTS.sub("", heading).strip(" #*")


def _under(headings: dict[int, str], markdown: str) -> dict[int, str]:
    for found in _HEADING_OR_CODE.finditer(markdown):
        if found[1]:
            level = found[0].index(" ")
            headings = {n: h for n, h in headings.items() if n < level} | {level: _bare(found[1])}
    return headings


def _topic(headings: dict[int, str], title: str) -> str:
    """The nearest heading above, less its number, that is not an exercise's own."""
    above = [h for h in headings.values() if h != title and not _ONLY_NUMBERS.fullmatch(h)]
    return _NUMBER.sub("", above[-1]) if above else ""


def exercises_in(notebook: Notebook) -> list[Exercise]:
    """In reading order, with any answer that carries no points."""
    found: dict[str, Exercise] = {}
    prompt: list[Cell] = []
    previous = None
    headings: dict[int, str] = {}  # those that the cell stands under, by level
    for cell in notebook.cells:
        if cell.role in ("text", "task"):
            first = not headings
            headings = _under(headings, cell.released)
            if first and 1 in headings:
                headings[1] = ""  # the notebook's title is no exercise's topic
        if cell.role == "text":
            prompt = [*prompt, cell] if previous == "text" else [cell]
        elif cell.role != "provided":
            name = cell.exercise or cell.grade_id
            if name not in found:
                found[name] = Exercise(notebook.name, cell, prompt)
                found[name].topic = _topic(headings, found[name].title)
            exercise = found[name]
            exercise.scored += [cell] * (cell.points is not None)
            prompt = []
        previous = cell.role
    return list(found.values())


def scored_exercises(master: Master) -> list[Exercise]:
    return [e for notebook in master.notebooks for e in exercises_in(notebook) if e.scored]
