"""A student's first hour: a release, a clean environment and a real browser."""

import re
import shutil
import subprocess
import sys
import time
import zipfile

import nbformat
import pytest
from browser import chromium, jupyter_lab
from environments import CLEAN, call, new_environment
from jupyter_client import AsyncKernelManager
from jupyter_client.kernelspec import KernelSpec
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from playwright.sync_api import expect
from support import REPOSITORY, auto_scores, staffroom

from staffroom.course.files import write_tree
from staffroom.course.folder import Course
from staffroom.course.nbgrader_settings import load_config
from staffroom.release.bundle import support_files
from staffroom.release.convert import read_master
from tools.demo import fresh_course

pytestmark = pytest.mark.slow

COURSE = Course(REPOSITORY)
LESSON = "02-pca-from-scratch"
VARIANCE = (
    "def variance_along(X, degrees): "
    "return np.var(X @ [np.cos(np.radians(degrees)), np.sin(np.radians(degrees))], ddof={})"
)
# Draw every cell, in view or not, and ask nothing.
SETTINGS = b"""{"@jupyterlab/notebook-extension:tracker": {"windowingMode": "none"},
    "@jupyterlab/apputils-extension:notification": {"fetchNews": "false"}}"""


@pytest.fixture(scope="module")
def handout(tmp_path_factory):
    """The course, and the folder that a student gets by unzipping its release."""
    folder = tmp_path_factory.mktemp("handout")
    root = fresh_course(folder / "course", [LESSON]).root
    staffroom(root, "release")
    zipfile.ZipFile(root / f"release/{LESSON}.zip").extractall(folder)
    return root, folder / LESSON


@pytest.fixture(scope="module")
def newest(handout, tmp_path_factory):
    assert "pip install -r requirements.txt" in (handout[1] / "README.txt").read_text()
    return new_environment(tmp_path_factory.mktemp("newest"), "-r", handout[1] / "requirements.txt")


@pytest.fixture(scope="module")
def oldest(handout, tmp_path_factory):
    if sys.version_info >= (3, 12):
        pytest.skip("the oldest libraries are built for the oldest Python")
    lines = (handout[1] / "requirements.txt").read_text().split()
    pins = [re.sub(r"([\w-]+).*>=([\d.]+).*", r"\1==\2", line) for line in lines]
    return new_environment(tmp_path_factory.mktemp("oldest"), *pins)


def test_a_students_first_hour(handout, newest):
    root, folder = handout
    write_tree(newest.parents[1], {"share/jupyter/lab/settings/overrides.json": SETTINGS})
    with jupyter_lab(folder, newest) as server, chromium() as (page, refused):
        expect.set_options(timeout=90_000)

        def cell(text):
            return page.locator(
                ".jp-CodeCell", has=page.locator(".cm-content", has_text=text)
            ).first

        def run(found, text=None):
            found.locator(".cm-content").click()
            if text:
                page.keyboard.press("Control+a")
                page.keyboard.insert_text(text)
            page.keyboard.press("Control+Enter")
            return found.locator(".jp-OutputArea").first

        server.open(page, f"lab/tree/{LESSON}.ipynb")
        page.get_by_text(re.compile(r"Python 3.*\| Idle")).wait_for()
        page.get_by_role("menuitem", name="Run", exact=True).click()
        page.locator(".lm-Menu").get_by_text("Run All Cells", exact=True).click()
        expect(cell("progress()")).to_contain_text("Visible checks passed: 0")
        expect(page.locator(".jp-OutputArea").get_by_text("Traceback")).to_have_count(0)
        answer, check = cell("def variance_along"), cell("def test_variance_along")
        expect(check).to_contain_text("`variance_along` is not attempted yet")

        run(answer, VARIANCE.format(0))
        expect(run(check)).to_contain_text("Did you divide by n instead of n - 1?")
        run(answer, VARIANCE.format(1))
        expect(run(check)).to_contain_text("✓ `variance_along` passed")

        widget = run(cell("figures.turning_line"))
        picture = widget.locator("img.widget-image")
        before = picture.screenshot()
        source = picture.get_attribute("src")
        widget.locator(".noUi-base").click(position={"x": 120, "y": 2})
        expect(picture).not_to_have_attribute("src", source)
        assert picture.screenshot() != before

        page.keyboard.press("Control+s")
        saved, deadline = folder / f"{LESSON}.ipynb", time.monotonic() + 60
        while b"widget-view" not in saved.read_bytes() and time.monotonic() < deadline:
            page.wait_for_timeout(200)
        assert refused == []

    report = call(
        newest, "-c", f"from lowrank.checks import hand_in; hand_in('{saved.name}')", cwd=folder
    )
    assert "✓ Passed: variance_along\n" in report
    shutil.copytree(folder, root / "submitted/ada" / LESSON)
    staffroom(root, "autograde")
    earned = {name for name, score in auto_scores(root)["ada"].items() if score}
    assert earned == {"variance_along-visible", "variance_along-hidden"}


def run_all(path, folder, python):
    """As JupyterLab does: stop at an error, unless its cell is tagged to allow one."""
    manager = AsyncKernelManager()
    manager._kernel_spec = KernelSpec(
        argv=[str(python), "-m", "ipykernel", "-f", "{connection_file}"]
    )
    notebook = nbformat.read(path, 4)
    client = NotebookClient(notebook, km=manager, resources={"metadata": {"path": folder}})
    client.execute(env=CLEAN, stderr=subprocess.DEVNULL, cleanup_kc=True)
    return [output for cell in notebook.cells for output in cell.get("outputs", ())]


@pytest.mark.parametrize("lesson", COURSE.sources())
@pytest.mark.parametrize("libraries", ["oldest", "newest"])
def test_a_lesson_runs_untouched_and_solved(request, libraries, lesson, tmp_path):
    python, file = request.getfixturevalue(libraries), f"{lesson}.ipynb"
    write_tree(tmp_path, support_files(read_master(COURSE, lesson, load_config(COURSE)), {}))
    untouched = run_all(COURSE.release(lesson) / file, tmp_path, python)
    errors = [output for output in untouched if output.output_type == "error"]
    assert {(error.ename, len(error.traceback)) for error in errors} == {("NotAttempted", 1)}
    solved = run_all(COURSE.solutions(lesson) / file, tmp_path, python)
    assert [output.text for output in solved if output.get("name") == "stderr"] == []


def test_a_notebook_without_its_folder_says_what_to_do(newest, tmp_path):
    with pytest.raises(CellExecutionError, match=f"upload the zip(.|\n)*unzip .*{LESSON}.zip"):
        run_all(COURSE.release(LESSON) / f"{LESSON}.ipynb", tmp_path, newest)
