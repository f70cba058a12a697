"""The project: its worked numbers, its checks on another table, and what its marker is shown."""

import shutil

import nbformat
import numpy as np
import pytest
from sklearn.datasets import load_wine
from support import REPOSITORY, auto_scores, cell, find, insert, load, save, staffroom, work
from worked_lessons import worked

from lowrank.checks.outcome import CheckFailed
from lowrank.checks.runner import answers_from
from lowrank.checks.workspace import Namespace
from staffroom.course.folder import Course
from staffroom.course.nbgrader_settings import load_config
from staffroom.release.convert import read_master
from tools.demo import fresh_course

NAME = "17-project"
MASTER = REPOSITORY / "source" / NAME / f"{NAME}.ipynb"
CELLS = {each.id: each.source for each in nbformat.read(MASTER, 4).cells}
CHECKED = ("my_table", "hide", "baseline", "low_rank", "reported")


@pytest.fixture(scope="module")
def project():
    return worked(NAME)


def test_the_file_is_as_the_brief_and_the_mark_scheme_describe_it(project):
    gaps = project.rates.isna()
    assert f"has {len(gaps)} rows, {gaps.to_numpy().mean():.0%} of its rates" in project.prose
    assert gaps.any(axis=1).all()
    assert f"{len(project.empty_rows)} rows are empty; {len(project.groups)} rows" in project.prose
    assert f"{len(project.gappy)} of the other {len(project.my_table)} have gaps" in project.prose
    assert project.kept.equals(project.my_table)
    assert f"(about {project.singles['lines']:.2f} births)" in project.prose
    assert f"column means (about {project.singles['column means']:.1f})" in project.prose


def test_the_conclusion_quotes_what_the_code_gives(project):
    model, rule = project.overall["low rank"], project.overall["baseline"]
    for quoted in (
        f"an error of {model:.2f} births per woman, against {rule:.2f}",
        f"gain of {rule - model:.2f} has a 95% interval of {project.low:.2f} to {project.high:.2f}",
        f"won all {(project.real > 0).sum()} random draws",
        f"cuts the gain to {project.slope.mean():.2f}",
        f"wins only {(project.slope > 0).sum()} draws",
        f"the {project.share_of_two(project.X[project.countries]):.1%} of the variance",
    ):
        assert quoted in CELLS["conclusion"]
    assert 150 <= len(CELLS["conclusion"].partition("===")[0].split()) <= 250


def test_the_verdicts_in_words_follow_the_numbers(project):
    assert project.graft.mean() < 0 < project.slope.mean() < project.real.mean() / 2
    assert abs(project.far.mean()) < 0.02
    assert project.gain_low < 0 < project.without_best
    assert project.singles["lines"] < project.singles["low rank"]
    assert project.runs["on logarithms"] < project.runs["baseline"]
    assert project.by_rank.loc[6:].max() < project.runs["baseline"] < project.by_rank.loc[:2].min()
    assert "".join(CELLS.values()).count("plots.show(") == 1 + 5  # one is in the instructions


def judge(project, **answers):
    """Run the visible checks on the worked project, with these answers in place of its own."""
    variables = vars(project) | answers
    with answers_from(Namespace(variables)):
        for name in CHECKED:
            exec(CELLS[f"{name}-visible"], variables)


def test_the_checks_hold_for_a_table_with_no_gaps_no_order_and_unlike_units(project):
    variables = vars(project) | {"my_table": load_wine(as_frame=True).data}
    exec(CELLS["reported"], variables)
    assert variables["reported"]["baseline"] > 10 * project.reported["baseline"]
    judge(project, **{name: variables[name] for name in ("my_table", "hidden", "reported")})


@pytest.mark.parametrize(
    ("name", "spoil", "said"),
    [
        ("my_table", lambda p: p.raw, "Move names into the index"),
        ("my_table", lambda p: p.rates, "no value at all in 2 of its columns"),
        ("my_table", lambda p: p.X[:20], "at least 30 rows"),
        ("hide", lambda p: lambda X, rng: np.zeros(X.shape, bool), "at least one known entry"),
        ("hide", lambda p: lambda X, rng: np.nonzero(p.hide(X, rng)), "do not list them"),
        ("baseline", lambda p: lambda X, hidden: p.X, "from its arguments alone"),
        ("baseline", lambda p: lambda X, hidden: np.where(hidden, np.nan, X), "needs a guess"),
        ("low_rank", lambda p: lambda X, hidden: p.low_rank(X, hidden)[hidden], "a whole table"),
        ("hidden", lambda p: p.hidden[1:], "as it now stands"),
        ("reported", lambda p: [0.7, 0.5], "must be a dict"),
    ],
)
def test_mistakes_that_stop_the_later_parts_too_are_named(project, name, spoil, said):
    """A bank cannot hold these, since each of its answers may cost only its own exercise."""
    with pytest.raises(CheckFailed, match=said):
        judge(project, **{name: spoil(project)})


def test_the_release_holds_no_question_of_the_oral_and_its_free_cells_raise_nothing():
    course = Course(REPOSITORY)
    (notebook,) = read_master(course, NAME, load_config(course)).notebooks
    released = {each.id: each.released for each in notebook.cells}
    assert "?" in CELLS["oral"]
    assert "?" not in released["oral"]
    assert {text for name, text in released.items() if name.endswith("-work")} == {
        "# YOUR CODE HERE"
    }


@pytest.mark.slow
def test_a_long_analysis_of_an_own_file_keeps_its_points_and_reaches_the_marker(tmp_path):
    root = fresh_course(tmp_path / "course", [NAME]).root
    shutil.rmtree(root / "answers" / NAME)
    (root / "course.toml").write_text(f'[limits]\ncell_seconds = 3\n[gate]\n{NAME} = "lenient"\n')
    staffroom(root, "release")
    answers = {name: CELLS[name] for name in CHECKED} | {"my_table": 'my_table = pd.read_csv("w")'}
    slow = cell("while True:\n    my_table.describe()")
    slow["outputs"] = [
        {"output_type": "display_data", "data": {"text/html": "<b>Saved</b>"}, "metadata": {}}
    ]
    figure = "import matplotlib.pyplot as plt\nplt.plot(X[0])\nplt.show()"
    document = insert(work(root, answers, NAME), "my_table", slow)
    insert(document, "control-work", figure, cell("It survives shuffling.", "markdown"))
    handed_in = save(root / "submitted" / "ada" / NAME / f"{NAME}.ipynb", document)
    load_wine(as_frame=True).data.to_csv(handed_in.with_name("w"), index=False)

    staffroom(root, "autograde")
    assert sum(filter(None, auto_scores(root)["ada"].values())) == 20
    staffroom(root, "sheets", NAME)
    sheets = {path.stem: path.read_text("utf-8-sig") for path in root.glob(f"sheets/{NAME}/*")}
    (control,) = (text for name, text in sheets.items() if name.endswith("control"))
    assert "It survives shuffling." in control
    assert "it has a picture" in control
    graded = load(root / "autograded" / "ada" / NAME / f"{NAME}.ipynb")
    assert "Saved" in str(graded["cells"][graded["cells"].index(find(graded, "my_table")) + 1])
