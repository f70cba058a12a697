"""Whatever passes a check works in the rest of its lesson: every demo cell and every widget."""

import functools
import numbers
from collections import defaultdict
from itertools import zip_longest

import matplotlib as mpl
import nbformat
import numpy as np
import pytest
from matplotlib.figure import Figure
from support import REPOSITORY

from lowrank import plots
from lowrank.checks import kernel
from lowrank.checks.lesson import LessonNames
from staffroom.course.bank import read_bank
from staffroom.course.folder import Course

pytestmark = pytest.mark.slow
# The project has no demo cell that uses an answer.
MASTERS = [
    path for path in sorted(REPOSITORY.glob("source/*/*.ipynb")) if path.stem != "17-project"
]


def awkward(result):
    """The same result in the least convenient form that a check accepts."""
    if isinstance(result, dict):
        return {key: awkward(value) for key, value in result.items()}
    if isinstance(result, tuple):
        indices = all(isinstance(part, int) for part in result)
        return [part if indices else awkward(part) for part in result]
    if isinstance(result, numbers.Number | np.bool_):
        return np.array([result], float)
    return result.tolist() if isinstance(result, np.ndarray) else result


def returning_awkwardly(function):
    return functools.wraps(function)(lambda *args, **kwargs: awkward(function(*args, **kwargs)))


def grade_id(cell):
    return cell.metadata.get("nbgrader", {}).get("grade_id", "")


@pytest.mark.parametrize("master", MASTERS, ids=lambda path: path.stem)
def test_every_right_answer_works_in_every_demo(master, monkeypatch):
    """To save time, one pass takes an answer to each exercise, and only the first makes pixels."""
    monkeypatch.setenv("LOWRANK_WORKED", "1")  # a widget then draws several positions, or raises
    monkeypatch.setattr(kernel, "attempts", {})
    monkeypatch.setattr(plots, "publish", lambda *args, **kwargs: None)
    monkeypatch.chdir(master.parent)
    cells = [cell for cell in nbformat.read(master, 4).cells if cell.cell_type == "code"]
    cells = [cell for cell in cells if not grade_id(cell).endswith("-hidden")]
    checked = {grade_id(cell).removesuffix("-visible") for cell in cells if "@check" in cell.source}
    right = defaultdict(list)
    for answer in read_bank(Course(REPOSITORY), master.parent.name):
        if answer.right and answer.exercise in checked:
            right[answer.exercise].append(answer)
    assert right.keys() == checked
    variables = {"__name__": "__main__"}
    lessons = LessonNames(variables)

    def run(cell):
        is_answer = cell.metadata.get("nbgrader", {}).get("solution")
        exec(cell.source, variables if is_answer else lessons)

    with mpl.rc_context():
        for cell in cells:
            run(cell)
            if (name := grade_id(cell)) in checked:
                variables[name] = returning_awkwardly(variables[name])
        blank = plots.to_png(Figure((1, 1)))
        monkeypatch.setattr(plots, "to_png", lambda figure: blank)
        for answers in zip_longest(*right.values()):
            chosen = {answer.exercise: answer for answer in answers if answer}
            print("With", {name: answer.title for name, answer in chosen.items()})
            for cell in cells:
                name = grade_id(cell)
                needs = cell.source.partition("needs(")[2].partition(")")[0]
                if name in chosen:
                    exec(chosen[name].source, variables)
                elif name.removesuffix("-visible") in chosen or any(
                    f'"{exercise}"' in needs for exercise in chosen
                ):
                    run(cell)
