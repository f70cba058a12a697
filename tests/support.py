"""A tiny course, and the means to hand work in to it."""

import json
import os
import re
import shutil
import sqlite3
import subprocess
import sys
import sysconfig
from contextlib import closing
from pathlib import Path
from textwrap import dedent

from staffroom.course.files import read_tree
from staffroom.course.folder import Course
from staffroom.gradebook import assignments, releases, store

REPOSITORY = Path(__file__).parents[1]


def cell(source, kind="code", name=None, *, answer=False, points=None, locked=False, **metadata):
    task = metadata.pop("task", False)
    if answer or locked or points is not None:
        marks = {"grade_id": name, "schema_version": 3, "solution": answer, "task": task}
        marks |= {"grade": points is not None and not task, "locked": not answer}
        metadata["nbgrader"] = marks if points is None else marks | {"points": points}
    made = {"cell_type": kind, "metadata": metadata, "source": dedent(source).strip("\n")}
    made |= {"id": name} if name else {}
    return made | ({"outputs": [], "execution_count": None} if kind == "code" else {})


def notebook(cells):
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    return {"cells": cells, "metadata": {"kernelspec": kernel}, "nbformat": 4, "nbformat_minor": 5}


def save(path, document):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(document, indent=1), encoding="utf-8")
    return path


def load(path):
    document = json.loads(path.read_text(encoding="utf-8"))
    for each in document["cells"]:
        each["source"] = "".join(each["source"])
    return document


def find(document, name):
    return next(each for each in document["cells"] if each.get("id") == name)


def mini_master():
    """10 points: `centre` 1 + 2, `total` 1 + 2, the choice `pick` 2, the written `why` 2."""
    return notebook(
        [
            cell(
                "# Mini lesson\n\nCentre a table, where $\\bar{x}$ is the mean.",
                "markdown",
                "title",
            ),
            cell(
                "import numpy as np\n\nfrom lowrank.checks import cases, check, expect",
                name="setup",
                locked=True,
            ),
            cell(
                "sample = np.arange(6.0).reshape(3, 2)\nprint(sample)", name="show", tags=["demo"]
            ),
            cell("Subtract each column's mean.", "markdown", "centre-prompt"),
            cell(
                """
                def centre(X):
                    ### BEGIN SOLUTION
                    return X - X.mean(axis=0, keepdims=True)
                    ### END SOLUTION
                """,
                name="centre",
                answer=True,
            ),
            cell(
                """
                @check
                def test_centre(centre):
                    X = np.array([[1.0, 1], [3, 5]])
                    result = expect.array(centre(X), (2, 2), "the result")
                    advice = {"Subtract the mean of each column.": True}
                    expect.close(result, [[-1, -2], [1, 2]], "the result", advice)
                """,
                name="centre-visible",
                points=1,
            ),
            cell(
                """
                # Hidden tests run here.
                ### BEGIN HIDDEN TESTS
                @check
                def test_centre(centre):
                    secret_table = cases.table(7, 3, [3, 2, 1], np.random.default_rng(8675309))
                    result = expect.array(centre(secret_table + [1, 2, 3]), (7, 3), "the result")
                    advice = {"It must work on any table.": True}
                    expect.close(result, secret_table, "the result", advice)
                ### END HIDDEN TESTS
                """,
                name="centre-hidden",
                points=2,
            ),
            cell("Add up the squares of the entries.", "markdown", "total-prompt"),
            cell(
                """
                def total(X):
                    ### BEGIN SOLUTION
                    return float(np.square(X).sum())
                    ### END SOLUTION
                """,
                name="total",
                answer=True,
            ),
            cell(
                """
                @check(banned=["numpy.linalg.norm"])
                def test_total(total):
                    result = expect.number(total(np.array([[1.0, 2], [0, 3]])), "the total")
                    expect.close(result, 14, "the total", {"Square each entry first.": 6})
                """,
                name="total-visible",
                points=1,
            ),
            cell(
                """
                # Hidden tests run here.
                ### BEGIN HIDDEN TESTS
                @check(banned=["numpy.linalg.norm"])
                def test_total(total):
                    secret_table = cases.matrix(5, 4, [4, 3], np.random.default_rng(8675309))
                    advice = {"It must work on any table.": True}
                    expect.close(expect.number(total(secret_table), "it"), 25, "the total", advice)
                ### END HIDDEN TESTS
                """,
                name="total-hidden",
                points=2,
            ),
            cell(
                "Does centring change (a) the variance or (b) the mean?", "markdown", "pick-prompt"
            ),
            cell('### BEGIN SOLUTION\npick = "b"\n### END SOLUTION', name="pick", answer=True),
            cell(
                """
                @check(says="is recorded")
                def test_pick(pick):
                    expect.choice(pick, "ab")
                ### BEGIN HIDDEN TESTS
                @check
                def test_pick_is_right(pick):
                    slips = {"A shift keeps spread.": "a"}
                    expect.equal(expect.choice(pick, "ab"), "b", "it", slips)
                ### END HIDDEN TESTS
                """,
                name="pick-hidden",
                points=2,
            ),
            cell("Why centre before PCA?", "markdown", "why-prompt"),
            cell(
                """
                Otherwise the first direction points at the mean.

                === BEGIN MARK SCHEME ===
                One point for the mean, and one for what it does to the first direction.
                === END MARK SCHEME ===
                """,
                "markdown",
                "why",
                answer=True,
                points=2,
            ),
            cell("That is the end of the lesson.", "markdown", "end"),
        ]
    )


