"""Give each answer its files, and each blank one whatever else could be it."""

from collections.abc import Collection, Iterator
from pathlib import PurePosixPath

from staffroom.analysis import pycode
from staffroom.analysis.edits import new_remarks
from staffroom.grading.file_names import plain_name
from staffroom.grading.match.anchors import squeezed
from staffroom.grading.match.work import Work
from staffroom.grading.read import StudentCell
from staffroom.model.answer import GradedCell, answer_text
from staffroom.model.master import Cell


def complete_answers(works: Collection[Work], files: list[str]) -> None:
    """`files` are the student's own, beside the notebooks.

    An answer has those that it names. If a person marks it, it also has those that nothing
    names, and if it is blank too, it has them all.
    """
    typed = "\n".join(cell.text for work in works for cell in work.cells) if files else ""
    unnamed = set(files) - set(_named_in(typed, files))
    elsewhere: list[GradedCell] | None = None
    for work in works:
        for own in work.answers.values():
            assert own.master
            if own.master.marked_by_hand and own.blank:
                if elsewhere is None:
                    elsewhere = [cell for each in works for cell in _additions(each)]
                own.elsewhere, own.files = elsewhere, files
            elif files:
                named = _named_in(answer_text(work.cells, own.master), files)
                own.files = sorted({*named, *(unnamed if own.master.marked_by_hand else ())})


def _named_in(text: str, files: list[str]) -> list[str]:
    """A module is named without its ending."""
    words = "_".join(text.casefold().replace("%20", " ").split())
    names = {path: PurePosixPath(plain_name(path)) for path in files}
    return [
        path
        for path, name in names.items()
        if name.name in words
        or (name.suffix == ".py" and f"import_{name.stem}" in words)
        or (name.suffix == ".py" and f"{name.stem}_import" in words)
    ]


def _additions(work: Work) -> Iterator[GradedCell]:
    """All in which the notebook differs from the release, but automatic answers' statements."""
    released = {squeezed(cell.released) for cell in work.notebook.cells}
    for each in work.matched:
        cell = each.cell
        if squeezed(cell.text) in released:
            continue
        original = each.graded.master if each.place is None else work.notebook.cells[each.place]
        if text := _new_text(cell, original):
            yield GradedCell(None, cell.type, text, cell.attachments)


def _new_text(cell: StudentCell, original: Cell | None) -> str:
    if original is None or (original.marked_by_hand and original.role == "answer"):
        return cell.text.strip("\n")
    if original.role != "answer":
        given = set(map(squeezed, original.released.splitlines()))
        return "\n".join(x for x in cell.text.splitlines() if squeezed(x) not in given).strip("\n")
    is_code = cell.type == original.type == "code" and pycode.parse(cell.text) is not None
    return "\n".join(new_remarks(cell.text, original.released)) if is_code else cell.text
