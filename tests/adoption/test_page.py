"""The student's page: a release, a clean environment and a real browser."""

import re
import shutil
import time

import pytest
from browser import chromium, jupyter_lab
from playwright.sync_api import expect
from support import REPOSITORY, auto_scores, notebook, save, staffroom
from support import cell as new_cell

from staffroom.course.files import write_tree
from staffroom.course.folder import Course
from staffroom.course.nbgrader_settings import load_config
from staffroom.release.bundle import support_files
from staffroom.release.convert import read_master, released_notebook

pytestmark = pytest.mark.slow

COURSE = Course(REPOSITORY)
VARIANCE = (
    "def variance_along(X, degrees): "
    "return np.var(X @ [np.cos(np.radians(degrees)), np.sin(np.radians(degrees))], ddof={})"
)
# Draw every cell, in view or not, and ask nothing.
SETTINGS = b"""{"@jupyterlab/notebook-extension:tracker": {"windowingMode": "none"},
    "@jupyterlab/apputils-extension:notification": {"fetchNews": "false"}}"""
# Reads Debian's Fashion-MNIST. test_install.py loads it through the real, and large, torchvision.
TORCHVISION = b"""
import gzip, os, types, numpy

def FashionMNIST(root, train, download):
    def read(kind, skip, *shape):
        folder = os.environ.get("FASHION_IDX", "/usr/share/datasets/fashion-mnist")
        raw = gzip.open(f"{folder}/{'train' if train else 't10k'}-{kind}-ubyte.gz").read()
        return types.SimpleNamespace(numpy=numpy.frombuffer(raw[skip:], "u1").reshape(shape).copy)

    return types.SimpleNamespace(
        data=read("images-idx3", 16, -1, 28, 28), targets=read("labels-idx1", 8, -1)
    )

datasets = types.SimpleNamespace(FashionMNIST=FashionMNIST)
"""


class Lab:
    """JupyterLab, used as a student uses it."""

    def __init__(self, folder, server, page):
        self.folder, self.server, self.page = folder, server, page

    def open(self, path):
        self.server.open(self.page, f"lab/tree/{path}?reset")
        self.page.get_by_text(re.compile(r"Python 3.*\| Idle")).wait_for()

    def menu(self, title, item):
        self.page.get_by_role("menuitem", name=title, exact=True).click()
        self.page.locator(".lm-Menu").get_by_text(re.compile(f"^{item}")).first.click()

    def cell(self, text):
        source = self.page.locator(".jp-Cell-inputWrapper", has_text=text)
        return self.page.locator(".jp-CodeCell", has=source).first

    def run(self, found, text=None):
        found.locator(".cm-content").click()
        if text:
            self.page.keyboard.press("Control+a")
            self.page.keyboard.insert_text(text)
        self.page.keyboard.press("Shift+Enter")
        return found.locator(".jp-OutputArea").first

    def save(self, path, wanted):
        self.page.keyboard.press("Control+s")
        deadline = time.monotonic() + 60
        while not path.exists() or wanted not in path.read_text():
            assert time.monotonic() < deadline, f"{wanted} was not saved"
            self.page.wait_for_timeout(200)


@pytest.fixture
def lab(newest, tmp_path):
    write_tree(newest.parents[1], {"share/jupyter/lab/settings/overrides.json": SETTINGS})
    with jupyter_lab(tmp_path, newest) as server, chromium() as (page, refused):
        expect.set_options(timeout=90_000)
        yield Lab(tmp_path, server, page)
        assert refused == []


