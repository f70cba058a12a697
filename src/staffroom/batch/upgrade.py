"""Refuse to grade on a release whose checks use what `lowrank` no longer has."""

import ast

from staffroom.analysis import pycode
from staffroom.model.errors import StaffroomError
from staffroom.model.master import Cell, Master


def _is_outdated(cell: Cell) -> bool:
    if cell.type != "code" or not ("earlier_prompt" in cell.source or "otherwise" in cell.source):
        return False
    for node in ast.walk(pycode.parse(cell.source) or ast.Pass()):
        match node:
            case ast.keyword("earlier_prompt") | ast.Attribute(ast.Name("expect"), "otherwise"):
                return True
            case ast.ImportFrom("lowrank.checks.expect", names):
                if any(alias.name == "otherwise" for alias in names):
                    return True
    return False


def require_current_forms(masters: list[Master]) -> None:
    places = [
        f"{master.assignment} (`{'`, `'.join(cells)}`)"
        for master in masters
        if (cells := [c.id for n in master.notebooks for c in n.cells if _is_outdated(c)])
    ]
    if places:
        raise StaffroomError(
            f"Nothing was graded or changed. These releases use forms that are gone: "
            f"{'; '.join(places)}. In each master, delete the arguments `earlier=` and "
            "`earlier_prompt=`, put `expect.wanted` for `expect.otherwise`, and run `staffroom "
            "release`, then this again. Stored grades stand meanwhile, and students need no new "
            "copy."
        )
