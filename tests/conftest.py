import json
import os
import shutil
from contextlib import chdir, closing
from dataclasses import replace

import pytest
from click.testing import CliRunner
from hypothesis.internal.conjecture import providers
from support import (
    REPOSITORY,
    RIGHT,
    WRONG,
    hand_in,
    insert,
    query,
    released_rules,
    save,
    staffroom,
    work,
    write_mini,
)

from staffroom.cli import main
from staffroom.model.limits import Limits
from staffroom.model.submission import Submission
from staffroom.sandbox.confine import missing_support
from staffroom.sandbox.launcher import ONE_THREAD, Launcher

pytest_plugins = ["lms.fixtures"]

# Tests run side by side, and BLAS threads that compete for cores are many times slower.
os.environ.update(ONE_THREAD)

# Hypothesis mixes in constants from whichever of our modules are imported, so that a seeded test
# would draw other examples whenever other tests ran before it. It has no setting to stop that.
providers._get_local_constants = providers.Constants

FIGURE = """
import matplotlib.pyplot as plt
print("my own words")
plt.plot([1, 3, 2])
plt.show()
"""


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


@pytest.fixture(scope="session")
def launcher(released_mini):
    with closing(Launcher("none" if missing_support() else "sandbox", [released_mini], [])) as warm:
        yield warm


@pytest.fixture(scope="session")
def grade(released_mini, launcher):
    """Grade a notebook, or `{path: notebook or bytes}`, in this process. Takes limits too."""
    from staffroom.grading.grade import grade

    def graded(handed_in, root=released_mini, **limits):
        files = {"mini.ipynb": handed_in} if "cells" in handed_in else handed_in
        files = {p: f if isinstance(f, bytes) else json.dumps(f).encode() for p, f in files.items()}
        rules = replace(released_rules(root), limits=Limits(**limits))
        return grade(rules, Submission(files), launcher)

    return graded


@pytest.fixture(scope="session")
def graded_mini(released_mini, tmp_path_factory):
    """ada and 00123 are right and wrong, blank has no work, held no notebook, absent nothing."""
    root = shutil.copytree(released_mini, tmp_path_factory.mktemp("graded") / "course")
    document = work(root, RIGHT)
    document["cells"] = [each for each in document["cells"] if each["id"] != "total-visible"]
    insert(document, "setup", FIGURE)
    path = save(root / "submitted/ada/mini/mini.ipynb", document)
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
