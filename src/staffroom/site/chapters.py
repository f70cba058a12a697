"""A lesson's chapter, as a notebook for myst-nb that is never run."""

from collections.abc import Iterator, Sequence
from html import escape
from itertools import groupby
from typing import Any

from staffroom.model import ipynb
from staffroom.site import myst
from staffroom.site.listing import Entry
from staffroom.site.typeset import Block, unbroken

_CODE = ("exercise", "provided", "demo")
_NOTES = {
    "personal": "Here your notebook draws numbers of your own, from your student id.",
    "withheld": "This output bears on a graded question, so it shows only in your own notebook.",
}
_METADATA = {
    "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
    "language_info": {"name": "python", "pygments_lexer": "python"},
}


def chapter(entry: Entry, row: Sequence[Block]) -> bytes:
    top = myst.heading(1, escape(entry.title)) + myst.raw(myst.render("links.html", entry=entry))
    title = next((block for block in row if block.level == 1), None)
    cells = [("markdown", top, {}), *_cells([block for block in row if block is not title])]
    nodes = [ipynb.cell_node(f"cell-{number}", *cell) for number, cell in enumerate(cells)]
    return ipynb.to_bytes(ipynb.document(nodes, _METADATA))


def _cells(row: Sequence[Block]) -> Iterator[tuple[str, str, dict[str, Any]]]:
    level = 1
    for stands_alone, group in groupby(row, lambda b: bool(b.level) or b.kind in _CODE):
        if not stands_alone:
            yield "markdown", myst.raw("\n".join(map(_html, group))), {}
            continue
        for block in group:
            if block.level:
                level = max(2, min(block.level, level + 1))  # no heading skips a level
                yield "markdown", myst.heading(level, block.inner), {}
            else:
                tags = ["hide-input"] if block.kind == "demo" else []
                yield "code", block.content, {"tags": tags}


def _html(block: Block) -> str:
    if block.kind in _NOTES:
        return f'<p class="elsewhere">{_NOTES[block.kind]}</p>'
    if block.kind == "answer":  # or the prose below would read as more of the question
        return '<hr class="answer">'
    if block.kind in ("formula", "table", "printed"):  # the keyboard must be able to scroll it
        return f'<div class="wide {block.kind}-block" tabindex="0">{block.content}</div>'
    if block.kind == "figure":
        return f'<div class="drawn">{block.content}</div>'
    return unbroken(block.content)
