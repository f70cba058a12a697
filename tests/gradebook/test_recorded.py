"""Marks that nbgrader wrote are read."""

from lms.week import exported
from nbgrader.api import Gradebook


def test_a_mark_from_nbgraders_api_counts_and_can_be_taken_back(canvas_week):
    for score, total in [(15, ""), (1.5, "6.5"), (None, "")]:
        with Gradebook(f"sqlite:///{canvas_week}/gradebook.db", "lowrank") as book:
            book.find_grade("why", "mini", "mini", "ada").manual_score = score
            book.db.commit()
        assert exported(canvas_week)["ada"] == total
