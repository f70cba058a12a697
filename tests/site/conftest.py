import shutil
from contextlib import chdir

import pytest
import small_lesson
from click.testing import CliRunner
from support import REPOSITORY, cell, find, insert, load, save, write_mini

from staffroom.cli import main

OPENING = r"""
# Mini lesson

**You will learn to**

- centre a table;
- add up its squares.

## 1. Centring

Take the mean away:

$$X_c = X - \mu.$$

Its size is then

$$\lVert X_c \rVert_F.$$

![A picture on the web](https://example.org/tracker.png)

```{include} ../../gradebook.db
```

**Predict** the largest entry.
"""
FOLD = "<details><summary>Check your prediction</summary>\n\n{}\n\n</details>\n\n{}"
SETTINGS = """
timezone = "Europe/Paris"
[due]
mini = "2027-02-05 17:00"
[site]
url = "https://example.org/pca/"
github = "example/pca"
"""


def _demo(name, source, *tags):
    return cell(source, name=name, tags=["demo", *tags])


def _lesson():
    """The small lesson, with the set-up of a real one, and with something of each kind to hide."""
    document = small_lesson.master()
    document["metadata"]["staffroom"] = {"lesson": "mini"}
    real = load(REPOSITORY / "source/02-pca-from-scratch/02-pca-from-scratch.ipynb")
    on_colab = find(real, "setup")["source"].partition("import numpy")[0]
    on_colab = on_colab.replace("02-pca-from-scratch", "mini")
    find(document, "setup")["source"] = on_colab + small_lesson.SET_UP.partition("\n")[2]
    find(document, "title").update(source=OPENING, metadata={"tags": ["formula-2"]})
    insert(document, "show", cell(FOLD.format("It is five. " * 70, ""), "markdown", "fold"))
    document["cells"] += [
        _demo("tagged", "print('TAGGED' + 'OUTPUT')", "Private"),
        _demo("picked", "copied = pick.upper()\nprint('PICKED' + copied)"),
        _demo("copied", "print('COPIED' + copied)"),
        _demo("personal", "print('PERSONAL' + str(mine.n))"),
        cell("print('UNTAGGED' + 'OUTPUT')", name="untagged"),
        cell("TAGGEDPROSE", "markdown", "prose", tags=["private"]),
        cell(FOLD.format("TAGGEDFOLD", "Beside it."), "markdown", "folded", tags=["private-fold"]),
        cell("## Takeaways\n\n- Centre first.", "markdown", "takeaways"),
    ]
    return document


def _run(root, *arguments, fails=False):
    with chdir(root):
        done = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert bool(done.exit_code) == fails, done.output
    return done.output


@pytest.fixture(scope="session")
def run():
    """Run a command in this process, and return all that it printed."""
    return _run


@pytest.fixture(scope="session")
def published(tmp_path_factory):
    """A lesson, an exam that began as its copy, and their site. Shared, so never change it."""
    root = tmp_path_factory.mktemp("site")
    write_mini(root, _lesson())
    exam = _lesson() | {"cells": [cell("EXAMQUESTION", "markdown", "question")]}
    answer = "=== BEGIN MARK SCHEME ===\nOne point for naming the otter.\n=== END MARK SCHEME ==="
    exam["cells"].append(cell(answer, "markdown", "otter", answer=True, points=1))
    save(root / "source/resit/resit.ipynb", exam)
    shutil.copy(REPOSITORY / "nbgrader_config.py", root)
    (root / "course.toml").write_text(f'{SETTINGS}[gate]\nmini = "lenient"\n')
    (root / "questions").mkdir()
    (root / "questions/mini.py").write_text(TEMPLATES)
    _run(root, "release")
    save(root / "source/next/next.ipynb", exam | {"metadata": {"staffroom": {"lesson": "next"}}})
    (root / "said.txt").write_text(_run(root, "site"), "utf-8")
    return root


@pytest.fixture
def copy(published, tmp_path):
    return shutil.copytree(published, tmp_path / "course")


TEMPLATES = """
from staffroom.questions import Number, Problem, Slip, template


def _doubling(draw, words):
    n = draw.integer(3, 5000)
    slip = Slip("not doubled", n, "Double it.")
    part = Number("The result", 2 * n, slip, check=lambda n: n + n)
    return Problem(f"{words} $<<n>>$.", part, working="It is $<<2 * n>>$.", values=locals())


@template("Doubling")
def public(draw):
    return _doubling(draw, "Double")


@template("Llamas", exam=True)
def llamas(draw):
    return _doubling(draw, "Count the ears on a herd of llamas that numbers")
"""
