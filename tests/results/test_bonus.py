"""A bonus adds to the score, and to no maximum."""

import csv

import pytest
from support import find, hand_in, mark, mini_master, released_rules, save, staffroom, work

from staffroom.gradescope.run import results


@pytest.mark.slow
def test_a_bonus_is_in_no_maximum(course, grade):
    master = mini_master()
    find(master, "total-hidden")["metadata"]["tags"] = ["bonus"]
    save(course / "source/mini/mini.ipynb", master)
    assert "8 points" in staffroom(course, "release")
    hand_in(course, "ada")
    staffroom(course, "autograde")
    mark(course, "ada", "why", 2)

    staffroom(course, "export", "-o", "grades.csv")
    [row] = csv.DictReader((course / "grades.csv").read_text("utf-8-sig").splitlines())
    assert (float(row["score"]), float(row["max_score"])) == (10, 8)
    staffroom(course, "export", "--totals", "-o", "term.csv")
    assert "125" in (course / "term.csv").read_text()
    staffroom(course, "feedback")
    page = (course / "feedback/ada/mini/mini.html").read_text()
    assert "<b>10</b> / 8" in page and "3 / 1 + 2 bonus" in page

    released = released_rules(course).master
    uploaded = results(released, grade(work(course), course))
    assert uploaded["score"] == 8
    assert sum(test["max_score"] for test in uploaded["tests"]) == released.automatic_points == 6
