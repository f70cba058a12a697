"""The body of a feedback page: a notebook in reading order, with its results in place."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from markupsafe import Markup

from staffroom.markup.pictures import attached, embed_address, embed_file, in_bundle
from staffroom.markup.sanitise import displayed
from staffroom.model.answer import GradedCell, Output
from staffroom.model.digests import Files
from staffroom.model.exercises import Exercise, exercises_in, last_heading
from staffroom.model.master import Cell, Notebook
from staffroom.pages.markup import code, prose


@dataclass(frozen=True)
class Block:
    """`kind` is a cell's role, or start, prompt, extra, or lesson for what is folded away."""

    kind: str
    html: Markup = Markup()
    cell: Cell | None = None
    exercise: Exercise | None = None
    outputs: Sequence[tuple[str, str]] = ()  # picture, html, text or error, and content
    blank: bool = False


def _outputs(outputs: list[Output]) -> list[tuple[str, str]]:
    shown = []
    for output in outputs:
        if output["output_type"] == "error":
            shown.append(("error", output["evalue"]))
        elif "text" in output:
            shown.append(("text", "".join(output["text"])))
        elif html := displayed("".join(output["data"].get("text/html", "")), embed_address):
            shown.append(("html", Markup(html)))
        else:
            pictures = [("picture", url) for url in in_bundle(output["data"])]
            shown += pictures or [("text", "".join(output["data"].get("text/plain", "")))]
    return shown


def students_block(cell: GradedCell) -> Block:
    """A cell that the student wrote, as one that they added."""
    html = code(cell.text) if cell.type == "code" else prose(cell.text, attached(cell.attachments))
    return Block("extra", html, outputs=_outputs(cell.outputs), blank=cell.blank)


def _below_title(cell: Cell) -> str:
    """Its released text. A task's heading is left out, since the page shows that as its title."""
    heading = last_heading(cell.released) if cell.role == "task" else None
    return cell.released[heading.end() :] if heading and not heading.start() else cell.released


class Layout:
    """Renders the instructor's cells once, and only as they were released."""

    def __init__(self, notebook: Notebook, side_files: Files) -> None:
        self.notebook = notebook
        self.exercises = exercises_in(notebook)
        self._pictures = {
            name: url for name, content in side_files.items() if (url := embed_file(name, content))
        }
        self._html = {cell.id: self.render(cell, _below_title(cell)) for cell in notebook.cells}
        self._exercise = {exercise.cell.id: exercise for exercise in self.exercises}
        self._prompts: dict[str, list[Block]] = {}
        for exercise in self.exercises:
            self._add_prompt(exercise)

    def render(self, cell: Cell, text: str) -> Markup:
        """Text of the instructor's, with the pictures that this cell can name."""
        if cell.type == "code":
            return code(text)
        return prose(text, self._pictures | attached(cell.attachments), trusted=True)

    def _add_prompt(self, exercise: Exercise) -> None:
        """The prompt starts at the heading just above the answer. Text before that is lesson."""
        if not exercise.prompt:
            return
        last = exercise.prompt[-1]
        start = Block("start", exercise=exercise)
        if exercise.cell.role != "task" and (heading := last_heading(last.released)):
            before, after = last.released[: heading.start()], last.released[heading.end() :]
            self._prompts[last.id] = [
                Block("lesson", self.render(last, before)),
                start,
                Block("prompt", self.render(last, after)),
            ]
        else:
            for cell in exercise.prompt:
                self._prompts[cell.id] = [Block("prompt", self._html[cell.id])]
            self._prompts[exercise.prompt[0].id].insert(0, start)

    def _blocks(self, graded: GradedCell) -> Iterator[Block]:
        cell = graded.master
        exercise = self._exercise.get(cell.id) if cell else None
        if exercise and not exercise.prompt:
            yield Block("start", exercise=exercise)
        if cell is None:
            yield students_block(graded)
        elif cell.role == "answer":
            yield replace(students_block(graded), kind="answer", cell=cell, exercise=exercise)
        elif cell.id in self._prompts:
            yield from self._prompts[cell.id]
        elif cell.role in ("test", "task") or graded.outputs:
            yield Block(cell.role, self._html[cell.id], cell, exercise, _outputs(graded.outputs))
        elif not cell.demo:
            yield Block("lesson", self._html[cell.id])

    def blocks(self, cells: Sequence[GradedCell]) -> list[Block]:
        """With each stretch of the lesson joined into one."""
        joined: list[Block] = []
        for block in (block for cell in cells for block in self._blocks(cell)):
            if block.kind == "lesson" and joined and joined[-1].kind == "lesson":
                joined[-1] = Block("lesson", joined[-1].html + block.html)
            elif block.kind != "lesson" or block.html:
                joined.append(block)
        return joined
