"""What a release holds, and when it changes."""

import subprocess
import sys
import zipfile

import nbformat
from support import (
    RIGHT,
    cell,
    find,
    load,
    mini_master,
    notebook,
    query,
    run,
    save,
    staffroom,
    work,
)

from staffroom.course.files import read_tree
from staffroom.course.folder import Course
from staffroom.model.limits import Limits
from staffroom.release.candidate import Candidate
from staffroom.release.solutions import worked_notebooks

PRIVATE = ("secret_table", "keepdims", "SOLUTION", "HIDDEN TESTS", "One point for", 'pick = "b"')


def generated(root):
    return {folder: read_tree(root / folder) for folder in ("release", "solutions")}


def test_the_zip_is_the_release_and_holds_nothing_private(released_mini):
    with zipfile.ZipFile(released_mini / "release/mini.zip") as archive:
        files = {name.removeprefix("mini/"): archive.read(name) for name in archive.namelist()}
    assert files == read_tree(released_mini / "release/mini")
    assert not [name for name in files if name.startswith(("lowrank/data", "lowrank/figures"))]
    released = nbformat.reads(files["mini.ipynb"].decode(), 4)
    nbformat.validate(released)
    assert not [text for text in PRIVATE for c in released.cells if text in c.source]
    assert find(released, "pick").source.startswith("pick = ...")


def test_the_worked_solution_is_executed_and_has_no_hidden_test(released_mini):
    worked = load(released_mini / "solutions/mini/mini.ipynb")
    text = "\n".join(each["source"] for each in worked["cells"])
    assert [word for word in PRIVATE if word in text] == ["keepdims", 'pick = "b"']
    assert "passed" in "".join(find(worked, "centre-visible")["outputs"][0]["text"])


def test_a_release_runs_without_this_project_or_nbgrader(released_mini):
    code = "\n".join(c["source"] for c in work(released_mini)["cells"] if c["cell_type"] == "code")
    absent = "import sys; sys.modules.update(staffroom=None, nbgrader=None, torch=None)"
    program = f"{absent}\n{code}\nimport lowrank; print(lowrank.__file__)"
    folder = released_mini / "release/mini"
    done = subprocess.run(
        [sys.executable, "-B", "-c", program], cwd=folder, capture_output=True, text=True
    )
    assert done.stdout.count("✓") == 3, done.stderr
    assert str(folder) in done.stdout


def test_releasing_again_changes_nothing_and_metadata_never_leaks(course):
    before, master = generated(course), mini_master()
    master["metadata"]["notes"] = find(master, "centre")["metadata"]["old"] = RIGHT["centre"]
    find(master, "centre")["outputs"] = [{"output_type": "stream", "name": "stdout", "text": "key"}]
    save(course / "source/mini/mini.ipynb", master)
    (course / "gradebook.db").unlink()
    staffroom(course, "release", env={"PATH": "/nowhere"})
    assert generated(course) == before


def test_a_refusal_leaves_the_release_whole_under_either_command(course):
    before, entries, master = (
        generated(course),
        query(course, "SELECT * FROM source_cell"),
        mini_master(),
    )
    find(master, "total")["source"] = find(master, "total")["source"].replace("square", "abs")
    save(course / "source/mini/mini.ipynb", master)
    output = run(course, "nbgrader", "generate_assignment", "mini", "--force", fails=True)
    assert "cell `total-visible`: the solution fails" in output
    assert generated(course) == before
    assert query(course, "SELECT * FROM source_cell") == entries


def test_worked_notebooks_share_a_folder_and_an_endless_cell_is_interrupted(tmp_path):
    first = [cell("while True: pass"), cell("open('n', 'w').write('777')")]
    save(tmp_path / "source/ps/a.ipynb", notebook(first))
    save(tmp_path / "source/ps/b.ipynb", notebook([cell("print(open('n').read())")]))
    master = Candidate.read(Course(tmp_path), "ps").master
    a, b = worked_notebooks(master, {}, None, Limits(cell_seconds=1))
    assert "was interrupted" in a.findings[0].text
    assert b'"777\\n"' in b.content


def test_a_worked_solution_shows_what_interact_prints(tmp_path):
    code = "from ipywidgets import interact\n@interact(n=(0, 9))\ndef f(n=7):\n    print(n * 111)"
    save(tmp_path / "source/ps/ps.ipynb", notebook([cell(code)]))
    master = Candidate.read(Course(tmp_path), "ps").master
    assert b'"777\\n"' in worked_notebooks(master, {}, None, Course(tmp_path).limits)[0].content
