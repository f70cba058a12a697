"""A quiz's questions: draws that were made beforehand, of which a student's id picks one."""

import hashlib
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import TypeVar

from lowrank.checks import expect, personal
from lowrank.checks.outcome import CheckFailed
from lowrank.checks.rounding import tolerance

T = TypeVar("T")
Row = tuple[str, ...]  # what fills the gaps of a question's text


@dataclass(frozen=True)
class QuizQuestion(personal.PersonalQuestion):
    """Its text is Markdown with the gaps <<1>>, <<2>> and so on."""

    def own(self, student_id: object, by_draw: Sequence[T]) -> T:
        """Of one value for each draw, this student's."""
        return by_draw[self(student_id).index]

    def markdown(self, student_id: object) -> str:
        row = self(student_id).row
        return re.sub(r"<<(\d+)>>", lambda gap: row[int(gap[1]) - 1], self.text).strip()

    def describe(self, student_id: object) -> str:
        """A number that changes with the student's numbers, and not with the wording."""
        code = hashlib.sha256("\n".join(self(student_id).row).encode()).digest()
        return f"set {int.from_bytes(code[:3], 'big')}"

    def ask(self, student_id: object) -> None:
        from IPython.display import display

        self.show(student_id)
        text = _with_inert_dollars(self.markdown(student_id))
        display({"text/markdown": text, "text/plain": text}, raw=True)


def _with_inert_dollars(text: str) -> str:
    """Jupyter takes what is between two dollar signs for a formula, even if they are escaped."""
    return text.replace(r"\$", "\N{FULLWIDTH DOLLAR SIGN}")


def question(seed: str, text: str) -> Callable[[Callable[[], Sequence[Row]]], QuizQuestion]:
    """Make a question of a function that lists its draws."""

    def made(draws: Callable[[], Sequence[Row]]) -> QuizQuestion:
        def pick(draw: personal.Draw) -> dict[str, object]:
            index, row = draw.pick(list(enumerate(draws())))
            return {"index": index, "row": row}

        pick.__name__ = draws.__name__  # which the draw depends on
        return QuizQuestion(seed, text, pick)

    return made


@dataclass(frozen=True)
class Slip:
    name: str
    hint: str


@dataclass(frozen=True)
class Key:
    """For each draw: the answer, and what each slip gives, by the slip's place in `slips`.

    A value is a number as text, such as "3/5", or one of the letters in `options`.
    """

    question: QuizQuestion
    slips: Sequence[Slip]
    draws: Sequence[tuple[str, Mapping[int, str]]]
    options: str = ""

    def of(self, student_id: object) -> tuple[str, dict[Slip, str]]:
        right, slips = self.question.own(student_id, self.draws)
        return right, {self.slips[place]: value for place, value in slips.items()}

    def check(self, answer: object, student_id: object) -> None:
        right, slips = self.of(student_id)
        given = read(answer, self.options)
        if not _counts_as(given, right):
            hints = [slip.hint for slip, value in slips.items() if _counts_as(given, value)]
            shown = f"({given})" if self.options else f"{given:.6g}"
            # Feedback typesets what stands between \( and \).
            hint = re.sub(r"\$+([^$]+)\$+", r"\\(\1\\)", _with_inert_dollars("".join(hints[:1])))
            raise CheckFailed(f"your answer, {shown}, is not right", hint)


def read(answer: object, options: str = "") -> float | str:
    """A number, or with `options` one of those letters."""
    return expect.choice(answer, options) if options else expect.number(answer, "your answer")


def _counts_as(given: float | str, value: str) -> bool:
    if isinstance(given, str):
        return given == value
    number = float(Fraction(value))
    return abs(given - number) <= tolerance(number)
