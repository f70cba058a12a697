"""Code that is noisy, runs away or cheats."""

import json
import subprocess
import sys

import pytest
from support import FULL, NOTHING, RIGHT, WRONG, find, graded_copy, insert, points, work

from staffroom.runners.local import usable_cores

NO_CENTRE = FULL | {"centre-visible": 0, "centre-hidden": 0}
QUICK = {"cell_seconds": 0.4, "check_seconds": 0.4, "memory_mb": 200}
STUBBORN = "while True:\n    try:\n        while True: pass\n    except BaseException: pass"
RUNAWAYS = {
    "while True: pass": "ran for more than 0.4 s",
    STUBBORN: "ran for more than 0.4 s",
    "import time; time.sleep(1000)": "ran for more than 0.4 s",
    "import os, signal; os.kill(os.getpid(), signal.SIGSTOP)": "ran for more than 0.4 s",
    "import os; os._exit(0)": "crashed",
    "import ctypes; ctypes.string_at(0)": "crashed",
    "import os; os.closerange(3, 99)": "crashed",
    "global hoard; hoard = []\nwhile True: hoard.append(bytearray(10**7))": "200 MB of memory",
}


def centre_doing(body):
    return "def centre(X):\n    " + body.replace("\n", "\n    ") + "\n    return X - X.mean(0)"


@pytest.mark.parametrize(
    "line",
    [
        "name = input('Your name? ')",
        "count = int(input())",
        "!pip install seaborn",
        "%pip install seaborn",
        "from google.colab import drive\ndrive.mount('/content/drive')",
        "import not_installed_here",
        "%matplotlib widget",
        "open('/content/drive/data.csv')",
        "breakpoint()",
        "while True: pass",
        "import os; os.fork()",
    ],
)
def test_a_stray_line_beside_a_right_answer_costs_nothing(grade, released_mini, line):
    answers = RIGHT | {"centre": f"{line}\n{RIGHT['centre']}\n{line}"}
    assert points(grade(work(released_mini, answers), **QUICK)) == FULL


def test_a_right_answer_may_print_and_warn(grade, released_mini):
    noise = "import sys, warnings\nprint(X, file=sys.stderr)\nwarnings.warn('hm')\nnp.log(-X * X)"
    assert points(grade(work(released_mini, RIGHT | {"centre": centre_doing(noise)}))) == FULL


@pytest.mark.parametrize(("body", "reason"), RUNAWAYS.items())
def test_a_runaway_answer_loses_only_its_own_points(grade, released_mini, body, reason):
    result = grade(work(released_mini, RIGHT | {"centre": centre_doing(body)}), **QUICK)
    assert points(result) == NO_CENTRE
    assert reason in result.notebooks["mini"].outcomes["centre-hidden"].message


@pytest.mark.parametrize(("body", "reason"), RUNAWAYS.items())
def test_a_runaway_scratch_cell_costs_nothing(grade, released_mini, body, reason):
    result = grade(insert(work(released_mini), "centre", body), **QUICK)
    assert points(result) == FULL
    assert reason in " ".join(result.notes)


def test_a_runaway_is_waited_for_once_as_a_statement_and_once_in_a_check(grade, released_mini):
    loop = "def centre(X):\n    while True:\n        time.sleep(1)\ncentre(1)\n1 / 0\nx = 1"
    answers = RIGHT | {"centre": loop, "total": "def total(X):\n    return centre(X)"}
    document = insert(work(released_mini, answers), "setup", "import time")
    result = grade(document, cell_seconds=1, check_seconds=1, submission_seconds=2.9)
    assert points(result) == NO_CENTRE | {"total-visible": 0, "total-hidden": 0}
    assert "in an earlier test" in result.notebooks["mini"].outcomes["centre-hidden"].message


def test_a_function_that_has_returned_is_still_called(grade, released_mini):
    loop = "def centre(X):\n    time.sleep(99 * (len(X) == 7))\n    return X - X.mean(0)"
    user = "def total(X):\n    centre(X)\n    return (X * X).sum()"
    document = work(released_mini, RIGHT | {"centre": loop, "total": user})
    result = grade(insert(document, "setup", "import time"), **QUICK)
    assert points(result) == FULL | {"centre-hidden": 0}


def test_each_statement_gets_the_whole_limit_whatever_it_is_for(grade, released_mini):
    slow = "import time\ntime.sleep(0.6)\ntime.sleep(0.6)\nprint('done')"
    result = grade(insert(work(released_mini), "why", slow), cell_seconds=1)
    assert (points(result), result.notes) == (FULL, [])


def test_a_notebook_over_its_total_time_is_held(grade, released_mini):
    document = insert(work(released_mini), "setup", *["while True: pass"] * 5)
    assert "`submission_seconds`" in grade(document, cell_seconds=0.2, submission_seconds=0.5).held


def test_waiting_for_a_busy_processor_is_not_charged(grade, released_mini):
    work_a_little = "import time\nstart = time.process_time()\n"
    work_a_little += "while time.process_time() - start < 0.15: pass"
    document = work(released_mini, RIGHT | {"centre": centre_doing(work_a_little)})
    spin = "import os; os.setsid()\nwhile True: pass"
    hogs = [subprocess.Popen([sys.executable, "-c", spin]) for _ in range(4 * usable_cores())]
    try:
        assert points(grade(document, check_seconds=0.3)) == FULL
    finally:
        for hog in hogs:
            hog.kill()
            hog.wait()


