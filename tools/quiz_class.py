"""A simulated class sits a quiz in a notebook. None of these students exists."""

import random

from lowrank.checks.personal import STUDENT_ID
from staffroom.course.files import write_tree
from staffroom.course.folder import Course
from staffroom.model.exercises import scored_exercises
from staffroom.model.filled_in import fill_in
from staffroom.model.master import Master
from staffroom.questions.paper import Printer

CHANCE_OF_A_SLIP = 0.3


def sit_quiz(course: Course, master: Master, students: list[str]) -> dict[str, float | None]:
    """Each one's fair total. The last has copied the first's notebook, and so must wait."""
    (notebook,), printer = master.notebooks, Printer(master)
    fair: dict[str, float | None] = {}
    for student in students:
        author = students[0] if student == students[-1] else student
        chance, total = random.Random(author), master.points
        answers = {STUDENT_ID: f'{STUDENT_ID} = "{author}"'}
        questions = printer.paper(author).questions
        for exercise, question in zip(scored_exercises(master), questions, strict=True):
            lines = []
            for name, box in zip(exercise.cell.defines, question.boxes, strict=True):
                value = box.answer
                if box.slips and chance.random() < CHANCE_OF_A_SLIP:
                    value, total = chance.choice(box.slips)[0], total - box.points
                lines.append(f'{name} = "{value}"' if value.isalpha() else f"{name} = {value}")
            answers[exercise.cell.grade_id] = "\n".join(lines)
        files = {f"{notebook.name}.ipynb": fill_in(notebook, answers)}
        write_tree(course.submitted(student, master.assignment), files)
        fair[student] = total if author == student else None
    return fair
