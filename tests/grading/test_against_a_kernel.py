"""The student's own kernel is the oracle. `NOTEBOOKS=500` runs more than the quick sample."""

import os
import random
import sys

import nbformat
import pytest
from nbclient import NotebookClient
from ordinary_edits import ANSWERS, SOLUTIONS, VALUES, draw, master
from support import cell, find, load, notebook, points, save, staffroom

from staffroom.course.files import write_tree

SPLIT_SET_UP = 441
SEEDS = sorted({*range(int(os.environ.get("NOTEBOOKS", "6"))), SPLIT_SET_UP})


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
    write_tree(folder, draft.handed_in())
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
    record_property(
        "passed there, passed here",
        (list(there.values()).count(None), sum(filter(None, here.values()))),
    )
    for name in SOLUTIONS:
        test = f"{name}-test"
        if test not in there:
            continue  # it was deleted, and so the kernel has no verdict
        if there[test] is None:
            assert here[test] == 1, (name, draft.edits)
        elif judged_wrong(there[test]):
            # A function may be mended further down, or after an error. A value gets one try.
            later = draft.mended or {"move", "duplicate"} & set(draft.edits)
            moved_helper = any(edit.startswith("helper_in") for edit in draft.edits)
            if name in VALUES or not (accident or later or moved_helper):
                assert not here[test], (name, draft.edits)
