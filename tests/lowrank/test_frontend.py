import nbformat
from nbgrader.preprocessors import Execute
from nbgrader.utils import determine_grade

CHECK = "@check\ndef test(a):\n    expect.equal(a, 1, 'it')"


def test_not_attempted_is_plain_output_and_scores_nothing_in_stock_nbgrader():
    sources = ("from lowrank.checks import check, expect", "a = ...", CHECK, "a = 1", CHECK)
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(s) for s in sources])
    blank, solved = notebook.cells[2::2]
    for cell in (blank, solved):
        cell.metadata.nbgrader = {"grade": True, "solution": False, "points": 2}
    Execute(timeout=None).preprocess(notebook, {})
    shown, added_by_nbgrader = blank.outputs
    assert (shown.name, shown.text) == ("stdout", "○ `a` is not attempted yet.\n")
    assert added_by_nbgrader.ename == "NotAttempted"
    assert [determine_grade(cell) for cell in (blank, solved)] == [(0, 2), (2, 2)]
