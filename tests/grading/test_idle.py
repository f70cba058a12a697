"""Which demos run."""

from support import cell, find, graded_copy, notebook, points, save, staffroom, work


def test_a_demo_runs_only_if_it_changes_what_the_running_code_reads(grade, tmp_path):
    cells = [
        cell("table = [1]", name="data", locked=True),
        cell("table.append(2)\nprint('grown')", name="grow", locked=True, tags=["demo"]),
        cell("### BEGIN SOLUTION\nx = 3\n### END SOLUTION", name="x", answer=True),
        cell("assert x == 3", name="test", points=1),
        cell("slow = []\nslow.append(1)\nprint('slow')", name="slow", locked=True, tags=["demo"]),
        cell("own = len(slow)", name="reuse", locked=True, tags=["demo"]),
    ]
    save(tmp_path / "source/one/one.ipynb", notebook(cells))
    staffroom(tmp_path, "release")
    # A demo below uses the name `own` too, for something else.
    answered = work(tmp_path, {"x": "own = sum(table)\nx = own + 0"}, "one")
    result = grade({"one.ipynb": answered}, tmp_path)
    assert points(result) == {"test": 1}
    assert find(graded_copy(result, "one"), "slow")["outputs"] == []
