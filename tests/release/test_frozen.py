"""Only a release changes what is graded."""

import pytest
from support import FULL, RIGHT, auto_scores, find, hand_in, mini_master, staffroom, write_mini


@pytest.fixture
def with_data(tmp_path):
    """ada's answer is right only while the side file holds 2."""
    staffroom(tmp_path, "init", "course", "--empty")
    root = tmp_path / "course"
    write_mini(root)
    (root / "source/mini/power.txt").write_text("2")
    staffroom(root, "release")
    total = "def total(X):\n    return (X ** int(open('power.txt').read())).sum()"
    hand_in(root, "ada", RIGHT | {"total": total})
    return root


def test_edits_in_source_count_only_once_released(with_data):
    (with_data / "source/mini/power.txt").write_text("3")
    assert "unreleased edits" in staffroom(with_data, "autograde")
    assert auto_scores(with_data) == {"ada": FULL}
    (with_data / "source/mini/todo.txt").write_text("tidy up")
    said = staffroom(with_data, "autograde")
    assert "1 unchanged" in said and "unreleased edits" in said
    said = staffroom(with_data, "status")
    assert "1 waiting" in said and "unreleased edits" in said
    assert "backed up" in staffroom(with_data, "release")
    said = staffroom(with_data, "status")
    assert "1 not graded" in said and "unreleased" not in said
    staffroom(with_data, "autograde")
    assert auto_scores(with_data)["ada"]["total-hidden"] == 0


def test_new_prose_withdraws_no_grade(with_data):
    staffroom(with_data, "autograde")
    master = mini_master()
    find(master, "end")["source"] = "That is all."
    write_mini(with_data, master)
    staffroom(with_data, "release")
    assert "1 waiting" in staffroom(with_data, "status")
