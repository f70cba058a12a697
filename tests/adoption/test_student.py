"""Every lesson under the libraries that students have: the oldest, the newest and Colab's."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from environments import CLEAN, call, new_environment
from jupyter_client import AsyncKernelManager
from jupyter_client.kernelspec import KernelSpec
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from support import REPOSITORY

from staffroom.course.files import write_tree, zipped
from staffroom.course.folder import Course
from staffroom.course.nbgrader_settings import load_config
from staffroom.release.bundle import support_files
from staffroom.release.convert import read_master, released_notebook

pytestmark = pytest.mark.slow

COURSE = Course(REPOSITORY)
VIEW = "application/vnd.jupyter.widget-view+json"
# What the lessons use of `google.colab`, which is not published as a package.
COLAB = b"""
import json, os, shutil, types

files = types.SimpleNamespace(upload=lambda: shutil.copy(os.environ["CHOSEN"], "."))
_message = types.SimpleNamespace(
    blocking_request=lambda request, timeout_sec: {"ipynb": json.load(open(os.environ["OPEN"]))}
)
"""
MOVE_EVERY_CONTROL = """
import gc, ipywidgets

live = [thing for thing in gc.get_objects() if isinstance(thing, ipywidgets.Widget)]
for widget in live:
    if isinstance(widget, (ipywidgets.SelectionSlider, ipywidgets.Dropdown)):
        widget.index = (widget.index + 1) % len(widget.options)
    elif isinstance(widget, ipywidgets.Checkbox):
        widget.value = not widget.value
for box in live:
    if isinstance(box, ipywidgets.VBox):
        assert 'alt="The figure with' in box.children[1].value, box.children[2].value
"""


@pytest.fixture(scope="module")
def oldest(handout, tmp_path_factory):
    if sys.version_info >= (3, 12):
        pytest.skip("the oldest libraries are built for the oldest Python")
    lines = (handout[1] / "requirements.txt").read_text().split()
    pins = [re.sub(r"([\w-]+).*>=([\d.]+).*", r"\1==\2", line) for line in lines]
    return new_environment(tmp_path_factory.mktemp("oldest"), *pins)


@pytest.fixture(scope="module")
def colab(tmp_path_factory):
    prefix = tmp_path_factory.mktemp("colab") / "env"
    conda = shutil.which("micromamba") or shutil.which("conda")
    call(conda, "create", "-qy", "-p", prefix, "-c", "conda-forge", "python=3.13", "pip")
    pins = Path(__file__).with_name("colab-versions.txt")
    call(prefix / "bin/python", "-m", "pip", "install", "--quiet", "-r", pins)
    write_tree(prefix / "lib/python3.13/site-packages", {"google/colab.py": COLAB})
    return prefix / "bin/python"


def run_all(notebook, folder, python, *options, **variables):
    """As JupyterLab does: stop at an error, unless its cell is tagged to allow one.

    Returns the outputs, and the names of the errors.
    """
    manager, replies = AsyncKernelManager(), []
    manager._kernel_spec = KernelSpec(
        argv=[str(python), "-m", "ipykernel", "-f", "{connection_file}", *options]
    )
    client = NotebookClient(notebook, km=manager, resources={"metadata": {"path": folder}})
    client.on_cell_executed = lambda execute_reply, **_: replies.append(execute_reply["content"])
    client.execute(env=CLEAN | variables, stderr=subprocess.DEVNULL, cleanup_kc=True)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    return outputs, {reply["ename"] for reply in replies if reply["status"] == "error"}


def alarming(outputs):
    return [out for out in outputs if out.output_type == "error" or out.get("name") == "stderr"]


def read_lesson(lesson):
    """Its released notebook, the same with the model answers, and the files beside it."""
    master = read_master(COURSE, lesson, load_config(COURSE))
    [notebook] = master.notebooks
    untouched, solved = (nbformat.reads(released_notebook(notebook).decode(), 4) for _ in "ab")
    for node, cell in zip(solved.cells, notebook.cells, strict=True):
        node.source = cell.source if cell.role == "answer" else node.source
    solved.cells.append(nbformat.v4.new_code_cell(MOVE_EVERY_CONTROL))
    return untouched, solved, support_files(master, {})


# Releasing runs every lesson on the newest libraries, so a sample of them will do here.
@pytest.mark.parametrize(
    ("libraries", "lesson"),
    [
        *(("oldest", name) for name in COURSE.sources()),
        *(("newest", name) for name in COURSE.sources()[::4]),
    ],
)
def test_a_lesson_runs_untouched_and_solved(request, libraries, lesson, tmp_path):
    python = request.getfixturevalue(libraries)
    untouched, solved, beside = read_lesson(lesson)
    write_tree(tmp_path, beside)
    for notebook, expected in ((untouched, {"NotAttempted"}), (solved, set())):
        outputs, errors = run_all(notebook, tmp_path, python)
        assert (alarming(outputs), errors) == ([], expected)


def on_colab(notebook, archive, python, tmp_path):
    """Run in an empty folder, and choose `archive` when asked for a file."""
    nbformat.write(notebook, tmp_path / "open.json")
    (tmp_path / "content").mkdir()
    start = "--IPKernelApp.exec_lines=import google.colab"
    chosen = {"CHOSEN": str(archive), "OPEN": str(tmp_path / "open.json")}
    return run_all(notebook, tmp_path / "content", python, start, **chosen)


@pytest.mark.parametrize("lesson", COURSE.sources())
def test_a_solved_lesson_runs_on_colab_from_its_zip(colab, lesson, tmp_path):
    _, solved, beside = read_lesson(lesson)
    archive = tmp_path / f"{lesson} (1).zip"
    archive.write_bytes(zipped({f"{lesson}/{name}": content for name, content in beside.items()}))
    outputs, errors = on_colab(solved, archive, colab, tmp_path)
    assert (alarming(outputs), errors) == ([], set())
    shown = [output.data for output in outputs if "data" in output]
    assert any(VIEW in data for data in shown) == (lesson != "17-project")
    pictures = [data for data in shown if {"image/png", "image/jpeg"} & data.keys()]
    assert all(re.search('<img alt="[^"]', data["text/html"]) for data in pictures)


def test_an_untouched_release_is_calm_on_colab_and_hand_in_reads_it(colab, handout, tmp_path):
    root, folder = handout
    notebook = nbformat.read(folder / f"{folder.name}.ipynb", 4)
    notebook.cells.append(nbformat.v4.new_code_cell("checks.hand_in()"))
    outputs, errors = on_colab(notebook, root / f"release/{folder.name}.zip", colab, tmp_path)
    assert (alarming(outputs), errors) == ([], {"NotAttempted"})
    said = "".join(output.text for output in notebook.cells[-1].outputs)
    assert "Running this notebook" in said
    assert re.search("○ Not attempted: .*variance_along", said)
    assert "✗" not in said


def test_a_notebook_without_its_folder_says_what_to_do(newest, handout, tmp_path):
    lesson = handout[1].name
    with pytest.raises(CellExecutionError, match=f"{lesson}.zip(.|\\n)*unzip all of it"):
        run_all(nbformat.read(handout[1] / f"{lesson}.ipynb", 4), tmp_path, newest)
