"""The instructor's statements that a check needs, to be the same test outside the notebook."""

import ast
from collections.abc import Sequence
from dataclasses import dataclass

from staffroom.analysis import pycode
from staffroom.analysis.flow import Flow
from staffroom.model.errors import Refused
from staffroom.model.master import Cell


@dataclass(frozen=True)
class _Statement:
    cell: Cell
    node: ast.stmt
    names: pycode.Names
    students: bool  # whether it is the student's, or depends on what is


def _statements(cells: Sequence[Cell]) -> list[_Statement]:
    found, students = [], set[str]()
    for cell in (cell for cell in cells if cell.type == "code"):
        for node, names in zip(
            pycode.statements(cell.source), pycode.each(cell.source), strict=True
        ):
            if not pycode.is_check(node):
                theirs = cell.role == "answer" and names.kind != "import"
                theirs |= not students.isdisjoint(names.reads)
                students = students | names.binds if theirs else students - names.binds
                found.append(_Statement(cell, node, names, theirs))
    return found


def preamble(test: Cell, earlier: Sequence[Cell]) -> str:
    """Each statement above the test that binds, or may change, something that it reads."""
    statements = _statements(earlier)
    flow = Flow(s.names for s in statements if not s.students)
    needed, kept = flow.used_by(pycode.names(test.source).reads), []
    for statement in reversed(statements):
        names, cell = statement.names, statement.cell
        used = needed & names.binds
        if used and cell.role == "answer" and names.kind != "import":
            raise Refused(
                [
                    f"cell `{test.grade_id}`: it uses `{min(used)}`, which comes from the "
                    f"student's cell `{cell.grade_id}`. Make it a parameter of the check."
                ]
            )
        changed = flow.changed_by(names, surely=cell.demo)
        if not names.binds and not cell.demo:
            changed |= names.alters  # a library's own state, as in `np.random.seed(0)`
        may_bind_any = cell.role != "answer" and _imports_all(statement.node)
        if used or may_bind_any or (changed & needed and not statement.students):
            needed = (needed - used) | flow.used_by(names.reads)
            kept.append(ast.unparse(_only(statement.node, used)))
    return "\n".join(reversed(kept))


def _imports_all(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.ImportFrom) and statement.names[0].name == "*"


def _only(statement: ast.stmt, used: set[str]) -> ast.stmt:
    """An import cut down to the names in use, so that the judge loads no plotting."""
    if not isinstance(statement, ast.ImportFrom) or _imports_all(statement):
        return statement
    aliases = [alias for alias in statement.names if (alias.asname or alias.name) in used]
    return ast.ImportFrom(statement.module, aliases, statement.level)
