"""`skip` in course.toml: a master without some of its exercises, or anything that needs them."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from staffroom.analysis import pycode
from staffroom.course.bank import Answer
from staffroom.course.folder import Course
from staffroom.course.needs import TAG, exercises, needed_by, role_of, scored, with_dependants
from staffroom.gradebook import assignments, releases, store
from staffroom.model.errors import Refused
from staffroom.model.exercises import last_heading, scored_exercises
from staffroom.model.master import Master
from staffroom.release.minutes import sections_of, shorten
from staffroom.release.numbering import with_lists_counted

SKIPPED = "skipped"  # among a master's settings: the exercises and the names that it lacks
PASSAGES = "needs"  # in a cell's metadata: {a quotation from its text: exercises}
_PARAGRAPH = re.compile(
    r"<details>.*?</details>|^(?:- |\d+\. ).*?$|\S.*?(?=\n\n|\n<details>|\n- |\n\d+\. |\Z)",
    re.DOTALL | re.MULTILINE,
)
_OWN_HEADING = re.compile(r"^(exercise|question) \d|\d ?(points?|marks?|pts?)[)\]]", re.IGNORECASE)

Node = Any  # a cell, as nbformat gives it


def apply(notebooks: Sequence[Node], skip: Sequence[str]) -> dict[str, Any]:
    """Change the notebooks. Returns what to add to the master's settings."""
    options = [name for notebook in notebooks for name in scored(notebook.cells)]
    for name in (name for name in skip if name not in options):
        fault = f"`skip` in course.toml names `{name}`. Choose from: {', '.join(options)}."
        raise Refused([fault])
    gone, names = set(), set[str]()
    for notebook in notebooks:
        own, before = (
            with_dependants(notebook.cells, skip),
            _defined(notebook.cells if skip else []),
        )
        whole = sections_of(notebook.cells) if own else []
        notebook.cells = without(notebook.cells, own)
        shorten(notebook.cells, whole)
        gone |= own
        names |= before - _defined(notebook.cells if skip else [])
    if skip and not any(scored(notebook.cells) for notebook in notebooks):
        raise Refused(["`skip` in course.toml leaves no exercise."])
    exercises_gone = [name for name in options if name in gone]
    return {SKIPPED: {"exercises": exercises_gone, "names": sorted(names)}} if skip else {}


def _defined(cells: Sequence[Node]) -> set[str]:
    return {
        n for cell in cells if cell.cell_type == "code" for n in pycode.names(cell.source).binds
    }


def _skipped(master: Master, kind: str = "exercises") -> list[str]:
    return list(master.settings.get(SKIPPED, {}).get(kind, ()))


def notes(master: Master) -> list[str]:
    gone = _skipped(master)
    return [f"Skipped, with any that need them: {', '.join(gone)}."] if gone else []


def bank_without(bank: Sequence[Answer], master: Master) -> list[Answer]:
    """Less the answers to what is skipped, and those that call on it."""
    gone, names = _skipped(master), _skipped(master, "names")
    return [
        answer
        for answer in bank
        if answer.exercise not in gone
        if not names or pycode.names(answer.source).reads.isdisjoint(names)
    ]


def require_no_work_lost(course: Course, master: Master) -> None:
    name, gone = master.assignment, _skipped(master)
    if not (gone and course.gradebook.exists()):
        return
    with store.connect(course) as db:
        last = releases.last_master(db, name)
        work_is_in = course.submitters(name) or assignments.submission_count(db, name)
    released = {exercise.cell.grade_id for exercise in scored_exercises(last)} if last else set()
    if work_is_in and (new := [each for each in gone if each in released]):
        fault = (
            f"work is already in, and skipping {', '.join(new)} would take away what it earned. "
            f"Take that out of `skip`. If it is broken, use `full_marks` under [adjust.{name}]."
        )
        raise Refused([fault])


def without(cells: Sequence[Node], gone: set[str]) -> list[Node]:
    """The cells that are left, changed in place, and with no word of what they need."""
    dropped = {place for place, cell in enumerate(cells) if needed_by(cell) & gone}
    cuts = {place: list(_passages(cell, gone)) for place, cell in enumerate(cells)}
    for name, places in exercises(cells).items():
        if name in gone:
            dropped.update(places)
            if heading := _own_heading(cells, places[0]):
                place, start = heading
                cuts[place].append((start, len(cells[place].source)))
                dropped.update(range(place + 1, places[0]))
    left = []
    for place, cell in enumerate(cells):
        if cuts[place]:
            cell.source = with_lists_counted(_cut(cell.source, cuts[place]))
        if needed_by(cell):
            tags = [tag for tag in cell.metadata.pop("tags") if not tag.startswith(TAG)]
            cell.metadata.update({"tags": tags} if tags else {})
        if place not in dropped and (cell.source or not cuts[place]):
            left.append(cell)
    return left


def _own_heading(cells: Sequence[Node], answer: int) -> tuple[int, int] | None:
    """The cell, and the place in it, where the text that sets this exercise starts."""
    if role_of(cells[answer]) == "task":
        return None
    for place in reversed(range(answer)):
        if role_of(cells[place]) not in ("text", "provided"):
            break
        if cells[place].cell_type == "markdown" and (found := last_heading(cells[place].source)):
            return (place, found.start()) if _OWN_HEADING.search(found[1]) else None
    return None


def quoted(text: str, quotation: str) -> tuple[int, int] | None:
    """`…` stands for words left out, or at the end for the rest of the paragraph."""
    parts = (r"\s+".join(map(re.escape, part.split())) for part in quotation.split("…"))
    if not (found := re.search(".*?".join(parts), text, re.DOTALL)):
        return None
    start, end = found.span()
    if quotation.rstrip().endswith("…"):
        end = next((p.end() for p in _PARAGRAPH.finditer(text) if p.end() >= end), end)
    return start, end


def _passages(cell: Node, gone: set[str]) -> Iterator[tuple[int, int]]:
    passages = cell.metadata.get(PASSAGES, {}) if gone else {}
    if not isinstance(passages, dict) or not all(isinstance(n, list) for n in passages.values()):
        form = '{"Its first words …": ["exercise"]}'
        raise Refused([f"cell `{cell.id}`: write `{PASSAGES}` in its metadata like {form}."])
    for quotation, needs in passages.items():
        if any(name in needs for name in gone):
            if not (span := quoted(cell.source, quotation)):
                fault = (
                    f"cell `{cell.id}`: “{quotation}” is to be skipped, but is no longer in its "
                    f"text. Mend or remove that line under `{PASSAGES}` in the cell's metadata."
                )
                raise Refused([fault])
            yield span


def _cut(text: str, spans: list[tuple[int, int]]) -> str:
    """Of the white space on the two sides of a cut, the wider break stays."""
    kept, place = "", 0
    for start, end in [*sorted(spans), (len(text), len(text))]:
        piece = text[place:start]
        gaps = (kept[len(kept.rstrip()) :], piece[: len(piece) - len(piece.lstrip())])
        if piece:
            gap = max(gaps, key=lambda space: (space.count("\n"), len(space)))
            if piece[0] in ",.:;?)" and "\n" not in gap:
                gap = ""
            kept = kept.rstrip() + gap + piece.lstrip()
        place = max(place, end)
    return kept.strip()
