import json
from contextlib import suppress

import pytest

from lowrank.checks import frontend, hand_in, history, kernel
from lowrank.checks.outcome import CheckFailed, Unfinished
from lowrank.checks.outline import Outline, Part

IMPORTS = "from lowrank.checks import check, expect, hand_in, progress"


def is_one(name):
    return f"@check\ndef test({name}):\n    expect.equal({name}, 1, 'it')"


def save(path, *sources, written="Because."):
    marks = {"nbgrader": {"solution": True, "grade_id": "why"}}
    cells = [{"cell_type": "code", "source": text.splitlines(True)} for text in (IMPORTS, *sources)]
    cells.append({"cell_type": "markdown", "source": written, "metadata": marks})
    path.write_text(json.dumps({"cells": cells}, ensure_ascii=False), encoding="utf-8-sig")
    return path


def test_progress_sorts_checks_by_state(capsys):
    kernel.attempts.clear()
    variables = {"a": 1, "b": 2, "c": ..., "d": 1}
    exec(IMPORTS, variables)
    for name in "abcd":
        with suppress(Unfinished):
            exec(is_one(name), variables)
    capsys.readouterr()
    exec("d = 5; progress()", variables)
    assert capsys.readouterr().out.splitlines() == [
        "Visible checks passed: 1 of the 4 that have run.",
        "✓ Passed: a",
        "✗ Not right yet: b",
        "○ Not attempted: c",
        "? Changed since its check ran: d",
    ]


def test_a_check_of_two_names_counts_once(capsys, monkeypatch):
    kernel.attempts.clear()
    cells = [is_one("a"), "@check\ndef test(a, b, c):\n    expect.equal(a + b + c, 3, 'it')"]
    monkeypatch.setattr(history, "lesson", lambda: Outline(tuple(Part("test", x) for x in cells)))
    exec("\n".join([IMPORTS, *cells, "progress()"]), {"a": 1, "b": 1, "c": 1})
    assert "Visible checks passed: 2 of the 2 that have run." in capsys.readouterr().out


def test_a_finished_notebook_that_calls_hand_in_is_ready(tmp_path, capsys):
    count_runs = "with open('runs', 'a') as file: file.write('x')"
    cells = ("%matplotlib inline", count_runs, "é = 1", is_one("é"), "hand_in('my work.ipynb')")
    hand_in(save(tmp_path / "my work.ipynb", *cells))
    assert "ready to hand in" in capsys.readouterr().out
    assert (tmp_path / "runs").read_text() == "x"


def test_broken_cells_and_blank_answers_are_named(tmp_path, capsys):
    cells = ("a = defined_later", "b = 1", is_one("a"), is_one("b"), "input()", "x = (")
    hand_in(save(tmp_path / "work.ipynb", *cells, written="YOUR ANSWER HERE\n"))
    said = capsys.readouterr().out
    assert "The cell of `a` did not run: it stopped with NameError" in said
    for fragment in ("Passed: b", "Not right yet: a", "blank: why", "EOFError", "SyntaxError"):
        assert fragment in said
    assert "ready" not in said


def test_a_crash_keeps_what_came_before(tmp_path, capsys):
    hand_in(save(tmp_path / "work.ipynb", "a = 1", is_one("a"), "import os; os._exit(0)"))
    said = capsys.readouterr().out
    assert "Passed: a" in said
    assert "starts `import os; os._exit(0)` crashed Python" in said
    assert "ready" not in said


def test_an_endless_notebook_is_stopped(tmp_path, capsys):
    hand_in(save(tmp_path / "work.ipynb", "import time; time.sleep(600)"), seconds=0.5)
    assert "still running after 0.5 s" in capsys.readouterr().out


def test_a_wrong_name_lists_the_notebooks_nearby(tmp_path):
    save(tmp_path / "copy.ipynb")
    with pytest.raises(CheckFailed, match="copy.ipynb"):
        hand_in(tmp_path / "work.ipynb")


@pytest.mark.parametrize("content", [b"", b"<html>", b"[]", b'{"cells": [1]}', b"\xff\xfe\xfd"])
def test_what_is_not_a_notebook_is_refused(tmp_path, content):
    (tmp_path / "work.ipynb").write_bytes(content)
    with pytest.raises(CheckFailed, match="cannot be read as a notebook"):
        hand_in(tmp_path / "work.ipynb")


def test_every_file_that_the_notebook_needs_is_listed(tmp_path, capsys):
    folder = tmp_path / "lesson"
    (folder / "data").mkdir(parents=True)
    for name in ("helpers.py", "unused.py", "data/table.txt", "../elsewhere.py"):
        (folder / name).write_text("1")
    cells = (
        "import sys, helpers, numpy as np, fractions; np.loadtxt('data/table.txt')",
        "np.save('made.npy', 1); np.load('made.npy')",
        "sys.path.append('..'); import elsewhere",
    )
    hand_in(save(folder / "work.ipynb", *cells))
    listed = capsys.readouterr().out.partition("Files to hand in:\n")[2].splitlines()
    names = {line.split()[0] for line in listed}
    assert names == {"work.ipynb", "helpers.py", "data/table.txt", str(tmp_path / "elsewhere.py")}


@pytest.mark.parametrize("named", [(), ("old.ipynb",)])
def test_the_open_notebook_is_the_one_checked(tmp_path, capsys, monkeypatch, named):
    save(tmp_path / "old.ipynb", "a = 1", is_one("a"))
    current = save(tmp_path / "new.ipynb", "a = 2", is_one("a"))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(frontend, "notebook_path", lambda: current)
    variables = {"a": 1, "named": named}
    exec(f"{IMPORTS}\n{is_one('a')}\nhand_in(*named)", variables)
    said = capsys.readouterr().out
    assert "Running new.ipynb" in said
    assert "Passed here, but not from the top: a." in said
    assert "ready" not in said


def test_with_no_front_end_nothing_is_approved(tmp_path, capsys, monkeypatch):
    save(tmp_path / "only.ipynb", "a = 1", is_one("a"))
    monkeypatch.chdir(tmp_path)
    hand_in()
    assert capsys.readouterr().out.startswith("? Cannot tell which notebook")


def test_under_a_grader_nothing_is_said(capsys, monkeypatch):
    monkeypatch.setenv("NBGRADER_EXECUTION", "autograde")
    exec(f"{IMPORTS}\nprogress()\nhand_in()", {})
    assert capsys.readouterr().out == ""
