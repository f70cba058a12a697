"""Open one handed-in file. No page or script of a student's is ever served as it is."""

from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from markupsafe import Markup

from staffroom.gradebook import store
from staffroom.grading.read import Saved, read_notebook
from staffroom.marking.desk.desk import Desk
from staffroom.marking.desk.files import MAX_TEXT_BYTES, File
from staffroom.marking.desk.render import Frame, render
from staffroom.marking.desk.work import Work
from staffroom.markup.pictures import embed_address
from staffroom.markup.sanitise import displayed
from staffroom.model.answer import GradedCell, Output
from staffroom.model.errors import Held, StaffroomError
from staffroom.model.limits import MEGABYTE
from staffroom.pages.layout import Block, students_block

HTML, PDF, BYTES = "text/html; charset=utf-8", "application/pdf", "application/octet-stream"


class Opened(NamedTuple):
    media_type: str
    content: bytes
    name: str
    download: bool = False


def open_file(desk: Desk, query: Mapping[str, str], frame: Frame) -> Opened:
    assignment = query.get("a", "")
    with store.connect(desk.course) as db:
        student = desk.student(db, assignment, query.get("of", ""))
        work = Work.of(desk.course, db, assignment, student, "names" in query)
    file = next((file for file in work.files if file.id == query.get("f")), None)
    if file is None:
        raise StaffroomError("That file is no longer in the student's folder.")
    if file.size > (most := desk.course.limits.files_mb) * MEGABYTE:
        raise StaffroomError(f"That file is over {most:g} MB (`files_mb`). Open it in submitted/.")
    name = work.file_name(file).rpartition("/")[2]
    if "download" in query or file.kind == "other":
        return Opened(BYTES, file.read(), name, download=True)
    if file.kind == "picture":
        return Opened(*file.picture(), name)
    if file.kind == "pdf":
        return Opened(PDF, file.read(), name)
    blocks = _blocks(work, file)
    text = "" if blocks else work.hide(file.text())
    cut = not blocks and file.size > MAX_TEXT_BYTES
    page = render("file", frame, work=work, file=file, blocks=blocks, text=text, cut=cut)
    return Opened(HTML, page, name)


def _blocks(work: Work, file: File) -> list[Block]:
    """Empty for plain text, or for a notebook or a page that cannot be shown as one."""
    if file.kind == "html" and (html := displayed(work.hide(file.text(-1)), embed_address)):
        return [Block("extra", Markup(html))]
    notebook = None
    with suppress(Held):
        notebook = read_notebook(file.name, file.read(), work.course.limits)
    cells = [
        GradedCell(None, cell.type, cell.text, cell.attachments, _outputs(cell.saved))
        for cell in (notebook.cells if notebook else ())
    ]
    return [students_block(cell) for cell in work.hide_in(cells)]


def _outputs(saved: Saved) -> list[Output]:
    """The text and the pictures, since a handed-in notebook's outputs may have any shape."""
    outputs: list[Output] = [{"output_type": "stream", "text": saved.text}] if saved.text else []
    for bundle in (output.get("data") for output in saved.outputs):
        if isinstance(bundle, dict):
            texts = {
                kind: "".join(map(str, data))
                for kind, data in bundle.items()
                if isinstance(data, str | list)
            }
            outputs.append({"output_type": "display_data", "data": texts})
    return outputs
