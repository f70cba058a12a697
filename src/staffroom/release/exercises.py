"""Tie each test to the answer that it tests, and work out what it needs to run outside."""

import ast
from dataclasses import replace

from staffroom.model import pycode
from staffroom.model.errors import Refused
from staffroom.model.master import Cell


def _asked_for(test: Cell) -> list[str]:
    """The student's names that a cell's `@check` functions take."""
    checks = [s for s in pycode.statements(test.source) if pycode.is_check(s)]
    return [arg.arg for s in checks if isinstance(s, ast.FunctionDef) for arg in s.args.args]


def _preamble(test: Cell, earlier: list[Cell]) -> str:
    """The instructor's earlier statements that the test depends on."""
    needed, kept = set(pycode.names(test.source).reads), []
    for cell in reversed(earlier):
        for statement in reversed(pycode.statements(cell.source) if cell.type == "code" else []):
            names = pycode.names_in([statement])
            used = needed & names.binds
            if not used or pycode.is_check(statement):
                continue
            if cell.role == "answer" and not isinstance(statement, pycode.Import):
                raise Refused(
                    [
                        f"cell `{test.grade_id}`: it uses `{min(used)}`, which comes from the "
                        f"student's cell `{cell.grade_id}`. Make it a parameter of the check."
                    ]
                )
            needed = (needed - used) | names.reads
            kept.append(ast.unparse(_only(statement, used)))
    return "\n".join(reversed(kept))


def _only(statement: ast.stmt, used: set[str]) -> ast.stmt:
    """An import cut down to the names in use, so that the judge loads no plotting."""
    if not isinstance(statement, ast.ImportFrom):
        return statement
    aliases = [alias for alias in statement.names if (alias.asname or alias.name) in used]
    return ast.ImportFrom(statement.module, aliases, statement.level)


def link_exercises(cells: list[Cell]) -> list[Cell]:
    """Fill in each cell's `exercise`, `defines` and `preamble`."""
    uses_checks = any(
        module.startswith("lowrank")
        for cell in cells
        if cell.type == "code"
        for module in pycode.imported_modules(cell.source)
    )
    linked: list[Cell] = []
    binder: dict[str, str] = {}
    wanted: dict[str, list[str]] = {}
    latest = ""
    for cell in cells:
        if cell.role in ("answer", "task"):
            cell = replace(cell, exercise=cell.grade_id)
        if cell.role == "answer" and cell.type == "code":
            own = [s for s in pycode.statements(cell.source) if not isinstance(s, pycode.Import)]
            binder |= dict.fromkeys(pycode.names_in(own).binds, cell.grade_id)
            wanted[cell.grade_id] = [
                s.name for s in pycode.statements(cell.released) if isinstance(s, pycode.Definition)
            ]
            latest = cell.grade_id
        elif cell.role == "test":
            asked = _asked_for(cell) if uses_checks else []
            if unknown := [name for name in asked if name not in binder]:
                raise Refused(
                    [f"cell `{cell.grade_id}`: no answer cell above it defines `{unknown[0]}`."]
                )
            tested = asked or sorted(pycode.names(cell.source).reads & binder.keys())
            for name in tested:
                wanted[binder[name]].append(name)
            owners = [binder[name] for name in tested]
            exercise = owners[0] if owners and latest not in owners else latest
            preamble = _preamble(cell, linked) if asked else None
            cell = replace(cell, exercise=exercise, preamble=preamble)
        linked.append(cell)
    return [
        replace(cell, defines=list(dict.fromkeys(wanted[cell.grade_id])))
        if cell.role == "answer" and cell.type == "code"
        else cell
        for cell in linked
    ]
