"""The autograder zip, run by its own scripts on Gradescope's folder layout."""

import json
import os
import shutil
import subprocess
import tempfile
import time
import zipfile
from pathlib import Path

import kernels
import pytest
from support import RIGHT, WRONG, insert, save, staffroom, work

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(os.name != "posix" or os.geteuid() != 0, reason="Gradescope runs as root"),
]


@pytest.fixture(scope="module")
def gradescope(released_mini):
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o755)
        root, home = Path(folder, "autograder"), Path(folder, "grader")
        staffroom(released_mini, "gradescope", "mini", "-o", root / "upload.zip")
        zipfile.ZipFile(root / "upload.zip").extractall(root / "source")
        environment = os.environ | {"AUTOGRADER_ROOT": str(root), "GRADER_HOME": str(home)}
        subprocess.run(["bash", root / "source/setup.sh"], env=environment, check=True)

        def grade(document, landlock=True, before=()):
            shutil.rmtree(root / "submission", ignore_errors=True)
            save(root / "submission/homework.ipynb", document)
            command = [*before, "bash", root / "source/run_autograder"]
            kernel = [] if landlock else kernels.command("no Landlock")
            subprocess.run([*kernel, *command], env=environment, check=True)
            return json.loads((root / "results/results.json").read_text())

        yield root, grade


def test_scores_hints_and_visibility(gradescope, released_mini):
    results = gradescope[1](work(released_mini, RIGHT | {"total": WRONG["total"]}))
    tests = {test["name"]: test for test in results["tests"]}
    assert results["score"] == 5
    assert (tests["total-visible"]["visibility"], tests["total-visible"]["status"]) == (
        "visible",
        "failed",
    )
    assert "Square each entry" in tests["total-visible"]["output"]
    assert tests["pick-hidden"]["visibility"] == "after_published"
    assert "secret_table" not in json.dumps(results)


@pytest.mark.parametrize("landlock", [True, False])
def test_the_master_and_results_are_out_of_reach(gradescope, released_mini, landlock):
    root, grade = gradescope
    # Each attempt that succeeds spoils an answer.
    prying = f"""
        import scipy.signal
        for path, mode in [("source/master.json", "r"), ("upload.zip", "r"), ("results/x", "w")]:
            try:
                open("{root}/" + path, mode)
                pick = "a"
            except PermissionError:
                pass
    """
    assert grade(insert(work(released_mini), "pick", prying), landlock)["score"] == 8


def test_the_wrong_file_is_called_not_graded(gradescope):
    output = gradescope[1]({"cells": []})["output"]
    assert output.startswith("NOT GRADED")
    assert "hand in that file" in output and "student's folder" not in output


@pytest.fixture
def default_machine():
    """A command prefix that joins a new control group of 768 MB, inside this process's own."""
    lines = [line.split(":") for line in Path("/proc/self/cgroup").read_text().splitlines()]
    own = {controller: path for _, controller, path in lines}
    parent, limit = f"memory{own['memory']}" if "memory" in own else own[""], "memory.max"
    limit = "memory.limit_in_bytes" if "memory" in own else limit
    group = Path(f"/sys/fs/cgroup/{parent}/gradescope-{os.getpid()}")
    try:
        group.mkdir()
        (group / limit).write_text(str(768 * 2**20))
    except OSError as error:
        pytest.skip(f"no memory control group can be made here: {error}")
    yield ["sh", "-c", f'echo $$ > {group}/cgroup.procs && exec "$@"', "sh"]
    while (group / "cgroup.procs").read_text():
        time.sleep(0.1)
    group.rmdir()


@pytest.mark.parametrize("landlock", [True, False])
def test_a_memory_hog_costs_only_its_exercise(gradescope, released_mini, default_machine, landlock):
    hog = "def total(X):\n    kept = []\n    while True:\n        kept.append(np.ones(10**6))"
    results = gradescope[1](work(released_mini, RIGHT | {"total": hog}), landlock, default_machine)
    assert results["score"] == 5
    assert "MB of memory" in results["tests"][2]["output"]


def test_a_missing_library_needs_a_person(gradescope, released_mini):
    answer = "import no_such_library\ndef total(X):\n    return no_such_library.total(X)"
    test = gradescope[1](work(released_mini, RIGHT | {"total": answer}))["tests"][2]
    assert "needs a person" in test["name"] and "no_such_library" in test["output"]


def test_results_are_written_when_time_runs_out(gradescope, released_mini):
    root, grade = gradescope
    assert grade(work(released_mini))["score"] == 8
    looping = RIGHT | {"total": "def total(X):\n    while True: pass"}
    save(root / "submission/homework.ipynb", work(released_mini, looping))
    program = "from staffroom.gradescope.run import *; main(Path(sys.argv[1]), seconds=3)"
    subprocess.run([root.with_name("grader") / "bin/python", "-c", program, root], check=True)
    assert "did not finish" in json.loads((root / "results/results.json").read_text())["output"]
