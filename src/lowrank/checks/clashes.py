"""Explain an operator that stopped on two arrays whose shapes do not fit."""

import ast
import linecache
from contextlib import suppress
from textwrap import shorten
from traceback import FrameSummary
from types import FrameType

import numpy as np

_LONGEST_QUOTE = 60

Shape = tuple[int, ...]


def _product_fault(left: Shape, right: Shape, sliced: bool) -> str:
    if not left or not right:
        return "`@` needs two arrays, and a single number scales with `*`"
    if max(len(left), len(right)) > 2 or left[-1] == right[0]:
        return ""
    mends = {
        "with the left side transposed": left[0] == right[0] and not sliced,
        "with the right side transposed": left[-1] == right[-1],
    }
    if fitting := [mend for mend, fits in mends.items() if fits]:
        swapped = ["in the other order"] if right[-1] == left[0] else []
        return f"they would fit {', or '.join(fitting + swapped)}"
    return "the left side needs as many columns as the right side has rows"


def _entrywise_fault(operator: ast.operator, left: Shape, right: Shape, sliced: bool) -> str:
    with suppress(ValueError):
        np.broadcast_shapes(left, right)
        return ""
    if isinstance(operator, ast.Mult) and left[-1] == right[0]:
        return "`*` works entry by entry, and the matrix product is `@`"
    vector, table = sorted((left, right), key=len)
    if len(table) == 2 and vector == table[:1] and not sliced:
        return "the vector has an entry for each row, but NumPy lines it up with the columns"
    if left == right[::-1]:
        return "they would fit with one side transposed"
    return "entry by entry, the two must match"


def explain(frame: FrameType, place: FrameSummary) -> str:
    """The operation at this place, its operands' shapes and how they clash, or ""."""
    span = (place.lineno, place.colno, place.end_lineno, place.end_colno)
    # Python keeps no operand, so each is worked out again: the student's code, which may raise.
    with suppress(Exception):
        [node] = (
            node
            for node in ast.walk(ast.parse("".join(linecache.getlines(place.filename))))
            if isinstance(node, ast.BinOp)
            and (node.lineno, node.col_offset, node.end_lineno, node.end_col_offset) == span
        )
        variables = {**frame.f_globals, **frame.f_locals}
        left, right = (np.shape(eval(ast.unparse(x), variables)) for x in (node.left, node.right))
        # A slice that is missing on one side leaves sizes that agree by chance.
        sliced = any(isinstance(part, ast.Slice) for part in ast.walk(node))
        if isinstance(node.op, ast.MatMult):
            fault = _product_fault(left, right, sliced)
        else:
            fault = _entrywise_fault(node.op, left, right, sliced)
        quote = shorten(ast.unparse(node), _LONGEST_QUOTE, placeholder=" ...")
        return fault and f"`{quote}` joins shapes {left} and {right}; {fault}"
    return ""
