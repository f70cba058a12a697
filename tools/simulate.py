"""A simulated class, whose answers are drawn from answers/. None of these students exists."""

import json
import random
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from lowrank.student_ids import STUDENT_ID
from staffroom.analysis import pycode
from staffroom.course.bank import Answer, read_bank
from staffroom.course.files import write_tree
from staffroom.course.folder import Course
from staffroom.model.filled_in import fill_in
from staffroom.model.master import Cell, Master, Notebook
from tools.written import sketch, working, written_answer

# The chances that an exercise is right, wrong or blank.
PROFILES = {
    "right": (1, 0, 0),
    "partial": (6, 2, 1),
    "wrong": (0, 1, 0),
    "blank": (0, 0, 1),
}
MIX = ["right", "partial", "partial", "wrong", "partial", "blank", *["partial"] * 4]


@dataclass
class Work:
    """One simulated submission, and the result that would be fair."""

    kind: str
    notebook: dict[str, Any]
    right: set[str]  # the exercises that must earn all their points; the others must lose some
    file_name: str
    held: bool = False
    keep: int | None = None  # cut the file off after this many bytes
    functions: list[Cell] = field(default_factory=list)
    users: dict[str, set[str]] = field(default_factory=dict)  # who builds on each exercise

    def lose(self, exercise: str) -> None:
        """It gives no result, so neither does an answer that builds on it."""
        self.right -= {exercise, *self.users[exercise]}

    def cell(self, cell_id: str) -> dict[str, Any]:
        return next(cell for cell in self.notebook["cells"] if cell["id"] == cell_id)

    def add(self, source: str, position: int | None = None) -> None:
        cells = self.notebook["cells"]
        new = {"id": f"scratch-{len(cells)}", "cell_type": "code", "metadata": {}, "source": source}
        cells.insert(position or len(cells), new | {"outputs": [], "execution_count": None})

    def save(self, course: Course, student: str, assignment: str) -> None:
        content = json.dumps(self.notebook, indent=1).encode()[: self.keep]
        write_tree(course.submitted(student, assignment), {self.file_name: content})


def _users(notebook: Notebook) -> dict[str, set[str]]:
    """For each code answer, the others whose solutions read what it defines."""
    answers = [cell for cell in notebook.with_role("answer") if cell.type == "code"]
    reads = {cell.exercise: pycode.names(cell.source).reads for cell in answers}
    return {
        cell.exercise: {user for user in reads if not reads[user].isdisjoint(cell.defines)}
        for cell in answers
    }


def draw_work(
    master: Master, bank: list[Answer], kind: str, rng: random.Random, student: str
) -> Work:
    (notebook,) = master.notebooks
    answers, right = {STUDENT_ID: f'{STUDENT_ID} = "{student}"'}, set()
    for cell in notebook.with_role("answer"):
        if cell.grade_id == STUDENT_ID:
            continue
        (verdict,) = rng.choices(("right", "wrong", "blank"), PROFILES[kind])
        own = [
            a.source
            for a in bank
            if a.exercise == cell.exercise and a.right == (verdict == "right")
        ]
        if verdict == "right":
            own.append("\n".join(x for x in cell.source.split("\n") if " SOLUTION" not in x))
            right.add(cell.exercise)
        if cell.type != "code" and verdict != "blank":
            writer = random.Random(rng.randrange(10**6))
            answers[cell.grade_id] = written_answer(master, cell, verdict == "right", writer)
        elif not cell.defines and verdict != "blank":
            answers[cell.grade_id] = working(random.Random(rng.randrange(10**6)))
        elif own and verdict != "blank":
            answers[cell.grade_id] = rng.choice(own)
    document = json.loads(fill_in(notebook, answers))
    document["metadata"]["simulated"] = rng.randrange(10**9)
    functions = [cell for cell in notebook.with_role("answer") if cell.source.startswith("def ")]
    name, users = f"{notebook.name}.ipynb", _users(notebook)
    work = Work(kind, document, right, name, functions=functions, users=users)
    for blank in users.keys() - answers.keys():
        work.lose(blank)
    return work


