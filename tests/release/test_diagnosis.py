"""The gate tells an author the cell, the line and the error, once for each cause."""

import pytest
from support import auto_scores, cell, find, hand_in, insert, mini_master, notebook, save, staffroom


def refusal(root, master):
    save(root / "source/mini/mini.ipynb", master)
    return staffroom(root, "release", "--check", fails=True)


def replace_in(master, name, old, new):
    assert old in find(master, name)["source"]
    find(master, name)["source"] = find(master, name)["source"].replace(old, new)


def test_each_cause_is_traced_once(course):
    master = mini_master()
    replace_in(master, "centre", "keepdims", "keepdim")
    replace_in(master, "total-hidden", "total(secret_table)", "total(secret_table).vlaue")
    replace_in(master, "pick", '"b"', "b")
    plain = "### BEGIN HIDDEN TESTS\nassert doubel(total(sample)) == 8\n### END HIDDEN TESTS"
    said = refusal(course, insert(master, "total-hidden", cell(plain, name="plain", points=1)))
    assert "cells `centre-visible`, `centre-hidden`: the solution fails them" in said
    assert "line 1:" not in said
    for line in (
        "cell `centre`, line 3: return X - X.mean(axis=0, keepdim=True)",
        "unexpected keyword argument 'keepdim'",
        "cell `total-hidden`, line 7: ",
        "AttributeError: 'float' object has no attribute 'vlaue'",
        "cell `pick`, line 2: pick = b",
        "cell `plain`, line 2: assert doubel(total(sample)) == 8",
        "NameError: name 'doubel' is not defined",
    ):
        assert said.count(line) == 1, said


@pytest.mark.slow
def test_a_test_cell_that_stops_outside_its_check_is_traced(course):
    master = mini_master()
    replace_in(master, "total-visible", "@check(banned", "@check(baned")
    assert "unexpected keyword argument 'baned'" in refusal(course, master)


@pytest.mark.slow
def test_one_line_accepts_a_master_with_no_solutions(tmp_path):
    cells = [
        cell("def double(x):\n    raise NotImplementedError()", name="double", answer=True),
        cell("assert double(2) == 4", name="two", points=1),
        cell("assert double(3) == 6", name="three", points=2),
    ]
    said = refusal(tmp_path, notebook(cells))
    [line] = [line.strip() for line in said.splitlines() if "[accepted." in line]
    (tmp_path / "course.toml").write_text(line)
    staffroom(tmp_path, "release")
    hand_in(tmp_path, "ada", {"double": "def double(x): return x * x"})
    staffroom(tmp_path, "autograde")
    assert auto_scores(tmp_path) == {"ada": {"two": 1, "three": 0}}
