"""Slips in a check that the solution passes are found by reading the master."""

import pytest
from support import cell, notebook, save

from staffroom.course.folder import Course
from staffroom.course.nbgrader_settings import load_config
from staffroom.model.errors import Refused
from staffroom.release.convert import read_master
from staffroom.release.remarks import remarks

ANSWER = "def twice(x):\n    ### BEGIN SOLUTION\n    return 2 * x\n    ### END SOLUTION"
TEST = """
def test_one(twice, x):
    assert twice(x) == 2 * x


@check(banned=["numpy.multiply", "numpy.linalg", "builtins.sum"])
def test_twice(twice):
    test_one(twice, 1)
    for x in range(3):
        assert np.isclose(twice(x), x + x)
    with expect.raises(TypeError):
        twice("a") < 1


### BEGIN HIDDEN TESTS
@check
def test_twice_hidden(twice):
    assert twice(2) == 4
    expect.choices(twice("a"), "abc", right="a", points=2)


### END HIDDEN TESTS
"""


def read(root, *cells):
    setup = cell("import numpy as np\nfrom lowrank.checks import check, expect")
    save(root / "source/hw/hw.ipynb", notebook([setup, *cells]))
    course = Course(root)
    return read_master(course, "hw", load_config(course))


def findings(root, answer=ANSWER, test=TEST):
    cells = cell(answer, name="twice", answer=True), cell(test, name="twice-test", points=2)
    return list(remarks(read(root, *cells)))


def test_sound_checks_get_no_remark(tmp_path):
    assert findings(tmp_path) == []


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("@check\n", "", "`test_twice_hidden` never runs"),
        ("assert twice(2)", "twice(2)", "`twice(2) == 4` fails nobody"),
        ("assert np.isclose", "np.isclose", "`np.isclose(twice(x), x + x)` fails nobody"),
        ("numpy.multiply", "np.multiply", "the ban on `np.multiply` names nothing"),
        ("numpy.multiply", "numpy.mulitply", "the ban on `numpy.mulitply` names nothing"),
        ("builtins.sum", "sum", "the ban on `sum` names nothing"),
        ("points=2", "points=3", "`points=3` is more than the cell's 2"),
        (" HIDDEN TESTS", "", "students can read `test_twice_hidden`"),
        ("test_one(twice, 1)", "test_one(expect.choices(1, 'a', right='a'), 1)", "can read"),
    ],
)
def test_a_slip_blocks_the_release(tmp_path, old, new, said):
    [finding] = findings(tmp_path, test=TEST.replace(old, new))
    assert finding.weight == "suspect" and said in finding.text
    assert "`twice-test`" in finding.text and "`twice-test`" in finding.subject


def test_an_answer_without_markers_is_warned_of(tmp_path):
    [finding] = findings(tmp_path, answer="def twice(x):\n    return 2 * x")
    assert finding.weight == "odd" and "not even its `def`" in finding.text


def test_every_check_with_a_wrong_parameter_is_named_at_once(tmp_path):
    cells = (
        cell(ANSWER, name="twice", answer=True),
        cell("@check\ndef test(twise):\n    pass", name="typo", points=1),
        cell("@check\ndef test(twice):\n    pass", name="sound", points=1),
        cell("@check\ndef test(thrice):\n    pass", name="other", points=1),
    )
    with pytest.raises(Refused) as refusal:
        read(tmp_path, *cells)
    assert [fault.split("`")[1] for fault in refusal.value.faults] == ["typo", "other"]
