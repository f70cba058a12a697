"""An author's slips in checks that the solution passes all the same, so only reading finds them."""

import ast
import pkgutil
from collections.abc import Iterator

from staffroom.analysis import pycode
from staffroom.model.master import Cell, Notebook
from staffroom.release.findings import Finding
from staffroom.release.markers import Markers

# These only return a truth value, unlike their namesakes in `expect` and `np.testing`.
_COMPARISONS = {"allclose", "isclose", "array_equal", "equals", "near", "isinstance"}

Slip = tuple[str, str]  # what accepting it covers, and what to tell the author


def silent_slips(notebook: Notebook, markers: Markers) -> Iterator[Finding]:
    if not any(cell.judged for cell in notebook.cells):
        return
    code = [cell for cell in notebook.cells if cell.type == "code"]
    read = {name for cell in code for each in pycode.each(cell.source) for name in each.reads}
    checked = {cell.exercise for cell in code if cell.judged}
    for cell in code:
        if cell.role == "test":
            for subject, text in (
                *_tests_never_run(cell, read),
                *_unused_comparisons(cell),
                *_unknown_bans(cell),
                *_excess_points(cell),
                *_left_in_view(cell, markers),
            ):
                where = f"cell `{cell.grade_id}`"
                yield Finding("suspect", f"{where}: {text}", f"{subject} in {where}")
        elif cell.role == "answer" and cell.exercise in checked:
            yield from _lost_signature(cell, markers)


def _called(call: ast.Call) -> str:
    """`f` for each of `f(...)` and `module.f(...)`."""
    return str(getattr(call.func, "id", getattr(call.func, "attr", "")))


def _arguments(source: str, function: str, keyword: str) -> Iterator[ast.expr]:
    """What the checks in this code pass under that keyword to that function."""
    for check in pycode.checks(source):
        for node in ast.walk(check):
            if isinstance(node, ast.Call) and _called(node) == function:
                yield from (each.value for each in node.keywords if each.arg == keyword)


def _tests_never_run(cell: Cell, read: set[str]) -> Iterator[Slip]:
    for statement in pycode.statements(cell.source):
        match statement:
            case ast.FunctionDef(name, decorator_list=[]) if name.startswith("test"):
                if name not in read:
                    yield f"`{name}`", f"`{name}` never runs. Put `@check` above it."


def _steps(node: ast.AST) -> Iterator[ast.expr]:
    """Expressions that stand as statements, except where they may be meant to raise."""
    for child in ast.iter_child_nodes(node):
        match child:
            case ast.Expr(value):
                yield value
            case ast.With([ast.withitem(ast.Call() as call)]) if _called(call) == "raises":
                pass
            case ast.stmt() if not isinstance(child, ast.Try):
                yield from _steps(child)


def _unused_comparisons(cell: Cell) -> Iterator[Slip]:
    for check in pycode.checks(cell.source):
        for step in _steps(check):
            asks = isinstance(step, ast.Call) and _called(step) in _COMPARISONS
            if asks or isinstance(step, ast.Compare):
                quoted = f"`{ast.unparse(step)}`"
                yield quoted, f"{quoted} fails nobody. Put `assert` before it."


def _exists(dotted: str) -> bool:
    try:
        pkgutil.resolve_name(dotted)
    except (ImportError, AttributeError, ValueError):
        return False
    return True


def _unknown_bans(cell: Cell) -> Iterator[Slip]:
    for banned in _arguments(cell.source, "check", "banned"):
        for node in banned.elts if isinstance(banned, ast.List | ast.Tuple) else [banned]:
            match node:
                case ast.Constant(str(name)) if not _exists(name):
                    yield (
                        f"the ban on `{name}`",
                        f"the ban on `{name}` names nothing that is installed. Spell it in full, "
                        "as in `numpy.linalg.svd` or `builtins.sorted`.",
                    )


def _excess_points(cell: Cell) -> Iterator[Slip]:
    for points in _arguments(cell.source, "choices", "points"):
        match points:
            case ast.Constant(int(most) | float(most)) if most > (cell.points or 0):
                yield (
                    f"`points={most}`",
                    f"`points={most}` is more than the cell's {cell.points:g}, so a partly right "
                    "choice would earn too much.",
                )


def _left_in_view(cell: Cell, markers: Markers) -> Iterator[Slip]:
    remedy = "Put it between `### {}` and `### {}`.".format(*markers.pairs["hidden test"])
    for check in pycode.checks(cell.released):
        gives_the_key = any(_arguments(ast.unparse(check), "choices", "right"))
        if check.name.endswith("_hidden") or (gives_the_key and cell.points):
            yield f"the visible `{check.name}`", f"students can read `{check.name}`. {remedy}"


def _lost_signature(cell: Cell, markers: Markers) -> Iterator[Finding]:
    defines = any(isinstance(each, pycode.Definition) for each in pycode.statements(cell.source))
    if defines and not markers.opens(cell.source, "solution"):
        yield Finding(
            "odd",
            f"cell `{cell.grade_id}` has no `{markers.pairs['solution'][0]}`, so students get none "
            "of it, not even its `def` or `class` line.",
        )
