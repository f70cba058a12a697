"""Tie each test to the answer that it tests, and work out what it needs to run outside."""

from dataclasses import replace

from staffroom.analysis import pycode
from staffroom.analysis.preamble import preamble
from staffroom.model.errors import Refused
from staffroom.model.master import Cell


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
    derived: dict[str, str] = {}  # what provided cells make of an answer, and whose it is
    wanted: dict[str, list[str]] = {}
    faults: list[str] = []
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
        elif cell.role == "provided" and cell.type == "code":
            for names in pycode.each(cell.source):
                for name in sorted(names.reads & (binder.keys() | derived.keys())):
                    derived |= dict.fromkeys(names.binds, binder.get(name) or derived[name])
        elif cell.role == "test":
            asked = pycode.asked_for(cell.source) if uses_checks else []
            if unknown := [name for name in asked if name not in binder | derived]:
                faults.append(
                    f"cell `{cell.grade_id}`: no answer cell above it defines `{unknown[0]}`."
                )
                continue
            tested = asked or sorted(pycode.names(cell.source).reads & binder.keys())
            for name in filter(binder.__contains__, tested):
                wanted[binder[name]].append(name)
            owners = [binder.get(name) or derived[name] for name in tested]
            exercise = owners[0] if owners and latest not in owners else latest
            try:
                needs = preamble(cell, linked) if asked else None
            except Refused as refusal:
                faults += refusal.faults
                continue
            cell = replace(cell, exercise=exercise, preamble=needs)
        linked.append(cell)
    if faults:
        raise Refused(faults)
    return [
        replace(cell, defines=list(dict.fromkeys(wanted[cell.grade_id])))
        if cell.role == "answer" and cell.type == "code"
        else cell
        for cell in linked
    ]
