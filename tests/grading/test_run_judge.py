"""A test cell sees what it would see in a kernel, and gives nothing hidden away."""

from functools import partial

import pytest
from support import cell, notebook

from staffroom.grading.grade import grade as grade_by
from staffroom.model.filled_in import solved
from staffroom.model.limits import Limits
from staffroom.model.master import Cell, Master, Notebook
from staffroom.model.submission import Rules, Submission
from staffroom.release.exercises import link_exercises

HIDDEN = "\n### BEGIN HIDDEN TESTS\n"
ANSWER = "def larger(a, b):\n    print('comparing')\n    return max(a, b)"


@pytest.fixture
def score(outcome):
    return lambda *parts, **options: outcome(*parts, **options).score


@pytest.fixture
def outcome(launcher):
    def judged(
        test, setup="from unittest.mock import patch", files=None, handed_in=None, **settings
    ):
        parts = {"setup": ("provided", setup), "larger": ("answer", ANSWER), "test": ("test", test)}
        cells = []
        for name, (role, source) in parts.items():
            worth = 2 if role == "test" else None
            made = cell(source, name=name, answer=role == "answer", points=worth, locked=True)
            released = source.partition(HIDDEN)[0]
            cells.append(Cell(name, "code", role, source, released, made["metadata"]))
        book = Notebook("one", notebook([])["metadata"], link_exercises(cells))
        master = Master("one", [book], settings, [n for n in files or () if n.endswith(".sh")])
        rules = Rules(master, files or {}, Limits())
        handed_in = solved(master, {}) | (handed_in or {})
        result = grade_by(rules, Submission(handed_in), launcher)
        return result.notebooks["one"].outcomes["test"]

    return judged


@pytest.mark.parametrize(
    ("test", "earns"),
    [
        (
            "with patch('builtins.max', side_effect=KeyError):\n    larger(1, 2)",
            0,
        ),
        (
            "with patch('builtins.print') as said:\n    larger(1, 2)\nassert said.called",
            2,
        ),
        ("import numpy as np\nnp.sum([larger(1, 2) == 2, larger(1, 2) == 1])", 1),
        ("assert 'def larger' in In[-2] and 'assert' in In[-1]", 2),
        ("import inspect\nassert 'comparing' in inspect.getsource(larger)", 2),
        ("%%capture\nassert larger(1, 2) == 1", 0),
        ("%%time\nassert larger(1, 2) == 2", 2),
        ("lines = !echo {larger(1, 2)}\nassert lines == ['2']", 2),
        ("!exit 3\nassert _exit_code == 3", 2),
        ("if __name__ == '__main__':\n    assert larger(1, 2) == 1", 0),
        ("%load_ext autoreload\n%autoreload 2", 2),
        ("larger(0, 1);  # not a score", 2),
        ("!echo uv pip > words\nassert open('words').read()", 2),
        ("!touch new && echo yes > new\nassert open('new').read()", 2),
        ("import threading\nt = threading.Thread(target=larger)\nt.start()\nt.join()", 0),
        ("class Half:\n    def _repr_pretty_(self, p, _): p.text('1')\nHalf()", 1),
    ],
)
def test_mocks_history_and_magics(score, test, earns):
    assert score(test) == earns


def test_what_an_earlier_cell_of_the_instructors_set_up_stays(score):
    setup = "import io, sys\nsys.stdout = heard = io.StringIO()"
    assert score("larger(1, 2)\nassert heard.getvalue() == 'comparing\\n'", setup) == 2


@pytest.mark.parametrize(
    "allow",
    ["!chmod +x a.sh", "!chmod 750 a.sh", "!chmod u+x,go-r a.sh", "os.chmod('a.sh', 0o700)"],
)
def test_a_script_that_a_cell_wrote_can_be_made_executable(score, allow):
    test = "import os\nassert not os.access('a.sh', os.X_OK)\n"
    test += f"{allow}\nsaid = !./a.sh\nassert said == ['hi']"
    assert score(test, "%%writefile a.sh\n#!/bin/sh\necho hi") == 2


def test_a_students_file_that_the_course_ignores_is_not_there(score):
    test, theirs = "import os\nassert not os.path.exists('old/a')", {"old/a": b""}
    assert (score(test, handed_in=theirs), score(test, handed_in=theirs, ignore=["old"])) == (0, 2)


