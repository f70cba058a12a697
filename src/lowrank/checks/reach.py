"""What a piece of code can get at by the names that it uses, without running it."""

import builtins
import dis
import sys
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache, partial
from itertools import islice
from types import CodeType, MethodType, ModuleType
from typing import Any

import numpy as np

_DEPTH = 5  # a list of pipelines reaches a step's function in five
_MOST_ITEMS = 100  # looked at in one container: a longer one is data
_IMPORTED = ""  # the first step of a path that starts in `sys.modules`
DATA = (np.ndarray, int, float, str, ModuleType)

Path = tuple[str, ...]


def _paths(code: CodeType, imported: dict[str, Path]) -> Iterator[Path]:
    """The dotted names that it reads. `imported` holds the local names that imports bind."""
    path: Path = ()
    module: Path = ()
    binding = False
    for step in dis.get_instructions(code):
        kind, name = step.opname, step.argval
        if kind in ("LOAD_GLOBAL", "LOAD_NAME"):
            path = (name,)
        elif kind.startswith(("LOAD_FAST", "LOAD_DEREF")):
            path = imported.get(name[-1] if isinstance(name, tuple) else name, ())
        elif kind in ("LOAD_ATTR", "LOAD_METHOD"):
            path = path and (*path, name)
        elif kind == "IMPORT_NAME":
            module, path = (_IMPORTED, name), (_IMPORTED, name.partition(".")[0])
        elif kind == "IMPORT_FROM":
            is_alias = module[-1].endswith(f".{name}")  # import a.b as c
            path = module if is_alias else (*module, name)
        elif kind.startswith("STORE_") and binding:
            imported[name[0] if isinstance(name, tuple) else name] = path
        elif kind != "EXTENDED_ARG":
            path = ()
        binding = kind.startswith("IMPORT_")
        if path and not binding and kind.startswith("LOAD_"):
            yield path
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _paths(constant, imported)


@lru_cache(maxsize=256)
def _distinct_paths(code: CodeType) -> set[Path]:
    return set(_paths(code, {}))


def named_by(code: CodeType, variables: Mapping[str, Any]) -> Iterator[Any]:
    """The globals that it reads, and what it reads from modules."""
    for first, *steps in _distinct_paths(code):
        if first == _IMPORTED:
            value = sys.modules.get(steps.pop(0))
        else:
            try:
                value = variables[first]
            except KeyError:
                value = vars(builtins).get(first)
        for step in steps:
            value = vars(value).get(step) if type(value) is ModuleType else None
        if value is not None:
            yield value


def maybe_named_by(code: CodeType, variables: Mapping[str, Any]) -> Iterator[Any]:
    """At least what `named_by` gives, far more quickly: each name is tried in each module."""
    codes, names = [code], set[str]()
    for each in codes:
        codes += [constant for constant in each.co_consts if type(constant) is CodeType]
        names.update(each.co_names)
    scopes, seen = [variables, vars(builtins), sys.modules], set()
    for scope in scopes:
        for value in [scope[name] for name in names if name in scope]:
            if type(value) is not ModuleType:
                yield value
            elif id(value) not in seen:
                seen.add(id(value))
                scopes.append(vars(value))


def _parts(value: Any) -> Iterable[Any]:
    if isinstance(value, dict):
        return islice(value.values(), _MOST_ITEMS)
    if isinstance(value, list | tuple | set):
        return islice(value, _MOST_ITEMS)
    if isinstance(value, partial):
        return value.func, *value.args, *value.keywords.values()
    if isinstance(value, MethodType):
        return (value.__self__,)
    if isinstance(value, type) and value.__module__ != "__main__":
        return ()
    return list(getattr(value, "__dict__", {}).values())


def held_by(values: Iterable[Any]) -> Iterator[Any]:
    """These values, and what they hold as items or attributes, a few levels deep."""
    seen, level = set(), list(values)
    for _ in range(_DEPTH + 1):
        below: list[Any] = []
        for value in level:
            if type(value) not in DATA and id(value) not in seen:
                seen.add(id(value))
                yield value
                below += _parts(value)
        level = below
