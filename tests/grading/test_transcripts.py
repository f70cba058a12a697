"""Remembering a check's course changes neither its verdict nor what a student's code is asked."""

import itertools

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from lowrank.checks.replies import Value
from staffroom.grading import transcripts
from staffroom.grading.transcripts import Transcripts


class Student:
    def __init__(self, *answers):
        self.answers, self.asked = itertools.cycle(answers), []

    def fetch(self, name):
        return self.call(name, None)

    def call(self, name, call):
        self.asked.append((name, call))
        return Value(np.array([next(self.answers)]))


def adaptive(workspace):
    """Each request depends on the replies so far, which it also alters."""
    total = int(workspace.fetch("f").value[0])
    for step in range(4):
        value = workspace.call("f", b"%d %d" % (step, total)).value
        value += total
        total = int(value[0])
        if total % 5 == 4:
            break
    return f"ended at {total}"


@given(st.lists(st.lists(st.integers(0, 2), min_size=1, max_size=5), max_size=20))
def test_each_student_is_asked_and_judged_as_if_alone(students):
    known = Transcripts()
    for answers in students:
        alone, in_class = Student(*answers), Student(*answers)
        assert known.run("test", adaptive, in_class) == adaptive(alone)
        assert in_class.asked == alone.asked


def test_a_check_is_run_again_only_for_new_replies_or_under_another_key():
    known, runs = Transcripts(), []

    def counted(workspace):
        runs.append(key)
        return adaptive(workspace)

    for key, answer in [("a", 1.0), ("a", 1.0), ("b", 1.0), ("a", np.nextafter(1, 2)), ("b", 1.0)]:
        known.run(key, counted, Student(answer))
    assert runs == ["a", "b", "a"]


def test_a_check_with_no_seed_never_pairs_a_reply_with_another_request():
    known, numbers = Transcripts(), itertools.count(1)

    class Adding:
        def __init__(self, error):
            self.error = error

        def call(self, name, call):
            return Value(int(call) + self.error)

    def unseeded(workspace):
        number = next(numbers)
        return workspace.call("f", b"%d" % number).value == number

    errors = [1, 0, 0, 1, -1, 2, 0, 3]
    assert [known.run("test", unseeded, Adding(e)) for e in errors] == [not e for e in errors]


def test_what_is_kept_is_bounded(monkeypatch):
    monkeypatch.setattr(transcripts, "MAX_BYTES", 10_000)
    known = Transcripts()
    for answer in range(200):
        known.run("test", adaptive, Student(answer))
    assert len(known._next) < 30
