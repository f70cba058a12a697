"""Write the notebook for autograded/, in which nothing of a student's can act in a browser."""

import re
from collections.abc import Iterable
from urllib.parse import quote, unquote

from staffroom.grading.execute import Run
from staffroom.grading.outputs import Output, Shown, error_output, size, text_output
from staffroom.grading.pieces import Piece
from staffroom.model import ipynb
from staffroom.model.master import Notebook
from staffroom.model.result import Outcome

_ACTIVE = re.compile(
    r"""!\[(?P<words>[\w .,()-]*)\]\(attachment:(?P<picture>[\w .%-]+)\)
    | <(?=[A-Za-z/!?])  # a tag
    | \](?=[(:])  # a link
    | \\(?=href|url|require|style|class|cssId|unicode|mmlToken|bbox|csname)  # MathJax's own
    | &(?=\#|bsol)  # a backslash in disguise
    """,
    re.VERBOSE,
)


def _address(picture: str) -> str:
    return quote(unquote(picture))


def inert(markdown: str, pictures: Iterable[str]) -> str:
    """Break tags and links with a space. Formgrader renders Markdown as it finds it.

    It shows no page at all if a picture's address is not exactly an attachment's name.
    """
    attached = set(map(_address, pictures))

    def disarm(found: re.Match[str]) -> str:
        if not found["picture"]:
            return found[0] + " "
        if (address := _address(found["picture"])) in attached:
            return f"![{found['words']}](attachment:{address})"
        return f"(missing picture: {found['picture']})"

    markdown = _ACTIVE.sub(disarm, markdown)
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
        source = piece.source
        if piece.type != "code" and piece.by_student and not piece.blank:
            source = inert(piece.text, piece.pictures)
        if original and not piece.by_student:
            pictures = original.attachments
        else:
            pictures = {_address(name): data for name, data in piece.pictures.items()}
        cells.append(
            ipynb.cell_node(
                original.id if original else f"extra-{number}",
                piece.type,
                source,
                original.metadata if original else {"tags": ["extra"]},
                pictures,
                _outputs(piece, run.shown[piece], run) if piece in run.shown else (),
            )
        )
    return ipynb.to_bytes(ipynb.document(cells, {**notebook.metadata, "staffroom": {"key": key}}))
