"""Files of the repository that must stay in step with one another."""

import json
import re
import tomllib

import pytest
import yaml
from packaging.requirements import Requirement
from support import REPOSITORY

from staffroom.course.folder import Course
from staffroom.course.nbgrader_settings import load_config
from staffroom.release.bundle import support_files
from staffroom.release.convert import read_master, released_notebook
from staffroom.release.markers import Markers
from staffroom.release.solutions import is_current

COURSE = Course(REPOSITORY)
CONDA_NAMES = {
    "matplotlib-base": "matplotlib",
    "msgpack-python": "msgpack",
    "python-tzdata": "tzdata",
}
CURRICULUM = {
    "01-svd-by-hand": "is_orthogonal matrix_power_by_eig svd_factors svd_steps svd_by_eig rank_k "
    "rank_and_spaces",
    "02-pca-from-scratch": "covariance variance_along pca pca_svd explained_ratio whiten "
    "approximate",
    "03-mnist-reconstruction": "flatten_images components_needed reconstruct add_noise denoise",
    "04-fashion-mnist": "top_eigenvectors encode decode variance_captured ppca_fit ppca_posterior "
    "sample_posterior",
    "05-image-compression": "to_gray compress decompress storage_ratio relative_error psnr "
    "compress_color",
    "06-wine-and-iris": "standardize project_2d loadings lda_accuracy best_pair",
    "07-pca-for-prediction": "scale_split pca_lda svd_from_pca pcr_fit pls_fit choose_k",
    "08-local-pca": "local_pca local_reconstruct assign_by_error vqpca",
    "09-large-matrices": "power_iteration randomized_svd streaming_covariance hard_threshold",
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


@pytest.fixture(scope="module", params=CURRICULUM)
def master(request):
    return read_master(COURSE, request.param, load_config(COURSE))


def test_the_committed_release_and_solution_are_current(master):
    (notebook,), advice = master.notebooks, "Run `make release`, and commit the notebooks."
    file = f"{master.assignment}/{notebook.name}.ipynb"
    assert (REPOSITORY / "release" / file).read_bytes() == released_notebook(notebook), advice
    markers, beside = Markers(load_config(COURSE)), support_files(master, {})
    assert is_current(REPOSITORY / "solutions" / file, notebook, markers, beside), advice


def test_a_lesson_has_its_functions_each_with_visible_and_hidden_points(master):
    (notebook,) = master.notebooks
    tests = notebook.with_role("test")
    for function in CURRICULUM[master.assignment].split():
        assert {test.hidden for test in tests if test.exercise == function} == {False, True}
    assert all(test.judged and test.points for test in tests)
    assert sum(test.points for test in tests) >= 0.8 * master.points
    written = [cell for cell in notebook.with_role("answer") if cell.type == "markdown"]
    assert 1 <= len(written) <= 2
    assert all("BEGIN MARK SCHEME" in cell.source for cell in written)


def test_a_master_holds_no_output(master):
    path = COURSE.source(master.assignment) / f"{master.assignment}.ipynb"
    assert not any(cell.get("outputs") for cell in json.loads(path.read_bytes())["cells"])


def test_links_in_the_docs_lead_somewhere():
    for page in (REPOSITORY / "README.md", *REPOSITORY.glob("docs/*.md")):
        for target in re.findall(r"\]\((?!https?:|#|attachment:)([^)#\s]+)", page.read_text()):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"
