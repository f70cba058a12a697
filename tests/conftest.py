import shutil

import pytest
from support import REPOSITORY, staffroom, write_mini


@pytest.fixture(scope="session")
def released_mini(tmp_path_factory):
    """A course with `mini` released. Shared, so never change it."""
    root = tmp_path_factory.mktemp("released")
    write_mini(root)
    shutil.copy(REPOSITORY / "nbgrader_config.py", root)
    staffroom(root, "release")
    return root


@pytest.fixture
def course(released_mini, tmp_path):
    """A copy of that course to change."""
    return shutil.copytree(released_mini, tmp_path / "course")
