"""The minutes that a lesson states, which shrink when some of it is skipped.

The rates below are assumptions about a fluent student: nobody has been timed.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

WORDS_A_MINUTE = 150
DEMONSTRATION = 1
FUNCTION, SOLUTION_LINE = 3, 1
CHOICE, NUMBER, WRITTEN = 2, 4, 6

SECTION_TIME = re.compile(r"^\*About (\d+) minutes?", re.MULTILINE)
LESSON_TIME = re.compile(r"(?<=\*\*Time:\*\* about )\d+")
_HINT = re.compile(r"<details><summary>Hint.*?</details>", re.DOTALL)
_SOLUTION = re.compile(r"### BEGIN SOLUTION\n(.*?)\n *### END SOLUTION", re.DOTALL)
_BACK_MATTER = re.compile(r"^(### Notation|## Going further).*", re.MULTILINE | re.DOTALL)

Node = Any  # a cell, as nbformat gives it


@dataclass
class Section:
    """From one "About N minutes" line to the next. The first includes the lesson's opening."""

    cell_id: str  # of that line
    stated: int
    estimated: float = 0


def cell_minutes(cell: Node) -> int:
    """Of an answer or a demonstration."""
    if not cell.metadata.get("nbgrader", {}).get("solution"):
        return DEMONSTRATION if "demo" in cell.metadata.get("tags", []) else 0
    if cell.cell_type == "markdown":
        return WRITTEN
    if cell.id == "student_id":
        return 0
    solution = "\n".join(_SOLUTION.findall(cell.source))
    if re.search(r"^def ", cell.source, re.MULTILINE):
        return FUNCTION + SOLUTION_LINE * sum(bool(line.strip()) for line in solution.splitlines())
    return CHOICE if re.fullmatch(r'\w+ = "\w"', solution) else NUMBER


def sections_of(cells: Sequence[Node], cost: Callable[[Node], int] = cell_minutes) -> list[Section]:
    opening = Section("", 0)
    sections = [opening]
    for cell in cells:
        sections[-1].estimated += cost(cell)
        if cell.cell_type == "markdown" and not cell.metadata.get("nbgrader", {}).get("solution"):
            first, *later = SECTION_TIME.split(_BACK_MATTER.sub("", _HINT.sub("", cell.source)))
            sections[-1].estimated += _reading(first)
            for stated, text in zip(later[::2], later[1::2], strict=True):
                sections.append(Section(cell.id, int(stated), _reading(text)))
    if sections[1:]:
        sections[1].estimated += opening.estimated
    return sections[1:] or sections


def _reading(text: str) -> float:
    return len(text.split()) / WORDS_A_MINUTE


def write_minutes(cells: Sequence[Node], by_section: Sequence[int], total: int) -> None:
    left = iter(by_section)

    def line(found: re.Match[str]) -> str:
        minutes = next(left, int(found[1]))
        return f"*About {minutes} {'minute' if minutes == 1 else 'minutes'}"

    for cell in cells:
        if cell.cell_type == "markdown":
            cell.source = LESSON_TIME.sub(str(total), SECTION_TIME.sub(line, cell.source))


def shorten(cells: Sequence[Node], whole: Sequence[Section]) -> None:
    """Each stated time shrinks as its estimate has since `whole`, so an instructor's own counts."""
    was = {(each.cell_id, each.stated): each.estimated for each in whole}
    stated = sum(each.stated for each in whole)
    if not stated:
        return
    minutes = []
    for section in sections_of(cells):
        before = was.get((section.cell_id, section.stated))
        share = section.estimated / before if before else 1
        minutes.append(max(round(section.stated * share), 1))
    write_minutes(cells, minutes, max(5 * round(sum(minutes) / 5), 5))
