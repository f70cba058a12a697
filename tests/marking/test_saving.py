"""Two markers, rubric edits, undo, regrades and restarts, against a plain model of marks."""

import shutil
from dataclasses import dataclass, field, replace
from itertools import count

import pytest
from desk_support import Tab, scores
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from staffroom.course.folder import Course
from staffroom.course.submitted import read_submission
from staffroom.gradebook import assignments, releases, store
from staffroom.gradebook.record import Recorder
from staffroom.gradebook.recorded import recorded
from staffroom.model.errors import StaffroomError
from staffroom.model.result import GradedNotebook, Result
from staffroom.model.submission import Submission

POINTS = 2
STUDENTS = ("ada", "00123")
markers, students = st.sampled_from(["Ann", "Bea"]), st.sampled_from(STUDENTS)
items = st.sampled_from("abcd")
rubrics = st.dictionaries(items, st.sampled_from([2, 1, 0.5, 0, -0.5]))
stamps = count()


@dataclass(frozen=True)
class Mark:
    given: frozenset | float | None = None  # items, or a typed score
    by: str = ""
    stamp: int = -1
    recheck: bool = field(default=False, compare=False)


def score(given, rubric):
    if not isinstance(given, frozenset):
        return given
    points = [rubric[item] for item in given & rubric.keys()]
    counts_down = min(rubric.values(), default=0) < 0 and max(rubric.values()) <= 0
    earned = POINTS if counts_down else min(sum(p for p in points if p > 0), POINTS)
    return max(earned + sum(p for p in points if p < 0), 0)


class Marking(RuleBasedStateMachine):
    def __init__(self, root):
        super().__init__()
        self.root, self.rubric = root, {}
        self.marks = dict.fromkeys(STUDENTS, Mark())
        self.work = dict.fromkeys(STUDENTS, 0)
        self.tabs = {name: Tab(root, name) for name in ("Ann", "Bea")}
        self.acts = {name: [] for name in self.tabs}
        self.screens = {}
        self.look("Ann", "ada")
        self.look("Bea", "ada")
        self.edit("Ann", {"a": 2, "b": 1, "c": -0.5})
        self.look("Bea", "ada")

    def screen(self, student):
        return {"work": self.work[student], "rubric": self.rubric, "mark": self.marks[student]}

    @rule(name=markers, student=students)
    def look(self, name, student):
        self.tabs[name].open(student)
        self.screens[name] = student, self.screen(student)

    def press(self, name, asked, given):
        """Saved if the marker's screen is current. Otherwise nothing changes."""
        tab, (student, seen) = self.tabs[name], self.screens[name]
        now, before = self.screen(student), self.marks[student]
        tab.visits += 1  # so that each key is undone by itself
        reply = tab.ask("save", mark=asked)
        repeats = (before.given, before.by, before.recheck) == (given, name, False)
        current = seen == now or (repeats and seen | {"mark": before} == now)
        assert ("conflict" not in reply) == current
        if current and not repeats:
            self.marks[student] = Mark(given, name, next(stamps))
            self.acts[name].append((student, before, self.marks[student], self.work[student]))
        if current:
            self.screens[name] = student, self.screen(student)

    @rule(name=markers, chosen=st.frozensets(items))
    def give_items(self, name, chosen):
        given = chosen & self.screens[name][1]["rubric"].keys()
        self.press(name, sorted(given), frozenset(given))

    @rule(name=markers)
    def give_full_marks(self, name):
        rubric = self.screens[name][1]["rubric"]
        earning = frozenset(item for item in rubric if rubric[item] > 0)
        given = earning if any(rubric.values()) else POINTS
        self.press(name, self.tabs[name].view["rubric"]["full"], given)

    @rule(name=markers, typed=st.sampled_from([("0", 0), ("1,5", 1.5), ("2/2", 2), ("", None)]))
    def type_a_score(self, name, typed):
        self.press(name, *typed)

    @rule(name=markers, typed=st.sampled_from(["15", "-1", "1/4", "one"]))
    def type_nonsense(self, name, typed):
        try:
            assert "conflict" in self.tabs[name].ask("save", mark=typed)
        except StaffroomError as error:
            assert typed in str(error)

    @rule(name=markers, drawn=rubrics)
    def edit(self, name, drawn):
        student, seen = self.screens[name]
        new = dict(sorted(drawn.items()))
        rows = [{"id": item, "points": str(new[item]), "text": item} for item in new]
        assert ("said" in self.tabs[name].edit(rows)) == (seen["rubric"] == self.rubric)
        if seen["rubric"] == self.rubric != new:
            self.acts[name].append((None, self.rubric, new, None))
            self.rubric = new
        self.look(name, student)

    @precondition(lambda self: any(self.acts.values()))
    @rule(name=markers)
    def undo(self, name):
        tab = self.tabs[name]
        if not self.acts[name]:
            with pytest.raises(StaffroomError, match="nothing to undo"):
                tab.ask("undo")
            return
        if agreement := tab.ask("undo").get("agreement"):
            self.the_gradebook_is_as_the_model()
            tab.ask("undo", agreed=agreement)
        student, before, after, work = self.acts[name].pop()
        if student is None and self.rubric == after:
            self.rubric = before
        elif student and self.marks[student] == after:
            doubtful = before.recheck or self.marks[student].recheck or work != self.work[student]
            self.marks[student] = replace(before, recheck=doubtful and before.given is not None)

    @rule(student=students, changed=st.booleans())
    def regrade(self, student, changed):
        """Record the result again, as `autograde` would for the same or a new answer."""
        self.work[student] += changed
        course = Course(self.root)
        submission = read_submission(course.submitted(student, "mini"), course.limits)
        with store.connect(course) as db, store.transaction(db):
            (master,), known = assignments.released(db), recorded(db, "mini")[student]
            outcomes = {cell: outcome for (_, cell), outcome in known.outcomes.items()}
            answers = {cell: answer for (_, cell), answer in known.answers.items()}
            if self.work[student]:
                answers["why"] = f"version {self.work[student]}"
                submission = Submission({"mini.ipynb": answers["why"].encode()})
            result = Result({"mini": GradedNotebook(b"", outcomes, answers)})
            rules = releases.rules(db, master, course.limits)
            Recorder(db, master).record(student, rules, submission, result, known.glance)
        if changed and self.marks[student].given is not None:
            self.marks[student] = replace(self.marks[student], recheck=True)

    @rule(name=markers)
    def restart(self, name):
        self.tabs[name].desk = Tab(self.root, name).desk

    @invariant()
    def the_gradebook_is_as_the_model(self):
        stored = scores(self.root)
        for student, mark in self.marks.items():
            waits = mark.given is None or mark.recheck
            assert stored[student] == (score(mark.given, self.rubric), waits)


@pytest.mark.parametrize("examples", [15, pytest.param(100, marks=pytest.mark.slow)])
def test_marks_are_what_the_markers_meant(graded_mini, graded, examples):
    def fresh():
        shutil.copy(graded_mini / "gradebook.db", graded)
        return Marking(graded)

    run_state_machine_as_test(
        fresh,
        settings=settings(
            max_examples=examples,
            stateful_step_count=30,
            derandomize=True,
            deadline=None,
            database=None,
            suppress_health_check=list(HealthCheck),
        ),
    )
