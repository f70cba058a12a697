"""`staffroom sheets`: every answer to one question, in a file for a spreadsheet."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from staffroom.course.files import write_atomically
from staffroom.course.folder import Course
from staffroom.course.graded_copy import read_graded_copy
from staffroom.gradebook import assignments, store
from staffroom.marking.answers import FOR_READING, HEADINGS, Answer, paper_questions, questions
from staffroom.marking.importing import Reader
from staffroom.markup.addresses import abridged
from staffroom.model import paper
from staffroom.model.answer import GradedCell, answer_cells, cell_of
from staffroom.model.errors import StaffroomError
from staffroom.model.exercises import Exercise, last_heading
from staffroom.model.master import Master
from staffroom.model.standing import CellKey, Standing
from staffroom.model.wording import some_names
from staffroom.release.schemes import guide
from staffroom.results.standings import standings
from staffroom.tables.spreadsheets import format_number, table_bytes

MAX_ANSWER_CHARACTERS = 15_000  # an Excel cell holds 32,767 UTF-16 units

T = TypeVar("T")


@dataclass(frozen=True)
class Sheet:
    path: Path
    answers: int
    unmarked: int


@dataclass(frozen=True)
class Sheets:
    assignment: str
    folder: Path
    written: list[Sheet]
    left_out: int  # submissions that are held or not graded


def write_sheets(
    course: Course, assignment: str, parts: int, folder: Path | None, ending: str = ".csv"
) -> Sheets:
    with store.connect(course) as db:
        (master,) = assignments.released(db, [assignment])
        everyone = standings(course, db, master)
    name, asked = master.assignment, questions(master)
    on_paper = [standing for standing in everyone if paper.REMARK in standing.notes]
    if not (asked or on_paper):
        raise StaffroomError(
            f"{name} has no written question or task: tests give all its points. "
            f"Mark any test that waits for a person with `staffroom mark {name}`."
        )
    if not any(standing.marks for standing in everyone):
        raise StaffroomError(f"{name} has no graded work. Run `staffroom autograde {name}` first.")
    folder = folder or course.root / "sheets" / name
    typed = [standing for standing in everyone if paper.REMARK not in standing.notes]
    rows, sheets = _rows(course, master, typed), {}
    for question in asked:
        stem = "-".join(question.key) if len(master.notebooks) > 1 else question.cell.grade_id
        for suffix, share in _shares(rows[question.key], parts):
            sheets[folder / f"{stem}{suffix}{ending}"] = _guide(master, question), share
    on_paper.sort(key=lambda standing: paper.by_surname(standing.student))
    for suffix, pile in _shares(on_paper, parts):
        sheets[folder / f"papers{suffix}{ending}"] = [], _paper_rows(master, pile)
    _require_imported(master, everyone, [path for path in sheets if path.exists()])
    written = []
    for path, (guide_rows, share) in sheets.items():
        write_atomically(path, table_bytes([HEADINGS, *guide_rows, *share], ending))
        unmarked = sum(not row[HEADINGS.index("mark")] for row in share)
        written.append(Sheet(path, len(share), unmarked))
    left_out = sum(standing.state in ("held", "ungraded") for standing in everyone)
    return Sheets(name, folder, written, left_out)


def _shares(items: list[T], parts: int) -> Iterator[tuple[str, list[T]]]:
    """For each marker: what their file's name ends in, and their items."""
    count = min(parts, len(items))
    for part in range(count):
        share = items[part * len(items) // count : (part + 1) * len(items) // count]
        yield f"-{part + 1}-of-{count}" if count > 1 else "", share


def _row(answer: Answer, text: str) -> list[str]:
    return [answer.label, text, answer.shown("mark"), answer.shown("comment"), str(answer.ticket)]


def _paper_rows(master: Master, pile: list[Standing]) -> list[list[str]]:
    """Paper by paper, as a marker goes through them."""
    rows, asked = [], paper_questions(master)
    for standing in pile:
        name = " ".join(filter(None, [standing.student.first_name, standing.student.last_name]))
        for title, question in asked:
            text = f"{title}, out of {format_number(question.points)}"
            answer = Answer(master.assignment, question, standing)
            rows.append(_row(answer, f"{name}: {text}" if name else text))
    return rows


def _require_imported(master: Master, everyone: list[Standing], paths: list[Path]) -> None:
    """Never write over a marker's work."""
    reader = Reader(master, everyone)
    for path in paths:
        reader.read(path)
        if reader.entries or reader.faults:
            raise StaffroomError(
                f"{path} holds work that is not in the gradebook, so no sheet was written. Import "
                "it with `staffroom marks`, move it away, or choose another folder with -o."
            )


def _guide(master: Master, question: Exercise) -> list[list[str]]:
    """Rows under the header, not above it, so that sorting the sheet cannot displace that."""
    cell, told = question.cell, guide(master, question.cell)
    prompt = [c.released for c in question.prompt] + [cell.released] * (cell.role == "task")
    if prompt and cell.role != "task" and (heading := last_heading(prompt[-1])):
        prompt = [prompt[-1][heading.start() :]]  # as at the desk, what comes before is lesson
    texts = {
        "QUESTION": "\n\n".join(prompt) or cell.grade_id,
        "MODEL ANSWER": told.model,
        "MARK SCHEME": told.scheme,
        "OUT OF": f"{format_number(cell.points or 0)} points",
    }
    return [[title, text.strip(), "", "", FOR_READING] for title, text in texts.items() if text]


def _rows(
    course: Course, master: Master, everyone: list[Standing]
) -> dict[CellKey, list[list[str]]]:
    rows, asked = defaultdict(list), questions(master)
    for notebook in master.notebooks:
        here = [question for question in asked if question.notebook == notebook.name]
        for standing in everyone:
            if not (here and standing.marks):
                continue
            cells = read_graded_copy(course, standing.student.id, master.assignment, notebook)
            for question in here:
                if standing.outcomes[question.key].status != "blank":
                    answer = Answer(master.assignment, question, standing)
                    rows[question.key].append(_row(answer, _text(answer, cells)))
    return rows


def _printed(output: dict[str, Any]) -> str:
    if "data" in output:
        return "".join(output["data"].get("text/plain", "")) + "\n"
    return "".join(output.get("text") or output.get("evalue", ""))


def _text(answer: Answer, cells: list[GradedCell]) -> str:
    """The answer and any cells added below it. For a task, the student's cells up to the next."""
    asked = answer.question.cell
    own, first = [c for c in answer_cells(cells, asked) if not c.blank], cell_of(cells, asked)
    files = first.files if first else []
    pieces = []
    for cell in own:
        printed = "".join(map(_printed, cell.outputs))
        pieces += [cell.text, *[f"[Output]\n{printed.rstrip()}"] * bool(printed)]
    text = abridged("\n\n".join(pieces))
    drawn = any(c.attachments or any("data" in o for o in c.outputs) for c in own)
    reasons = {
        "a task is marked on the whole notebook": asked.role == "task",
        "it has a picture": drawn or "data:image/" in text,
        f"it has files: {some_names(files)}": bool(files),
        "it is cut short here": len(text) > MAX_ANSWER_CHARACTERS,
    }
    notes = [f"[Open it with `staffroom mark`: {why}.]" for why, holds in reasons.items() if holds]
    if (earlier := answer.stored("mark")) is not None and not answer.shown("mark"):
        notes.append(f"[Marked {earlier:g} before the answer or its points changed.]")
    if first and first.blank:
        notes.append("[Left blank. The student added this elsewhere:]" if own else "[Left blank.]")
    return "\n".join([*notes, text[:MAX_ANSWER_CHARACTERS]]).strip()
