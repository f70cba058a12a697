"""What a student typed into a cell of the instructor's code."""

import ast
import io
import tokenize
from contextlib import suppress
from functools import lru_cache

from staffroom.analysis import pycode


@lru_cache(maxsize=1024)
def added_to(text: str, released: str, *, only_new_names: bool = False) -> tuple[str, str]:
    """The statements typed above and below an instructor's code, less any check.

    `only_new_names` leaves out what may be an edited line of the instructor's.
    """
    known = {ast.dump(statement) for statement in pycode.statements(released)}
    taken = pycode.names(released).binds
    above, below, begun = list[str](), list[str](), False
    for statement, names in zip(pycode.statements(text), pycode.each(text), strict=True):
        binds_only_new_names = bool(names.binds) and names.binds.isdisjoint(taken)
        if pycode.is_check(statement) or ast.dump(statement) in known:
            begun = True
        elif not only_new_names or names.kind == "import" or binds_only_new_names:
            (below if begun else above).append(ast.unparse(statement))
    return "\n".join(above), "\n".join(below)


@lru_cache(maxsize=1024)
def remarks(source: str) -> frozenset[str]:
    """The comments of code that parses, and the strings that stand alone in it."""
    nodes = (node for statement in pycode.statements(source) for node in ast.walk(statement))
    alone = (node.value for node in nodes if isinstance(node, ast.Expr))
    found = [ast.unparse(v) for v in alone if isinstance(v, ast.Constant | ast.JoinedStr)]
    if "#" in source:
        with suppress(tokenize.TokenError, SyntaxError):  # in IPython's own syntax
            tokens = tokenize.generate_tokens(io.StringIO(source).readline)
            found += (token.string for token in tokens if token.type == tokenize.COMMENT)
    return frozenset(" ".join(text.split()) for text in found if text != "...")
