"""An instructor's first day: from a wheel, a git URL or the conda environment to a grade."""

import gzip
import os
import shutil
import sys
from pathlib import Path

import pytest
from environments import call, new_environment
from support import REPOSITORY, auto_scores, insert, load, save, work

from staffroom.course.files import write_tree

pytestmark = pytest.mark.slow

LESSON = "02-pca-from-scratch"
COVARIANCE = "def covariance(X):\n    D = X - X.mean(0)\n    return D.T @ D / (len(X) - 1)"


def first_day(python, root, *lessons):
    """Init, release and grade, with the environment never activated."""
    staffroom = python.with_name("staffroom")
    call(staffroom, "init", root, cwd=root.parent)
    assert set(os.listdir(root / "source")) == set(os.listdir(REPOSITORY / "source"))
    call(staffroom, "release", *lessons, cwd=root)
    package = call(python, "-c", "import staffroom; print(staffroom.__path__[0])", cwd=root).strip()
    master = Path(package, "lessons/source", LESSON, f"{LESSON}.ipynb")
    assert master.exists()
    document = insert(work(root, {"covariance": COVARIANCE}, LESSON), "setup", f"open('{master}')")
    save(root / "submitted/ada" / LESSON / "work.ipynb", document)
    call(staffroom, "autograde", cwd=root)
    earned = {name for name, score in auto_scores(root)["ada"].items() if score}
    assert earned == {"covariance-visible", "covariance-hidden"}
    graded = load(root / "autograded/ada" / LESSON / f"{LESSON}.ipynb")["cells"]
    (prying,) = (cell for cell in graded if "extra" in cell["metadata"].get("tags", ()))
    assert prying["outputs"][0]["ename"] == "PermissionError"
    for command in ("status", "feedback", "report", "export"):
        call(staffroom, command, LESSON, cwd=root)
    call(staffroom, "gradescope", LESSON, cwd=root)


def test_from_a_wheel_and_from_a_git_url(tmp_path):
    call(sys.executable, "-m", "build", "--outdir", tmp_path, REPOSITORY)
    python = new_environment(tmp_path / "env", *tmp_path.glob("*.whl"))
    first_day(python, tmp_path / "from-wheel", LESSON)
    call(python, "-m", "pip", "uninstall", "--yes", "lowrank-course")
    call(python, "-m", "pip", "install", "--quiet", f"git+{REPOSITORY.as_uri()}")
    first_day(python, tmp_path / "from-git", LESSON)


@pytest.fixture(scope="module")
def conda_python(tmp_path_factory):
    conda = shutil.which("micromamba") or shutil.which("conda")
    assert conda, "This test needs micromamba or conda on PATH."
    prefix = tmp_path_factory.mktemp("conda") / "env"
    call(
        conda,
        "env",
        "create",
        "--yes",
        "--quiet",
        "-p",
        prefix,
        "-f",
        "environment.yml",
        cwd=REPOSITORY,
    )
    return prefix / "bin/python"


def test_from_the_conda_environment(conda_python, tmp_path):
    """Its BLAS is MKL, so a few lessons go through the gate: plain, scikit-learn and sparse."""
    first_day(conda_python, tmp_path / "course", LESSON, "06", "12")


def test_the_reference_figures_on_the_full_data(conda_python, tmp_path):
    sets = {
        "MNIST": Path(os.environ.get("MNIST_IDX", REPOSITORY.parent / "shared/data/mnist")),
        "FashionMNIST": Path(os.environ.get("FASHION_IDX", "/usr/share/datasets/fashion-mnist")),
    }
    for name, folder in sets.items():
        packed = list(folder.glob("*-ubyte.gz"))
        assert len(packed) == 4, f"{folder} must hold {name}'s four gzipped IDX files."
        files = {path.stem: gzip.decompress(path.read_bytes()) for path in packed}
        write_tree(tmp_path / name / "raw", files)
    script = Path(__file__).with_name("reference_figures.py")
    assert "all reproduced" in call(conda_python, script, REPOSITORY, LOWRANK_DATA=str(tmp_path))
