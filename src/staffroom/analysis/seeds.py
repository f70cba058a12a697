"""The line of a notebook that holds the seed of its personal numbers."""

import ast
import json

from staffroom.analysis import pycode

SEED = "course_seed"
RELEASED_SEEDS = "seeds"  # in a master's settings: every seed that it has been handed out with


def _line(source: str) -> ast.Constant | None:
    for statement in pycode.statements(source) if SEED in source else ():
        match statement:
            case ast.Assign([ast.Name(name)], ast.Constant() as value) if name == SEED:
                return value
    return None


def has_seed(source: str) -> bool:
    return _line(source) is not None


def seed_in(source: str) -> str | None:
    value = _line(source)
    return None if value is None else str(value.value)


def with_seed(source: str, seed: str) -> str:
    if (value := _line(source)) is None:
        return source
    lines = source.split("\n")
    line = lines[value.lineno - 1].encode()
    before, after = line[: value.col_offset].decode(), line[value.end_col_offset :].decode()
    lines[value.lineno - 1] = before + json.dumps(seed, ensure_ascii=False) + after
    return "\n".join(lines)
