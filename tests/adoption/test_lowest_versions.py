"""The staff's commands under the lowest version of every library that pyproject.toml allows."""

import re
import sys
import tomllib

import pytest
from environments import call, new_environment
from support import REPOSITORY

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sys.version_info >= (3, 12), reason="they are built for the oldest Python"),
]

# Between them these run release, collect, autograde, the desk, feedback, export and similarity.
CHOSEN = [
    "tests/cli/test_lms.py::test_the_week[Moodle]",
    "tests/lms/test_local_dates.py",
    "tests/markup/test_prose.py",
    "tests/marking/test_server.py",
    "tests/similarity/test_findings.py::test_the_page_marks_what_is_shared_and_changes_nothing",
    "tests/tables/test_workbooks.py",
]


def test_the_staffs_week(tmp_path):
    lines = tomllib.loads((REPOSITORY / "pyproject.toml").read_text())["project"]["dependencies"]
    pins = [re.sub(r">=([\w.]+)[^;]*", r"==\1", line) for line in lines]
    wanted = [*pins, "pytest", "hypothesis", "-e", REPOSITORY]
    # Only what gets imported is compiled, and only once.
    python = new_environment(tmp_path / "env", "--no-compile", *wanted)
    options = ["-q", "-p", "no:cacheprovider", f"--basetemp={tmp_path / 'runs'}"]
    call(python, "-m", "pytest", *options, *CHOSEN, cwd=REPOSITORY, PYTHONDONTWRITEBYTECODE="")
