"""What a student typed into a cell of the instructor's code."""

import ast
import io
import tokenize
from contextlib import suppress
from functools import lru_cache
from operator import itemgetter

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


def new_remarks(source: str, released: str) -> list[str]:
    """The lines of `_remarks` that the released code has not."""
    given = set(_remarks(released))
    return [line for line in _remarks(source) if line not in given]


@lru_cache(maxsize=1024)
def _remarks(source: str) -> tuple[str, ...]:
    """The comments of code that parses, and each line of a string that stands alone, as one."""
    nodes = (node for statement in pycode.statements(source) for node in ast.walk(statement))
    found: list[tuple[int, str]] = []
    for value in (node.value for node in nodes if isinstance(node, ast.Expr)):
        if isinstance(value, ast.Constant) and value.value is not Ellipsis:
            lines = str(value.value).splitlines()
            found += ((value.lineno, f"# {line}") for line in lines if line.strip())
        elif isinstance(value, ast.JoinedStr):
            found.append((value.lineno, f"# {ast.unparse(value)}"))
    if "#" in source:
        with suppress(tokenize.TokenError, SyntaxError):  # in IPython's own syntax
            tokens = tokenize.generate_tokens(io.StringIO(source).readline)
            found += ((t.start[0], t.string) for t in tokens if t.type == tokenize.COMMENT)
    return tuple(" ".join(text.split()) for _, text in sorted(found, key=itemgetter(0)))
