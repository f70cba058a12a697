"""A test that waits for a person, as the TA's commands show it."""

import csv
import os

from support import FULL, RIGHT, auto_scores, hand_in, mark, staffroom


def test_a_wait_is_grouped_never_exported_and_ends_with_its_remedy(graded, command, tmp_path):
    needing = RIGHT | {"centre": f"import speedy\n@speedy.jit\n{RIGHT['centre']}", "why": ""}
    for student in ("bea", "cy"):
        hand_in(graded, student, needing)
    staffroom(graded, "autograde")
    status = command("status")
    assert "2 wait with an answer that imports `speedy`" in status
    assert "install it" in status and "(bea, cy)" in status
    for name in ("centre-visible", "centre-hidden"):
        mark(graded, "cy", name, 1)
    assert "1 waits with" in command("status")

    for arguments in (["feedback"], ["report"], ["sheets", "mini"], ["export", "-o", "out.csv"]):
        command(*arguments)
    assert "speedy" in (graded / "feedback/bea/mini/mini.html").read_text()
    with (graded / "out.csv").open(encoding="utf-8-sig") as exported:
        scores = {row["student_id"]: row["score"] for row in csv.DictReader(exported)}
    assert (scores["bea"], float(scores["cy"])) == ("", 7)

    (tmp_path / "site").mkdir()
    (tmp_path / "site/speedy.py").write_text("jit = lambda function: function")
    staffroom(graded, "autograde", env=os.environ | {"PYTHONPATH": str(tmp_path / "site")})
    assert auto_scores(graded)["bea"] == FULL | {"why": 0}
