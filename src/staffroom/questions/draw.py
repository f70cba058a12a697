"""The random choices that a template may make."""

from collections.abc import Sequence
from fractions import Fraction
from typing import TypeVar

import numpy as np

from lowrank.checks import personal

T = TypeVar("T")

# Whole numbers, and what to divide them by.
_ORTHOGONAL = {
    2: ([[3, -4], [4, 3]], 5),
    3: ([[1, 2, 2], [2, 1, -2], [2, -2, 1]], 3),
    4: ([[1, 1, 1, 1], [1, -1, 1, -1], [1, 1, -1, -1], [1, -1, -1, 1]], 2),
}


class Unfit(Exception):
    """These numbers will not do, so others are drawn. The message says why."""


class Draw(personal.Draw):
    def sign(self) -> int:
        return self.pick((1, -1))

    def sample(self, options: Sequence[T], count: int) -> list[T]:
        """`count` of them, none twice, in a random order."""
        left = list(options)
        return [left.pop(self.integer(0, len(left) - 1)) for _ in range(count)]

    def shuffled(self, options: Sequence[T]) -> list[T]:
        return self.sample(options, len(options))

    def orthogonal(self, size: int) -> np.ndarray:
        """An orthogonal matrix of exact fractions: fifths, thirds or halves for size 2, 3 or 4."""
        rows, divisor = _ORTHOGONAL[size]
        matrix = np.array(rows, dtype=object) * Fraction(1, divisor)
        for _ in ("rows", "columns"):
            matrix = np.array([self.sign() * row for row in self.shuffled(list(matrix))]).T
        return matrix

    def require(self, condition: object) -> None:
        """Draw again unless this holds."""
        if not condition:
            raise Unfit("`draw.require` is not met")
