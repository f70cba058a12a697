"""Planted copies in simulated classes, and the ways that a pair is shown."""

import csv
import random
import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lms.simulated import cli
from support import REPOSITORY, RIGHT, cell, hand_in, insert, save, state, work

from staffroom.course.files import write_tree
from staffroom.course.folder import Course
from staffroom.course.nbgrader_settings import load_config
from staffroom.gradebook import assignments, groups, releases, store
from staffroom.model import paper
from staffroom.release.convert import read_master
from staffroom.similarity import passages
from staffroom.similarity.findings import SOLUTION, compare
from tools import plant_copies, simulate

OWN_WORDS = (
    "If the cloud sits far from the origin, the longest spread that the method finds is merely "
    "the trip out to the cloud, <script>alert(1)</script> which tells us nothing about its shape."
)


def enter_lesson(course, number):
    shipped = Course(REPOSITORY)
    master = read_master(shipped, shipped.sources([number])[0], load_config(shipped))
    shutil.copytree(shipped.answers(master.assignment), course.answers(master.assignment))
    with store.connect(course) as db:
        releases.freeze(db, master, {}, "")
        assignments.enter(db, master, "lowrank")
    return master


def findings(course, master, works):
    for student, each in works.items():
        each.save(course, student, master.assignment)
    return {frozenset({f.student, f.other}): f for f in compare(course, master.assignment).findings}


@pytest.mark.parametrize(
    ("size", "seed"), [(60, 0), (60, 1), (60, 2), pytest.param(300, 3, marks=pytest.mark.slow)]
)
def test_every_planted_pair_is_named_and_nobody_else(course, size, seed):
    course, rng = Course(course), random.Random(seed)
    master = enter_lesson(course, f"0{1 + seed}")
    works = simulate.simulate(course, master, size, seed)
    plant_copies.live_in(works, master, rng)
    planted = plant_copies.plant(works, master, 1 + size // 200, rng)
    assert findings(course, master, works).keys() == planted.keys()


def test_copies_of_the_solution_are_tied_to_it_and_not_to_one_another(course):
    course, rng = Course(course), random.Random(0)
    master = enter_lesson(course, "04")
    works = simulate.simulate(course, master, 60)
    plant_copies.live_in(works, master, rng)
    planted = plant_copies.plant(works, master, 2, rng)
    copiers = frozenset().union(*(pair for pair in planted if SOLUTION in pair)) - {SOLUTION}
    found = findings(course, master, works)
    assert [frozenset({copier, SOLUTION}) in found for copier in copiers] == [True, True]
    assert copiers not in found


def test_a_whole_copy_is_named_though_each_answer_is_common(course):
    course = Course(course)
    master = enter_lesson(course, "02")
    works = simulate.simulate(course, master, 30)
    planted = plant_copies.copy_whole(works, 3, random.Random(0))
    found = findings(course, master, works)
    assert {pair for pair in found if "more than chance" in found[pair].summary} == planted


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
    cli(root, "similarity", "mini", "-o", "pairs.csv", *options)
    with (root / "pairs.csv").open(encoding="utf-8-sig") as stream:
        return {(row["student"], row["other"]): row["evidence"] for row in csv.DictReader(stream)}


def test_the_page_marks_what_is_shared_and_changes_nothing(copied):
    before = state(copied)
    assert "ada and bob" in cli(copied, "similarity", "mini")
    page = (copied / "similarity.html").read_text()
    assert "<mark>If the cloud sits far" in page and "</mark> merely <mark>" in page
    assert "<script>" not in page
    assert state(copied) == before


def test_the_attempt_that_counts_is_compared_and_papers_are_not(copied):
    late = 'timezone = "UTC"\n[due]\nmini = "2020-02-03"\n[late]\ncutoff_days = 0\n'
    (copied / "course.toml").write_text(late)
    (copied / "attempts/bob/mini").mkdir(parents=True)
    (copied / "submitted/bob/mini").rename(copied / "attempts/bob/mini/attempt-1")
    hand_in(copied, "bob", RIGHT | {"why": ""})
    (copied / "submitted/bob/mini/timestamp.txt").write_text("2020-02-09 12:00:00 UTC")
    write_tree(copied / "submitted/cy/mini", {paper.FILE: paper.note("AB12")})
    done = compare(Course(copied), "mini")
    assert [(found.student, found.other) for found in done.findings] == [("ada", "bob")]
    assert (done.compared, done.unread) == (8, [])


def test_members_of_one_group_are_ignored(copied):
    with store.connect(Course(copied)) as db:
        groups.save_membership(db, "mini", {"ada": "Blue", "bob": "Blue"})
    assert pairs(copied) == {}


def test_an_earlier_term_is_compared(copied, tmp_path):
    (tmp_path / "spring").mkdir()
    (tmp_path / "empty").mkdir()
    shutil.move(copied / "submitted/bob", tmp_path / "spring")
    assert list(pairs(copied, "--against", tmp_path / "spring")) == [("ada", "spring/bob")]
    assert "no work on mini" in cli(
        copied, "similarity", "mini", "--against", tmp_path / "empty", fails=True
    )


def test_a_classmates_id_is_named_in_status_too(course):
    for student, typed in [("s1", "S2"), ("s2", "s2"), ("s3", "s33")]:
        document = insert(
            work(course, RIGHT | {"why": ""}), "setup", cell(f'student_id = "{typed}"')
        )
        save(course / f"submitted/{student}/mini/mini.ipynb", document)
    cli(course, "autograde", "--jobs=1")
    assert pairs(course).keys() == {("s1", "s2")}
    assert "the work of s1 (that of s2)." in cli(course, "status")


@pytest.mark.slow
def test_a_worked_solution_is_named_in_status_too(course):
    course = Course(course)
    master = enter_lesson(course, "01")
    name = master.assignment
    shutil.copytree(Course(REPOSITORY).solutions(name), course.submitted("copier", name))
    cli(course.root, "autograde", name, "--jobs=1")
    assert "matches the worked solution: copier." in cli(course.root, "status", name)
    found = findings(course, master, simulate.simulate(course, master, 20))
    assert [pair for pair in found if SOLUTION in pair] == [{"copier", SOLUTION}]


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
