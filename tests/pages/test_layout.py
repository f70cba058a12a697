"""What a page shows of a task."""

from staffroom.model.answer import GradedCell, answer_text
from staffroom.model.master import Cell, Notebook
from staffroom.pages.layout import Layout


def master_cell(name, kind, role, text="", **marks):
    return Cell(
        name, kind, role, text, text, {"nbgrader": {"grade_id": name, **marks}}, exercise=name
    )


TASK = master_cell(
    "control", "markdown", "task", "## Control (2 points)\nRun one.", task=True, points=2
)
ROOM = master_cell("room", "code", "answer")
ESSAY = master_cell("essay", "markdown", "answer", grade=True, points=1)


def test_a_tasks_heading_is_shown_once():
    layout = Layout(Notebook("hw", {}, [TASK]), {})
    start, task = layout.blocks([GradedCell(TASK, "markdown", "")])
    assert start.exercise.title == "Control"
    assert "Run one." in task.html and "Control" not in task.html


def test_a_task_does_not_show_the_next_questions_written_answer():
    cells = [
        GradedCell(TASK, "markdown", ""),
        GradedCell(ROOM, "code", "shuffle()"),
        GradedCell(None, "markdown", "It failed."),
        GradedCell(ESSAY, "markdown", "In conclusion"),
    ]
    assert answer_text(cells, TASK) == "shuffle()\n\nIt failed."
