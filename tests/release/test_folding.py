"""What a student sees of a check, and what the worked solutions add."""

from support import cell, find, load, mini_master, notebook, save, staffroom

from staffroom.course.folder import Course
from staffroom.course.nbgrader_settings import load_config
from staffroom.release.convert import read_master


def folded_cells(document):
    return {
        each["id"]: each["source"].splitlines()[0]
        for each in document["cells"]
        if each["metadata"].get("jupyter", {}).get("source_hidden")
        and each["metadata"]["cellView"] == "form"
    }


def test_checks_are_folded_to_a_title_in_the_release_and_the_solutions(released_mini):
    for folder in ("release", "solutions"):
        assert folded_cells(load(released_mini / folder / "mini/mini.ipynb")) == {
            "centre-visible": "# @title Check centre: run this cell",
            "total-visible": "# @title Check total: run this cell",
            "pick-hidden": "# @title Check pick: run this cell",
        }


def test_every_model_answer_is_labelled(released_mini):
    cells = load(released_mini / "solutions/mini/mini.ipynb")["cells"]
    labels = [i for i, each in enumerate(cells) if each["source"] == "**Model answer**"]
    assert [cells[i + 1]["id"] for i in labels] == ["centre", "total", "pick", "why"]


def test_a_plain_nbgrader_notebook_keeps_its_lines_in_view(tmp_path):
    cells = [
        cell("# @title Imports\nimport math", name="setup", locked=True),
        cell("### BEGIN SOLUTION\na = 1\n### END SOLUTION", name="a", answer=True),
        cell("assert a == 1", name="test", points=1),
    ]
    save(tmp_path / "source/plain/plain.ipynb", notebook(cells))
    course = Course(tmp_path)
    [read] = read_master(course, "plain", load_config(course)).notebooks
    assert read.cells[-1].released == "assert a == 1"
    assert not [each for each in read.cells if "jupyter" in each.metadata]


def test_a_demo_that_waits_in_the_worked_solution_is_refused(course):
    master = mini_master()
    find(master, "show")["source"] = "from lowrank.checks import needs\n\nneeds('centre')"
    save(course / "source/mini/mini.ipynb", master)
    assert "This cell waits on `centre`" in staffroom(course, "release", fails=True)
