"""What a released lesson has for the student's eyes alone. Reading a submission takes it off."""

from dataclasses import replace

from lowrank.checks import cell_text
from staffroom.model.master import Cell, Notebook

_HOW_TO_WRITE = "\n\n*Double-click the next line and type your answer over it. Then Shift+Enter.*"
_FOLD = "<details><summary>Check your prediction</summary>"
# Without a frame, the paragraph under a closed fold reads as its answer.
_FRAMED_FOLD = (
    '<details style="border: 1px solid #999; padding: 6px 12px; margin-bottom: 16px">'
    "<summary>Check your prediction (click to open)</summary>"
)


def _takes_guard(cell: Cell) -> bool:
    """A check, a figure, or provided code that is folded."""
    titled = cell.role == "provided" and cell.released.startswith(cell_text.TITLE)
    if cell.type != "code" or cell.released.startswith("%%"):
        return False
    return (cell.judged or cell.demo or titled) and bool(cell_text.read(cell.released).statements)


def dressed(notebook: Notebook) -> list[Cell]:
    """Its cells, with `released` as it goes into the student's file."""
    if not any(cell.judged for cell in notebook.cells):
        return notebook.cells
    cells, below_set_up = [], False
    for cell, following in zip(notebook.cells, [*notebook.cells[1:], None], strict=True):
        text = cell.released
        if cell.role == "text":
            text = text.replace(_FOLD, _FRAMED_FOLD)
            if following and following.role == "answer" and following.type == "markdown":
                text += _HOW_TO_WRITE
        elif cell.role == "provided" and "check" in cell_text.read(text).sets:
            below_set_up = True
        elif below_set_up and _takes_guard(cell):
            text = cell_text.with_guard(text)
        cells.append(replace(cell, released=text))
    return cells


def undressed(text: str) -> str:
    """A cell of a submission, as the master's `released` would have it."""
    return cell_text.without_guard(text).replace(_FRAMED_FOLD, _FOLD).replace(_HOW_TO_WRITE, "")
