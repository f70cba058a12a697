"""Write the notebook for autograded/, in which nothing of a student's can act in a browser."""

import json
import re
from typing import Any

from staffroom.grading.execute import Run
from staffroom.grading.outputs import Output, Shown, error_output, size, text_output
from staffroom.grading.pieces import Piece
from staffroom.master import Notebook
from staffroom.result import Outcome

_ACTIVE = re.compile(
    r"""(?P<picture>!\[[\w .-]*\]\(attachment:[\w.%-]+\))
    | <(?=[A-Za-z/!?])  # a tag
    | \](?=[(:])  # a link
    | \\(?=href|url|require|style|class|cssId|unicode|mmlToken|bbox|csname)  # MathJax's own
    """,
    re.VERBOSE,
)


def inert(markdown: str) -> str:
    """Break tags and links with a space. Formgrader renders Markdown as it finds it."""
    markdown = _ACTIVE.sub(lambda found: found["picture"] or found[0] + " ", markdown)
    return re.sub(r"(```|~~~)(?=\s*mermaid)", r"\1text ", markdown, flags=re.IGNORECASE)


def _verdict(outcome: Outcome) -> Output:
    """An output from which nbgrader reads the same score."""
    if outcome.status == "passed":
        return text_output("✓ Passed.\n")
    if outcome.status == "partial":
        data = {"text/plain": repr(outcome.score)}
        return {
            "output_type": "execute_result",
            "data": data,
            "metadata": {},
            "execution_count": None,
        }
    return error_output(
        "NotAttempted" if outcome.status == "blank" else "CheckFailed", outcome.message
    )


def _outputs(piece: Piece, shown: Shown, run: Run) -> list[Output]:
    outputs = list(shown.outputs)
    if shown.capped:
        outputs.append(text_output("\n[Output was capped here.]\n"))
    if piece.master and piece.master.role == "test":
        return [*outputs, _verdict(run.outcomes[piece.master.grade_id])]
    return [
        *outputs,
        *(error_output(e.name, f"Line {e.line}: {e}") for e in shown.errors),
        *(error_output("Stopped", f"A statement was left out: it {stop}.") for stop in shown.stops),
    ]


def cap_outputs(run: Run, room: float) -> None:
    for shown in run.shown.values():
        kept = []
        for output in shown.outputs:
            if size(output) <= room:
                room -= size(output)
                kept.append(output)
        shown.capped |= len(kept) < len(shown.outputs)
        shown.outputs = kept


def to_ipynb(pieces: list[Piece], notebook: Notebook, run: Run, key: str) -> bytes:
    """A student's extra cell has the tag `extra`. The others have the master's ids."""
    cells = []
    for number, piece in enumerate(pieces):
        original = piece.master
        cell: dict[str, Any] = {
            "id": original.id if original else f"extra-{number}",
            "cell_type": piece.type,
            "metadata": original.metadata if original else {"tags": ["extra"]},
            "source": original.source if original and not piece.by_student else piece.text,
        }
        if piece.type == "code":
            cell["execution_count"] = None
            cell["outputs"] = _outputs(piece, run.shown[piece], run) if piece in run.shown else []
        elif piece.by_student:
            cell["source"] = piece.text if piece.blank else inert(piece.text)
        if original and piece.type != "code" and not piece.by_student:
            pictures = original.attachments
        else:
            pictures = piece.pictures if piece.type != "code" else {}
        if pictures:
            cell["attachments"] = pictures
        cells.append(cell)
    metadata = {**notebook.metadata, "staffroom": {"key": key}}
    document = {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(document, ensure_ascii=False).encode(errors="replace")
