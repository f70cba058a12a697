"""One student's work as a marker reads it: under a handle, unless names are asked for."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from urllib.parse import unquote, urlencode

from staffroom.course.folder import Course
from staffroom.course.graded_copy import has_graded_copy
from staffroom.gradebook import answers
from staffroom.gradebook.store import Database
from staffroom.marking.desk.anonymity import concealed, concealer
from staffroom.marking.desk.files import File, handed_in
from staffroom.marking.desk.questions import Place, Question, handle
from staffroom.model.answer import GradedCell, answer_cells, answer_text, cell_of
from staffroom.model.errors import StaffroomError
from staffroom.model.standing import Student
from staffroom.pages.layout import Block
from staffroom.questions.paper import Box
from staffroom.results.classmates import typed_id
from staffroom.results.timetable import counted_folder


@dataclass(frozen=True)
class Reading:
    """What stands in a graded copy for one question."""

    prompt: Sequence[Block] = ()
    blocks: Sequence[Block] = ()  # the answer and the cells under it; if blank, all that was added
    blank: bool = False
    files: Sequence[File] = ()  # the answer's own, less the pictures that its text shows
    text: str = ""
    drawn: tuple[str, Box] | None = None  # a quiz's question and key, with this work's numbers


@dataclass(frozen=True)
class Work:
    course: Course
    assignment: str
    student: str
    authors: list[Student]
    names: bool
    folder: Path

    @classmethod
    def of(cls, course: Course, db: Database, assignment: str, student: str, names: bool) -> "Work":
        authors = answers.authors(db, assignment, [student])[student]
        folder = counted_folder(course, db, student, assignment)
        return cls(course, assignment, student, authors, names, folder)

    @property
    def handle(self) -> str:
        return handle(self.assignment, self.student)

    @cached_property
    def hide(self) -> Callable[[str], str]:
        return str if self.names else concealer(self.authors)

    def hide_in(self, cells: list[GradedCell]) -> list[GradedCell]:
        return cells if self.names else concealed(cells, self.authors)

    @cached_property
    def files(self) -> list[File]:
        return handed_in(self.folder)

    def file_name(self, file: File) -> str:
        """Names in a file's name are joined by underscores or hyphens, if at all."""
        name = file.name.encode(errors="replace").decode()
        spaced = name.replace("_", " ").replace("-", " ")
        return self.hide(name if self.hide(spaced) == spaced else spaced)

    def address(self, file: File) -> str:
        """Relative to the desk's pages."""
        query = {"a": self.assignment, "of": self.handle, "f": file.id}
        return "file?" + urlencode(query | ({"names": "on"} if self.names else {}))

    def notebook(self, question: Question) -> list[Block]:
        return question.layout.blocks(self.hide_in(question.cells(self.course, self.student)))

    def read(self, place: Place) -> Reading:
        question = place.question
        if not has_graded_copy(self.course, question.master, self.student, place.row.key):
            raise StaffroomError("Its graded copy is missing or out of date. Regrade it.")
        cells, layout = question.cells(self.course, self.student), question.layout
        asked = [*question.exercise.prompt, question.exercise.cell]
        prompt = [cell for cell in cells if any(cell.master is each for each in asked)]
        own = cell_of(cells, question.cell)
        written = [cell for cell in answer_cells(cells, question.cell) if not cell.blank]
        embedded = {unquote(name) for cell in written for name in cell.attachments}
        beside = set(own.files if own else ()) - embedded
        code = "\n".join(cell.text for cell in cells if cell.type == "code")
        return Reading(
            [block for block in layout.blocks(prompt) if block.kind in ("prompt", "task")],
            [b for b in layout.blocks(self.hide_in(written)) if b.kind in ("answer", "extra")],
            bool(own and own.blank),
            [file for file in self.files if file.name in beside],
            self.hide(answer_text(cells, question.cell)),
            question.drawn_for(typed_id(code) or self.student),
        )
