"""Write the notebook for autograded/, in which nothing of a student's can act in a browser."""

from collections.abc import Iterable

from staffroom.grading.execute import Run
from staffroom.grading.outputs import Output, Shown, error_output, saved_output, size, text_output
from staffroom.grading.pieces import Piece, Placed
from staffroom.grading.shown import Showcase
from staffroom.model import ipynb
from staffroom.model.master import Notebook
from staffroom.model.result import Outcome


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


def add_saved_outputs(run: Run, placed: Iterable[Placed]) -> None:
    """Where a student's cell fails here, as for want of a photo, show what it showed them."""
    for each in placed:
        shown = run.shown.get(each.piece)
        if shown and each.piece.by_student and (shown.errors or shown.stops):
            saved = list(filter(None, map(saved_output, each.cell.saved.bundles)))
            if saved and not each.cell.saved.failed:
                label = text_output("[As saved in the notebook, since the cell fails here:]\n")
                shown.outputs += [label, *saved]


def cap_outputs(run: Run, room: float) -> None:
    for shown in run.shown.values():
        kept = []
        for output in shown.outputs:
            if size(output) <= room:
                room -= size(output)
                kept.append(output)
        shown.capped |= len(kept) < len(shown.outputs)
        shown.outputs = kept


def to_ipynb(
    pieces: list[Piece], notebook: Notebook, run: Run, key: str, showcase: Showcase
) -> bytes:
    """A student's extra cell has the tag `extra`. The others have the master's ids.

    Where a student's Markdown is written as HTML, the cell's metadata has it as it was typed.
    """
    cells = []
    for number, piece in enumerate(pieces):
        original = piece.master
        source, pictures = piece.source, original.attachments if original else {}
        metadata = original.metadata if original else {"tags": ["extra"]}
        untouched = original and piece.text == original.released
        if piece.type != "code" and piece.by_student and not untouched:
            source, pictures = showcase.markdown(piece.text, piece.pictures)
            if source != piece.text:
                metadata = {**metadata, "staffroom": {"typed": piece.text}}
        outputs = _outputs(piece, run.shown[piece], run) if piece in run.shown else []
        cell_id = original.id if original else f"extra-{number}"
        shown = map(showcase.output, outputs)
        cells.append(ipynb.cell_node(cell_id, piece.type, source, metadata, pictures, shown))
    return ipynb.to_bytes(ipynb.document(cells, {**notebook.metadata, "staffroom": {"key": key}}))
