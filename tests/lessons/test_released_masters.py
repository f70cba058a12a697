"""Instructors hold copies of the masters of version 1.0.0, which must still release and grade."""

import io
import subprocess
import tarfile

import pytest
from support import REPOSITORY, staffroom

RELEASED = "ac1947e"


@pytest.mark.slow
def test_they_pass_the_gate_with_their_own_banks(tmp_path):
    command = ["git", "archive", RELEASED, "source", "answers", "course.toml", "nbgrader_config.py"]
    archive = subprocess.run(command, cwd=REPOSITORY, capture_output=True)
    if archive.returncode:
        pytest.skip("this copy of the project has no history")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(tmp_path, filter="data")
    said = staffroom(tmp_path, "release")
    assert said.count("released as") == len(list(tmp_path.glob("source/*")))
