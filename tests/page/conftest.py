import shutil
from contextlib import ExitStack, closing

import pytest
import small_lesson
from student import Student
from support import REPOSITORY, save, staffroom, work, write_mini


@pytest.fixture(scope="session")
def released(tmp_path_factory):
    root = tmp_path_factory.mktemp("page")
    write_mini(root, small_lesson.master())
    shutil.copy(REPOSITORY / "nbgrader_config.py", root)
    staffroom(root, "release")
    return root


@pytest.fixture
def sit_down(released, tmp_path):
    """Open the unzipped lesson, with these answers typed in and saved, in a fresh kernel."""
    with ExitStack() as kernels:

        def opened(answers=small_lesson.ANSWERS, **options):
            folder = shutil.copytree(released / "release/mini", tmp_path / "mini")
            path = save(folder / "mini.ipynb", work(released, answers))
            return kernels.enter_context(closing(Student(path, **options)))

        yield opened