def test_side_files_may_be_run_or_lie_above_the_notebook(score):
    files = {"hello.sh": b"#!/bin/sh\ncat ../../data/x.txt", "../../data/x.txt": b"shared"}
    test = "import subprocess\nassert subprocess.check_output('./hello.sh') == b'shared'"
    assert score(test, files=files) == 2


@pytest.mark.parametrize(
    "test", ["open('out.txt')", "open(f'out{1}.txt')", "import made_by_answer"]
)
def test_a_missing_file_that_the_answer_should_make_is_a_plain_failure(score, test):
    assert score(test) == 0


def test_a_failure_that_a_provided_helper_prints_to_stderr_counts(score):
    setup = "import sys\ndef expect(fine):\n    if not fine: print('no', file=sys.stderr)"
    assert [score(f"expect(larger(1, 2) == {n})", setup) for n in (1, 2)] == [0, 2]


def test_stderr_fails_a_test_unless_the_course_ignores_it(score):
    test = "import sys\nprint('harmless', file=sys.stderr)"
    assert (score(test), score(test, ignore_stderr="harm")) == (0, 2)


@pytest.mark.parametrize(
    "addition",
    [
        "PAIRS.append((5, 4))",
        "same = PAIRS\nsame += [(5, 4)]",
        "def add(pair):\n    PAIRS.append(pair)\nadd((5, 4))",
        "for pair in [(5, 4)]:\n    PAIRS.insert(0, pair)",
    ],
)
def test_a_check_sees_all_that_provided_cells_did_to_its_data(score, addition):
    setup = f"from lowrank.checks import check\nPAIRS = [(1, 2)]\n{addition}"
    test = "@check\ndef test(larger):\n    assert sorted(larger(*p) for p in PAIRS) == [2, 5]"
    assert score(test, setup) == 2


@pytest.mark.parametrize("head", ["if True:", "@check\ndef test(larger):"])
def test_shared_data_is_read_from_its_frozen_copy(score, head):
    test = f"{head}\n    assert open('/srv/data/x.txt').read() == 'frozen'"
    files, moved = {"../shared/srv/data/x.txt": b"frozen"}, {"/srv/data": "../shared/srv/data"}
    assert score(test, "from lowrank.checks import check", files, moved=moved) == 2


def test_a_file_that_students_edit_is_the_courses_until_they_hand_it_in(score):
    test, files = "from work import DONE\nassert DONE", {"work.py": b"DONE = False"}
    theirs = {"exclude_overwriting": ["work.py"], "files": files}
    assert score(test, **theirs) == 0
    assert score(test, handed_in={"work-1.py": b"DONE = True"}, **theirs) == 2
    assert score(test, handed_in={"work.py": b"DONE = True"}, files=files) == 0


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        ("assert_equal(got, want)", ""),
        ("same(got, want)", "wanted …, not …"),
        ("assert got == want, f'{want} is wanted'", "… is wanted"),
        ("assert got == want, 'Try ' + str(want)", ""),
        ("assert got == want, 'Mind the order.'", "Mind the order."),
    ],
)
def test_a_line_that_is_also_in_the_visible_part_shows_no_hidden_value(outcome, line, hint):
    helper = "def same(a, b):\n    assert a == b, f'wanted {b}, not {a}'"
    test = f"{helper}\ngot, want = larger(1, 2), 2\n{line}{HIDDEN}got, want = 1, 4242\n{line}"
    found = outcome(test, "from numpy.testing import assert_equal")
    assert found.message == f"A hidden test failed (AssertionError). {hint}".strip()


def test_each_call_from_a_check_gets_the_whole_limit(launcher, score, monkeypatch):
    monkeypatch.setitem(globals(), "Limits", partial(Limits, check_seconds=0.5))
    monkeypatch.setitem(globals(), "ANSWER", "def larger(a, b):\n    time.sleep(0.2)\n    return b")
    test = "@check\ndef test(larger):\n    assert all(larger(0, n) == n for n in range(5))"
    assert score(test, "import time\nfrom lowrank.checks import check") == 2
