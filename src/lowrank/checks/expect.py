"""Statements about a result. Each returns quietly or fails with what it saw.

Most take `hints`, a mapping from a hint to the sign of its mistake. The sign is the value that
the mistake would give, or a truth value, or a function of no arguments that returns either.
Hints are read only after a failure, and the first that fits is shown, so none can fail a right
answer. Tolerances are relative to `scale`, by default the largest entry expected.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lowrank.checks import forms, slips
from lowrank.checks.calls import given as given
from lowrank.checks.calls import under_way
from lowrank.checks.charts import plot as plot
from lowrank.checks.charts import same_points as same_points
from lowrank.checks.covariances import covariance_of_columns as covariance_of_columns
from lowrank.checks.forms import array as array
from lowrank.checks.forms import arrays as arrays
from lowrank.checks.forms import boolean as boolean
from lowrank.checks.forms import choice as choice
from lowrank.checks.forms import integer as integer
from lowrank.checks.forms import integers as integers
from lowrank.checks.forms import number as number
from lowrank.checks.forms import parts as parts
from lowrank.checks.forms import sparse as sparse
from lowrank.checks.handles import Handle
from lowrank.checks.outcome import CheckFailed, StudentError
from lowrank.checks.slips import TOLERANCE, Hints, listed
from lowrank.checks.slips import near as near
from lowrank.checks.slips import totals as totals
from lowrank.checks.tables import frame as frame
from lowrank.checks.tables import series as series

_MOST_SHOWN = 8  # entries of a wrong result that a message quotes


@contextmanager
def wanted(requirement: str) -> Iterator[None]:
    """State what this block demands. It is shown with any failure whose cause is not known."""
    try:
        yield
    except CheckFailed as failure:
        failure.wanted = failure.wanted or requirement
        raise


@contextmanager
def raises(kind: Any, saying: str = "") -> Iterator[None]:
    """The answer raises this exception in the block. `kind` may be a class of the student's."""
    name = kind._name if isinstance(kind, Handle) else kind.__name__
    try:
        yield
    except StudentError as error:
        if name not in error.classes:
            error.hint = f"It should raise `{name}` here."
            raise
        if saying.casefold() not in str(error).casefold():
            raise CheckFailed(f"the message of its `{name}` should say “{saying}”") from None
    else:
        raise CheckFailed(f"it should raise `{name}`, but does not")


def choices(
    result: Any,
    options: Sequence[str],
    hints: Hints = None,
    *,
    right: Sequence[str] | None = None,
    points: float | None = None,
) -> set[str]:
    """Any number of `options`, as a set. With `right`, they must be those. A sign is an option.

    With `points` too, they earn the share of the right options that they include, less the share
    of the wrong ones, so that picking all earns nothing.
    """
    picked = forms.several(result, options)
    if right is None or picked == set(right):
        return picked
    good, bad = set(right), set(options) - set(right)
    if not good <= set(options):
        raise ValueError("`right` must be among the options")
    found = len(picked & good) / len(good) if good else 1
    share = found - (len(picked & bad) / len(bad) if bad else 0)
    if points and share > 0 and (trial := under_way.get()):
        trial.award(round(points * share, 2))
        return picked
    raise CheckFailed("those are not the right choices", listed(hints, picked.__contains__))


def that(condition: Any, seen: str, hints: Hints = None) -> None:
    """`condition` holds; `seen` describes the result when it does not."""
    if not condition:
        raise CheckFailed(seen, listed(hints))


def _difference(actual: NDArray[Any], expected: NDArray[Any], name: str) -> str:
    if actual.shape != expected.shape:
        return f"expected shape {expected.shape} for {name}, but got shape {actual.shape}"
    if actual.size == 1:
        return f"got {actual.item():.6g} for {name}, which is not right"
    ratio = np.vdot(actual, expected) / (np.vdot(expected, expected) or 1.0)
    if not actual.any():
        return f"every entry of {name} is 0"
    if not near(ratio, 1, tol=slips.SLIGHT) and near(actual, ratio * expected):
        return f"every entry of {name} is {ratio:.4g} times what it should be"
    error = actual - expected
    if near(error, np.full_like(error, error.mean())):
        return f"every entry of {name} is off by the same amount, {error.mean():.3g}"
    return f"some entries of {name} are off, by up to {np.abs(error).max():.3g}"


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
        got, target = np.asarray(actual, float), np.asarray(expected, float)
        raise CheckFailed(
            _difference(got, target, name),
            listed(hints, lambda sign: near(actual, sign, tol=tol)),
            slips.general(got, target, scale, tol),
        )


def equal(actual: Any, expected: Any, name: str, hints: Hints = None) -> None:
    """Exactly equal: for counts, labels and choices."""
    if isinstance(expected, set | frozenset | dict):
        if actual != expected:
            raise CheckFailed(f"{name} is not right", listed(hints, lambda sign: actual == sign))
    elif not np.array_equal(actual, expected):
        few = np.ndim(actual) <= 1 and np.size(actual) <= _MOST_SHOWN
        raise CheckFailed(
            f"got {np.asarray(actual).tolist()} for {name}, which is not right"
            if few
            else f"some entries of {name} are not right",
            listed(hints, lambda sign: np.array_equal(actual, sign)),
            slips.off_by_one(np.asarray(actual), np.asarray(expected)),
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
            f"some entries of {name} are off, even allowing for signs",
            listed(hints, lambda sign: near(actual, align_signs(actual, sign), tol=tol)),
            slips.general(np.asarray(actual, float), align_signs(actual, expected), scale, tol),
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
            listed(hints, lambda sign: _same_span(actual, sign, tol)),
        )


def orthonormal(
    columns: ArrayLike, name: str, hints: Hints = None, *, tol: float = TOLERANCE
) -> None:
    """The columns have length 1 and are at right angles. A hint's sign is a truth value."""
    gram = np.transpose(columns) @ np.asarray(columns)
    identity = np.eye(len(gram))
    if not near(gram, identity, 1.0, tol):
        unit = near(np.diag(gram), np.diag(identity), 1.0, tol)
        fault = "are not perpendicular" if unit else "do not all have length 1"
        raise CheckFailed(
            f"the columns of {name} {fault}",
            listed(hints),
            slips.SLIGHTLY_OFF if near(gram, identity, 1.0, slips.SLIGHT) else "",
        )


def descending(
    values: ArrayLike, name: str, hints: Hints = None, *, tol: float = TOLERANCE
) -> None:
    """Largest first, with ties in any order. A hint's sign is a truth value."""
    steps, slack = np.diff(values), tol * np.abs(values).max(initial=0.0)
    ascending = {"They run smallest first, as `eigh` returns them.": (steps >= -slack).all()}
    seen = f"the entries of {name} are not in descending order"
    that((steps <= slack).all(), seen, {**(hints or {}), **ascending})
