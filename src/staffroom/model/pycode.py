"""What a cell of code binds and reads, worked out without running it."""

import ast
import warnings
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

Function = ast.FunctionDef | ast.AsyncFunctionDef
Definition = Function | ast.ClassDef
Import = ast.Import | ast.ImportFrom
_Scope = Function | ast.Lambda | ast.ClassDef
_Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp

_MAX_TRANSLATION_WORK = 2_000_000  # IPython reads the whole cell again for each magic in it
_UNPARSABLE = (SyntaxError, ValueError, RecursionError, MemoryError)


@lru_cache(maxsize=1024)
def parse(source: str) -> ast.Module | None:
    """The cell as Python, with IPython's own syntax translated. None if it is not valid."""
    with warnings.catch_warnings(action="ignore"):
        try:
            return ast.parse(source)
        except _UNPARSABLE:
            from IPython.core.inputtransformer2 import TransformerManager
        if len(source) * sum(map(source.count, "%!?")) > _MAX_TRANSLATION_WORK:
            return None
        try:
            return ast.parse(TransformerManager().transform_cell(source))
        except (*_UNPARSABLE, RuntimeError):
            return None


def statements(source: str) -> list[ast.stmt]:
    tree = parse(source)
    return tree.body if tree else []


@dataclass(frozen=True)
class Names:
    """Global names. `reads` leaves out those that the code has itself bound first."""

    binds: frozenset[str]
    reads: frozenset[str]
    calls: frozenset[str]
    attributes: frozenset[str]  # read as in `name.attribute`


def _scope(roots: Iterable[ast.AST]) -> tuple[set[str], set[str]]:
    """The names bound and read at one level of scope."""
    binds: set[str] = set()
    reads: set[str] = set()
    pending = list(roots)
    while pending:
        node = pending.pop()
        if isinstance(node, ast.Name):
            (binds if isinstance(node.ctx, ast.Store) else reads).add(node.id)
        elif isinstance(node, ast.alias):
            binds.add((node.asname or node.name).partition(".")[0])
        elif isinstance(node, _Scope | _Comprehension):
            inner_binds, inner_reads = _scope(ast.iter_child_nodes(node))
            reads |= inner_reads - inner_binds
            if isinstance(node, Definition):
                binds.add(node.name)
        else:
            if isinstance(node, ast.arg):
                binds.add(node.arg)
            elif isinstance(node, ast.AugAssign) and isinstance(node.target, ast.Name):
                reads.add(node.target.id)
            elif isinstance(node, ast.Call):
                pending += _magic_body(node)
            pending += ast.iter_child_nodes(node)
    return binds, reads


def _magic_body(call: ast.Call) -> list[ast.stmt]:
    """The code inside a magic such as `%time` or `%%capture`."""
    if getattr(call.func, "attr", "") in ("run_line_magic", "run_cell_magic") and call.args:
        body = getattr(call.args[-1], "value", None)
        if isinstance(body, str) and getattr(call.args[0], "value", "") not in (
            "pip",
            "matplotlib",
        ):
            return statements(body)
    return []


def names_in(body: Iterable[ast.stmt]) -> Names:
    binds: set[str] = set()
    reads: set[str] = set()
    calls: set[str] = set()
    attributes: set[str] = set()
    for statement in body:
        try:
            bound, read = _scope([statement])
        except RecursionError:
            continue
        # A loop or a `with` binds its targets before its body reads them.
        own = bound if isinstance(statement, ast.For | ast.With | Definition) else set()
        if isinstance(statement, ast.For):
            own = _scope([statement.target])[0]
        reads |= read - binds - own
        binds |= bound
        for node in ast.walk(statement):
            match node:
                case ast.Call(ast.Name(name)) if name in read:
                    calls.add(name)
                case ast.Attribute(ast.Name(name)) if name in read:
                    attributes.add(name)
    return Names(*map(frozenset, (binds, reads, calls, attributes)))


@lru_cache(maxsize=1024)
def names(source: str) -> Names:
    return names_in(statements(source))


def _is_placeholder(statement: ast.stmt) -> bool:
    match statement:
        case ast.Raise(
            exc=ast.Name("NotImplementedError") | ast.Call(ast.Name("NotImplementedError"))
        ):
            return True
        case ast.Assign(value=ast.Constant(value)):
            return value is ...
        case ast.FunctionDef(body=body):
            return _is_placeholder(body[-1]) and all(map(_is_inert, body[:-1]))
    return False


def _is_inert(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.Expr):
        return isinstance(statement.value, ast.Constant)
    return isinstance(statement, ast.Pass | Import)


def is_stub(source: str) -> bool:
    """Whether the cell holds a place for an answer, and no answer."""
    body = statements(source)
    return any(map(_is_placeholder, body)) and all(_is_placeholder(s) or _is_inert(s) for s in body)


def is_check(statement: ast.stmt) -> bool:
    """Whether this is a function under lowrank's `@check`."""
    decorators = statement.decorator_list if isinstance(statement, ast.FunctionDef) else []
    callees = (d.func if isinstance(d, ast.Call) else d for d in decorators)
    return any(ast.unparse(callee).rpartition(".")[2] == "check" for callee in callees)


def imported_modules(source: str) -> set[str]:
    """Every dotted name that the code may import: `from a import b` gives `a` and `a.b`."""
    found = set()
    for node in ast.walk(parse(source) or ast.Pass()):
        if isinstance(node, ast.Import):
            found |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            found |= {node.module, *(f"{node.module}.{alias.name}" for alias in node.names)}
    return found
