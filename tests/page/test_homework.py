"""An instructor's own homework on the page, with a class, partial credit and a bonus."""

from contextlib import closing

from student import Student
from support import cell, find, notebook, save, staffroom

STACK = "class Stack:\n    ### BEGIN SOLUTION\n    size = 0\n    ### END SOLUTION"
CELLS = [
    cell("from lowrank.checks import check, hand_in, progress", name="setup", locked=True),
    cell("### BEGIN SOLUTION\npair = 1, 2\n### END SOLUTION", name="pair", answer=True),
    cell(
        "@check\ndef test_pair(pair):\n    return (pair[0] == 1) + (pair[1] == 2)",
        name="pair-test",
        points=2,
    ),
    cell(STACK, name="Stack", answer=True),
    cell(
        "@check\ndef test_stack(Stack):\n    assert Stack().size == 0",
        name="Stack-test",
        points=1,
        tags=["bonus"],
    ),
    cell("Because.", "markdown", name="why", answer=True, points=1, tags=["bonus"]),
]
READY = "is ready to hand in"


def test_work_is_ready_with_a_blank_bonus_but_not_with_part_of_the_points(tmp_path):
    save(tmp_path / "source/hw/hw.ipynb", notebook(CELLS))
    staffroom(tmp_path, "release")
    with closing(Student(tmp_path / "release/hw/hw.ipynb")) as student:

        def hand_in():
            student.save()
            return student.execute("hand_in()").text

        student.type("pair", "pair = 1, 3")
        shown = student.run_all()
        assert shown["pair-test"].text.startswith("◐ `pair` earns 1 of 2 points.")
        assert shown["Stack"].text.startswith("○ This cell still has `raise NotImplementedError()`")
        assert shown["Stack-test"].text.startswith("○ The cell of `Stack` still has")
        assert "raises-exception" in find(student.document, "Stack")["metadata"]["tags"]
        said = hand_in()
        assert "◐ Partly right: pair" in said and READY not in said

        student.run("pair", "pair = 1, 2")
        assert student.run("pair-test").text.startswith("✓ `pair` earns 2 of 2 points.")
        said = hand_in()
        assert "A bonus may stay blank: Stack." in said and READY in said

        student.run("Stack", "class Stack:\n    size = 1")
        said = hand_in()
        assert "Not right yet: Stack" in said and READY not in said
