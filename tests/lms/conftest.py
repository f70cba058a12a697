import shutil
from dataclasses import replace

import pytest

from staffroom.course.folder import Course
from staffroom.gradebook import assignments, store


@pytest.fixture
def two_weeks(course):
    """The course with a second assignment, `next`."""
    shutil.copytree(course / "source/mini", course / "source/next")
    with store.connect(Course(course)) as db:
        (master,) = assignments.released(db)
        assignments.enter(db, replace(master, assignment="next"), "", "lowrank")
    return course
