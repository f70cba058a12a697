import shutil

import pytest
from support import REPOSITORY

from staffroom.course.folder import Course

LESSONS = ("01-svd-by-hand", "02-pca-from-scratch")


@pytest.fixture(scope="session")
def with_templates():
    """Put two lessons' templates into a folder, without their masters."""

    def copy(root):
        (root / "questions").mkdir(parents=True, exist_ok=True)
        (root / "source").mkdir(exist_ok=True)
        for lesson in LESSONS:
            shutil.copy(Course(REPOSITORY).questions(lesson), root / "questions")
        return Course(root)

    return copy