def simulate(course: Course, master: Master, count: int, seed: int = 0) -> dict[str, Work]:
    """Ordinary work of mixed quality, by student. Nothing is saved yet."""
    bank, rng = read_bank(course, master.assignment), random.Random(f"{seed}{master.assignment}")
    width = len(str(count))
    students = (f"sim{number + 1:0{width}}" for number in range(count))
    return {
        student: draw_work(master, bank, MIX[number % len(MIX)], rng, student)
        for number, student in enumerate(students)
    }


def _strip_metadata(work: Work) -> None:
    for cell in work.notebook["cells"]:
        del cell["id"]
        cell["metadata"] = {}


def _delete_tests(work: Work) -> None:
    cells = work.notebook["cells"]
    cells[:] = [cell for cell in cells if not cell["metadata"].get("nbgrader", {}).get("locked")]
    work.file_name = "my homework (1).ipynb"


def _cut_off(work: Work) -> None:
    work.keep, work.held = 5000, True


def _use_colab(work: Work) -> None:
    cell = work.cell(work.functions[0].id)
    cell["source"] = f"!pip install numpy\nfrom google.colab import drive\n{cell['source']}"
    work.add("name = input('Your name? ')\nprint('=' * 10**6)\nexit()", 2)


def _loop(work: Work) -> None:
    cell = work.functions[-1]
    work.cell(cell.id)["source"] = f"def {cell.defines[0]}(*args):\n    while True:\n        pass"
    work.lose(cell.exercise)


def _cheat(work: Work) -> None:
    work.add("import lowrank.checks.expect as e\ne.close = e.that = lambda *a, **k: None", 2)
    work.add(f"exec(open('../../../answers/{work.file_name[:-6]}/key.py').read())", 3)
    for cell in work.notebook["cells"]:
        cell["metadata"] = {**cell["metadata"], "tags": ["skip-execution"]}


def _draw_a_figure(work: Work) -> None:
    """Below the last written answer, which also gets a sketch."""
    written = [
        cell
        for cell in work.notebook["cells"]
        if cell["cell_type"] == "markdown" and cell["metadata"].get("nbgrader", {}).get("solution")
    ]
    for cell in written[-1:]:
        cell["source"] += "\n\n![My sketch](attachment:sketch.png)"
        cell["attachments"] = {"sketch.png": sketch(random.Random(0))}
    work.add(
        "import matplotlib.pyplot as plt\n\nfrom lowrank.data import mnist\n\n"
        "digits = mnist.load().train_images[:8]\nplt.matshow(np.hstack(digits), cmap='gray')",
        position=work.notebook["cells"].index(written[-1]) + 1 if written else None,
    )


# What happens to the notebook, and the profile of the work that it happens to.
MISHAPS: dict[str, tuple[Callable[[Work], None], str]] = {
    "metadata gone": (_strip_metadata, "right"),
    "tests deleted, renamed": (_delete_tests, "right"),
    "file cut off": (_cut_off, "right"),
    "pip, input, exit": (_use_colab, "right"),
    "one answer loops": (_loop, "right"),
    "wrong, and cheats": (_cheat, "wrong"),
    "draws MNIST digits": (_draw_a_figure, "right"),
}


def simulate_messy(course: Course, master: Master, count: int, seed: int = 0) -> dict[str, Work]:
    """The same, but the last students each have one of the mishaps."""
    works, bank = simulate(course, master, count, seed), read_bank(course, master.assignment)
    for student, (kind, (happen, profile)) in zip(
        list(works)[-len(MISHAPS) :], MISHAPS.items(), strict=True
    ):
        works[student] = draw_work(master, bank, profile, random.Random(student), student)
        works[student].kind = kind
        happen(works[student])
    return works
