import shutil
from contextlib import chdir

import pytest
from click.testing import CliRunner
from support import RIGHT, WRONG, cell, hand_in, query, save, staffroom, work

from staffroom.cli import main

FIGURE = """
import matplotlib.pyplot as plt
print("my own words")
plt.plot([1, 3, 2])
plt.show()
"""


@pytest.fixture(scope="session")
def graded_mini(released_mini, tmp_path_factory):
    """ada and 00123 are right and wrong, blank has no work, held no notebook, absent nothing."""
    root = shutil.copytree(released_mini, tmp_path_factory.mktemp("graded") / "course")
    document = work(root, RIGHT)
    document["cells"] = [each for each in document["cells"] if each["id"] != "total-visible"]
    path = save(
        root / "submitted/ada/mini/mini.ipynb",
        document | {"cells": [*document["cells"], cell(FIGURE)]},
    )
    (path.parent / "timestamp.txt").write_text("2027-02-06 12:00:00 UTC")
    (path.parent / "submission_secret.txt").write_text("abc123")
    chatty = "def centre(X):\n    print('given', X.shape)\n    return X - X.mean()"
    hand_in(root, "00123", WRONG | {"centre": chatty, "why": '=1+1, "tidier"\nthan $x^2$'})
    hand_in(root, "blank", {})
    (hand_in(root, "canvas", RIGHT | {"why": ""}).parent / "late.txt").touch()
    hand_in(root, "held").write_text("<html>my work</html>")
    query(root, "INSERT INTO student (id) VALUES ('absent')")
    staffroom(root, "autograde")
    return root


@pytest.fixture
def graded(graded_mini, tmp_path):
    return shutil.copytree(graded_mini, tmp_path / "course")


@pytest.fixture
def command(graded):
    """Run a command on `graded` in this process, which is quicker, and return all it printed."""

    def run(*arguments, fails=False):
        with chdir(graded):
            done = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
        assert bool(done.exit_code) == fails, done.output
        return done.output

    return run
