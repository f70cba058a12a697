"""nbgrader's configuration is read as nbgrader reads it."""

import json
import subprocess
import sys

import pytest
from nbgrader.apps.baseapp import NbGrader
from nbgrader.coursedir import CourseDirectory
from nbgrader.utils import find_all_files
from support import REPOSITORY

from staffroom.course.files import write_tree
from staffroom.course.folder import Course
from staffroom.course.layout import Layout
from staffroom.course.sources import side_files
from staffroom.model.errors import StaffroomError


@pytest.fixture
def place(tmp_path, monkeypatch):
    """Write files, and work in course/ with site/ and user/ as Jupyter's folders."""
    monkeypatch.setenv("JUPYTER_CONFIG_PATH", str(tmp_path / "site"))
    monkeypatch.setenv("JUPYTER_CONFIG_DIR", str(tmp_path / "user"))
    (tmp_path / "course").mkdir()
    monkeypatch.chdir(tmp_path / "course")
    monkeypatch.setattr(sys, "path", list(sys.path))
    return lambda files: write_tree(tmp_path, {n: text.encode() for n, text in files.items()})


def stock_directory():
    app = NbGrader()
    app.initialize([])
    return app.coursedir


def test_the_defaults_are_nbgraders():
    stock, ours = CourseDirectory(), vars(Layout())
    differing = {n for n in ours if list(ours[n]) != list(getattr(stock, n))}
    assert differing == {"solution_directory", "db_url"}


def test_every_place_is_read_in_nbgraders_order(place):
    setting = "c.CourseDirectory.{}_directory = {!r}\n".format
    place(
        {
            "user/jupyter_config.py": setting("feedback", "pages") + setting("release", "no"),
            "user/nbgrader_config.py": setting("release", "out") + setting("submitted", "user"),
            "site/nbgrader_config.py": setting("submitted", "site") + setting("source", "no"),
            "course/nbgrader_config.py": "from beside import NAME\n"
            "c.NbGrader.source_directory = NAME\nc.CourseDirectory.root = 'term'",
            "course/beside.py": "NAME = 'masters'",
            "course/term/nbgrader_config.json": json.dumps({"Exchange": {"course_id": "json"}}),
            "course/term/masters/a/a.ipynb": "",
        }
    )
    course, stock = Course.here(), stock_directory()
    for step in ("source", "release", "submitted", "feedback"):
        name = f"{step}_directory"
        assert getattr(course.layout, name) == getattr(stock, name) != step
    assert (str(course.root), course.sources()) == (stock.root, ["a"])
    assert course.layout.course_id == "json"


@pytest.mark.parametrize(
    "line", ["", "c.CourseDirectory.ignore = ['*.key', 'private']", "c.NbGrader.ignore = ['d*']"]
)
def test_side_files_are_those_that_nbgrader_copies(place, line):
    names = ["a.ipynb", "exam.key", "data/x.key", "data/x.csv", "private/y", "old/a.ipynb"]
    names += ["feedback/z.txt", "m.pyc"]
    place({"course/nbgrader_config.py": line} | {f"course/source/a/{n}": "" for n in names})
    folder = Course.here().source("a")
    stock = find_all_files(str(folder), [*stock_directory().ignore, "*.ipynb"])
    assert {str(folder / name) for name in side_files(Course.here(), "a")} == set(stock)


def test_a_later_file_may_add_to_a_list(place):
    place(
        {
            "user/nbgrader_config.py": "c.CourseDirectory.ignore = ['*.key']",
            "course/nbgrader_config.py": "c.CourseDirectory.ignore.append('*.pdf')",
            "course/source/a/a.ipynb": "",
        }
    )
    assert Course.here().layout.ignore == ["*.key", "*.pdf"]


def test_another_directory_structure(place):
    structure = "{assignment_id}/{nbgrader_step}/{student_id}"
    place(
        {
            "course/nbgrader_config.py": f"c.CourseDirectory.directory_structure = {structure!r}",
            "course/ps[1]/source/a.ipynb": "",
            "course/ps[1]/submitted/ada/a.ipynb": "",
        }
    )
    assert Course.here().sources() == ["ps[1]"]
    assert Course.here().submitters("ps[1]") == ["ada"]


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("1 / 0", "nbgrader_config.py fails: division by zero"),
        ("c.CourseDirectory.ignore = '*.key'", "CourseDirectory.ignore is"),
        ("c.CourseDirectory.root = '..'", "sets CourseDirectory.root"),
        ("c.CourseDirectory.db_url = 'postgresql://db/grades'", "CourseDirectory.db_url"),
    ],
)
def test_what_cannot_be_followed_stops_the_command(place, line, said):
    place({"user/nbgrader_config.py": line, "course/source/a/a.ipynb": ""})
    with pytest.raises(StaffroomError, match=said):
        _ = Course.here().gradebook


def test_a_configuration_that_a_student_handed_in_is_never_run(place, tmp_path, monkeypatch):
    place({"course/source/a/a.ipynb": "", "course/submitted/eve/a/nbgrader_config.py": "1 / 0"})
    monkeypatch.chdir("submitted/eve/a")
    assert Course.here().root == tmp_path / "course"


def test_reading_our_own_configuration_does_not_import_nbgrader():
    program = "import sys; from staffroom.course.folder import Course; Course.here().layout\n"
    program += "sys.exit('nbgrader' in sys.modules)"
    subprocess.run([sys.executable, "-c", program], cwd=REPOSITORY, check=True)
