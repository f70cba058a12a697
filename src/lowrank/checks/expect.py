"""Statements about a result. Each returns quietly or fails with what it saw.

Most take `hints`, a mapping from a hint to the sign of its mistake. The sign is the value that
the mistake would give, or a truth value, or a function of no arguments that returns either.
Hints are read only after a failure, and the first that fits is shown, so none can fail a right
answer. Tolerances are relative to `scale`, by default the largest entry expected.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lowrank.checks.outcome import CheckFailed
from lowrank.checks.plain import NUMERIC_KINDS
from lowrank.checks.runner import given as given

TOLERANCE = 1e-6

Hints = Mapping[str, Any] | None
Shape = tuple[int | None, ...]


def _hint(hints: Hints, resembles: Callable[[Any], bool] = bool) -> str:
    for hint, sign in (hints or {}).items():
        with suppress(ArithmeticError, LookupError, TypeError, ValueError):
            sign = sign() if callable(sign) else sign
            if sign if isinstance(sign, bool | np.bool_) else resembles(sign):
                return hint
    return ""


@contextmanager
def otherwise(hint: str) -> Iterator[None]:
    """Give `hint` to any failure in this block that has no hint of its own."""
    try:
        yield
    except CheckFailed as failure:
        failure.hint = failure.hint or hint
        raise


def that(condition: Any, seen: str, hints: Hints = None) -> None:
    """`condition` holds; `seen` describes the result when it does not."""
    if not condition:
        raise CheckFailed(seen, _hint(hints))


# Form: these turn a raw result into floats of a known shape, so use one first.


def _fits(shape: tuple[int, ...], wanted: Shape) -> bool:
    return len(shape) == len(wanted) and all(
        w in (None, s) for s, w in zip(shape, wanted, strict=True)
    )


def _numeric(result: Any, name: str) -> NDArray[Any]:
    if result is None:
        raise CheckFailed(f"got None for {name}", "Is a `return` missing?")
    with suppress(ValueError):
        values = np.asarray(result)
        if values.dtype.kind in NUMERIC_KINDS:
            return values
    got = "parts of unequal shapes" if isinstance(result, list) else repr(result)[:40]
    raise CheckFailed(f"expected numbers for {name}, but got {got}")


def array(result: Any, shape: Shape, name: str, hints: Hints = None) -> NDArray[np.float64]:
    """A real, finite array of this shape (None is any length). A hint's sign is a shape."""
    values = _numeric(result, name)
    if values.size == 0 and 0 in shape and None not in shape and isinstance(result, list):
        values = np.empty([side or 0 for side in shape])
    if not _fits(values.shape, shape):
        wanted = f"shape {shape}".replace("None", "any") if shape else "a single number"
        got = f"shape {values.shape}" if values.ndim else "a single number"
        hint = _hint(hints, lambda sign: _fits(values.shape, sign))
        if not hint and values.ndim == 2 and _fits(values.shape[::-1], shape):
            hint = "Is it transposed?"
        raise CheckFailed(f"expected {wanted} for {name}, but got {got}", hint)
    if values.dtype.kind == "c":
        raise CheckFailed(
            f"found complex numbers in {name}",
            "`np.linalg.eig` can return them; for a symmetric matrix, `eigh` never does.",
        )
    if not np.isfinite(values).all():
        raise CheckFailed(f"found NaN or infinity in {name}")
    return values.astype(np.float64)


def parts(result: Any, *names: str) -> list[Any]:
    """Exactly these values, returned together."""
    if result is None:
        raise CheckFailed("it returned None", "Is a `return` missing?")
    if not isinstance(result, list | np.ndarray) or len(result) != len(names):
        count = len(result) if isinstance(result, list) else 1
        raise CheckFailed(
            f"expected {len(names)} values, but got {count}",
            f"Return `{', '.join(names)}`, in that order.",
        )
    return list(result)


def arrays(result: Any, hints: Hints = None, **shapes: Shape) -> list[NDArray[np.float64]]:
    """Several arrays returned together, in this order. A hint's sign is `{name: shape}`."""
    values = dict(zip(shapes, parts(result, *shapes), strict=True))
    try:
        return [array(values[name], shape, f"`{name}`") for name, shape in shapes.items()]
    except CheckFailed as failure:
        hint = _hint(hints, lambda sign: all(_fits(np.shape(values[k]), sign[k]) for k in sign))
        failure.hint = hint or failure.hint
        raise


def number(result: Any, name: str, hints: Hints = None) -> float:
    """One real, finite number, bare or alone in an array. A hint's sign is a shape."""
    values = _numeric(result, name)
    return float(array(values.reshape(()) if values.size == 1 else values, (), name, hints))


def integer(result: Any, name: str, hints: Hints = None) -> int:
    """One whole number."""
    value = number(result, name, hints)
    that(value.is_integer(), f"expected a whole number for {name}, but got {value:.6g}")
    return int(value)


def boolean(result: Any, name: str, hints: Hints = None) -> bool:
    """One truth value."""
    value = number(result, name, hints)
    that(value in (0, 1), f"expected True or False for {name}, but got {value:.6g}")
    return bool(value)