def test_a_students_first_hour(handout, lab):
    root, released = handout
    lesson, page = released.name, lab.page
    folder = shutil.copytree(released, lab.folder / lesson)
    lab.open(f"{lesson}/{lesson}.ipynb")
    lab.menu("Run", "Run All Cells")
    expect(lab.cell("progress()")).to_contain_text("Visible checks passed: 0")
    expect(page.locator("[data-mime-type='application/vnd.jupyter.stderr']")).to_have_count(0)
    answer, check = lab.cell("def variance_along"), lab.cell("Check variance_along")
    expect(check).to_contain_text("`variance_along` is not attempted yet")
    expect(page.locator("p", has_text="Both happen at")).to_be_hidden()
    expect(page.locator(".jp-OutputArea img").first).to_have_attribute("alt", re.compile(r"\w+ "))

    for ddof, verdict in enumerate(("✗ `variance_along`", "✓ `variance_along` passed")):
        lab.run(answer, VARIANCE.format(ddof))
        expect(check).to_have_class(re.compile("jp-mod-active"))
        page.keyboard.press("Shift+Enter")
        expect(check.locator(".jp-OutputArea").first).to_contain_text(verdict)
    for plumbing in ("@check", "find_spec"):
        expect(page.locator(".cm-content:visible", has_text=plumbing)).to_have_count(0)

    widget = lab.run(lab.cell("figures.turning_line"))
    picture = widget.locator("img:visible")
    expect(widget.locator(".noUi-base")).to_be_visible()
    expect(picture).to_have_count(1)
    before = picture.screenshot()
    widget.locator(".noUi-base").click(position={"x": 120, "y": 2})
    expect(picture).to_have_attribute("alt", re.compile("The figure with angle"))
    assert picture.screenshot() != before
    moved = picture.get_attribute("src")

    lab.save(folder / f"{lesson}.ipynb", "The figure with angle")
    shutil.copytree(folder, root / "submitted/ada" / lesson)
    lab.menu("Kernel", "Shut Down Kernel")
    expect(page.get_by_text("No Kernel").first).to_be_visible()
    lab.open(f"{lesson}/{lesson}.ipynb")
    expect(widget.get_by_text("To use the controls, run the cells above")).to_be_visible()
    expect(picture).to_have_attribute("src", moved)
    expect(widget.get_by_text(re.compile("model not found|Loading widget"))).to_be_hidden()

    # The kernel follows the new name, and the old name is left on a file with a right answer.
    lab.menu("File", "Rename Notebook")
    page.locator(".jp-Dialog input").fill("mine.ipynb")
    page.locator(".jp-Dialog .jp-mod-accept").click()
    expect(page.locator(".lm-TabBar-tabLabel", has_text="mine.ipynb")).to_be_visible()
    shutil.copy(folder / "mine.ipynb", folder / f"{lesson}.ipynb")
    (folder / "helpers.py").write_text("")
    lab.run(answer, f"import helpers\n{VARIANCE.format(0)}")
    lab.save(folder / "mine.ipynb", "import helpers")
    report = lab.run(lab.cell("progress()"), "from lowrank.checks import *; progress(); hand_in()")
    expect(report).to_contain_text(re.compile(r"Files to hand in:\s+mine.ipynb\s+helpers.py"))
    expect(report).to_contain_text("✗ Not right yet: variance_along")

    staffroom(root, "autograde")
    earned = {name for name, score in auto_scores(root)["ada"].items() if score}
    assert earned == {"variance_along-visible", "variance_along-hidden"}


def test_the_full_data_switch(lab):
    master = read_master(COURSE, "04-fashion-mnist", load_config(COURSE))
    lesson = {"lesson.ipynb": released_notebook(master.notebooks[0])}
    write_tree(lab.folder, support_files(master, {}) | lesson)
    lab.open("lesson.ipynb")
    lab.menu("Run", "Run All Cells")
    expect(lab.cell("progress()")).to_contain_text("Visible checks passed: 0")
    switch = lab.cell("FULL_DATA =")
    expect(switch).to_contain_text("(6000, 784)")

    [source] = [c.released for c in master.notebooks[0].cells if c.released.startswith("FULL_")]
    said = lab.run(switch, source.replace("FULL_DATA = False", "FULL_DATA = True"))
    expect(said).to_contain_text("pip install torchvision")
    expect(said).not_to_contain_text("Traceback")
    write_tree(lab.folder, {"torchvision.py": TORCHVISION})
    expect(lab.run(switch)).to_contain_text("(60000, 784)")
    expect(said.locator("img")).to_be_visible()


def test_every_formula_of_every_lesson_is_typeset(lab):
    config = load_config(COURSE)
    masters = [read_master(COURSE, lesson, config) for lesson in COURSE.sources()]
    texts = [
        each.source
        for master in masters
        for each in master.notebooks[0].cells
        if each.type == "markdown" and "$" in each.source
    ]
    save(lab.folder / "all.ipynb", notebook([new_cell(text, "markdown") for text in texts]))
    lab.open("all.ipynb")
    rendered = lab.page.locator(".jp-MarkdownCell .jp-RenderedMarkdown")
    expect(rendered).to_have_count(len(texts))
    expect(rendered.filter(has_text="$")).to_have_count(0)
    expect(rendered.filter(has=lab.page.locator("mjx-container"))).to_have_count(len(texts))
    # MathJax writes a command that it does not know in red.
    expect(lab.page.locator("mjx-merror, mjx-mtext[style*='color: red']")).to_have_count(0)