def _bank(name, right, wrong):
    answers = [f"# %% right: {code}\ndef {name}(X):\n    return {code}" for code in right] + [
        f"# %% wrong: {code}\n# hint: {hint}\ndef {name}(X):\n    return {code}"
        for code, hint in wrong.items()
    ]
    return "\n\n\n".join(["import numpy as np", *answers])


MINI_BANK = {
    "centre": _bank(
        "centre",
        ["X - np.mean(X, 0)", "[row - sum(X) / len(X) for row in X]"],
        {
            "X": "each column",
            "X - X.mean()": "each column",
            "None": "return",
            "X - [2, 2]": "stopped",
        },
    ),
    "total": _bank(
        "total",
        ["np.trace(X.T @ X)", "sum(x * x for x in X.flat)"],
        {"X.sum()": "Square", "14": "any table", "np.linalg.norm(X) ** 2": "rules", "X": "single"},
    ),
}
RIGHT = {
    "centre": "def centre(X):\n    means = np.mean(X, axis=0)\n    return X - means",
    "total": "def total(X):\n    return (X * X).sum()",
    "pick": 'pick = "b"',
    "why": "The mean would pass for a direction of spread.",
}
WRONG = {
    "centre": "def centre(X):\n    return X - X.mean()",
    "total": "def total(X):\n    return X.sum()",
    "pick": 'pick = "a"',
    "why": "It looks tidier.",
}


def write_mini(root, master=None):
    """Put the assignment `mini` and its bank into a course folder."""
    save(root / "source/mini/mini.ipynb", master or mini_master())
    (root / "answers/mini").mkdir(parents=True, exist_ok=True)
    for name, text in MINI_BANK.items():
        (root / f"answers/mini/{name}.py").write_text(text)


def upgrade_masters(root):
    """The changelog's upgrade step, up to the release that ends it."""
    for path in root.glob("source/*/*.ipynb"):
        document = load(path)
        for each in document["cells"]:
            text = each["source"].replace("expect.otherwise", "expect.wanted")
            each["source"] = re.sub(r"(?m)^ *earlier(_prompt)?=.*,\n", "", text)
        save(path, document)


def work(root, answers=RIGHT, assignment="mini", name=None):
    """The released notebook with these answers typed in, by cell id."""
    document = load(root / "release" / assignment / f"{name or assignment}.ipynb")
    for cell_id, text in answers.items():
        find(document, cell_id)["source"] = text
    return document


def hand_in(root, student, answers=RIGHT, assignment="mini"):
    path = root / "submitted" / student / assignment / f"{assignment}.ipynb"
    return save(path, work(root, answers, assignment))


