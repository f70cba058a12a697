"""Planted copies in simulated classes, and the ways that a pair is shown."""

import csv
import random
import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import REPOSITORY, RIGHT, cell, hand_in, insert, save, staffroom, state, work

from staffroom.course.folder import Course
from staffroom.course.nbgrader_settings import load_config
from staffroom.gradebook import assignments, groups, releases, store
from staffroom.release.convert import read_master
from staffroom.results.similarity import passages
from staffroom.results.similarity.findings import compare
from tools import plant_copies, simulate

OWN_WORDS = (
    "If the cloud sits far from the origin, the longest spread that the method finds is merely "
    "the trip out to the cloud, <script>alert(1)</script> which tells us nothing about its shape."
)


@pytest.mark.parametrize(("size", "seed"), [(60, 0), (60, 1), (60, 2), (300, 3)])
def test_every_planted_pair_is_named_and_nobody_else(course, size, seed):
    shipped, course, rng = Course(REPOSITORY), Course(course), random.Random(seed)
    master = read_master(shipped, shipped.sources()[1 + seed], load_config(shipped))
    shutil.copytree(shipped.answers(master.assignment), course.answers(master.assignment))
    with store.connect(course) as db:
        releases.freeze(db, master, {}, "")
        assignments.enter(db, master, "lowrank")
    works = simulate.simulate(course, master, size, seed)
    plant_copies.live_in(works, master, rng)
    planted = plant_copies.plant(works, master, 1 + size // 200, rng)
    for student, each in works.items():
        each.save(course, student, master.assignment)
    found = compare(course, master.assignment).findings
    assert {frozenset({f.student, f.other}) for f in found} == set(planted)


@pytest.fixture
def copied(course):
    """ada and bob share their prose. Six others share only a common mistake."""
    for number in range(6):
        hand_in(
            course,
            f"s{number}",
            RIGHT | {"why": "", "total": "def total(X):\n    return X.sum(axis=0).sum(axis=0)"},
        )
    hand_in(course, "ada", RIGHT | {"why": OWN_WORDS})
    hand_in(course, "bob", RIGHT | {"why": OWN_WORDS.replace("merely", "only")})
    return course


def pairs(root, *options):
    staffroom(root, "similarity", "mini", "-o", "pairs.csv", *options)
    with (root / "pairs.csv").open(encoding="utf-8-sig") as stream:
        return {(row["student"], row["other"]): row["evidence"] for row in csv.DictReader(stream)}


def test_the_page_marks_what_is_shared_and_changes_nothing(copied):
    before = state(copied)
    assert "ada and bob" in staffroom(copied, "similarity", "mini")
    page = (copied / "similarity.html").read_text()
    assert "<mark>If the cloud sits far" in page and "</mark> merely <mark>" in page
    assert "<script>" not in page
    assert state(copied) == before


def test_members_of_one_group_are_ignored(copied):
    with store.connect(Course(copied)) as db:
        groups.save_membership(db, "mini", {"ada": "Blue", "bob": "Blue"})
    assert pairs(copied) == {}


def test_an_earlier_term_is_compared(copied, tmp_path):
    (tmp_path / "spring").mkdir()
    (tmp_path / "empty").mkdir()
    shutil.move(copied / "submitted/bob", tmp_path / "spring")
    assert list(pairs(copied, "--against", tmp_path / "spring")) == [("ada", "spring/bob")]
    assert "no work on mini" in staffroom(
        copied, "similarity", "mini", "--against", tmp_path / "empty", fails=True
    )


def test_a_classmates_id_is_named_in_status_too(copied):
    for student, typed in [("s1", "S2"), ("s2", "s2"), ("s3", "s33")]:
        document = insert(
            work(copied, RIGHT | {"why": ""}), "setup", cell(f'student_id = "{typed}"')
        )
        save(copied / f"submitted/{student}/mini/mini.ipynb", document)
    assert pairs(copied).keys() == {("ada", "bob"), ("s1", "s2")}
    assert "the work of s1 (that of s2)." in staffroom(copied, "status")


def test_status_names_a_worked_solution(course):
    shipped, course = Course(REPOSITORY), Course(course)
    name = "01-svd-by-hand"
    master = read_master(shipped, name, load_config(shipped))
    with store.connect(course) as db:
        releases.freeze(db, master, {}, "")
        assignments.enter(db, master, "lowrank")
    for student, each in simulate.simulate(shipped, master, 20).items():
        each.save(course, student, name)
    shutil.copytree(shipped.solutions(name), course.submitted("copier", name))
    assert "matches the worked solution: copier." in staffroom(course.root, "status", name)
    assert [
        (f.student, f.other) for f in compare(course, name).findings if "solution" in f.other
    ] == [("copier", "worked solution")]


@settings(derandomize=True, max_examples=30)
@given(
    st.lists(st.from_regex(r"v[a-z_]{3,8}\d", fullmatch=True), min_size=2, max_size=2, unique=True)
)
def test_names_comments_and_layout_do_not_change_code(names):
    a, b = names
    plain = "def f(x):\n    y = np.mean(x, axis=0)\n    return x - y + len('a')"
    disguised = f'def f({a}):  # hm\n\n  {b}=np.mean( {a},axis = 0 )\n  return {a}-{b}+len("a")'
    first, second = (passages.code(text, {"np", "f"})[0] for text in (plain, disguised))
    assert (first.whole(), first.features()) == (second.whole(), second.features())
    assert passages.code(plain.replace("x - y", "y - x"), {"np", "f"})[0].whole() != first.whole()
