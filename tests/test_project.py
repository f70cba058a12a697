"""Files of the repository that must stay in step with one another."""

import json
import re
import sys
import tomllib
from importlib.metadata import packages_distributions

import pytest
import yaml
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from support import REPOSITORY

from staffroom.analysis import pycode
from staffroom.course.folder import Course
from staffroom.course.nbgrader_settings import load_config
from staffroom.release.bundle import support_files
from staffroom.release.convert import read_master, released_notebook
from staffroom.release.solutions import worked_notebooks

COURSE = Course(REPOSITORY)
CONDA_NAMES = {
    "jupyter_client": "jupyter-client",
    "matplotlib-base": "matplotlib",
    "python-tzdata": "tzdata",
}


def test_environment_yml_has_the_bounds_of_pyproject_toml():
    project = tomllib.loads((REPOSITORY / "pyproject.toml").read_text())["project"]
    *conda, pip = yaml.safe_load((REPOSITORY / "environment.yml").read_text())["dependencies"]
    listed = [
        re.sub(r"^[\w-]+", lambda name: CONDA_NAMES.get(name[0], name[0]), line)
        for line in conda + pip["pip"]
        if line not in ("pip", ".", "torchvision=*=cpu*")
    ]
    wanted = [f"python{project['requires-python']}", *project["dependencies"]]
    wanted += project["optional-dependencies"]["full-data"]
    assert set(map(Requirement, listed)) == set(map(Requirement, wanted))


def test_what_the_source_imports_is_declared_and_nothing_else():
    project = tomllib.loads((REPOSITORY / "pyproject.toml").read_text())["project"]
    code = [path.read_text() for path in REPOSITORY.glob("src/**/*.py")]
    modules = {m.partition(".")[0] for text in code for m in pycode.imported_modules(text)}
    modules -= {*sys.stdlib_module_names, "lowrank", "staffroom", "google"}  # Colab brings its own
    providers = packages_distributions()
    imported = {canonicalize_name(providers.get(module, [module])[0]) for module in modules}
    extras = project["optional-dependencies"]
    lines = [*project["dependencies"], *extras["full-data"], *extras["cluster"], *extras["site"]]
    declared = {canonicalize_name(Requirement(line).name) for line in lines}
    loaded_by_sphinx = {"myst-nb", "pystemmer", "sphinx-book-theme", "sphinx-revealjs"}
    run_or_read = {"ipykernel", "jupyterlab", "tzdata"}
    assert declared == imported | loaded_by_sphinx | run_or_read


@pytest.fixture(scope="module", params=COURSE.sources())
def master(request):
    return read_master(COURSE, request.param, load_config(COURSE))


def test_the_committed_release_and_solution_are_current(master, monkeypatch):
    monkeypatch.setattr("staffroom.release.solutions._execute", lambda *_: None)
    (notebook,), advice = master.notebooks, "Run `make release`, and commit the notebooks."
    file = f"{master.assignment}/{notebook.name}.ipynb"
    assert (REPOSITORY / "release" / file).read_bytes() == released_notebook(notebook), advice
    path = REPOSITORY / "solutions" / file
    (worked,) = worked_notebooks(master, support_files(master, {}), path.parent, COURSE.limits)
    assert worked.content == path.read_bytes(), advice


def test_each_function_has_visible_and_hidden_points(master):
    (notebook,) = master.notebooks
    tests = notebook.with_role("test")
    functions = [
        cell.exercise for cell in notebook.with_role("answer") if "\ndef " in f"\n{cell.released}"
    ]
    assert functions
    for function in functions:
        assert {test.hidden for test in tests if test.exercise == function} == {False, True}
    assert all(test.judged and test.points for test in tests)


def test_a_lesson_is_mostly_automatic_and_the_project_mostly_marked(master):
    marked = [cell for _, cell in master.scored() if cell.role != "test"]
    assert all("BEGIN MARK SCHEME" in cell.source for cell in marked)
    if master.assignment == "17-project":
        assert (master.points, master.automatic_points) == (100, 20)
    else:
        assert master.points == 50
        assert master.automatic_points >= 40
        assert 1 <= len(marked) <= 2


def test_a_master_holds_no_output(master):
    path = COURSE.source(master.assignment) / f"{master.assignment}.ipynb"
    assert not any(cell.get("outputs") for cell in json.loads(path.read_bytes())["cells"])


def test_links_in_the_docs_lead_somewhere():
    for page in (REPOSITORY / "README.md", *REPOSITORY.glob("docs/*.md")):
        for target in re.findall(r"\]\((?!https?:|#|attachment:)([^)#\s]+)", page.read_text()):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"
