"""Statements about a result's form. Each returns it converted, so a test starts with one."""

import re
from collections.abc import Container, Sequence
from contextlib import suppress
from itertools import permutations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lowrank.checks.calls import read_as, under_way
from lowrank.checks.handles import Handle, items_of
from lowrank.checks.numerals import readings
from lowrank.checks.outcome import CheckFailed, Unclear
from lowrank.checks.plain import NUMERIC_KINDS, SPARSE_PARTS, TooLarge, to_plain
from lowrank.checks.slips import TOLERANCE, Hints, listed

Shape = tuple[int | None, ...]

NO_COMMA = "Use no comma: write a decimal point, as in 2.5, and nothing between thousands."


def _fits(shape: tuple[int, ...], wanted: Shape) -> bool:
    return len(shape) == len(wanted) and all(
        w in (None, s) for s, w in zip(shape, wanted, strict=True)
    )


def _is_sparse(result: Any) -> bool:
    return isinstance(result, dict) and tuple(result) == SPARSE_PARTS


def _plain(result: Any) -> Any:
    """Whatever holds numbers, such as a generator, a set or a table, as lists and arrays."""
    if type(result) is float or (type(result) is np.ndarray and not result.dtype.hasobject):
        return result
    if isinstance(result, Handle):
        items = items_of(result)
        return f"<{result._classes[0]}>" if items is None else _plain(items)
    if isinstance(result, list):
        return result if set(map(type, result)) == {float} else [*map(_plain, result)]
    with suppress(TooLarge, OverflowError):
        return to_plain(result)
    return result


def _numeric(result: Any, name: str = "the result") -> NDArray[Any]:
    """The result as an array, less an imaginary part that is only rounding."""
    if result is None:
        raise CheckFailed(f"got None for {name}", "Is a `return` missing?")
    if type(result) is np.ndarray and result.dtype.kind == "f":
        return result
    result = _plain(result)
    with suppress(ValueError):
        values = np.asarray(result)
        if values.dtype.kind == "c":
            real = np.abs(values.imag) <= TOLERANCE * np.abs(values.real).max(initial=0)
            return values.real if real.all() else values
        if values.dtype.kind in NUMERIC_KINDS:
            return values
    got = repr(result)[:40]
    if _is_sparse(result):
        got = f"a sparse array of shape {tuple(result['shape'])}"
    elif isinstance(result, list) and not any(isinstance(part, str) for part in result):
        got = f"{len(result)} parts of unequal shapes"
    raise CheckFailed(f"expected numbers for {name}, but got {got}")


def _as_array(result: Any) -> NDArray[Any]:
    values = _numeric(result)
    return values.astype(np.float64) if values.dtype.kind == "f" else values


def _as_number(result: Any) -> Any:
    values = _as_array(result)
    return values.item() if values.size == 1 else values


def _as_whole(result: Any) -> Any:
    values = np.rint(_numeric(result).real).astype(np.int64)
    return values if values.ndim else values.item()


def _shape_failure(got: tuple[int, ...], shape: Shape, name: str, hints: Hints) -> CheckFailed:
    wanted = f"shape {shape}".replace("None", "any") if shape else "a single number"
    failure = CheckFailed(
        f"expected {wanted} for {name}, but got {f'shape {got}' if got else 'a single number'}",
        listed(hints, lambda sign: _fits(got, sign)),
    )
    if len(got) == 2 and _fits(got[::-1], shape):
        failure.hint = failure.hint or "Is it transposed?"
    elif [side for side in got if side != 1] == [side for side in shape if side != 1]:
        more = len(got) > len(shape)
        failure.slip = f"An axis of length 1 is {'left over' if more else 'lost'}."
    elif 1 <= len(got) == len(shape) <= 2:
        for axis, part in enumerate(("row", "column") if len(got) == 2 else ("entry",)):
            for step, word in ((1, "many"), (-1, "few")):
                if _fits((*got[:axis], got[axis] - step, *got[axis + 1 :]), shape):
                    failure.slip = f"That is one {part} too {word}."
    return failure


