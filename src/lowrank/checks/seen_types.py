"""Let `type(result)` in a check give what it would in a kernel, and not the class of a stand-in."""

import builtins
from types import CodeType, FunctionType
from typing import Any

from lowrank.checks.containers import Entries, Items, TupleItems
from lowrank.checks.handles import Handle

_STANDS_FOR: dict[type, type] = {Items: list, TupleItems: tuple, Entries: dict}


def _seen_type(value: Any, *rest: Any) -> Any:
    if rest:
        return type(value, *rest)
    if type(value) is TupleItems and value.original is not None:
        value = value.original
    if not isinstance(value, Handle):
        return _STANDS_FOR.get(type(value), type(value))
    name = value._classes[0]
    if named := value._link.class_among([name]):
        return named
    own = value._apply(type)
    is_an_answer = isinstance(own, Handle) and own._terms.key is None
    return own if is_an_answer else type(name, (), {})


class _Globals(dict[str, Any]):
    def __init__(self, variables: dict[str, Any]) -> None:
        super().__init__(type=_seen_type, __name__=variables.get("__name__"), __builtins__=builtins)
        self._variables = variables

    def __missing__(self, name: str) -> Any:
        return self._variables[name]


def _names_type(code: CodeType) -> bool:
    inner = (constant for constant in code.co_consts if isinstance(constant, CodeType))
    return "type" in code.co_names or any(map(_names_type, inner))


def with_seen_types(test: Any) -> Any:
    if not _names_type(test.__code__) or "type" in test.__globals__:
        return test
    variables = _Globals(test.__globals__)
    return FunctionType(test.__code__, variables, None, test.__defaults__, test.__closure__)
