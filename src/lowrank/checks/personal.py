"""Questions whose numbers are drawn from a student's id and the course's seed.

    @personal.question(course_seed, "The singular values are {first} and {second}.")
    def two_values(draw):
        return {"first": draw.integer(10, 30), "second": draw.integer(2, 9)}

    mine = two_values.show(student_id)

A check takes `student_id` as a parameter, and gets the same numbers from `two_values(student_id)`.
"""

import hashlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from types import SimpleNamespace
from typing import Any, TypeVar

import numpy as np

from lowrank.checks import expect
from lowrank.checks.outcome import NotAttempted
from lowrank.checks.slips import Hints
from lowrank.student_ids import STUDENT_ID, plain_id

HEADING = "Your numbers, drawn for the id"

T = TypeVar("T")


class Draw:
    """Random choices made by SHA-256, and so the same under every Python, NumPy and machine."""

    def __init__(self, *keys: str) -> None:
        self._state = "\n".join(keys).encode()

    def pick(self, options: Sequence[T]) -> T:
        self._state = hashlib.sha256(self._state).digest()
        return options[int.from_bytes(self._state, "big") % len(options)]

    def integer(self, low: int, high: int) -> int:
        """From `low` to `high`, both included."""
        return self.pick(range(low, high + 1))


Recipe = Callable[[Draw], Mapping[str, Any]]


@dataclass(frozen=True)
class PersonalQuestion:
    seed: str
    text: str
    recipe: Recipe

    def __call__(self, student_id: object) -> SimpleNamespace:
        """This student's numbers, as attributes."""
        if not (student := plain_id(student_id)):
            raise NotAttempted(
                f"This question's numbers come from your student id. Type it in the `{STUDENT_ID}` "
                "cell at the top, run that cell, and then run this one again."
            )
        return SimpleNamespace(**self.recipe(Draw(str(self.seed), self.recipe.__name__, student)))

    def describe(self, student_id: object) -> str:
        return self.text.format_map(vars(self(student_id)))

    def show(self, student_id: object) -> SimpleNamespace:
        """Print this student's numbers, and return them."""
        text = self.describe(student_id)
        print(f"{HEADING} `{plain_id(student_id)}`:\n{text}")
        return self(student_id)


def question(seed: str, text: str) -> Callable[[Recipe], PersonalQuestion]:
    """Make a question of a function that draws its inputs. `text` shows them, by `str.format`."""
    return lambda recipe: PersonalQuestion(seed, text, recipe)


def expect_rounded(answer: float, right: float, hints: Hints = None, *, decimals: int = 2) -> None:
    """A number worked out by hand. A hint's sign is its mistake's value, or a list of them."""
    tol = 0.6 * 10.0**-decimals  # a little over half a unit, for rounding along the way
    signs = {
        hint: bool(np.any(np.abs(np.subtract(answer, value)) <= tol))
        for hint, value in (hints or {}).items()
    }
    expect.close(answer, right, "your answer", signs, scale=1, tol=tol)
