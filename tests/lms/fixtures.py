"""Courses with a simulated week collected and graded. Each test gets a copy of its own."""

import shutil
from dataclasses import replace

import pytest
from lms.simulated import (
    ADA,
    FORMULA,
    JUNIOR,
    LI,
    MONDAY,
    TUESDAY,
    ZOE,
    ZONE,
    cli,
    collect,
    grade_file,
    upload,
)
from lms.week import CLASS, EVERYONE, TIMES, eight_points, grade, settings, worksheet
from support import RIGHT, WRONG, mark, work

from staffroom.course.folder import Course
from staffroom.course.sources import source_digest
from staffroom.gradebook import assignments, releases, store


def add_assignment(course, name):
    """Release a copy of `mini`."""
    shutil.copytree(course / "source/mini", course / "source" / name)
    with store.connect(Course(course)) as db:
        (master,) = assignments.released(db)
        master = replace(master, assignment=name)
        releases.freeze(db, master, {}, source_digest(Course(course), name))
        assignments.enter(db, master, "lowrank")


@pytest.fixture
def two_weeks(course):
    """The course with a second assignment, `next`."""
    add_assignment(course, "next")
    return course


@pytest.fixture(scope="session")
def moodle_once(released_mini, tmp_path_factory):
    """Ada is a day late, Sam has a mark of 1, and Li has nothing."""
    root = shutil.copytree(released_mini, tmp_path_factory.mktemp("moodle") / "course")
    settings(root)
    files = {ADA: eight_points(root), ZOE: eight_points(root), JUNIOR: {"mini.ipynb": work(root)}}
    collect(root, *(upload("Moodle", *each) for each in files.items()), roster=worksheet(TIMES))
    grade(root)
    mark(root, "sam", "why", 1)
    return root


@pytest.fixture
def moodle_week(moodle_once, tmp_path):
    return shutil.copytree(moodle_once, tmp_path / "course")


@pytest.fixture(scope="session")
def canvas_once(released_mini, tmp_path_factory):
    """Ada has 5 and a written answer to mark, and the group of Zoë and Sam has 8."""
    root = shutil.copytree(released_mini, tmp_path_factory.mktemp("canvas") / "course")
    own = {"mini.ipynb": work(root, RIGHT | {"total": WRONG["total"]})}
    uploads = upload("Canvas", ADA, own), upload("Canvas", ZOE, eight_points(root))
    collect(root, *uploads, roster=CLASS, groups=f"group,student\nBlue,{ZOE.login}\nBlue,sam\n")
    grade(root)
    return root


@pytest.fixture
def canvas_week(canvas_once, tmp_path):
    return shutil.copytree(canvas_once, tmp_path / "course")


@pytest.fixture(scope="session")
def mixed_once(released_mini, tmp_path_factory):
    """Sam waits for a mark, Eve left it blank, Zoë is late, one Li is held and one is missing."""
    root = shutil.copytree(released_mini, tmp_path_factory.mktemp("export") / "course")
    (root / "course.toml").write_text(
        f'{ZONE}[due]\nmini = "2021-02-01"\n[late]\npercent_per_day = 10\napplied_by = "staffroom"'
    )
    answers = {ADA: RIGHT, ZOE: RIGHT, JUNIOR: RIGHT | {"pick": WRONG["pick"]}, FORMULA: {}}
    files = {p: work(root, own) for p, own in answers.items()} | {LI: "<html>"}
    uploads = [
        upload("Blackboard", p, {"mini.ipynb": file}, TUESDAY if p == ZOE else MONDAY)
        for p, file in files.items()
    ]
    collect(root, *uploads, roster=grade_file("Blackboard", EVERYONE))
    cli(root, "autograde", "--jobs=1")
    mark(root, "ada", "why", 1.5)
    mark(root, ZOE.login, "why", 0)
    return root


@pytest.fixture
def mixed_week(mixed_once, tmp_path):
    return shutil.copytree(mixed_once, tmp_path / "course")
