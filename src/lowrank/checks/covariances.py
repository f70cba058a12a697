"""Recognise `np.cov(X)` on a table whose rows are samples.

The mistake shows only later, as a clash of shapes that a transpose in the wrong place would hide.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lowrank.checks import slips
from lowrank.checks.handles import StudentFunction
from lowrank.checks.outcome import CheckFailed

_HINT = "`np.cov` takes each row for a feature unless it is given `rowvar=False`."


def shapes_from_cov(function: Callable[..., Any], *args: Any) -> list[tuple[int, ...]]:
    """A probe for `via`: the shape of each result of `np.cov`, until the function ends or stops."""
    shapes, cov = [], np.cov

    def watched(*cov_args: Any, **options: Any) -> Any:
        result = cov(*cov_args, **options)
        shapes.append(result.shape)
        return result

    np.cov = watched
    try:
        with suppress(Exception):
            function(*args)
    finally:
        np.cov = cov
    return shapes


@contextmanager
def covariance_of_columns(function: StudentFunction, X: NDArray[Any], *rest: Any) -> Iterator[None]:
    """Explain a failure in this block if `function(X, *rest)` takes only the rows' covariance."""
    n, p = X.shape

    def took_rows() -> bool:
        shapes = [tuple(shape) for shape in function.via(shapes_from_cov)(X, *rest)]
        return (n, n) in shapes and (p, p) not in shapes

    try:
        yield
    except CheckFailed:
        if hint := slips.listed({_HINT: took_rows}):
            seen = f"its covariance has shape {(n, n)}, for a table of {p} columns"
            raise CheckFailed(seen, hint) from None
        raise
