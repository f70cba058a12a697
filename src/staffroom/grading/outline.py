"""What grading works out from a master's code alone, once for all submissions."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile

from lowrank.student_ids import STUDENT_ID, plain_id
from staffroom.analysis import pycode
from staffroom.analysis.preamble import preamble
from staffroom.model.master import Cell, Notebook


@dataclass(frozen=True)
class Test:
    names: frozenset[str]  # those that it takes from the notebook
    functions: frozenset[str]  # those of them that its own exercise defines as functions
    of_a_value: bool  # whether it takes a choice, a number or other data, which gets one try
    preamble: str
    visible_lines: int  # how many of its first lines students were given


@dataclass(frozen=True)
class Outline:
    tests: dict[str, Test]  # by grade id
    graded: frozenset[str]  # all that the solutions bind
    functions: frozenset[str]  # those of them that tests take as functions
    asked_for: frozenset[str]  # all that tests take from answers
    guarded_modules: list[str] | None  # None unless a test runs beside the student's code
    mentioned: frozenset[str]  # the strings and the imports in its code
    used_by_solutions: list[str]  # the modules, of those that it imports
    bound_by_solutions: list[str]  # unlike `graded`, with what they import
    solutions_id: str


MAX_KNOWN = 200
_known: dict[object, Outline] = {}


def outline_of(notebook: Notebook) -> Outline:
    code = (cell for cell in notebook.cells if cell.type == "code")
    key = tuple((c.grade_id, c.role, c.demo, c.judged, c.source, c.released) for c in code)
    if key not in _known:
        if len(_known) > MAX_KNOWN:
            _known.clear()
        _known[key] = _outline(notebook)
    return _known[key]


def _outline(notebook: Notebook) -> Outline:
    answers = [cell for cell in notebook.with_role("answer") if cell.type == "code"]
    solved = [s for cell in answers for s in pycode.each(cell.source) if s.kind != "import"]
    graded = frozenset().union(*(statement.binds for statement in solved))
    functions = frozenset().union(*(s.binds for s in solved if s.kind == "definition"))
    defines = {cell.exercise: cell.defines for cell in answers}
    tests = {}
    for place, cell in enumerate(notebook.cells):
        if cell.role == "test":
            asked = pycode.asked_for(cell.source) if cell.judged else None
            names = frozenset(asked or pycode.names(cell.source).reads)
            tests[cell.grade_id] = Test(
                names,
                names & functions & set(defines.get(cell.exercise, ())),
                bool(names & graded - functions),
                preamble(cell, notebook.cells[:place]) if cell.judged else "",
                _visible_lines(cell),
            )
    in_child = [cell for cell in notebook.with_role("test") if not cell.judged]
    trusted = in_child + notebook.with_role("provided")
    modules = sorted({m for cell in trusted for m in pycode.imported_modules(cell.source)})
    asked_for = frozenset().union(*defines.values())
    return Outline(
        tests=tests,
        graded=graded,
        functions=functions & asked_for,
        asked_for=asked_for,
        guarded_modules=modules if in_child else None,
        mentioned=_mentioned(notebook),
        used_by_solutions=_used_by(answers, notebook),
        bound_by_solutions=sorted({n for cell in answers for n in pycode.names(cell.source).binds}),
        solutions_id=_solutions_id(answers),
    )


def _used_by(answers: list[Cell], notebook: Notebook) -> list[str]:
    read = frozenset().union(*(s.reads for cell in answers for s in pycode.each(cell.source)))
    modules: set[str] = set()
    for node in _nodes(notebook):
        for alias in node.names if isinstance(node, pycode.Import) else ():
            if (alias.asname or alias.name).partition(".")[0] in (*read, "*"):
                package = getattr(node, "module", None)
                modules |= {package, f"{package}.{alias.name}"} if package else {alias.name}
    return sorted(modules)


def _nodes(notebook: Notebook) -> Iterator[ast.AST]:
    sources = (cell.source for cell in notebook.cells if cell.type == "code")
    return (n for source in sources for s in pycode.statements(source) for n in ast.walk(s))


def _mentioned(notebook: Notebook) -> frozenset[str]:
    sources = [cell.source for cell in notebook.cells if cell.type == "code"]
    nodes = _nodes(notebook)
    strings = (n.value for n in nodes if isinstance(n, ast.Constant) and isinstance(n.value, str))
    return frozenset(strings).union(*map(pycode.imported_modules, sources))


def _visible_lines(test: Cell) -> int:
    """What follows a hidden part may use its values, and so counts as hidden."""
    pairs = zip(test.source.splitlines(), test.released.splitlines(), strict=False)
    return sum(1 for _ in takewhile(lambda pair: pair[0].rstrip() == pair[1].rstrip(), pairs))


def _solutions_id(answers: list[Cell]) -> str:
    """Students may have seen it, with its numbers and their answer, in a worked solution."""
    for cell in answers:
        for statement in pycode.statements(cell.source):
            match statement:
                case ast.Assign([ast.Name(name)], ast.Constant(value)) if name == STUDENT_ID:
                    return plain_id(value)
    return ""
