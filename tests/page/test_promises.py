"""The page's two promises, under generated sequences of ordinary actions in a real kernel."""

import os
import random
from copy import deepcopy

import pytest
from small_lesson import ANSWERS
from support import find, load, points

SEEDS = range(int(os.environ.get("PAGE_SEEDS", 2)))  # more, for a longer search
READY = "is ready to hand in"
RIGHT = {
    "centre": [
        ANSWERS["centre"],
        "def centre(X):\n    return (X - X.mean(0)).tolist()",
        "def means(X):\n    return X.mean(0)\n\n\ndef centre(X):\n    return X - means(X)",
    ],
    "total": [ANSWERS["total"], "def total(X):\n    return [np.sum(np.square(X))]"],
    "pick": ['pick = "a"', 'pick = "b"'],
    "half": ["half = 14,5", "half = 3", "half = mine.n / 2", "half = centred.max()"],
    "student_id": ['student_id = "ada"', 'student_id = "ada7"'],
}
SLIPS = {
    "centre": [
        "def centre(X):\n    return X",
        "def centre(X)\n    return X",
        "def centre(X):\n    raise NotImplementedError()",
        "def centre(X):\n    return X - means(X)",
    ],
    "total": [
        "def total(X):\n    return (X * X).sum() + 0 * centre(X).max()",
        "print(oops)\n\n\ndef total(X):\n    return 0",
    ],
    "pick": ["pick = b", "pick = ...", "pick = 'b"],
    "half": ["half = 14,500", "half = 14,05", "half = ...", "half = scratch"],
    "student_id": ['student_id = "..."', "student_id = ada"],
}
REUSED = [
    *("check", "expect", "needs", "np", "plots", "widgets", "sample", "centred", "draw", "drawn"),
    *("mine", "max", "float", "range", "scratch", "means", "centre", "pick"),
]
VISIBLE_CHECKS = ("centre-visible", "total-visible", "pick-visible", "half-visible")
MOVE_THE_SLIDER = """
def _move(k):
    from ipywidgets.widgets.widget import _instances
    [*_, box] = (each for each in _instances.values() if each._model_name == 'VBoxModel')
    panel, picture, problem = box.children
    panel.children[0].value = k
    shown = [panel.children[0].description, picture.value.split(' style=')[0], problem.value]
    return [*shown, heights[-1:]]
"""


class Session:
    """A student's random actions. Each checks that what it brings up on the page is calm."""

    def __init__(self, student, seed):
        self.student, self.rng = student, random.Random(seed)
        self.fresh = deepcopy(student.document)
        self.last_ran, self.has_widget, self.scratches = {}, False, 0

    def run(self, name):
        if name not in self.student.code_ids:
            return
        print("run", name, repr(find(self.student.document, name)["source"][-70:]))
        shown = self.student.run(name)
        if name in RIGHT:
            self.last_ran[name] = find(self.student.document, name)["source"]
        assert "lowrank/" not in shown.text, shown.text
        if name not in RIGHT and not name.startswith("scratch"):
            assert "Traceback" not in shown.text, shown.text
            stops = [line for line in shown.text.splitlines() if not line.startswith("? This cell")]
            assert not shown.stopped or len(stops) == 1, shown.text
        self.has_widget |= name == "show-widget" and shown.drew

    def run_a_cell(self):
        self.run(self.rng.choice(self.student.code_ids))

    def run_all(self):
        for name in self.student.code_ids:
            self.run(name)

    def _answer(self, options):
        name = self.rng.choice(list(options))
        self.student.type(name, self.rng.choice(options[name]))
        if self.rng.random() < 0.85:
            self.run(name)

    def answer(self):
        self._answer(RIGHT)

    def slip(self):
        self._answer(SLIPS)

    def reuse_a_name(self):
        self.scratches += 1
        name, below = f"scratch-{self.scratches}", self.rng.choice(self.student.code_ids)
        self.student.add(name, f"{self.rng.choice(REUSED)} = 7", below)
        self.run(name)
        if self.rng.random() < 0.6:
            self.student.delete(name)

    def lose_a_check(self):
        name = self.rng.choice(VISIBLE_CHECKS)
        if name in self.student.code_ids and self.rng.random() < 0.5:
            self.student.delete(name)
        elif name in self.student.code_ids:
            self.student.type(name, "pass")

    def save(self):
        print("save")
        self.student.save()

    def move_the_slider(self):
        if not self.has_widget:
            return
        k = self.rng.randint(2, 4)
        self.student.execute(MOVE_THE_SLIDER)
        self.student.execute("_move(1)")
        label, picture, problem, drawn_for = self.student.value(f"_move({k})")
        assert label == f"k: {k}"
        if problem:
            assert "<img" not in picture
            assert "\n" not in problem
        else:
            assert f"The figure with k: {k}." in picture
            assert drawn_for[0][0] == k

    def act(self, times):
        actions = {
            self.run_a_cell: 8,
            self.answer: 4,
            self.slip: 2,
            self.reuse_a_name: 2,
            self.save: 2,
            self.move_the_slider: 2,
            self.run_all: 1,
            self.lose_a_check: 0.5,
        }
        for action in self.rng.choices(list(actions), list(actions.values()), k=times):
            action()

    def mend(self):
        """Start again from right answers, in the same kernel."""
        self.student.document = deepcopy(self.fresh)
        self.student.execute("%reset_selective -f ^(max|float|range)$")
        self.student.type("half", f"half = {self.rng.random()}")
        self.run_all()
        self.save()


@pytest.mark.parametrize("seed", [0, *(pytest.param(s, marks=pytest.mark.slow) for s in SEEDS[1:])])
def test_no_sequence_brings_up_a_traceback_or_a_wrong_picture(sit_down, seed):
    session = Session(sit_down(sends_cell_ids=seed % 2), seed)
    session.act(60)
    session.mend()
    assert session.has_widget
    session.act(60)


@pytest.mark.slow
@pytest.mark.parametrize("seed", SEEDS)
def test_work_that_is_called_ready_is_saved_and_passes(sit_down, grade, released, seed):
    student = sit_down(sends_cell_ids=seed % 2)
    session = Session(student, seed)

    def is_ready():
        said = student.hand_in()
        print(said)
        assert "Traceback" not in said
        if READY not in said:
            return False
        saved = load(student.path)
        assert {name: find(saved, name)["source"] for name in session.last_ran} == session.last_ran
        earned = points(grade(saved, released))
        assert all(earned[name] == 1 for name in VISIBLE_CHECKS), earned
        return True

    for _ in range(3):
        session.mend()
        session.act(session.rng.randint(2, 8))
        is_ready()
        session.save()
        is_ready()
    session.mend()
    assert is_ready()
