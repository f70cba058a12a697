"""What the gate says of an exercise with a new id is what grading then does."""

import shutil

import pytest
from support import auto_scores, cell, find, hand_in, insert, mini_master, save, staffroom


@pytest.mark.slow
def test_new_ids_cost_only_what_the_gate_says(course):
    hand_in(course, "ada")
    master = mini_master()
    for name in ("total", "total-visible", "total-hidden"):
        renamed = find(master, name)
        renamed["id"] = renamed["metadata"]["nbgrader"]["grade_id"] = f"new-{name}"
    answer = cell("### BEGIN SOLUTION\nrank = 17\n### END SOLUTION", name="rank", answer=True)
    test = cell("assert rank == 17", name="rank-test", points=4)
    save(course / "source/mini/mini.ipynb", insert(master, "end", answer, test))
    shutil.rmtree(course / "answers")
    said = staffroom(course, "release", fails=True)
    assert "`rank` has a new id" in said and "lose 4 point" in said and "new-total`" not in said
    [line] = [line.strip() for line in said.splitlines() if "[accepted." in line]
    (course / "course.toml").write_text(line)
    assert "It is graded from that work" in staffroom(course, "release")
    staffroom(course, "autograde")
    scores = auto_scores(course)["ada"]
    assert (scores["new-total-hidden"], scores["rank-test"]) == (2, 0)