def run(root, module, *arguments, fails=False, **options):
    """Run a command in a course folder, and return all that it printed."""
    command = [sys.executable, "-m", module, *map(str, arguments)]
    done = subprocess.run(command, cwd=root, capture_output=True, text=True, **options)
    output = done.stdout + done.stderr
    assert bool(done.returncode) == fails, output
    assert module != "staffroom" or "Traceback" not in output, output
    return output


def staffroom(root, *arguments, **options):
    return run(root, "staffroom", *arguments, **options)


def query(root, sql, *parameters):
    with closing(sqlite3.connect(root / "gradebook.db", timeout=60)) as db, db:
        return db.execute(sql, parameters).fetchall()


_GRADES = """FROM grade g JOIN base_cell c ON c.id = g.cell_id
    JOIN submitted_notebook n ON n.id = g.notebook_id
    JOIN submitted_assignment s ON s.id = n.assignment_id"""


def auto_scores(root):
    """{student: {grade id: automatic score}}, straight from the gradebook."""
    scores = {}
    for student, name, score in query(root, f"SELECT s.student_id, c.name, auto_score {_GRADES}"):
        scores.setdefault(student, {})[name] = score
    return scores


def with_blanks_zeroed(root):
    """The same, once a marker has confirmed the blank answers that stock nbgrader scores unseen."""
    scores = auto_scores(root)
    for student, stored in query(root, "SELECT student, outcomes FROM staffroom_result"):
        for outcomes in json.loads(stored).values():
            scores[student] |= {n: 0 for n, o in outcomes.items() if o["status"] == "maybe-blank"}
    return scores


def mark(root, student, name, score):
    """Enter a manual mark, as Formgrader does."""
    query(
        root,
        "UPDATE grade SET manual_score = ?, needs_manual_grade = 0 WHERE id IN "
        f"(SELECT g.id {_GRADES} WHERE s.student_id = ? AND c.name = ?)",
        score,
        student,
        name,
    )


def state(root):
    """Everything in the gradebook, and every graded notebook."""
    tables = [
        name for (name,) in query(root, "SELECT name FROM sqlite_master WHERE type = 'table'")
    ]
    rows = {table: sorted(query(root, f"SELECT * FROM {table}"), key=repr) for table in tables}
    return rows, read_tree(root / "autograded")


def stock_scores(root, assignments):
    """Scores from nbgrader with no configuration, on a copy of source/ and submitted/."""
    copy = root.with_name("stock")
    shutil.copytree(
        root,
        copy,
        ignore=shutil.ignore_patterns(
            "nbgrader_config.py", "gradebook.db", "release", "autograded"
        ),
    )
    environment = os.environ | {
        "PATH": sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]
    }
    for name in assignments:
        run(copy, "nbgrader", "generate_assignment", name, env=environment)
        run(copy, "nbgrader", "autograde", name, env=environment)
    return auto_scores(copy)


def released_rules(root):
    with store.connect(Course(root)) as db:
        return releases.rules(db, assignments.released(db)[0], Course(root).limits)


def points(result):
    """{grade id: automatic score} of a result that must not be held."""
    assert not result.held, result.held
    notebooks = result.notebooks.values()
    return {name: o.score for graded in notebooks for name, o in graded.outcomes.items()}


def graded_copy(result, name="mini"):
    return json.loads(result.notebooks[name].content)


def insert(document, after, *cells):
    place = document["cells"].index(find(document, after)) + 1
    document["cells"][place:place] = [cell(c) if isinstance(c, str) else c for c in cells]
    return document


def remove(document, *names):
    document["cells"] = [each for each in document["cells"] if each.get("id") not in names]
    return document


def without_metadata(document):
    cells = [cell("", each["cell_type"]) | {"source": each["source"]} for each in document["cells"]]
    return {"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 2}


FULL = {
    "centre-visible": 1,
    "centre-hidden": 2,
    "total-visible": 1,
    "total-hidden": 2,
    "pick-hidden": 2,
    "why": None,
}
NOTHING = dict.fromkeys(FULL, 0) | {"why": None}
