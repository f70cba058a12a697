"""What the source and variables of the student's function say about the line where it stopped."""

import ast
import linecache
import re
from contextlib import suppress
from symtable import symtable
from types import FrameType

import numpy as np

_SHAPES_SHOWN = 4


def _does_something(statements: list[ast.stmt]) -> bool:
    def idle(statement: ast.stmt) -> bool:
        return isinstance(statement, ast.Pass | ast.Raise) or (
            isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
        )

    return not all(map(idle, statements))


def _has_a_gap(function: ast.FunctionDef, frame: FrameType) -> bool:
    """Whether it reads a name that nothing defines, as code around a missing solution does."""
    tables = [symtable(ast.unparse(function), "<cell>", "exec")]
    for table in tables:
        tables += table.get_children()
    read = {s.get_name() for table in tables[1:] for s in table.get_symbols() if s.is_global()}
    return not read <= {*frame.f_globals, *frame.f_builtins}


def beside_code(frame: FrameType, line: int) -> bool:
    """Whether the function that raises at this line has the student's code around the `raise`."""
    # The source is read because Python compiles nothing that follows a `raise`.
    lines = linecache.getlines(frame.f_code.co_filename)
    with suppress(SyntaxError, ValueError):
        for node in ast.walk(ast.parse("".join(lines))):
            if isinstance(node, ast.FunctionDef) and any(s.lineno == line for s in node.body):
                # Above an untouched `# YOUR CODE HERE`, any code came with the release.
                start = line if lines[line - 2].lstrip().startswith("#") else 0
                own = [statement for statement in node.body if statement.lineno > start]
                return _does_something(own) and not _has_a_gap(node, frame)
    return False


def shapes_on(frame: FrameType, line: int) -> str:
    """The shapes of the arrays that this line names, which NumPy's errors leave to guesswork."""
    words = re.findall(r"(?<![.\w])\w+", linecache.getline(frame.f_code.co_filename, line))
    arrays = {w: frame.f_locals[w] for w in words if type(frame.f_locals.get(w)) is np.ndarray}
    shapes = [f"`{name}` has shape {array.shape}" for name, array in arrays.items()]
    return f", where {', '.join(shapes[:_SHAPES_SHOWN])}" if shapes else ""
