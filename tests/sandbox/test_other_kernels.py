"""Machines whose sandbox is missing, broken, older or already taken."""

import os
import subprocess
import sys

import pytest
from kernels import staffroom_on
from support import FULL, RIGHT, auto_scores, hand_in, staffroom

from staffroom.sandbox.confine import missing_support

pytestmark = pytest.mark.skipif(bool(missing_support()), reason="this machine has no sandbox")


def after(prelude):
    """Right answers, of which `centre` is defined only if the prelude sets `fine`."""
    right = RIGHT["centre"].replace("def centre", "def right")
    return RIGHT | {"centre": f"{prelude}\n{right}\ncentre = right if fine else abs"}


@pytest.mark.parametrize(
    ("kernel", "cause"),
    [
        ("idle Landlock", "could read"),
        ("refusing Landlock", "would not confine"),
        ("idle seccomp", "could open a socket"),
    ],
)
def test_a_sandbox_that_does_not_hold_stops_grading(course, kernel, cause):
    hand_in(course, "ada", after(f"fine = open({str(course / 'ran')!r}, 'w')"))
    assert cause in staffroom_on(kernel, course, "autograde", fails=True)
    assert auto_scores(course) == {}
    assert not (course / "ran").exists()


def test_under_another_listener_threads_work_and_the_rest_is_denied(course):
    prelude = """
import os, socket
from multiprocessing.pool import ThreadPool
def denied(act):
    try:
        act()
    except PermissionError:
        return True
acts = [socket.socket, os.fork, lambda: os.kill(os.getppid(), 0)]
fine = all(ThreadPool(2).map(denied, acts))"""
    hand_in(course, "ada", after(prelude))
    staffroom_on("a listener", course, "autograde")
    assert auto_scores(course) == {"ada": FULL}


def test_the_first_landlock_lets_files_move_between_folders(course, tmp_path):
    (tmp_path / "old").mkdir()
    (tmp_path / "old/sitecustomize.py").write_text(
        "import landlock\n"
        "landlock.landlock_abi_version = landlock.plumbing.landlock_abi_version = lambda: 1"
    )
    prelude = """
import os, pathlib
os.makedirs("a/b")
pathlib.Path("f").write_text("x")
pathlib.Path("f").rename("a/b/f")
os.replace("a/b", "c")
fine = open("c/f").read() == "x" and not os.path.exists("f")"""
    hand_in(course, "ada", after(prelude))
    staffroom(course, "autograde", env=os.environ | {"PYTHONPATH": str(tmp_path / "old")})
    assert auto_scores(course) == {"ada": FULL}


def test_with_no_sandbox_grading_stops_unless_told_and_releasing_works(course):
    hand_in(course, "ada")
    no_engine = {"env": os.environ | {"PATH": ""}}
    said = staffroom_on("no Landlock", course, "autograde", fails=True, **no_engine)
    assert "Docker" in said and "--no-sandbox" in said
    assert auto_scores(course) == {}
    assert "released" in staffroom_on("no Landlock", course, "release")
    staffroom_on("no Landlock", course, "autograde", "--no-sandbox")
    assert auto_scores(course) == {"ada": FULL}
    assert "1 unchanged" in staffroom(course, "autograde")


def test_grading_works_without_fork(course):
    hand_in(course, "ada")
    program = "import staffroom.sandbox.launcher as n; n.CAN_FORK = False; "
    program += "from staffroom.cli import main; main()"
    arguments = ["autograde", "--no-sandbox", "--jobs=1"]
    subprocess.run([sys.executable, "-c", program, *arguments], cwd=course, check=True)
    assert auto_scores(course) == {"ada": FULL}
