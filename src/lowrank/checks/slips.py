"""Recognise a mistake by its sign: those that a test lists, and those that any exercise invites."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lowrank.checks.calls import Trial, under_way
from lowrank.checks.outcome import Unfinished

TOLERANCE = 1e-6
SLIGHT = 1e-3  # a relative error this small comes from a guard term, not from another formula
SLIGHTLY_OFF = (
    "It is only slightly off: is there a guard term such as `+ 1e-5`, rounding or an approximation?"
)
_FEWEST_ROWS = 6  # with fewer, a factor that depends on their number is too often met by chance

Hints = Mapping[str, Any] | None
Values = NDArray[np.float64]


def near(
    actual: ArrayLike, expected: ArrayLike, scale: ArrayLike | None = None, tol: float = TOLERANCE
) -> bool:
    """Whether two arrays agree in shape and, within `tol * scale`, in every entry."""
    actual, expected = np.asarray(actual, float), np.asarray(expected, float)
    if actual.shape != expected.shape:
        return False
    if scale is None:
        scale = np.abs(expected).max(initial=0.0) or 1.0
    error = np.abs(actual - expected)
    if isinstance(scale, float | int):
        return bool(error.max(initial=0.0) <= tol * scale)
    return bool((error <= tol * np.asarray(scale)).all())


def _worked_out(sign: Callable[[], Any]) -> Any:
    """A sign may call the answer again. The message must still describe the call that failed."""
    outer = under_way.get()
    token = under_way.set(Trial(link=outer and outer.link))
    try:
        return sign()
    finally:
        under_way.reset(token)


def listed(hints: Hints, resembles: Callable[[Any], bool] = bool) -> str:
    """The first of these hints whose sign is there, or ""."""
    for hint, sign in (hints or {}).items():
        with suppress(ArithmeticError, LookupError, TypeError, ValueError, Unfinished):
            sign = _worked_out(sign) if callable(sign) else sign
            if sign if isinstance(sign, bool | np.bool_) else resembles(sign):
                return hint
    return ""


def totals(result: ArrayLike, sums: Mapping[str, ArrayLike]) -> dict[str, bool]:
    """Hints for a worked case, whose signs show no formula.

    Each is the sum of the entries that its mistake gives, to six digits, or a list of such sums.
    """
    total = np.sum(result)
    return {
        hint: any(near(total, sign, tol=1e-5) for sign in np.ravel(signs))
        for hint, signs in sums.items()
    }


def off_by_one(actual: NDArray[Any], expected: NDArray[Any]) -> str:
    """What can be said of counts or indices that are all out by one, or ""."""
    if actual.dtype.kind == expected.dtype.kind == "i":
        for step, word in ((1, "high"), (-1, "low")):
            if np.array_equal(actual, expected + step):
                return f"{'Each' if actual.size > 1 else 'That'} is one too {word}."
    return ""


def _array_arguments() -> list[NDArray[Any]]:
    """Those of numbers: no result resembles an array of text labels."""
    arguments = trial.arguments if (trial := under_way.get()) else []
    return [a for a in arguments if isinstance(a, np.ndarray) and a.dtype.kind in "biuf"]


def _factors() -> Iterator[tuple[str, float]]:
    """Each factor by which a result is often out, either way, and what it points to."""
    yield "The factor is 255: check whether pixels should run to 1 or to 255.", 255
    tables = [argument for argument in _array_arguments() if argument.ndim == 2]
    if tables and (n := len(tables[0])) >= _FEWEST_ROWS:
        yield "The factor is that between n and n - 1, for n rows: check the divisor.", n / (n - 1)
        yield "A deviation divides by the wrong one of n and n - 1.", np.sqrt(n / (n - 1))
        yield "The factor is the number of rows, as between a sum and a mean.", n
        yield "The factor is n - 1, for n rows: divide by it exactly once.", n - 1
        for count, name in ((n, "n"), (n - 1, "n - 1")):
            yield f"The factor is the root of {name}, for n rows.", np.sqrt(count)


def _look_alikes(actual: Values, expected: Values) -> Iterator[tuple[str, ArrayLike]]:
    """What each common slip would have made of `expected`."""
    for argument in _array_arguments() if actual.size > 1 else ():
        yield "That is the input, unchanged.", argument
    yield "The sign is reversed.", -expected
    if expected.ndim == 2:
        yield "It is transposed: its rows should be its columns.", expected.T
        yield "The columns are in reverse order.", expected[:, ::-1]
    if expected.ndim:
        yield f"The {'rows' if expected.ndim > 1 else 'entries'} run backwards.", expected[::-1]
    yield "The signs are lost: negative entries must stay negative.", np.abs(expected)
    yield "That is 100 times too large: give a fraction, not a percentage.", 100 * expected
    yield "That is the square of what is wanted.", expected**2
    yield "That is the square root of what is wanted.", np.sqrt(expected)
    yield "That is the reciprocal of what is wanted.", 1 / expected
    yield "That is 1 minus what is wanted.", 1 - expected
    for hint, factor in _factors():
        yield from ((hint, expected * factor), (hint, expected / factor))
    if actual.size == 1:
        yield "That is twice what is wanted.", 2 * expected
        yield "That is half of what is wanted.", expected / 2
    if expected.ndim == 2 and len(expected) > 1:
        yield "The columns are centred, but must keep their means.", expected - expected.mean(0)
    if actual.size > 1:
        yield "The fractions are cut off. Is the array one of integers?", np.trunc(expected)
        for decimals in range(13):
            yield "It is rounded: return it at full precision.", np.round(expected, decimals)
    # Some entry must lie well between the limits, or any two-valued result would look clipped.
    between = np.minimum(actual - actual.min(), actual.max() - actual) > SLIGHT * np.ptp(actual)
    if actual.size > 3 and between.any():
        clipped = np.clip(expected, actual.min(), actual.max())
        yield "It is clipped: the entries beyond some limit are cut back to it.", clipped


def general(actual: Values, expected: Values, scale: ArrayLike | None, tol: float) -> str:
    """What can be said of any wrong result from its values alone, or ""."""
    if actual.shape != expected.shape:
        return ""
    # A constant array, or one small whole number, resembles too many things by chance.
    telling = np.ptp(actual) > 0 if actual.size > 1 else bool(actual.any() and (expected % 1).any())
    size = np.abs(actual).max()
    with np.errstate(all="ignore"):
        for hint, look_alike in _look_alikes(actual, expected) if telling else ():
            if near(actual, look_alike, size, min(tol, SLIGHT)):
                return hint
    if telling and near(np.sort(actual, axis=None), np.sort(expected, axis=None), scale, tol):
        return "The right values are there, but in other places."
    if near(actual, expected, scale, SLIGHT):
        return SLIGHTLY_OFF
    return _pattern(actual, expected, tol * size) if telling and actual.size > 2 else ""


def _pattern(actual: Values, expected: Values, slack: float) -> str:
    """Where the errors lie, or what they have in common."""
    wrong = np.abs(actual - expected) > slack
    if not actual[wrong].any():
        return "Some entries are 0, as if never filled in or cut off. The others are right."
    if near(actual / np.linalg.norm(actual), expected / (np.linalg.norm(expected) or 1)):
        return "Only a constant factor is wrong: check what you divide or multiply by."
    if actual.ndim != 2 or min(actual.shape) < 2:
        return ""
    if np.array_equal(wrong, np.eye(len(actual))):
        ridge = np.ptp(np.diag(actual - expected)) <= slack
        return f"Only the diagonal is wrong{': is a constant added to it?' if ridge else '.'}"
    error = actual - expected
    if len(actual) > 2 and np.ptp(error, axis=0).max() <= slack < np.ptp(error):
        return "Every row is shifted by one vector, as when a mean is left out or used twice."
    lengths = [np.linalg.norm(matrix, axis=0) for matrix in (actual, expected)]
    if all(map(np.all, lengths)) and near(actual / lengths[0], expected / lengths[1]):
        return "Each column points the right way, but is scaled by the wrong amount."
    return ""
