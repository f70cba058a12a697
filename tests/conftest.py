import json
import os
import shutil
from contextlib import closing
from dataclasses import replace

import pytest
from support import REPOSITORY, released_rules, staffroom, write_mini

from staffroom.model.limits import Limits
from staffroom.model.submission import Submission
from staffroom.sandbox.confine import missing_support
from staffroom.sandbox.nursery import ONE_THREAD, Nursery

# Tests run side by side, and BLAS threads that compete for cores are many times slower.
os.environ.update(ONE_THREAD)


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
def nursery(released_mini):
    with closing(Nursery("none" if missing_support() else "sandbox", [released_mini], [])) as warm:
        yield warm


@pytest.fixture(scope="session")
def grade(released_mini, nursery):
    """Grade a notebook, or `{path: notebook or bytes}`, in this process. Takes limits too."""
    from staffroom.grading.grade import grade

    def graded(handed_in, root=released_mini, **limits):
        files = {"mini.ipynb": handed_in} if "cells" in handed_in else handed_in
        files = {p: f if isinstance(f, bytes) else json.dumps(f).encode() for p, f in files.items()}
        rules = replace(released_rules(root), limits=Limits(**limits))
        return grade(rules, Submission(files), nursery)

    return graded