def _real_and_finite(values: NDArray[Any], name: str) -> NDArray[np.float64]:
    if not np.isfinite(values).all():
        raise CheckFailed(
            f"found NaN or infinity in {name}",
            slip="They come from dividing by 0, overflow, or the root or log of a negative number.",
        )
    if values.dtype.kind == "c":
        raise CheckFailed(
            f"found complex numbers in {name}",
            "`np.linalg.eig` can return them; for a symmetric matrix, `eigh` never does.",
        )
    return values.astype(np.float64)


def array(result: Any, shape: Shape, name: str, hints: Hints = None) -> NDArray[np.float64]:
    """A real, finite array of this shape (None is any length). A hint's sign is a shape."""
    read_as(result, _as_array)
    values = _numeric(result, name)
    if values.size == 0 and 0 in shape and None not in shape and isinstance(result, list):
        values = np.empty([side or 0 for side in shape])
    if not _fits(values.shape, shape):
        raise _shape_failure(values.shape, shape, name, hints)
    return _real_and_finite(values, name)


def integers(result: Any, shape: Shape, name: str, hints: Hints = None) -> NDArray[np.int64]:
    """An array of whole numbers, such as indices or labels."""
    values = array(result, shape, name, hints)
    read_as(result, _as_whole)
    if (values % 1).any():
        raise CheckFailed(f"expected whole numbers for {name}, but got fractions")
    return values.astype(np.int64)


def sparse(result: Any, shape: Shape, name: str, hints: Hints = None) -> Any:
    """A real, finite matrix, dense or sparse and of any size, as a `scipy.sparse.csr_array`."""
    from scipy.sparse import csr_array

    if _is_sparse(plain := _plain(result)):
        size, rows, columns, values = plain.values()
        if not _fits(tuple(size), shape):
            raise _shape_failure(tuple(size), shape, name, hints)
        matrix = csr_array((_real_and_finite(_numeric(values), name), (rows, columns)), tuple(size))
    else:
        matrix = csr_array(array(result, shape, name, hints))
    read_as(result, lambda later: sparse(later, (None, None), name))
    return matrix


def _miscounted(count: int, names: Sequence[str]) -> CheckFailed:
    return CheckFailed(
        f"expected {len(names)} values, but got {count}",
        f"Return `{', '.join(names)}`, in that order.",
    )


def parts(result: Any, *names: str) -> list[Any]:
    """Exactly these values, returned together."""
    if result is None:
        raise CheckFailed("it returned None", "Is a `return` missing?")
    held = result if isinstance(result, list | tuple | np.ndarray) else _plain(result)
    if not isinstance(held, list | tuple | np.ndarray) or len(held) != len(names):
        raise _miscounted(len(held) if isinstance(held, list | tuple) else 1, names)
    values = list(held)
    read_as(result, lambda later: tuple(parts(later, *names)), values)
    for name, value in zip(names, values, strict=True):
        if value is None:
            raise CheckFailed(f"got None for `{name}`", "A method such as `.sort()` returns None.")
    return values


def arrays(result: Any, hints: Hints = None, **shapes: Shape) -> list[NDArray[np.float64]]:
    """Several arrays returned together, in this order. A hint's sign is `{name: shape}`."""
    values = dict(zip(shapes, parts(result, *shapes), strict=True))
    got = {name: _numeric(value, f"`{name}`").shape for name, value in values.items()}
    try:
        return [array(values[name], shape, f"`{name}`") for name, shape in shapes.items()]
    except CheckFailed as failure:
        if not all(map(_fits, got.values(), shapes.values())):
            if isinstance(result, np.ndarray):
                raise _miscounted(1, tuple(shapes)) from None
            hint = listed(hints, lambda sign: all(_fits(got[name], sign[name]) for name in sign))
            if any(all(map(_fits, order, shapes.values())) for order in permutations(got.values())):
                hint = hint or f"The shapes fit another order: return `{', '.join(shapes)}`."
            failure.hint = hint or failure.hint
        raise


