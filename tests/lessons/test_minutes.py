"""A lesson's sections, its opening and the README give one time."""

import re

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell
from support import REPOSITORY

from staffroom.release import skips
from staffroom.release.minutes import LESSON_TIME, SECTION_TIME
from tools import minutes

README = (REPOSITORY / "README.md").read_text()
LISTED = re.findall(r"^\| \[.*?\]\(release/([^/]+)/[^|]*\| (\d+) \|", README, re.MULTILINE)


@pytest.mark.parametrize(("name", "listed"), LISTED)
def test_the_sections_add_up_to_the_opening_and_the_readme(name, listed):
    cells = nbformat.read(REPOSITORY / "source" / name / f"{name}.ipynb", 4).cells
    prose = "\n".join(cell.source for cell in cells)
    assert LESSON_TIME.findall(prose) == [listed]
    assert abs(sum(map(int, SECTION_TIME.findall(prose))) - int(listed)) < 3


def test_reading_and_work_are_counted_and_hints_are_not():
    answer = {"nbgrader": {"solution": True}}
    words = "word " * 300
    cells = [
        new_markdown_cell(f"**Time:** about 90 minutes. {words}"),
        new_markdown_cell(f"*About 9 minutes*\n<details><summary>Hint 1{words}</details>"),
        new_code_cell("def f():\n### BEGIN SOLUTION\na\nb\n### END SOLUTION", metadata=answer),
        new_markdown_cell("*About 1 minutes*"),
        new_markdown_cell(words, metadata=answer),
        new_code_cell("widgets.explore(draw)", metadata={"tags": ["demo"]}),
    ]
    minutes.write_times(cells)
    prose = "\n".join(cell.source for cell in cells)
    assert SECTION_TIME.findall(prose) == ["7", "8"]
    assert LESSON_TIME.findall(prose) == ["15"]


def test_a_skip_shortens_its_own_section_and_the_whole():
    name = "06-wine-and-iris"
    master = nbformat.read(REPOSITORY / "source" / name / f"{name}.ipynb", 4)

    def stated():
        prose = "\n".join(cell.source for cell in master.cells)
        return [*map(int, SECTION_TIME.findall(prose))], int(LESSON_TIME.search(prose)[0])

    whole, whole_total = stated()
    skips.apply([master], ["best_pair"])
    left, total = stated()
    assert left[:-1] == whole[:-1] and 0 < left[-1] < whole[-1]
    assert total < whole_total and abs(total - sum(left)) < 3