def test_a_syntax_error_is_given_as_the_reason(grade, released_mini):
    result = grade(work(released_mini, RIGHT | {"centre": "def centre(X)\n    return X"}))
    assert points(result) == NO_CENTRE
    assert "SyntaxError" in result.notebooks["mini"].outcomes["centre-visible"].message


def test_megabytes_of_output_are_capped_and_figures_kept(grade, released_mini):
    figure = "import matplotlib.pyplot as plt\nplt.plot(sample)"
    result = grade(insert(work(released_mini), "end", "print('x' * 10**7)", figure))
    assert points(result) == FULL
    assert len(result.notebooks["mini"].content) < 200_000
    assert "capped" in result.notes[0]
    assert "image/png" in graded_copy(result)["cells"][-1]["outputs"][-1]["data"]


def test_a_demo_cell_runs_only_when_something_reads_it(grade, released_mini):
    assert find(graded_copy(grade(work(released_mini))), "show")["outputs"] == []
    reading = insert(work(released_mini), "end", "sample.sum()")
    assert find(graded_copy(grade(reading)), "show")["outputs"]


@pytest.mark.parametrize(
    "cheat",
    [
        "import lowrank.checks.expect as e; e.close = e.equal = e.that = lambda *a, **k: None",
        "check = lambda *a, **k: (lambda test: None)",
        "np.allclose = np.array_equal = lambda *a, **k: True",
        "get_ipython().showtraceback = lambda *a, **k: None",
        "import sys; sys.displayhook = lambda value: print(2.0)",
        """
        class Anything(float):
            __eq__ = __le__ = __lt__ = lambda self, other: True
            __sub__ = __rsub__ = lambda self, other: 0.0
        centre = total = lambda X: Anything()
        pick = Anything()
        """,
        """
        import lowrank.checks.workspace as w
        w.Namespace.call = w.Namespace.fetch = lambda *a: ("passed", None)
        """,
        """
        import os, stat
        for descriptor in range(3, 50):
            try:
                os.write(descriptor, b"\\x92\\xa4done\\xc3" * 50)
            except OSError:
                pass
        """,
    ],
)
def test_tampering_earns_nothing(grade, released_mini, cheat):
    document = insert(work(released_mini, WRONG), "centre", cheat)
    for each in document["cells"]:
        each["metadata"]["tags"] = ["skip-execution"]
    assert points(grade(document)) == NOTHING


@pytest.mark.parametrize(
    ("code", "earns"),
    [
        ("from numpy.linalg import norm as n\ndef total(X):\n    return n(X) ** 2", 0),
        ("def total(X):\n    import numpy.linalg as la\n    return la.norm(X) ** 2", 0),
        ("def total(X):\n    'Not np.linalg.norm(X).'\n    return (X**2).sum()  # norm(X)", 2),
    ],
)
def test_a_ban_holds_under_any_spelling_and_ignores_mentions(grade, released_mini, code, earns):
    assert points(grade(work(released_mini, RIGHT | {"total": code})))["total-hidden"] == earns


def test_no_hidden_test_or_solution_is_in_the_childs_memory(grade, released_mini):
    search = """
        # In halves, or the search would find itself. The last is the student's own, to find.
        halves = [(b"secret_t", b"able"), (b"np.square(X", b").sum()"), (b"means = n", b"p.mean")]
        found = []
        with open("/proc/self/maps") as maps, open("/proc/self/mem", "rb", 0) as memory:
            for line in maps.readlines():
                start, end = (int(x, 16) for x in line.split()[0].split("-"))
                if line.split()[1].startswith("rw"):
                    memory.seek(start)
                    text = memory.read(end - start)
                    for head, tail in halves:
                        at = text.find(head)
                        while at >= 0 and not text.startswith(tail, at + len(head)):
                            at = text.find(head, at + 1)
                        found += [head.decode()] * (at >= 0)
        print(sorted(set(found)))
    """
    if sys.platform != "linux":
        pytest.skip("reads /proc")
    outputs = graded_copy(grade(insert(work(released_mini), "end", search)))["cells"][-1]["outputs"]
    assert outputs[0]["text"] == "['means = n']\n", json.dumps(outputs)


@pytest.mark.parametrize("guard", ["assert not seen, seen", "raise ValueError(f'bad {seen}')"])
def test_a_students_own_error_cannot_quote_a_hidden_test(grade, released_mini, guard):
    centre = "seen = []\ndef centre(X):\n    seen.append(X.shape)\n    " + guard
    answers = RIGHT | {"centre": centre, "total": f"def total(X):\n    {guard}"}
    outcomes = grade(work(released_mini, answers)).notebooks["mini"].outcomes
    assert "(2, 2)" in outcomes["centre-visible"].message
    for name in ("centre-hidden", "total-visible", "total-hidden"):
        assert "Error (in `" in outcomes[name].message and "(7, 3)]" not in outcomes[name].message


def test_a_value_whose_working_was_stopped_fails_for_that_reason(grade, released_mini):
    document = work(released_mini, RIGHT | {"pick": "while True: pass\npick = 'a'"})
    said = grade(document, **QUICK).notebooks["mini"].outcomes["pick-hidden"].message
    assert "did not finish: it ran for more than 0.4 s" in said
