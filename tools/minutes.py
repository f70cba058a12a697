"""Estimate the minutes that a fluent student needs for each section of a lesson.

    python -m tools.minutes [--write] source/01-svd-by-hand/01-svd-by-hand.ipynb ...

The rates below are assumptions: no student has been timed. `--write` puts the estimates in the
lesson's "About N minutes" lines, and their sum, to the nearest five, in its opening.
"""

import argparse
import importlib
import inspect
import re
from pathlib import Path

import nbformat
from nbformat import NotebookNode

WORDS_A_MINUTE = 150
DEMONSTRATION, WIDGET = 1, 2
FUNCTION, SOLUTION_LINE = 3, 1
CHOICE, NUMBER, WRITTEN = 2, 4, 6
PENCIL_SVD, PENCIL_SVDS = 8, ("pencil_values", "pencil_vectors")

SECTION_TIME = re.compile(r"^\*About (\d+) minutes", re.MULTILINE)
LESSON_TIME = re.compile(r"(?<=\*\*Time:\*\* about )\d+")
_HINT = re.compile(r"<details><summary>Hint.*?</details>", re.DOTALL)
_SOLUTION = re.compile(r"### BEGIN SOLUTION\n(.*?)\n *### END SOLUTION", re.DOTALL)
_FIGURES = re.compile(r"from lowrank\.figures import (\w+) as figures")
_BACK_MATTER = re.compile(r"^(### Notation|## Going further).*", re.MULTILINE | re.DOTALL)


def _widget_calls(cells: list[NotebookNode]) -> list[str]:
    """How the calls begin that show a widget in this lesson."""
    calls = ["widgets.explore("]
    for name in _FIGURES.findall("\n".join(cell.source for cell in cells)):
        module = importlib.import_module(f"lowrank.figures.{name}")
        for function_name, function in inspect.getmembers(module, inspect.isfunction):
            if "widgets.explore(" in inspect.getsource(function):
                calls.append(f"figures.{function_name}(")
    return calls


def _answer_minutes(cell: NotebookNode) -> int:
    if cell.cell_type == "markdown":
        return WRITTEN
    if cell.id == "student_id":
        return 0
    if cell.id in PENCIL_SVDS:
        return PENCIL_SVD
    solution = "\n".join(_SOLUTION.findall(cell.source))
    if re.search(r"^def ", cell.source, re.MULTILINE):
        return FUNCTION + SOLUTION_LINE * sum(bool(line.strip()) for line in solution.splitlines())
    return CHOICE if re.fullmatch(r'\w+ = "\w"', solution) else NUMBER


def section_minutes(cells: list[NotebookNode]) -> list[int]:
    """One estimate for each "About N minutes" line. The first includes the lesson's opening."""
    widget_calls = _widget_calls(cells)
    parts = [0.0]
    for cell in cells:
        if cell.metadata.get("nbgrader", {}).get("solution"):
            parts[-1] += _answer_minutes(cell)
        elif cell.cell_type == "markdown":
            prose = _BACK_MATTER.sub("", _HINT.sub("", cell.source))
            first, *later = SECTION_TIME.split(prose)[::2]
            parts[-1] += len(first.split()) / WORDS_A_MINUTE
            parts += [len(text.split()) / WORDS_A_MINUTE for text in later]
        elif "demo" in cell.metadata.get("tags", []):
            is_widget = any(call in cell.source for call in widget_calls)
            parts[-1] += WIDGET if is_widget else DEMONSTRATION
    return [round(part) for part in (sum(parts[:2]), *parts[2:])]


def lesson_minutes(cells: list[NotebookNode]) -> int:
    return 5 * round(sum(section_minutes(cells)) / 5)


def write_times(cells: list[NotebookNode]) -> None:
    sections, total = iter(section_minutes(cells)), lesson_minutes(cells)
    for cell in cells:
        cell.source = SECTION_TIME.sub(lambda _: f"*About {next(sections)} minutes", cell.source)
        cell.source = LESSON_TIME.sub(str(total), cell.source)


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
