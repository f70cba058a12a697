"""Tests that no solution in the master can vouch for, as in a course that keeps those elsewhere."""

import ast
import textwrap

from staffroom.analysis import pycode
from staffroom.model.master import Cell, Master
from staffroom.release.markers import Markers

SUBJECT = "its tests have no solutions"


def _is_placeholder(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.Assign | ast.Return | ast.Expr):
        value = statement.value
        return isinstance(value, ast.Constant) and value.value in (None, ...)
    return isinstance(statement, ast.Pass | ast.Raise)


def _has_a_solution(cell: Cell, markers: Markers) -> bool:
    regions = map(textwrap.dedent, markers.regions(cell.source, "solution"))
    return any(
        pycode.parse(region) is None or not all(map(_is_placeholder, pycode.statements(region)))
        for region in regions
    )


def tests_without_solutions(master: Master) -> list[str]:
    """Their grade ids. An answer cell with no markers may be a solution, or only a stub."""
    cells, markers = [c for n in master.notebooks for c in n.cells], Markers.of(master)
    solved = {c.exercise for c in cells if c.role == "answer" and _has_a_solution(c, markers)}
    return [c.grade_id for c in cells if c.role == "test" and c.exercise not in solved]
