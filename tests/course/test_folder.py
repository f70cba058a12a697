import pytest

from staffroom.course.folder import choose
from staffroom.model.errors import StaffroomError

KNOWN = ["00-arrays", "01-svd", "06-wine", "16-misleads", "2027-exam", "quiz-1"]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("0", "00-arrays"),
        ("1", "01-svd"),
        ("01", "01-svd"),
        ("6", "06-wine"),
        ("16", "16-misleads"),
        ("202", "2027-exam"),
        ("q", "quiz-1"),
    ],
)
def test_an_assignment_is_chosen_by_its_number_before_its_start(typed, meant):
    assert choose([typed], KNOWN, "here") == [meant]


def test_a_number_that_two_assignments_have_is_refused():
    with pytest.raises(StaffroomError, match="Choose from: 01-svd, 1-lab"):
        choose(["1"], [*KNOWN, "1-lab"], "here")
