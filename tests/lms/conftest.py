import shutil
from dataclasses import replace

import pytest

from staffroom.course.folder import Course
from staffroom.course.sources import source_digest
from staffroom.gradebook import assignments, releases, store


@pytest.fixture
def two_weeks(course):
    """The course with a second assignment, `next`."""
    shutil.copytree(course / "source/mini", course / "source/next")
    with store.connect(Course(course)) as db:
        (master,) = assignments.released(db)
        master = replace(master, assignment="next")
        releases.freeze(db, master, {}, source_digest(Course(course), "next"))
        assignments.enter(db, master, "lowrank")
    return course