def choice(result: Any, options: Sequence[str]) -> str:
    """One of `options`, such as "abcd", in either case and with any brackets around it."""
    if isinstance(result, list) and len(result) == 1:
        result = result[0]
    spelled = {option.casefold(): option for option in options}
    picked = result.strip(" ().[]").casefold() if isinstance(result, str) else None
    if picked not in spelled:
        listed = ", ".join(f'"{option}"' for option in options)
        raise CheckFailed(f"expected one of {listed}, in quotes")
    return spelled[picked]


# Values.


def near(
    actual: ArrayLike, expected: ArrayLike, scale: ArrayLike | None = None, tol: float = TOLERANCE
) -> bool:
    """Whether two arrays agree in shape and, within `tol * scale`, in every entry."""
    actual, expected = np.asarray(actual, float), np.asarray(expected, float)
    if actual.shape != expected.shape:
        return False
    if scale is None:
        scale = np.abs(expected).max(initial=0.0) or 1.0
    return bool((np.abs(actual - expected) <= tol * np.asarray(scale)).all())


def _difference(actual: NDArray[Any], expected: NDArray[Any], name: str) -> str:
    if actual.shape != expected.shape:
        return f"expected shape {expected.shape} for {name}, but got shape {actual.shape}"
    if actual.size == 1:
        return f"got {actual.item():.6g} for {name}, which is not right"
    ratio = np.vdot(actual, expected) / (np.vdot(expected, expected) or 1.0)
    if not near(ratio, 1) and near(actual, ratio * expected):
        return f"every entry of {name} is {ratio:.4g} times what it should be"
    return f"some entries of {name} are off, by up to {np.abs(actual - expected).max():.3g}"


def close(
    actual: ArrayLike,
    expected: ArrayLike,
    name: str,
    hints: Hints = None,
    *,
    scale: ArrayLike | None = None,
    tol: float = TOLERANCE,
) -> None:
    """Equal, entry by entry, up to rounding."""
    if not near(actual, expected, scale, tol):
        raise CheckFailed(
            _difference(np.asarray(actual, float), np.asarray(expected, float), name),
            _hint(hints, lambda sign: near(actual, sign, tol=tol)),
        )


def equal(actual: Any, expected: Any, name: str, hints: Hints = None) -> None:
    """Exactly equal: for counts, labels and choices."""
    if not np.array_equal(actual, expected):
        single = np.ndim(actual) == 0
        raise CheckFailed(
            f"got {actual} for {name}, which is not right"
            if single
            else f"some entries of {name} are not right",
            _hint(hints, lambda sign: np.array_equal(actual, sign)),
        )


def align_signs(actual: ArrayLike, expected: ArrayLike) -> NDArray[np.float64]:
    """`expected`, with each column flipped where that brings it nearer to `actual`'s."""
    expected = np.asarray(expected, float)
    return expected * np.where((np.asarray(actual) * expected).sum(axis=0) < 0, -1.0, 1.0)


def up_to_sign(
    actual: ArrayLike,
    expected: ArrayLike,
    name: str,
    hints: Hints = None,
    *,
    scale: ArrayLike | None = None,
    tol: float = TOLERANCE,
) -> None:
    """Equal once each column may be flipped."""
    if not near(actual, align_signs(actual, expected), scale, tol):
        raise CheckFailed(
            f"no choice of signs makes {name} right",
            _hint(hints, lambda sign: near(actual, align_signs(actual, sign), tol=tol)),
        )


def _same_span(first: ArrayLike, second: ArrayLike, tol: float) -> bool:
    def projector(columns: ArrayLike) -> NDArray[np.float64]:
        matrix = np.asarray(columns, float)
        return matrix @ np.linalg.pinv(matrix, 1e-10)

    return near(projector(first), projector(second), 1.0, tol)


def same_subspace(
    actual: ArrayLike,
    expected: ArrayLike,
    name: str,
    hints: Hints = None,
    *,
    tol: float = TOLERANCE,
) -> None:
    """The columns of both span one space."""
    if not _same_span(actual, expected, tol):
        raise CheckFailed(
            f"the columns of {name} span the wrong subspace",
            _hint(hints, lambda sign: _same_span(actual, sign, tol)),
        )


def orthonormal(
    columns: ArrayLike, name: str, hints: Hints = None, *, tol: float = TOLERANCE
) -> None:
    """The columns have length 1 and are at right angles. A hint's sign is a truth value."""
    gram = np.transpose(columns) @ np.asarray(columns)
    identity = np.eye(len(gram))
    unit = near(np.diag(gram), np.diag(identity), 1.0, tol)
    that(unit, f"the columns of {name} do not all have length 1", hints)
    that(near(gram, identity, 1.0, tol), f"the columns of {name} are not perpendicular", hints)


def descending(
    values: ArrayLike, name: str, hints: Hints = None, *, tol: float = TOLERANCE
) -> None:
    """Largest first, with ties in any order. A hint's sign is a truth value."""
    steps, slack = np.diff(values), tol * np.abs(values).max(initial=0.0)
    ascending = {"They run smallest first, as `eigh` returns them.": (steps >= -slack).all()}
    seen = f"the entries of {name} are not in descending order"
    that((steps <= slack).all(), seen, {**(hints or {}), **ascending})
