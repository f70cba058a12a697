"""The autograder zip, run by its own scripts on Gradescope's folder layout."""

import json
import os
import shutil
import subprocess
import tempfile
import zipfile
from pathlib import Path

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

        def grade(document, landlock=True):
            (packages,) = home.glob("lib/*/site-packages")
            off = "import landlockpy; landlockpy.supported = lambda: False"
            (packages / "kernel.pth").write_text("" if landlock else off)
            shutil.rmtree(root / "submission", ignore_errors=True)
            save(root / "submission/homework.ipynb", document)
            subprocess.run(["bash", root / "source/run_autograder"], env=environment, check=True)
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
    assert gradescope[1]({"cells": []})["output"].startswith("NOT GRADED")
