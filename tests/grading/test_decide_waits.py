"""Work that needs what the grader lacks earns its points, or waits for a person."""

import sys

import pytest
from support import (
    FULL,
    RIGHT,
    WRONG,
    cell,
    find,
    insert,
    notebook,
    points,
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
        (f"axis = 1\nfrom mine import *\n{BY_AXIS}", "`mine.py`"),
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


@pytest.mark.parametrize(
    "code",
    [
        "import sys\nif 'google.colab' in sys.modules: pass\nelse: from mine import centre",
        "import sys\nif 'google.colab' in sys.modules:\n    from mine import centre",
        "try:\n    import google.colab\nexcept ImportError:\n    from mine import centre",
        "from google.colab import files\ncentre = lambda X: (files.view('a'), X - X.mean(0))[1]",
    ],
)
def test_a_notebook_may_ask_whether_it_is_on_colab(grade, released_mini, code):
    document = work(released_mini, RIGHT | {"centre": code})
    assert points(grade({"mini.ipynb": document, "mine.py": CENTRE})) == FULL


OWN_PYTHON, NEWER_PYTHON = f"3.{sys.version_info.minor}.1", "3.99.0"


@pytest.mark.parametrize(
    ("code", "python", "expected"),
    [
        ("centre = lambda X: np.float(1) * (X - X.mean(0))", OWN_PYTHON, WAITS),
        ("centre = lambda X: np.future(X)", NEWER_PYTHON, WAITS),
        ("centre = lambda X: X - np.mean(X, future=0)", NEWER_PYTHON, WAITS),
        ("from numpy import future as centre", NEWER_PYTHON, WAITS),
        ("def centre<T>(X): return X - X.mean(0)", NEWER_PYTHON, WAITS),
        ("centre = lambda X: np.meen(X)", OWN_PYTHON, NO_CENTRE),
        ("def centre(X) return X", OWN_PYTHON, NO_CENTRE),
        (WRONG["centre"], NEWER_PYTHON, NO_CENTRE),
    ],
)
def test_code_for_another_version_waits(grade, released_mini, code, python, expected):
    document = work(released_mini, RIGHT | {"centre": code})
    document["metadata"]["language_info"] = {"version": python}
    assert points(grade(document)) == expected
    find(document, "centre-visible")["outputs"] = [{"output_type": "error", "ename": "Theirs"}]
    assert points(grade(document)) == NO_CENTRE


@pytest.mark.parametrize(
    "code",
    [
        "centre = lambda X: np.product([1]) * (X - X.mean(0))",
        "centre = lambda X: X - X.mean(0) + 0 * X.ptp()",
        "from numpy import trapz\ncentre = lambda X: X - X.mean(0) + trapz([0])",
    ],
)
def test_a_name_that_numpy_dropped_without_a_word_costs_nothing(grade, released_mini, code):
    assert points(grade(work(released_mini, RIGHT | {"centre": code}))) in (FULL, WAITS)


@pytest.mark.parametrize(
    ("typed", "below", "expected"),
    [
        ("  b", [], None),
        ("\n# It is b.", [], None),
        ("", [cell("It is b.", "markdown")], None),
        ("", [cell("print('b')")], None),
        ("", [], 0),
    ],
)
def test_a_value_that_is_only_said_in_words_waits(grade, released_mini, typed, below, expected):
    document = work(released_mini, {k: v for k, v in RIGHT.items() if k != "pick"})
    find(document, "pick")["source"] = find(document, "pick")["source"].replace(
        "HERE", f"HERE{typed}"
    )
    result = grade(insert(document, "pick", *below))
    assert points(result) == FULL | {"pick-hidden": expected}
    assert typed.strip() in result.notebooks["mini"].typed


def test_a_newer_f_string_costs_nothing(grade, released_mini):
    code = 'def centre(X):\n    print(f"{"X"}")\n    return X - X.mean(0)'
    assert points(grade(work(released_mini, RIGHT | {"centre": code}))) in (FULL, WAITS)
