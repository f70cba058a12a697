"""Two properties of the whole grader, on notebooks made by composing ordinary edits.

The slow suite has 200 notebooks, and `NOTEBOOKS=500` asks for more.
"""

import os
import random
import shutil
import sys

import nbformat
import pytest
from nbclient import NotebookClient
from ordinary_edits import ANSWERS, SOLUTIONS, VALUES, draw, master
from support import cell, find, load, notebook, points, query, save, staffroom

from staffroom.course.files import write_tree

SPLIT_SET_UP = 441
QUICK, ALL = [*range(6), SPLIT_SET_UP], range(int(os.environ.get("NOTEBOOKS", "200")))
SEEDS = [*QUICK, *(pytest.param(s, marks=pytest.mark.slow) for s in ALL if s not in QUICK)]


@pytest.fixture(scope="module")
def courses(tmp_path_factory):
    roots = {judged: tmp_path_factory.mktemp("lists") for judged in (False, True)}
    for judged, root in roots.items():
        save(root / "source/lists/lists.ipynb", master(judged))
        for name in ("spread", "centre") * judged:
            write_tree(root / "answers/lists", {f"{name}.py": bank(name).encode()})
        staffroom(root, "release")
    return roots


def bank(name):
    right = [f"# %% right\n{helper}\n{use}" for _, helper, _, use in ANSWERS[name]]
    wrong = f"# %% wrong\n# hint: {name}\ndef {name}(xs):\n    return xs"
    return "\n".join(right + [wrong] * 4)


def in_a_kernel(draft, whole, folder):
    """After Restart and Run All: each test's error or None, and whether another cell failed."""
    cells = []
    for each in draft.cells:
        name = each.get("id", "")
        if name.endswith("-test"):
            test = cell(find(whole, name)["source"], name=name)
            cells += [cell(each.get("above", "")), test, cell(each.get("below", ""))]
        else:
            cells.append(cell("", each["cell_type"]) | {"source": each["source"]})
    cells = [{"id": f"cell{i}"} | each for i, each in enumerate(cells)]
    write_tree(folder, draft.handed_in() | draft.left_behind)
    ran = NotebookClient(
        nbformat.from_dict(notebook(cells)),
        allow_errors=True,
        shutdown_kernel="immediate",
        extra_arguments=["--HistoryManager.enabled=False"],
        resources={"metadata": {"path": str(folder / draft.home)}},
    ).execute()
    errors = {
        each.id: next((o for o in each.get("outputs", ()) if "ename" in o or "○" in str(o)), None)
        for each in ran.cells
    }
    others = any(error for name, error in errors.items() if not name.endswith("-test"))
    return {name: error for name, error in errors.items() if name.endswith("-test")}, others


def judged_wrong(error):
    """Whether the test got as far as an answer, and found it wrong."""
    return error.get("ename") == "AssertionError" or "is not right" in error.get("evalue", "")


@pytest.mark.parametrize("seed", SEEDS)
def test_what_passes_there_passes_here_and_only_repairs_score_more(
    seed, courses, grade, tmp_path, monkeypatch, record_property
):
    monkeypatch.setenv("PATH", os.path.dirname(sys.executable), prepend=os.pathsep)
    judged = seed % 3 > 0
    root = courses[judged]
    draft = draw(load(root / "release/lists/lists.ipynb"), random.Random(seed))
    there, accident = in_a_kernel(draft, master(judged), tmp_path)
    here = points(grade(draft.handed_in(), root))
    record_property("passed there", list(there.values()).count(None))
    record_property("waits", None in here.values())
    record_property("left a file behind", bool(draft.left_behind))
    for name in SOLUTIONS:
        test = f"{name}-test"
        if name in draft.wrong:
            assert not here[test], (name, draft.edits)
        if test not in there or draft.left_behind and there[test]:
            continue  # the kernel has no verdict, or one on other files
        if there[test] is None:
            assert here[test] in (1, None), (name, draft.edits)
            assert here[test] or draft.left_behind, (name, draft.edits)
        elif judged_wrong(there[test]):
            # A function may be mended further down, or after an error. A value gets one try.
            later = draft.mended or {"move", "duplicate"} & set(draft.edits)
            moved_helper = any(edit.startswith("helper_in") for edit in draft.edits)
            if name in VALUES or not (accident or later or moved_helper):
                assert not here[test], (name, draft.edits)


@pytest.mark.parametrize("count", [8, pytest.param(len(ALL), marks=pytest.mark.slow)])
def test_neither_the_order_nor_the_jobs_change_a_result(count, courses, tmp_path):
    released = load(courses[True] / "release/lists/lists.ipynb")
    drafts = [draw(released, random.Random(f"class {n}")).handed_in() for n in range(count)]

    def results(order, jobs):
        root = shutil.copytree(courses[True], tmp_path / str(jobs))
        for place, number in enumerate(order):
            write_tree(root / f"submitted/s{place:04}/lists", drafts[number])
        staffroom(root, "autograde", "--jobs", jobs)
        stored = "SELECT held, notes, outcomes, answers FROM staffroom_result ORDER BY student"
        return dict(zip(order, query(root, stored), strict=True))

    assert results(range(count), 1) == results(random.Random(0).sample(range(count), count), 3)
