import zipfile

import pytest
from environments import new_environment
from support import staffroom

from tools.demo import fresh_course

LESSON = "02-pca-from-scratch"


@pytest.fixture(scope="session")
def handout(tmp_path_factory):
    """The course, and the folder that a student gets by unzipping its release."""
    folder = tmp_path_factory.mktemp("handout")
    root = fresh_course(folder / "course", [LESSON]).root
    staffroom(root, "release")
    zipfile.ZipFile(root / f"release/{LESSON}.zip").extractall(folder)
    return root, folder / LESSON


@pytest.fixture(scope="session")
def newest(handout, tmp_path_factory):
    assert "pip install -r requirements.txt" in (handout[1] / "README.txt").read_text()
    return new_environment(tmp_path_factory.mktemp("newest"), "-r", handout[1] / "requirements.txt")
