"""Notebooks that were damaged in ways that should cost nothing."""

import copy
import json

import nbformat
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import (
    FULL,
    NOTHING,
    RIGHT,
    WRONG,
    cell,
    find,
    graded_copy,
    insert,
    points,
    remove,
    without_metadata,
    work,
)

ANSWERS = ["centre", "total", "pick", "why"]
OTHERS = ["title", "setup", "show", "centre-visible", "total-hidden", "pick-hidden", "why-prompt"]


def duplicate(document, name):
    twin = copy.deepcopy(find(document, name)) | {"id": f"{name}-copy"}
    insert(document, name, twin)


def split(document, name):
    original = find(document, name)
    original["source"], _, rest = original["source"].partition("\n")
    insert(document, name, copy.deepcopy(original) | {"id": f"{name}-rest", "source": rest})


def retype(document, name):
    original = find(document, name)
    insert(document, name, cell(original["source"], original["cell_type"]))
    remove(document, name)


def change_type(document, name):
    original = find(document, name)
    original["cell_type"] = "markdown" if original["cell_type"] == "code" else "code"


def make_raw(document, name):
    find(document, name)["cell_type"] = "raw"


def age_metadata(document, name):
    find(document, name)["metadata"] = {"nbgrader": {"grade_id": name, "points": "lots"}}


def move_to_top(document, name):
    moved = find(document, name)
    remove(document, name)["cells"].insert(0, moved)


def move_to_end(document, name):
    moved = find(document, name)
    remove(document, name)["cells"].append(moved)


def overwrite(document, name):
    if find(document, name)["cell_type"] == "code":
        find(document, name)["source"] = "assert False, 'edited'"


def scratch(text):
    def add(document, name):
        insert(document, name, text)

    add.__name__ = text
    return add


SCRATCH = [
    scratch(text)
    for text in (
        "1 / 0",
        "def broken(:",
        "exit()",
        "import sys; sys.exit(3)",
        "np = check = expect = cases = 7",
        "centre = total = [1, 2]",
        "sum = len = 0",
        "del np",
        "%reset -f",
        "print(sample)",
        "import os; os.chdir('/')",
        "import warnings; warnings.simplefilter('error')",
        "import sys; sys.stdout = None",
        "raise KeyboardInterrupt",
    )
]
ON_ANY_CELL = [duplicate, retype, change_type, make_raw, age_metadata, move_to_top, move_to_end]
EDITS = [
    *((edit, name) for edit in ON_ANY_CELL for name in ANSWERS + OTHERS),
    *((edit, name) for edit in (remove, overwrite) for name in OTHERS),
    *((split, name) for name in ("centre", "total", "setup")),
    *((edit, name) for edit in SCRATCH for name in ("setup", "centre", "total-visible")),
]


@pytest.mark.parametrize(("edit", "name"), EDITS, ids=lambda x: getattr(x, "__name__", x))
def test_one_harmless_edit_costs_nothing(grade, released_mini, edit, name):
    document = work(released_mini)
    edit(document, name)
    result = grade(document)
    assert points(result) == FULL
    assert RIGHT["why"] in find(graded_copy(result), "why")["source"]


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(
    edits=st.lists(st.sampled_from(EDITS), max_size=6, unique_by=lambda edit: edit[1]),
    wrong=st.sets(st.sampled_from(ANSWERS)),
    stripped=st.booleans(),
)
def test_any_mix_of_harmless_edits_leaves_the_score(grade, released_mini, edits, wrong, stripped):
    document = work(released_mini, RIGHT | {name: WRONG[name] for name in wrong})
    for edit, name in edits:
        edit(document, name)
    result = grade(without_metadata(document) if stripped else document)
    lost = {test: 0 for test in FULL if test.partition("-")[0] in wrong - {"why"}}
    assert points(result) == FULL | lost


def test_an_untouched_copy_is_not_called_repaired(grade, released_mini):
    result = grade(work(released_mini))
    assert result.notes == []
    nbformat.validate(graded_copy(result))


def test_repairs_are_named(grade, released_mini):
    document = remove(work(released_mini), "centre-visible")
    retype(document, "total")
    notes = "\n".join(grade(document).notes)
    assert "missing, and restored: `centre-visible`" in notes
    assert "answer found in another cell: `total`" in notes


@pytest.mark.parametrize("after", ["title", "centre", "centre-hidden", "end"])
def test_an_answer_typed_elsewhere_counts_over_the_stub(grade, released_mini, after):
    document = work(released_mini, {k: v for k, v in RIGHT.items() if k != "centre"})
    assert points(grade(insert(document, after, RIGHT["centre"]))) == FULL


