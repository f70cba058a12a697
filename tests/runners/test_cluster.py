"""Grading on a real Dask scheduler on loopback, with separate worker processes."""

import os
import shutil
import subprocess
import sys
import time
from contextlib import ExitStack

import pytest
from support import RIGHT, WRONG, auto_scores, hand_in, insert, load, save, staffroom, state, work

import lowrank

distributed = pytest.importorskip("distributed")


@pytest.fixture
def cluster(tmp_path):
    """The scheduler's address, and a function that starts a worker in an empty folder."""
    with ExitStack() as stack:
        local = distributed.LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address=None)
        stack.enter_context(local)
        address, workers = local.scheduler_address, []

        def add_worker(**variables):
            folder = tmp_path / f"worker{len(workers)}"
            folder.mkdir()
            command = [sys.executable, "-m", "distributed.cli.dask_worker", address]
            command += ["--host=127.0.0.1", "--nthreads=1", "--no-nanny", "--no-dashboard"]
            worker = subprocess.Popen(command, cwd=folder, env=os.environ | variables)
            stack.callback(worker.wait)
            stack.callback(worker.kill)
            workers.append(worker)
            local.wait_for_workers(len(workers), timeout=120)
            return worker

        yield address, add_worker


def test_a_cluster_that_loses_a_worker_ends_with_the_local_gradebook(course, cluster, tmp_path):
    address, add_worker = cluster
    for number in range(30):
        slow = insert(
            work(course, WRONG if number % 2 else RIGHT), "end", "import time; time.sleep(0.1)"
        )
        save(course / f"submitted/s{number}/mini/mini.ipynb", slow)
    prying = insert(work(course), "end", f"open({str(course / 'source/mini/mini.ipynb')!r})")
    save(course / "submitted/prying/mini/mini.ipynb", prying)
    local = shutil.copytree(course, tmp_path / "local")
    staffroom(local, "autograde")

    doomed, _ = add_worker(), add_worker()
    command = [sys.executable, "-m", "staffroom", "autograde", "--scheduler", address]
    grader = subprocess.Popen(command, cwd=course)
    while len(auto_scores(course)) < 4 and grader.poll() is None:
        time.sleep(0.02)
    doomed.kill()
    assert len(auto_scores(course)) < 31
    assert grader.wait() == 0
    assert state(course) == state(local)
    pried = load(course / "autograded/prying/mini/mini.ipynb")["cells"][-1]
    assert pried["outputs"][0]["ename"] == "PermissionError"


def test_a_worker_with_other_course_code_is_refused(course, cluster, tmp_path):
    address, add_worker = cluster
    other = shutil.copytree(lowrank.__path__[0], tmp_path / "elsewhere/lowrank")
    (other / "checks/expect.py").write_text("")
    add_worker(PYTHONPATH=str(other.parent))
    hand_in(course, "ada")
    output = staffroom(course, "autograde", "--scheduler", address, fails=True)
    assert "is refused: it has lowrank" in output
    assert auto_scores(course) == {}


@pytest.mark.parametrize("address", ["tls://127.0.0.1:8786", "tcp://127.0.0.1:port"])
def test_an_address_that_cannot_work_is_named(course, address):
    hand_in(course, "ada")
    output = staffroom(course, "autograde", "--scheduler", address, fails=True)
    assert f"No Dask scheduler answers at {address}" in output
