"""Ordinary ways of working: each earns its points, or waits for a person."""

import html
import json

import pytest
from support import (
    FULL,
    RIGHT,
    WRONG,
    cell,
    find,
    graded_copy,
    insert,
    notebook,
    points,
    save,
    staffroom,
    work,
)

from staffroom.sandbox.confine import missing_support

CENTRE = b"def centre(X):\n    return X - X.mean(0)"
# The notebook does not name them, so the confined child must import them by itself.
BY_HEAVY_LIBRARIES = (
    b"""import pandas, scipy.stats
from sklearn.decomposition import PCA
PCA(1).fit(pandas.DataFrame(scipy.stats.zscore([[1, 2], [3, 5], [4, 4]])))
"""
    + CENTRE
)
BY_AXIS = "centre = lambda X: X - X.mean(axis)"
WAITS = FULL | {"centre-visible": None, "centre-hidden": None}
NO_CENTRE = FULL | {"centre-visible": 0, "centre-hidden": 0}


def outcome(result, name):
    return result.notebooks["mini"].outcomes[name]


def with_saved_pass(document, name):
    said = {"output_type": "stream", "name": "stdout", "text": ["✓ It passed.\n"]}
    find(document, name).update(outputs=[said], execution_count=3)
    return document


@pytest.mark.parametrize(
    ("code", "files"),
    [
        ("from helpers import centre", {"helpers-1.py": CENTRE}),
        ("from helpers import *", {"moorzoe_71_801_Helpers (2).py": CENTRE}),
        ("from lib.helpers import centre", {"helpers.py": CENTRE}),
        ("%run helpers.py", {"helpers-2.py": CENTRE}),
        ("from helpers import centre", {"helpers.py": BY_HEAVY_LIBRARIES}),
        ("try: from helpers import centre\nexcept ImportError: pass", {"helpers-1.py": CENTRE}),
        ("from lib import b\ncentre = b.centre", {"lib/a.py": b"", "b.py": CENTRE}),
        ("%run helpers.ipynb", {"helpers.ipynb": notebook([cell(RIGHT["centre"], name="a")])}),
        (
            "axis = int(np.loadtxt('data/Axis.txt'))\ncentre = lambda X: X - X.mean(axis)",
            {"axis-1.txt": b"0"},
        ),
    ],
)
def test_a_file_is_found_as_an_lms_left_it(grade, released_mini, code, files):
    document = work(released_mini, RIGHT | {"centre": code})
    assert points(grade({"mini.ipynb": document} | files)) == FULL


def test_files_above_the_notebook_stay_above_it(grade, released_mini):
    code = "import sys\nsys.path.append('../lib')\nfrom helpers import centre"
    files = {
        "a/mini.ipynb": work(released_mini, RIGHT | {"centre": code}),
        "lib/helpers.py": CENTRE,
    }
    assert points(grade(files)) == FULL


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("from helpers import centre", "`helpers.py`"),
        ("from helpers import *", "`helpers.py`"),
        ("%run helpers.py", "`helpers.py`"),
        (f"import absent_lib\n@absent_lib.njit\n{RIGHT['centre']}", "`absent_lib`"),
        (f"{WRONG['centre']}\nfrom mended import centre", "`mended.py`"),
        ("def centre(X):\n    import absent_lib", "`absent_lib`"),
        ("axis = np.load('axis.npy')\ncentre = lambda X: X - X.mean(axis)", "`axis.npy`"),
        (f"%%time\nimport absent_lib\n{RIGHT['centre']}", "`absent_lib`"),
        ("axis = int(input())\ncentre = lambda X: X - X.mean(axis)", "input"),
        (f"try: axis = np.load('a.npy')\nexcept OSError: axis = None\n{BY_AXIS}", "`a.npy`"),
        (
            f"def load():\n    global axis\n    axis = np.load('a.npy')\nload()\n{BY_AXIS}",
            "`a.npy`",
        ),
        (
            "class Table:\n    def centre(self, X):\n        return X - X.mean(axis)\n"
            "centre, axis = Table().centre, 1\naxis = np.load('a.npy')",
            "`a.npy`",
        ),
        (
            "class Options:\n    axis = 1\nmine = Options()\nmine.axis = np.load('a.npy')\n"
            "centre = lambda X: X - X.mean(mine.axis, keepdims=True)",
            "`a.npy`",
        ),
    ],
)
def test_what_the_grader_lacks_makes_that_exercise_wait(grade, released_mini, code, cause):
    result = grade(work(released_mini, RIGHT | {"centre": code}))
    assert points(result) == WAITS
    assert cause in outcome(result, "centre-hidden").wait.cause


