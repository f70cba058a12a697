"""What a cell of code binds and reads, worked out without running it."""

import ast
import re
import warnings
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

Function = ast.FunctionDef | ast.AsyncFunctionDef
Definition = Function | ast.ClassDef
Import = ast.Import | ast.ImportFrom
_Scope = Function | ast.Lambda | ast.ClassDef
_Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp

ANY_NAME = "*"  # bound or read by code whose names cannot be known
_REFLECTION = {"eval", "exec", "globals", "locals", "vars", "__main__", "_", "__", "Out", "_oh"}
_MAGICS_WITH_CODE = {"time", "timeit", "capture", "prun"}
_MAGICS_ON_ANY_NAME = {"run", "store", "reset", "rerun", "xdel"}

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
    alters: frozenset[str]  # as in `name.method()`, `name[i] = x` or `global name`
    kind: Literal["import", "definition", "constant", "alias", "other"] = "other"
    acts: bool = True  # unlike a plain `def`, whose body is for later
    defers: bool = False  # whether it may hold a function, which reads when it is called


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
            reads |= inner_reads - inner_binds | _scope(_evaluated_outside(node))[1]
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


def _evaluated_outside(node: _Scope | _Comprehension) -> list[ast.AST]:
    """As the second `X` in `def f(X=X)` and in `[X for X in X]`."""
    if isinstance(node, ast.ClassDef):
        return [statement for statement in node.body if not isinstance(statement, Definition)]
    if isinstance(node, _Comprehension):
        return [node.generators[0].iter]
    return [*node.args.defaults, *filter(None, node.args.kw_defaults)]


def _magic_body(call: ast.Call) -> list[ast.stmt]:
    """The code inside a magic such as `%time` or `%%capture`, or code that is as unknowable."""
    match call:
        case ast.Call(
            ast.Attribute(attr="run_line_magic" | "run_cell_magic"),
            [ast.Constant(magic), *_, ast.Constant(str(body))],
        ):
            if magic in _MAGICS_WITH_CODE:
                return statements(re.sub(r"\A(-[nr] ?\d+ +|-\w +)+", "", body))
            if magic in _MAGICS_ON_ANY_NAME:
                return statements("from it import *" + "; exec" * (magic != "run" or "-i" in body))
    return []


def _root(node: ast.expr) -> str:
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""


def _names_of(statement: ast.stmt) -> Names:
    try:
        binds, reads = _scope([statement])
    except RecursionError:
        binds, reads = {ANY_NAME}, {ANY_NAME}
    calls, attributes, alters, shared = (set[str]() for _ in range(4))
    defers = "get_ipython" in reads
    for node in ast.walk(statement):
        defers |= isinstance(node, _Scope)
        if isinstance(node, ast.Call):
            (calls if isinstance(node.func, ast.Name) else alters).add(_root(node.func))
        elif isinstance(node, ast.Attribute | ast.Subscript):
            if not isinstance(node.ctx, ast.Load):
                alters.add(_root(node))
            if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
                attributes.add(node.value.id)
        elif isinstance(node, ast.Global):
            shared.update(node.names)
    # A loop or a `with` binds its targets before its body reads them.
    if isinstance(statement, ast.For):
        reads -= _scope([statement.target])[0] - _scope([statement.iter])[1]
    elif isinstance(statement, ast.With):
        reads -= _scope(statement.items)[0]
    elif isinstance(statement, Definition):
        reads -= binds
    if reads & _REFLECTION - binds:
        reads.add(ANY_NAME)
    kind = _kind(statement)
    return Names(
        frozenset(binds),
        frozenset(reads | shared),
        frozenset(calls & reads),
        frozenset(attributes & reads),
        frozenset(alters & reads | shared),
        kind,
        acts=kind != "definition" or bool(getattr(statement, "decorator_list", ())),
        defers=defers,
    )


def _kind(statement: ast.stmt) -> Literal["import", "definition", "constant", "alias", "other"]:
    match statement:
        case ast.Import() | ast.ImportFrom():
            return "import"
        case ast.Assign([ast.Name()], ast.Constant()):
            return "constant"
        case ast.Assign([ast.Name()], ast.Name() | ast.Attribute() | ast.Subscript()):
            return "alias"
        case ast.Assign([ast.Name()], ast.Lambda()):
            return "definition"
    return "definition" if isinstance(statement, Definition) else "other"


def _together(parts: Iterable[Names]) -> Names:
    binds = reads = calls = attributes = alters = frozenset[str]()
    for part in parts:
        reads |= part.reads - binds
        binds, calls = binds | part.binds, calls | part.calls
        attributes, alters = attributes | part.attributes, alters | part.alters
    return Names(binds, reads, calls, attributes, alters)


def names_in(body: Iterable[ast.stmt]) -> Names:
    return _together(map(_names_of, body))


@lru_cache(maxsize=1024)
def each(source: str) -> tuple[Names, ...]:
    """The names of each of a cell's statements."""
    return tuple(map(_names_of, statements(source)))


@lru_cache(maxsize=1024)
def names(source: str) -> Names:
    return _together(each(source))


def same(first: str, second: str) -> bool:
    """Whether two cells differ in nothing but comments and layout."""
    if first == second:
        return True
    one, other = parse(first), parse(second)
    return bool(one and other and ast.dump(one) == ast.dump(other))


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


@lru_cache(maxsize=1024)
def is_stub(source: str) -> bool:
    """Whether the cell holds a place for an answer, and no answer."""
    body = statements(source)
    return any(map(_is_placeholder, body)) and all(_is_placeholder(s) or _is_inert(s) for s in body)


def is_check(statement: ast.stmt) -> bool:
    """Whether this is a function under lowrank's `@check`."""
    decorators = statement.decorator_list if isinstance(statement, ast.FunctionDef) else []
    callees = (d.func if isinstance(d, ast.Call) else d for d in decorators)
    return any(ast.unparse(callee).rpartition(".")[2] == "check" for callee in callees)


def checks(source: str) -> list[ast.FunctionDef]:
    return [s for s in statements(source) if isinstance(s, ast.FunctionDef) and is_check(s)]


def asked_for(source: str) -> list[str]:
    """The student's names that a cell's checks take."""
    return [parameter.arg for check in checks(source) for parameter in check.args.args]


@lru_cache(maxsize=1024)
def imported_modules(source: str) -> frozenset[str]:
    """Every dotted name that the code may import: `from a import b` gives `a` and `a.b`."""
    found = set()
    for node in ast.walk(parse(source) or ast.Pass()):
        if isinstance(node, ast.Import):
            found |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            found |= {node.module, *(f"{node.module}.{alias.name}" for alias in node.names)}
    return frozenset(found)
