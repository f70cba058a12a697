"""What the source and variables of the student's function say about the line where it stopped."""

import ast
import linecache
import re
from contextlib import suppress
from types import FrameType

import numpy as np

_SHAPES_SHOWN = 4


def _is_scaffold(statement: ast.stmt) -> bool:
    """A docstring, `pass`, or a `return` of bare names: what a release may put around the gap."""
    match statement:
        case ast.Pass() | ast.Expr(ast.Constant()) | ast.Return(ast.Name()):
            return True
        case ast.Return(ast.Tuple(items)):
            return all(isinstance(item, ast.Name) for item in items)
    return isinstance(statement, ast.Raise)


def beside_code(frame: FrameType, line: int) -> bool:
    """Whether the function that raises at this line has code of its own around the `raise`."""
    with suppress(SyntaxError, ValueError):
        # The source is read because Python compiles nothing that follows a `raise`.
        for node in ast.walk(ast.parse("".join(linecache.getlines(frame.f_code.co_filename)))):
            if isinstance(node, ast.FunctionDef) and any(s.lineno == line for s in node.body):
                return not all(map(_is_scaffold, node.body))
    return False


def shapes_on(frame: FrameType, line: int) -> str:
    """The shapes of the arrays that this line names, which NumPy's errors leave to guesswork."""
    words = re.findall(r"(?<![.\w])\w+", linecache.getline(frame.f_code.co_filename, line))
    arrays = {w: frame.f_locals[w] for w in words if type(frame.f_locals.get(w)) is np.ndarray}
    shapes = [f"`{name}` has shape {array.shape}" for name, array in arrays.items()]
    return f", where {', '.join(shapes[:_SHAPES_SHOWN])}" if shapes else ""
