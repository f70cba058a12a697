"""Seeded inputs for tests, built from known parts so that no solution is needed to judge them."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lowrank.checks.calls import given

Matrix = NDArray[np.float64]

FULL_RANK = ("centred", "off-centre", "unevenly scaled", "in small units", "tied")
KINDS = (*FULL_RANK, "square", "wide", "rank-deficient")

_MOST_KEPT = 2_000  # entries in a matrix whose factors are kept


@lru_cache(maxsize=1024)
def _kept_qr(shape: tuple[int, ...], entries: bytes) -> tuple[Matrix, Matrix]:
    return np.linalg.qr(np.frombuffer(entries).reshape(shape))


def _qr(draws: Matrix) -> tuple[Matrix, Matrix]:
    """A seeded test draws the same for every student, and this is the dearest step."""
    return (
        _kept_qr(draws.shape, draws.tobytes()) if draws.size <= _MOST_KEPT else np.linalg.qr(draws)
    )


def orthonormal(rows: int, columns: int, rng: np.random.Generator) -> Matrix:
    """A random matrix with orthonormal columns."""
    Q, R = _qr(rng.normal(size=(rows, columns)))
    return Q * np.sign(np.diag(R))


def centred_orthonormal(rows: int, columns: int, rng: np.random.Generator) -> Matrix:
    """A random matrix with orthonormal columns that each sum to zero."""
    draws = np.column_stack([np.ones(rows), rng.normal(size=(rows, columns))])
    return _qr(draws)[0][:, 1:].copy()


def matrix(rows: int, columns: int, singular: ArrayLike, rng: np.random.Generator) -> Matrix:
    """A random matrix with these non-zero singular values."""
    rank = np.size(singular)
    return orthonormal(rows, rank, rng) * np.asarray(singular) @ orthonormal(columns, rank, rng).T


def table(rows: int, columns: int, spreads: ArrayLike, rng: np.random.Generator) -> Matrix:
    """Centred data with these sample deviations along random perpendicular directions."""
    rank = np.size(spreads)
    coordinates = centred_orthonormal(rows, rank, rng) * np.asarray(spreads) * np.sqrt(rows - 1)
    return coordinates @ orthonormal(columns, rank, rng).T


def tables(seed: int, kinds: Sequence[str] = KINDS) -> Iterator[Matrix]:
    """One data table of each kind. All but "centred" have a mean far from zero.

    A failure's message names the kind. Variances are well apart, except in "tied", where the
    second equals the third, and in "square", "wide" and "rank-deficient", where some are zero.
    """
    for kind, X in zip(kinds, _tables(seed, tuple(kinds)), strict=True):
        given(f"a table that is {kind}" if kind != "tied" else "a table with tied variances")
        yield X.copy()


@lru_cache(maxsize=64)
def _tables(seed: int, kinds: tuple[str, ...]) -> list[Matrix]:
    rng, made = np.random.default_rng(seed), []
    for kind in kinds:
        tall, narrow = int(rng.integers(20, 41)), int(rng.integers(4, 7))
        rows, columns, rank = {
            "square": (narrow, narrow, narrow - 1),
            "wide": (narrow, narrow + 3, narrow - 1),
            "rank-deficient": (tall, narrow + 1, narrow - 2),
        }.get(kind, (tall, narrow, narrow))
        if kind not in KINDS:
            raise ValueError(f"no kind of table is called {kind!r}; the kinds are {KINDS}")
        spreads = rng.uniform(2, 5) * np.cumprod(rng.uniform(0.55, 0.8, rank))
        if kind == "tied":
            spreads[2] = spreads[1]
        X = table(rows, columns, spreads, rng)
        if kind != "centred":
            X += rng.uniform(3, 12, columns) * rng.choice([-1, 1], columns)
        if kind == "unevenly scaled":
            X *= rng.permutation(np.geomspace(0.3, 10, columns))
        if kind == "in small units":
            X /= 100
        made.append(X)
    return made


def classes(sizes: Sequence[int], columns: int, seed: int) -> tuple[Matrix, NDArray[np.int64]]:
    """Shuffled rows of overlapping classes of these sizes, and their labels 2, 5, 8 and so on.

    The columns are correlated, off-centre and in unlike units.
    """
    rng = np.random.default_rng(seed)
    member = rng.permutation(np.repeat(np.arange(len(sizes)), sizes))
    scatter = rng.normal(size=(len(member), columns)) @ rng.normal(size=(columns, columns))
    X = scatter + rng.normal(scale=0.6, size=(len(sizes), columns))[member]
    units = rng.permutation(np.geomspace(0.3, 10, columns))
    return (X + rng.uniform(3, 12, columns)) * units, 2 + 3 * member
