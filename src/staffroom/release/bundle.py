"""What a release carries so that it works by itself: part of `lowrank`, and how to start."""

from importlib.metadata import requires
from pathlib import Path

from packaging.requirements import Requirement

import lowrank
from lowrank.checks import outline
from staffroom.analysis import pycode
from staffroom.course.files import read_tree
from staffroom.model import ipynb
from staffroom.model.digests import Files
from staffroom.model.master import Master

_FOR_STUDENTS = {
    *("numpy", "scipy", "matplotlib", "pillow", "scikit-learn", "pandas"),
    *("jupyterlab", "ipython", "ipywidgets"),
}
_README = """\
Getting started

You need Python 3.11 or newer. In a terminal, in this folder:

    python -m pip install -r requirements.txt
    python -m jupyterlab

Then open {notebooks} and work from the top. After the install, nothing needs a network.
Keep the `lowrank` folder beside the notebook, which imports it.
When you reopen the notebook, run its cells from the top before you go on.
When you are done, save it and {then}
If there is a practice.html, open it in a browser for ungraded pencil questions.

{colab}
"""
_WITH_HAND_IN = """\
run `hand_in()`, near its end. That says what is left to do, or that
your work is ready, and lists the files to hand in."""
_WITH_COLAB_CELL = (
    "On Colab, open the notebook and run its first cell, which asks for this zip. Install nothing."
)
_WITHOUT_COLAB_CELL = """\
On Colab, open the notebook, upload this zip under Files, and first run this in a new cell:

    !unzip -qo {name}.zip && cp -r {name}/. ."""


def support_files(master: Master, side_files: Files) -> dict[str, bytes]:
    """Nothing, unless the assignment imports `lowrank`."""
    library = _lowrank_files(master, side_files)
    if not library:
        return {}
    needed = [x for x in requires("lowrank-course") or () if Requirement(x).name in _FOR_STUDENTS]
    return (
        library
        | _outline(master)
        | {
            "README.txt": _readme(master).encode(),
            "requirements.txt": "".join(f"{line}\n" for line in needed).encode(),
        }
    )


def _readme(master: Master) -> str:
    """It speaks only of cells that every notebook has."""
    code = ["\n".join(c.released for c in n.cells if c.type == "code") for n in master.notebooks]
    hands_in = all("hand_in(" in text for text in code)
    on_colab = all("google.colab" in text and ".zip" in text for text in code)
    return _README.format(
        notebooks=", ".join(f"{notebook.name}.ipynb" for notebook in master.notebooks),
        then=_WITH_HAND_IN if hands_in else "hand it in.",
        colab=_WITH_COLAB_CELL if on_colab else _WITHOUT_COLAB_CELL.format(name=master.assignment),
    )


def _outline(master: Master) -> dict[str, bytes]:
    """The released cells of its lessons, by which `hand_in` knows what the grader will run."""
    lessons = [each for each in master.notebooks if any(cell.judged for cell in each.cells)]
    cells = ([ipynb.with_text(cell, cell.released) for cell in each.cells] for each in lessons)
    return {outline.FILE: outline.to_json(cells)} if lessons else {}


def _lowrank_files(master: Master, side_files: Files) -> dict[str, bytes]:
    """Each imported module, with the data files that share its stem."""
    package = Path(lowrank.__file__).parent
    available = {f"lowrank/{name}": content for name, content in read_tree(package).items()}
    code = [c.released for notebook in master.notebooks for c in notebook.cells if c.type == "code"]
    code += [
        text.decode(errors="ignore") for name, text in side_files.items() if name.endswith(".py")
    ]
    shipped: dict[str, bytes] = {}
    while code:
        for module in pycode.imported_modules(code.pop()):
            parts = module.split(".")
            stems = {"/".join(parts[:length]) for length in range(1, len(parts) + 1)}
            stems |= {f"{stem}/__init__" for stem in stems}
            for name, content in available.items():
                if name.partition(".")[0] in stems and name not in shipped:
                    shipped[name] = content
                    if name.endswith(".py"):
                        code.append(content.decode())
    return dict(sorted(shipped.items()))