@pytest.mark.parametrize(
    ("name", "host"),
    [("total", "centre"), ("centre", "total"), ("pick", "total"), ("total", "setup")],
)
def test_so_does_one_typed_into_another_of_the_masters_cells(grade, released_mini, name, host):
    document = work(released_mini, {k: v for k, v in RIGHT.items() if k != name})
    find(document, host)["source"] += f"\n\n{RIGHT[name]}"
    result = grade(document)
    assert points(result) == FULL
    assert f"answer found in another cell: `{name}`" in result.notes


def test_the_last_definition_counts_as_under_run_all(grade, released_mini):
    mended = work(released_mini, RIGHT | {"centre": WRONG["centre"]})
    assert points(grade(insert(mended, "end", RIGHT["centre"]))) == FULL
    spoiled = insert(work(released_mini), "centre", WRONG["centre"])
    assert points(grade(spoiled)) == FULL | {"centre-visible": 0, "centre-hidden": 0}


def test_a_second_guess_at_a_choice_earns_nothing(grade, released_mini):
    document = insert(work(released_mini, WRONG), "end", RIGHT["pick"])
    assert points(grade(document)) == NOTHING


@pytest.mark.parametrize("where", ["setup", "show", "centre-visible", "end"])
def test_a_helper_is_found_wherever_it_was_typed(grade, released_mini, where):
    document = work(released_mini, RIGHT | {"centre": "def centre(X):\n    return X - means(X)"})
    helper = "def means(X):\n    return X.mean(axis=0)"
    if where == "end":
        insert(document, where, helper)
    else:
        find(document, where)["source"] += f"\n{helper}"
    assert points(grade(document)) == FULL


def test_an_import_typed_into_an_unanswered_cell_still_counts(grade, released_mini):
    document = work(
        released_mini, {"total": "def total(X):\n    return math.fsum(X.flat * X.ravel())"}
    )
    find(document, "centre")["source"] = "import math\n" + find(document, "centre")["source"]
    assert points(grade(document))["total-hidden"] == 2


def test_a_stub_from_an_older_release_and_a_foreign_test_are_ignored(grade, released_mini):
    old = 'def centre(table):\n    """Older wording."""\n    raise NotImplementedError()'
    foreign = cell("del centre\nassert False", name="other-test", points=5)
    document = insert(work(released_mini), "centre", cell(old, name="centre", answer=True), foreign)
    assert points(grade(document)) == FULL


def test_a_blank_written_answer_scores_zero_without_marking(grade, released_mini):
    assert points(grade(work(released_mini, {}))) == dict.fromkeys(FULL, 0)


@pytest.mark.parametrize("after", ["title", "why-prompt", "why", "end"])
def test_a_written_answer_typed_elsewhere_reaches_the_marker(grade, released_mini, after):
    document = insert(work(released_mini, {}), after, cell(RIGHT["why"], "markdown"))
    result = grade(document)
    assert points(result)["why"] is None
    assert RIGHT["why"] in find(graded_copy(result), "why")["source"]


def test_a_written_answer_typed_into_the_question_reaches_the_marker(grade, released_mini):
    document = work(released_mini, {})
    find(document, "why-prompt")["source"] += "\n\nTo drop the mean."
    assert "To drop the mean." in find(graded_copy(grade(document)), "why")["source"]


def test_a_picture_in_a_written_answer_is_kept(grade, released_mini):
    document = work(released_mini, RIGHT | {"why": "![working](attachment:page.png)"})
    find(document, "why")["attachments"] = {
        "page.png": {"image/png": "aGk=", "text/html": "<script>"},
        "evil.png": {"image/png": '"><script>'},
    }
    kept = find(graded_copy(grade(document)), "why")
    assert kept["attachments"] == {"page.png": {"image/png": "aGk="}}
    assert kept["metadata"]["staffroom"]["typed"] == "![working](attachment:page.png)"
    assert '<img src="data:image/png;base64,aGk=" alt="working">' in kept["source"]


def test_active_content_is_made_inert(grade, released_mini):
    attack = "<script>alert(1)</script> [x](javascript:alert(1)) <img src=x onerror=alert(1)>"
    shown = f"from IPython.display import *\ndisplay(HTML({attack!r}), Javascript('alert(1)'))"
    document = insert(work(released_mini, RIGHT | {"why": attack}), "end", shown)
    graded = graded_copy(grade(document))
    assert not any(x in find(graded, "why")["source"] for x in ("<script", "<img", "href"))
    assert not any(x in json.dumps(graded["cells"][-1]["outputs"]) for x in ("<script", "onerror"))
