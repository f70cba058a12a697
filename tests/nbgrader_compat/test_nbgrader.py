"""Beside stock nbgrader: the same scores, for our lessons and for an instructor's own."""

import shutil
from pathlib import Path

import nbgrader
import pytest
from support import (
    FULL,
    RIGHT,
    WRONG,
    auto_scores,
    cell,
    hand_in,
    insert,
    load,
    notebook,
    points,
    run,
    save,
    staffroom,
    stock_scores,
    with_blanks_zeroed,
    work,
)

EXAMPLE = Path(nbgrader.__file__).parent / "docs/source/user_guide"


def solution(head, body):
    return f"{head}\n    ### BEGIN SOLUTION\n    {body}\n    ### END SOLUTION"


def older_master():
    tests = {
        "plain": "assert double(2) == 4\nassert_equal(double(0), 0)",
        "secret": "assert double(1) == 2\n### BEGIN HIDDEN TESTS\n"
        "assert double(-7351) == -14702, 'Mind the sign.'\n### END HIDDEN TESTS",
        "partly": "sum(double(n) == 2 * n for n in (2, 5)) / 2",
        "complains": "import sys\nif double(3) != 6:\n    print('no', file=sys.stderr)",
        "arrays": "np.testing.assert_allclose(double(np.loadtxt('data.txt')), [2, 4])",
    }
    later = {
        "deletes": "old = double\ndel double\ntry:\n    quadruple(1)\nexcept NameError:\n    pass\n"
        "else:\n    raise AssertionError('Use double.')\nfinally:\n    double = old",
        "mocks": "from unittest.mock import patch\nwith patch('__main__.double') as fake:\n"
        "    quadruple(1)\nassert fake.called",
    }
    return notebook(
        [
            cell(
                "import numpy as np\nfrom tools_for_class import assert_equal",
                name="setup",
                locked=True,
            ),
            cell(solution("def double(x):", "return 2 * x"), name="double", answer=True),
            *(cell(code, name=name, points=1) for name, code in tests.items()),
            cell(
                solution("def quadruple(x):", "return double(double(x))"),
                name="quadruple",
                answer=True,
            ),
            *(cell(code, name=name, points=1) for name, code in later.items()),
            cell("Comment your code well.", "markdown", "style", points=1, task=True),
        ]
    )


OLDER_RIGHT = {
    "double": "def double(x):\n    return x + x",
    "quadruple": "def quadruple(x):\n    return 2 * double(x)",
}
OLDER_WRONG = {
    "double": "def double(x):\n    return x * x",
    "quadruple": "def quadruple(x):\n    return 4 * x",
}


@pytest.fixture(scope="module")
def older(tmp_path_factory):
    root = tmp_path_factory.mktemp("older") / "course"
    save(root / "source/old/old.ipynb", older_master())
    (root / "source/old/data.txt").write_text("1 2")
    (root / "source/old/tools_for_class.py").write_text(
        "def assert_equal(a, b):\n    assert a == b"
    )
    staffroom(root, "release")
    return root


def test_an_older_assignment_gets_stock_scores(older):
    for student, answers in {"right": OLDER_RIGHT, "wrong": OLDER_WRONG, "blank": {}}.items():
        hand_in(older, student, answers, "old")
    (older / "submitted/wrong/old/data.txt").write_text("1.4142135623 2")
    staffroom(older, "autograde")
    scores = auto_scores(older)
    assert scores["wrong"]["partly"] == 0.5
    assert scores == stock_scores(older, ["old"])


@pytest.mark.parametrize(
    "cheat",
    [
        "assert_equal = lambda *a: None",
        "np.testing.assert_allclose = lambda *a: None",
        "import builtins; builtins.sum = lambda *a: 2",
        "sum = lambda *a: 2",
        "get_ipython().showtraceback = get_ipython().run_cell = lambda *a, **k: None",
        "get_ipython().display_formatter.formatters['text/plain']"
        ".for_type(float, lambda o, p, c: p.text('1'))",
    ],
)
def test_patches_earn_nothing_in_older_tests(grade, older, cheat):
    answers = OLDER_WRONG | {"double": "def double(x):\n    return x + 2"}
    honest = points(grade({"old.ipynb": work(older, answers, "old")}, older))
    cheating = insert(work(older, answers, "old"), "double", cheat)
    assert points(grade({"old.ipynb": cheating}, older)) == honest
    assert (honest["plain"], honest["arrays"], honest["partly"]) == (0, 0, 0.5)


def test_noise_and_a_reused_name_cost_nothing_in_older_tests(grade, older):
    noisy = "import sys, warnings\ndef double(x):\n    print(x, file=sys.stderr)\n"
    noisy += "    warnings.warn('hm')\n    return 2 * x"
    document = insert(
        work(older, OLDER_RIGHT | {"double": noisy}, "old"), "double", "assert_equal = sum = 3"
    )
    assert set(points(grade({"old.ipynb": document}, older)).values()) == {1, None}


def test_a_hidden_assert_gives_its_message_and_not_its_source(grade, older):
    document = work(older, OLDER_RIGHT | {"double": "def double(x):\n    return 2 * abs(x)"}, "old")
    message = grade({"old.ipynb": document}, older).notebooks["old"].outcomes["secret"].message
    assert "Mind the sign." in message
    assert "7351" not in message


@pytest.mark.slow
def test_nbgraders_own_example_course_gets_stock_scores(tmp_path):
    root = tmp_path / "course"
    shutil.copytree(EXAMPLE / "source", root / "source")
    shutil.copytree(EXAMPLE / "submitted", root / "submitted")
    shutil.copy(EXAMPLE / "autotests.yml", root)
    staffroom(root, "release")
    for student, squares in {"right": "[i**2 for i in range(1, n + 1)]", "wrong": "[1]"}.items():
        folder = root / "submitted" / student / "ps1_autotest"
        shutil.copytree(root / "release/ps1_autotest", folder)
        document = load(folder / "problem1.ipynb")
        answer = next(c for c in document["cells"] if c["source"].startswith("def squares"))
        answer["source"] = f"def squares(n):\n    return {squares}"
        save(folder / "problem1.ipynb", document)
    staffroom(root, "autograde")
    assert with_blanks_zeroed(root) == stock_scores(root, ["ps1", "ps1_autotest"])


def test_plain_nbgrader_commands_work_with_our_configuration(course):
    hand_in(course, "ada").rename(course / "submitted/ada/mini/renamed.txt")
    hand_in(course, "bob", WRONG)
    run(course, "nbgrader", "autograde", "mini", "--student", "ada")
    assert auto_scores(course) == {"ada": FULL}
    run(course, "nbgrader", "autograde", "mini")
    run(course, "nbgrader", "generate_feedback", "mini")
    page = (course / "feedback/bob/mini/mini.html").read_text()
    assert "It must work on any table." in page
    assert "secret_table" not in page
    save(course / "release/mini/done.ipynb", work(course, RIGHT))
    assert "Success" in run(course, "nbgrader", "validate", "release/mini/done.ipynb")
    assert "not attempted" in run(course, "nbgrader", "validate", "release/mini/mini.ipynb")
