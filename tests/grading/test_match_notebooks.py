"""Which file is the submission, and when there is no telling."""

import json
import tracemalloc
from dataclasses import replace

import pytest
from support import FULL, RIGHT, WRONG, cell, notebook, points, released_rules, work

from staffroom.course.submitted import read_submission
from staffroom.grading.match.notebooks import match
from staffroom.model.errors import Held
from staffroom.model.limits import Limits
from staffroom.model.submission import Submission


@pytest.mark.parametrize(
    "path",
    ["Mini (1).ipynb", "mini.ipynb.txt", "mini.json", "homework", "week 2/final/mini.ipynb"],
)
def test_a_renamed_file_is_found_by_its_content(grade, released_mini, path):
    result = grade({path: work(released_mini), "notes.txt": b"hello", "Untitled.ipynb": b""})
    assert points(result) == FULL
    assert path in result.notes[0]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_byte_order_mark_is_harmless(grade, released_mini, encoding):
    content = json.dumps(work(released_mini), indent=1).replace("\n", "\r\n").encode(encoding)
    assert points(grade({"mini.ipynb": content})) == FULL


def test_a_colab_save_with_another_kernel_is_harmless(grade, released_mini):
    document = work(released_mini)
    document["metadata"] = {"colab": {}, "kernelspec": {"name": "conda-env-mine", "language": "R"}}
    for each in document["cells"]:
        each["metadata"] = {"id": each.pop("id"), "colab": {"base_uri": "x"}}
        each["source"] = each["source"].splitlines(keepends=True)
    assert points(grade(document)) == FULL


def test_of_several_notebooks_the_one_with_work_counts(grade, released_mini):
    files = {
        "mini.ipynb": work(released_mini, {}),
        "mini-Copy1.ipynb": work(released_mini),
        "same again.ipynb": work(released_mini),
        ".ipynb_checkpoints/mini-checkpoint.ipynb": work(released_mini, WRONG),
    }
    assert points(grade(files)) == FULL


def test_two_notebooks_with_different_work_are_held(grade, released_mini):
    held = grade({"a.ipynb": work(released_mini), "b.ipynb": work(released_mini, WRONG)}).held
    assert "`a.ipynb`, `b.ipynb`" in held


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b"<!DOCTYPE html><html>mini</html>", "web page"),
        (RIGHT["centre"].encode(), "not a notebook"),
        (b'{"cells": [{"cell_type": "co', "cut off"),
        (b'{"cells": 3}', "damaged"),
        (b"PK\x03\x04", "zip"),
        (notebook([cell("import numpy", name="setup", locked=True)]), "not this assignment"),
        (b'{"cells": ' + b"[" * 100_000, "nested more than 100"),
        (b'{"cells": [], "x": ' + b"[" * 101 + b"]" * 101 + b"}", "nested more than 100"),
        (notebook([cell("1")] * 2001), "more than 2000 cells"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_not_this_notebook_is_held(grade, content, cause):
    assert cause in grade({"mini.ipynb": content}).held


def test_a_blank_copy_does_not_stand_in_for_unreadable_work(grade, released_mini):
    cut = json.dumps(work(released_mini)).encode()[:900]
    assert "cut off" in grade({"mini.ipynb": work(released_mini, {}), "done.ipynb": cut}).held


def test_an_unreadable_timestamp_is_held(grade, released_mini):
    files = {"mini.ipynb": work(released_mini), "timestamp.txt": b"2027-01-01 10:00 Mars/Olympus"}
    assert "unknown time zone" in grade(files).held


def test_an_oversized_notebook_and_a_link_are_never_read(tmp_path, released_mini):
    with (tmp_path / "mini.ipynb").open("wb") as huge:
        huge.truncate(2**30)
    (tmp_path / "copy.ipynb").symlink_to(released_mini / "source/mini/mini.ipynb")
    tracemalloc.start()
    submission = read_submission(tmp_path, Limits())
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert submission.files == {}
    assert "64 MB" in submission.left_out["mini.ipynb"]
    assert "link" in submission.left_out["copy.ipynb"]
    assert peak < 2**20


def test_the_students_own_module_is_importable_and_a_fake_lowrank_is_not(grade, released_mini):
    answers = RIGHT | {"centre": "from mine import centre", "total": WRONG["total"]}
    files = {
        "work/mini.ipynb": work(released_mini, answers),
        "work/mine.py": b"def centre(X):\n    return X - X.mean(0)",
        "work/lowrank/checks.py": b"check = lambda *a, **k: lambda f: None",
    }
    assert points(grade(files)) == FULL | {"total-visible": 0, "total-hidden": 0}


def test_a_course_file_handed_back_is_no_reason_to_hold(released_mini):
    rules, archive = released_rules(released_mini), b"PK the course's own"
    files = {"mini.ipynb": json.dumps(work(released_mini, {})).encode(), "mini.zip": archive}
    with pytest.raises(Held, match="zip archive") as held:
        match(Submission(files), rules)
    assert "Ask for" in str(held.value) and "Ask for" not in held.value.advice
    (found,) = match(Submission(files), replace(rules, files={"mini.zip": archive}))
    assert found.path == "mini.ipynb"


def test_nbformat_3_is_graded(grade, released_mini):
    cells = [
        {"cell_type": each["cell_type"], "input" if "outputs" in each else "source": each["source"]}
        for each in work(released_mini)["cells"]
    ]
    old = {"nbformat": 3, "metadata": {}, "worksheets": [{"cells": cells}]}
    assert points(grade({"mini.ipynb": json.dumps(old).encode()})) == FULL