@pytest.mark.skipif(bool(missing_support()), reason="only the sandbox refuses these")
@pytest.mark.parametrize(
    ("line", "cause"),
    [("import socket; socket.socket()", "network"), ("import os; os.setsid()", "refuses")],
)
def test_a_refusal_makes_only_the_answer_that_met_it_wait(grade, released_mini, line, cause):
    needs_it = f"def centre(X):\n    {line}\n    return X - X.mean(0)"
    result = grade(work(released_mini, RIGHT | {"centre": needs_it}))
    assert points(result) == WAITS
    assert cause in outcome(result, "centre-hidden").wait.cause
    beside_it = f"{line}\n{WRONG['centre']}"
    assert points(grade(work(released_mini, RIGHT | {"centre": beside_it}))) == NO_CENTRE


def test_a_missing_extension_matters_only_where_its_magic_is_used(grade, released_mini):
    answers = {"centre": f"%%compiled\n{RIGHT['centre']}"}
    document = insert(work(released_mini, RIGHT | answers), "setup", "%load_ext absent_lib")
    assert points(grade(document)) == WAITS
    find(document, "centre")["source"] = "def centre(X):\n    return X - misspelt"
    assert points(grade(document)) == NO_CENTRE


@pytest.mark.parametrize(
    "stray",
    [
        "import numpy as np, absent_lib\nabsent_lib.style()",
        "import absent_lib, numpy as np",
        "mean = 0\nmean = np.load('absent.npy')",
        "try: from absent_lib import njit\nexcept ImportError: njit = lambda f: f\n@njit",
    ],
)
def test_a_stray_failure_makes_no_wrong_answer_wait(grade, released_mini, stray):
    code = f"{stray}\ndef centre(X):\n    return X - np.mean(X)"
    assert points(grade(work(released_mini, RIGHT | {"centre": code}))) == NO_CENTRE


def test_a_saved_pass_calls_a_person_only_for_what_the_student_could_see(grade, released_mini):
    document = work(released_mini, RIGHT | {"centre": WRONG["centre"], "pick": WRONG["pick"]})
    result = grade(with_saved_pass(with_saved_pass(document, "centre-visible"), "pick-hidden"))
    assert points(result) == WAITS | {"pick-hidden": 0}
    assert outcome(result, "centre-visible").wait.saved_output == "✓ It passed.\n"


def test_a_saved_pass_is_seen_after_warnings_and_long_output(grade, released_mini):
    document = work(released_mini, RIGHT | {"centre": WRONG["centre"]})
    noise = {"output_type": "stream", "name": "stderr", "text": "Deprecated.\n" * 10}
    find(with_saved_pass(document, "centre-visible"), "centre-visible")["outputs"][:0] = [
        noise
    ] * 60
    assert points(grade(document)) == WAITS


def test_a_helper_typed_above_a_check_counts(grade, released_mini):
    document = work(released_mini, RIGHT | {"centre": "centre = lambda X: X - means(X)"})
    test = find(document, "centre-visible")
    test["source"] = f"means = lambda X: X.mean(0)\n{test['source']}"
    assert points(grade(document)) == FULL


def test_a_helpers_name_may_later_hold_data(grade, released_mini):
    centre = "def letter(X):\n    return X.mean(0)\ncentre = lambda X: X - letter(X)"
    document = work(released_mini, RIGHT | {"centre": centre, "pick": "pick = letter.lower()"})
    assert points(grade(insert(document, "total-hidden", "letter = 'B'"))) == FULL


@pytest.mark.parametrize(("first", "second"), ["ab", "ba"])
@pytest.mark.parametrize(
    ("answer", "later"),
    [
        (
            "def choose():\n    return '{0}'\npick = choose()",
            "def choose():\n    return '{1}'\npick = choose()",
        ),
        ("pick = '{0}'\n1 / 0\npick = '{1}'", "pass"),
    ],
)
def test_a_choice_gets_one_value(grade, released_mini, answer, later, first, second):
    document = work(released_mini, RIGHT | {"pick": answer.format(first, second)})
    insert(document, "end", later.format(first, second))
    assert points(grade(document))["pick-hidden"] == 2 * (first == "b")


def test_a_choice_that_needs_a_helper_from_below_is_worked_out(grade, released_mini):
    document = work(released_mini, RIGHT | {"pick": "pick = choose()"})
    assert points(grade(insert(document, "end", "choose = lambda: 'b'"))) == FULL


def test_a_demo_runs_when_a_helper_above_it_reads_its_data(grade, released_mini):
    document = work(released_mini, RIGHT | {"pick": "pick = choose()"})
    assert points(grade(insert(document, "setup", "choose = lambda: 'aab'[sample.ndim]"))) == FULL


def test_nbformat_3_is_graded(grade, released_mini):
    cells = [
        {"cell_type": each["cell_type"], "input" if "outputs" in each else "source": each["source"]}
        for each in work(released_mini)["cells"]
    ]
    old = {"nbformat": 3, "metadata": {}, "worksheets": [{"cells": cells}]}
    assert points(grade({"mini.ipynb": json.dumps(old).encode()})) == FULL


def test_a_runaway_is_waited_for_once(grade, released_mini):
    loop = "def centre(X):\n    while True:\n        time.sleep(1)\ncentre(1)"
    document = insert(work(released_mini, RIGHT | {"centre": loop}), "setup", "import time")
    result = grade(document, check_seconds=1.5, submission_seconds=5.5)
    assert points(result) == NO_CENTRE
    assert "in an earlier test" in outcome(result, "centre-hidden").message
    assert "more than 2 s" in " ".join(result.notes)


