"""Estimate the minutes that a fluent student needs for each section of a lesson.

    python -m tools.minutes [--write] source/01-svd-by-hand/01-svd-by-hand.ipynb ...

The rates, here and in `staffroom.release.minutes`, are assumptions: no student has been timed.
`--write` puts the estimates in the lesson's "About N minutes" lines, and their sum, to the
nearest five, in its opening.
"""

import argparse
import importlib
import inspect
import re
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from staffroom.release.minutes import DEMONSTRATION, cell_minutes, sections_of, write_minutes

WIDGET = 2
PENCIL_SVD, PENCIL_SVDS = 8, ("pencil_values", "pencil_vectors")

_FIGURES = re.compile(r"from lowrank\.figures import (\w+) as figures")


def _widget_calls(cells: list[NotebookNode]) -> list[str]:
    """How the calls begin that show a widget in this lesson."""
    calls = ["widgets.explore("]
    for name in _FIGURES.findall("\n".join(cell.source for cell in cells)):
        module = importlib.import_module(f"lowrank.figures.{name}")
        for function_name, function in inspect.getmembers(module, inspect.isfunction):
            if "widgets.explore(" in inspect.getsource(function):
                calls.append(f"figures.{function_name}(")
    return calls


def section_minutes(cells: list[NotebookNode]) -> list[int]:
    """One estimate for each "About N minutes" line. The first includes the lesson's opening."""
    widget_calls = _widget_calls(cells)

    def cost(cell: NotebookNode) -> int:
        usual = cell_minutes(cell)
        if usual == DEMONSTRATION and any(call in cell.source for call in widget_calls):
            return WIDGET
        return PENCIL_SVD if cell.id in PENCIL_SVDS else usual

    return [round(section.estimated) for section in sections_of(cells, cost)]


def lesson_minutes(cells: list[NotebookNode]) -> int:
    return 5 * round(sum(section_minutes(cells)) / 5)


def write_times(cells: list[NotebookNode]) -> None:
    write_minutes(cells, section_minutes(cells), lesson_minutes(cells))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("masters", nargs="+", type=Path)
    parser.add_argument("--write", action="store_true", help="put the estimates in the masters")
    arguments = parser.parse_args()
    for path in arguments.masters:
        notebook = nbformat.read(path, as_version=4)
        print(path.stem, section_minutes(notebook.cells), lesson_minutes(notebook.cells))
        if arguments.write:
            write_times(notebook.cells)
            nbformat.write(notebook, path)


if __name__ == "__main__":
    main()
