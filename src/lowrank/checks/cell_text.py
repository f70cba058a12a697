"""What a code cell's text says: the names that it sets and reads, and whose cell it is."""

import ast
import re
import symtable
import warnings
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from textwrap import shorten

# The release puts this line into the lesson's own cells. In a fresh kernel nothing of ours has
# been imported, and importing it here would make Colab suggest installing a stranger's package.
GUARD = (
    'if "check" not in dir(): '
    'raise __import__("IPython").core.error.UsageError("Run the cells above first.")\n'
)
# JupyterLab and Notebook 7 show a folded cell's first line. Colab shows what follows this mark.
TITLE = "# @title"
# The site's copy of a notebook has these lines in its set-up, in the branch that Colab takes.
DOWNLOAD = """\
    if not glob(f"{lesson_name}*.zip"):  # this copy gets the zip from the course's site
        from urllib.request import urlopen

        try:
            zip_bytes = urlopen("ADDRESS", timeout=60).read()
            with open(f"{lesson_name}.zip", "wb") as zip_file:
                zip_file.write(zip_bytes)
        except OSError as download_error:
            print(f"The zip could not be downloaded ({download_error}).")
"""

_ANY_DOWNLOAD = re.compile(re.escape(DOWNLOAD).replace("ADDRESS", r'https?://[^\s"]+'))
_LONGEST_QUOTE = 60
_SETS_A_NAME = re.compile(r"^[ \t]*def +(\w+)|^(\w+) *=", re.MULTILINE)


@dataclass(frozen=True)
class Statement:
    node: ast.stmt
    sets: frozenset[str]
    reads: frozenset[str]  # global names, inside its functions too

    @property
    def imports(self) -> bool:
        return isinstance(self.node, ast.Import | ast.ImportFrom)

    @property
    def tests(self) -> tuple[str, ...]:
        """The parameters of a `@check` function."""
        if not isinstance(self.node, ast.FunctionDef):
            return ()
        if all(_called(decorator) != "check" for decorator in self.node.decorator_list):
            return ()
        return tuple(parameter.arg for parameter in self.node.args.args)


def _called(node: ast.expr) -> str:
    """`f` for each of `f`, `f(...)` and `module.f(...)`."""
    node = node.func if isinstance(node, ast.Call) else node
    return str(getattr(node, "id", getattr(node, "attr", "")))


def _global_reads(table: symtable.SymbolTable) -> Iterator[str]:
    for symbol in table.get_symbols():
        if symbol.is_referenced() and symbol.is_global():
            yield symbol.get_name()
    for inner in table.get_children():
        yield from _global_reads(inner)


def _statement(node: ast.stmt) -> Statement:
    table = symtable.symtable(ast.unparse(node), "<cell>", "exec")
    sets = (s.get_name() for s in table.get_symbols() if s.is_assigned() or s.is_imported())
    return Statement(node, frozenset(sets), frozenset(_global_reads(table)))


@dataclass(frozen=True)
class CellText:
    text: str  # without the guard
    guarded: bool
    statements: tuple[Statement, ...] | None  # None if it is not valid Python

    def __iter__(self) -> Iterator[Statement]:
        return iter(self.statements or ())

    @property
    def sets(self) -> frozenset[str]:
        """Of a cell that is not valid Python, the names that it seems meant to set."""
        if self.statements is None:
            return frozenset(found[1] or found[2] for found in _SETS_A_NAME.finditer(self.text))
        return frozenset().union(*(statement.sets for statement in self))

    @property
    def reads(self) -> frozenset[str]:
        return frozenset().union(*(statement.reads for statement in self))

    @property
    def tests(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(name for statement in self for name in statement.tests))

    @property
    def calls_needs(self) -> bool:
        return any(isinstance(s.node, ast.Expr) and _called(s.node.value) == "needs" for s in self)

    @property
    def is_set_up(self) -> bool:
        return any(s.imports and "lowrank.checks" in ast.unparse(s.node) for s in self)

    @property
    def code(self) -> str:
        """The same for two texts that differ only in comments and layout."""
        if self.statements is None:
            return self.text.strip()
        return "\n".join(ast.dump(statement.node) for statement in self)

    @property
    def opening(self) -> str:
        """Its first line, by which a student can find it."""
        return self.text.strip().partition("\n")[0].removeprefix(TITLE).strip()[:_LONGEST_QUOTE]

    def shows(self, name: str) -> str:
        """The line that sets `name`, or else the title that is all that a folded cell shows."""
        if self.text.startswith(TITLE):
            return self.opening
        setter = next((ast.unparse(s.node) for s in self if name in s.sets), self.opening)
        return shorten(setter.partition("\n")[0], _LONGEST_QUOTE, placeholder=" ...")


def with_guard(text: str) -> str:
    """A title stays first, as it is all that shows of a folded cell."""
    title, newline, rest = text.partition("\n")
    return title + newline + GUARD + rest if text.startswith(TITLE) else GUARD + text


def without_guard(text: str) -> str:
    """Also without the lines that download the zip."""
    return _ANY_DOWNLOAD.sub("", text.replace(GUARD, ""))


@lru_cache(maxsize=1024)
def read(text: str) -> CellText:
    """Statements keep their line numbers. A cell under a magic, such as `%%time`, is its body."""
    from IPython.core.inputtransformer2 import TransformerManager

    body = _ANY_DOWNLOAD.sub("\n" * DOWNLOAD.count("\n"), text.replace(GUARD, "pass\n"))
    body = re.sub(r"\A\s*%%.*", "pass", body)
    statements = None
    with (
        suppress(SyntaxError, ValueError, RecursionError),
        warnings.catch_warnings(action="ignore"),
    ):
        nodes = ast.parse(TransformerManager().transform_cell(body)).body
        statements = tuple(_statement(node) for node in nodes if not isinstance(node, ast.Pass))
    return CellText(without_guard(text), GUARD in text, statements)