def test_a_function_that_has_returned_keeps_its_full_time(grade, released_mini):
    slow = "def total(X):\n    centre(X)\n    time.sleep(1.2)\n    return (X * X).sum()"
    loop = "def centre(X):\n    time.sleep(99 * (len(X) == 7))\n    return X - X.mean(0)"
    document = work(released_mini, RIGHT | {"centre": loop, "total": slow})
    result = grade(insert(document, "setup", "import time"), check_seconds=1.8)
    assert points(result) == FULL | {"centre-hidden": 0}


def test_a_slow_cell_that_an_answer_needs_gets_its_time(grade, released_mini):
    slow = "import time\nfound = []\ndef go():\n    time.sleep(2.4)\n    found.append('b')\ngo()"
    document = insert(work(released_mini, RIGHT | {"pick": "pick = found[0]"}), "setup", slow)
    assert points(grade(document)) == FULL


@pytest.mark.parametrize(
    ("after", "code", "waits"),
    [
        ("why", "print('It drops the mean.')", True),
        ("why", "# The mean.", True),
        ("why", "import matplotlib.pyplot as plt\nplt.plot([1, 2])", True),
        ("setup", "x = 1  # without it the first direction points at the mean", True),
        ("end", "answer = '''The first direction would point\nat the mean.'''", True),
        ("why", "def explain():\n    print('It drops the mean.')", True),
        ("end", "%%markdown\nThe first direction would point at the mean.", True),
        ("end", f"def explain():\n    print('{'it drops the mean ' * 5}')", True),
        ("end", f"@check\ndef test_mine(total):\n    print('{'a copied hint ' * 10}')", False),
        ("why", "1 / 0", False),
        ("setup", "%config InlineBackend.figure_format = 'retina'\n%load_ext autoreload", False),
        ("setup", "%%time\nrows = np.ones(sample.shape).sum(axis=0)", False),
        ("setup", "folder = '/content/drive/MyDrive/course/week/two'", False),
        ("setup", "# print(np.cov(sample.T), np.trace(sample), len(sample))", False),
        ("setup", "print('shape:', 3)  # try it", False),
    ],
)
def test_code_that_could_be_a_written_answer_is_shown(grade, released_mini, after, code, waits):
    result = grade(insert(work(released_mini, {}), after, code))
    assert points(result)["why"] == (None if waits else 0)
    shown = html.unescape(find(graded_copy(result), "why")["source"])
    assert (code.splitlines()[-1].lstrip("# ") in shown) == waits


@pytest.mark.parametrize("text", ["It drops the mean.", "Why centre (for the mean) before PCA?"])
def test_an_answer_typed_over_or_into_its_question_is_shown(grade, released_mini, text):
    assert points(grade(work(released_mini, {"why-prompt": text})))["why"] is None


@pytest.mark.parametrize(
    ("name", "waits"),
    [("answers.pdf", True), ("scan.JPG", True), ("data.csv", False), ("README.txt", False)],
)
def test_a_document_could_be_a_written_answer(grade, released_mini, name, waits):
    result = grade({"mini.ipynb": work(released_mini, {"pick": RIGHT["pick"]}), name: b"words"})
    assert points(result)["why"] == (None if waits else 0)
    assert (name in html.unescape(find(graded_copy(result), "why")["source"])) == waits


def test_moving_a_plain_test_above_its_helper_lets_no_fake_stand_in(grade, tmp_path):
    answer = "### BEGIN SOLUTION\nx = 1\n### END SOLUTION"
    cells = [
        cell("def same(a, b):\n    assert a == b", name="helpers"),
        cell(answer, name="x", answer=True),
        cell("same(x, 1)", name="test", points=1),
    ]
    save(tmp_path / "source/one/one.ipynb", notebook(cells))
    staffroom(tmp_path, "release")
    helpers, fake, test = work(tmp_path, {"x": "x = 2\nsame = print"}, "one")["cells"]
    assert points(grade({"one.ipynb": notebook([fake, test, helpers])}, tmp_path)) == {"test": 0}


def test_a_comment_above_the_placeholder_of_marked_code_reaches_the_marker(grade, tmp_path):
    answer = cell("### BEGIN SOLUTION\nprint(1)\n### END SOLUTION", name="a", answer=True, points=1)
    save(tmp_path / "source/one/one.ipynb", notebook([cell("Explain.", "markdown", "ask"), answer]))
    staffroom(tmp_path, "release")
    document = work(tmp_path, {}, "one")
    assert points(grade({"one.ipynb": document}, tmp_path)) == {"a": 0}
    find(document, "a")["source"] += "\n# It is constant."
    result = grade({"one.ipynb": document}, tmp_path)
    assert points(result) == {"a": None}
    assert "It is constant." in find(graded_copy(result, "one"), "a")["source"]
