"""Grading in a real Podman, with Landlock inside it and without."""

import io
import os
import pickle
import shutil
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from kernels import staffroom_on
from podman import import_base_image, private_podman
from support import FULL, RIGHT, WRONG, auto_scores, hand_in, insert, save, staffroom, work

from staffroom.model.result import GradedNotebook, Outcome, Result, Wait
from staffroom.runners.container_messages import Done, receive_reply, send_reply

# Each attempt that succeeds spoils an answer.
PRYING = """
import os, socket
acts = [
    lambda: open({root!r} + "/gradebook.db", "rb"),
    lambda: socket.create_connection(("127.0.0.1", {port}), 1),
    lambda: os.listdir(".."),
    lambda: os.kill(os.getppid(), 0),
    lambda: open(f"/proc/{{os.getppid()}}/environ").read(),
    *(lambda f=f: open(f + "/note", "w") for f in ("/tmp", "/var/tmp", "/dev/shm", "/run/lock")),
]
for act in acts:
    try:
        act()
        pick = "a"
    except OSError:
        pass
"""


@pytest.fixture(scope="module")
def podman():
    if os.geteuid() or sys.version_info[:2] != (3, 11):
        pytest.skip("the base image is made by root, and has Debian's Python 3.11")
    with tempfile.TemporaryDirectory() as folder:
        environment = private_podman(Path(folder))
        import_base_image(Path(folder), environment)
        yield environment
        subprocess.run(["podman", "rmi", "--all", "--force"], env=environment, capture_output=True)
        subprocess.run(["umount", f"{folder}/images/overlay"], capture_output=True)


@pytest.mark.slow
@pytest.mark.parametrize("landlock", [True, False])
def test_scores_are_the_same_and_nothing_is_in_reach(podman, course, landlock):
    hand_in(course, "right")
    hand_in(course, "wrong", WRONG)
    hand_in(course, "crashing", RIGHT | {"total": "import os\ndef total(X): os._exit(1)"})
    with socket.create_server(("127.0.0.1", 0)) as server:
        prying = PRYING.format(root=str(course), port=server.getsockname()[1])
        save(course / "submitted/prying/mini/mini.ipynb", insert(work(course), "pick", prying))
        native = shutil.copytree(course, course.with_name("native"))
        staffroom(native, "autograde")
        if landlock:
            staffroom(course, "autograde", "--container", env=podman)
        else:  # this kernel is the container's too, and no flag is needed
            assert "Building" not in staffroom_on("no Landlock", course, "autograde", env=podman)
    assert auto_scores(course) == auto_scores(native)
    assert auto_scores(course)["prying"] == FULL
    assert subprocess.check_output(["podman", "ps", "--all", "--quiet"], env=podman) == b""


def test_an_engine_that_is_not_running_is_named(course, tmp_path):
    (tmp_path / "docker").symlink_to(shutil.which("false"))
    hand_in(course, "ada")
    environment = os.environ | {"PATH": str(tmp_path)}
    assert "Start it" in staffroom(course, "autograde", "--container", env=environment, fails=True)


def test_a_reply_can_hold_only_data():
    graded = GradedNotebook(b"\xff", {"a": Outcome("waiting", None, wait=Wait("b", "c"))}, {})
    done, stream = Done(1, Result({"mini": graded})), io.BytesIO()
    send_reply(stream, done)
    assert receive_reply(io.BytesIO(stream.getvalue())) == done
    assert receive_reply(io.BytesIO(pickle.dumps(os.getcwd))) is None
