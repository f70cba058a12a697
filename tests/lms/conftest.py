import shutil
from dataclasses import replace

import pytest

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
