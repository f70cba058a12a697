"""An assignment's column is found by its title."""

import pytest
from lms.simulated import ADA, grade_file

from staffroom.lms.columns import find_column
from staffroom.lms.rosters import read_roster


@pytest.mark.parametrize(
    ("title", "found"),
    [
        ("Lab 2: PCA from Scratch", True),
        ("PCA from scratch", True),
        ("Lab 2", False),
        ("HW 3 PCA from scratch", False),
    ],
)
def test_titles(tmp_path, title, found):
    (tmp_path / "lms.csv").write_bytes(grade_file("Brightspace", [ADA], title=title))
    roster = read_roster(tmp_path / "lms.csv", "02-pca-from-scratch")
    assert bool(find_column(roster, "02-pca-from-scratch", None)) == found