def _is_typed() -> bool:
    """Whether the answer under test was typed as a value, rather than returned by a function."""
    return not ((trial := under_way.get()) and trial.results)


def _read_as_on_paper(answer: str | tuple[Any, ...], name: str) -> float:
    """A number that was typed between quotes, or with a comma, of which Python makes a tuple."""
    spellings = trial.spellings if (trial := under_way.get()) else {}
    text = answer if isinstance(answer, str) else spellings.get(id(answer), "")
    found = sorted(readings(text))
    if len(found) == 1:
        return found[0]
    if found:
        raise Unclear(f"{text} could mean {found[0]:g} or {found[1]:g}", NO_COMMA)
    if isinstance(answer, str):
        seen = f"expected a number for {name}, but got the text {answer[:40]!r}"
        raise Unclear(seen, "Write the number alone, as in 0.6 or 3 / 5.")
    raise Unclear(f"expected a single number for {name}, but a comma splits it", NO_COMMA)


def _single(result: Any, name: str, hints: Hints) -> float:
    values = _numeric(result, name)
    if values.size != 1:
        raise _shape_failure(values.shape, (), name, hints)
    return float(_real_and_finite(values, name).item())


def number(result: Any, name: str, hints: Hints = None) -> float:
    """One real, finite number, bare or alone in an array. A hint's sign is a shape.

    One that is typed, and not returned, may also be written as on paper: "3/5", or 0,6.
    """
    read_as(result, _as_number)
    has_commas = isinstance(result, tuple) and len(result) > 1
    if _is_typed() and (has_commas or (isinstance(result, str) and result.strip(". "))):
        return _read_as_on_paper(result, name)
    return _single(result, name, hints)


def integer(result: Any, name: str, hints: Hints = None) -> int:
    """One whole number."""
    value = number(result, name, hints)
    read_as(result, lambda later: _as_whole(_as_number(later)))
    if not value.is_integer():
        raise CheckFailed(f"expected a whole number for {name}, but got {value:.6g}")
    return int(value)


def boolean(result: Any, name: str, hints: Hints = None) -> bool:
    """One truth value."""
    value = _single(result, name, hints)
    read_as(result, lambda later: boolean(later, name))
    if value not in (0, 1):
        raise CheckFailed(f"expected True or False for {name}, but got {value:.6g}")
    return bool(value)


def choice(result: Any, options: Sequence[str]) -> str:
    """One of `options`, such as "abcd", in either case and with any brackets around it."""
    if isinstance(result, list | set | np.ndarray) and np.size([*result]) == 1:
        [result] = result
    spelled = {option.casefold(): option for option in options}
    picked = result.strip(" ().[]").casefold() if isinstance(result, str) else None
    if picked not in spelled:
        quoted = ", ".join(f'"{option}"' for option in options)
        raise CheckFailed(f"expected one of {quoted}, in quotes")
    return spelled[picked]


def several(result: Any, options: Sequence[str]) -> set[str]:
    """Any of `options`: in a list or a set, or in one text such as "ac" or "a, c and d"."""
    spelled = {option.casefold(): option for option in options}
    texts = [result] if isinstance(result, str) else result
    picked = set()
    if isinstance(texts, list | tuple | set | frozenset | np.ndarray):
        for text in texts:
            picked |= _picks(text.casefold(), spelled) if isinstance(text, str) else {""}
        if picked <= spelled.keys():
            return {spelled[pick] for pick in picked}
    quoted = ", ".join(f'"{option}"' for option in options)
    raise CheckFailed(f"expected a list of any of {quoted}, each in quotes")


def _picks(text: str, known: Container[str]) -> set[str]:
    picks: set[str] = set()
    for phrase in [text] if text in known else re.split(r"[,;&+/]|\band\b", text):
        word = phrase.strip(" ().[]")
        picks |= {word} if word in known else set(re.sub(r"[\s().\[\]]", "", word))
    return picks
