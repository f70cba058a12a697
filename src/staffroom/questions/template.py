"""The words in which a template is written. docs/questions.md has an example."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from staffroom.questions.draw import Draw

Check = Callable[..., Any]


@dataclass(frozen=True)
class Slip:
    """A mistake. Its value is a number or an option's index, or None if this draw has none."""

    name: str
    value: Any
    hint: str


class Number:
    """`check` takes values that the prompt shows, by name, and computes the answer afresh."""

    def __init__(self, label: str, answer: Any, *slips: Slip, check: Check) -> None:
        self.label, self.answer, self.slips, self.check = label, answer, slips, check


class Choice:
    """`answer` is an index into `options`. `check` says of each option whether it is true."""

    def __init__(
        self, label: str, options: Sequence[str], answer: int, *slips: Slip, check: Check
    ) -> None:
        self.label, self.answer, self.slips, self.check = label, answer, slips, check
        self.options = options


class Problem:
    """Each text is Markdown, in which `<<expression>>` is filled in from `values`."""

    def __init__(
        self, prompt: str, *parts: Number | Choice, working: str, values: Mapping[str, Any]
    ) -> None:
        self.prompt, self.parts, self.working, self.values = prompt, parts, working, dict(values)


Recipe = Callable[[Draw], Problem]


@dataclass(frozen=True)
class Template:
    title: str
    exam: bool
    recipe: Recipe
    needs: frozenset[str] = frozenset()  # exercises of its lesson, with any of which it is skipped
    lesson: str = ""  # set when its file is read

    @property
    def name(self) -> str:
        return self.recipe.__name__

    @property
    def key(self) -> str:
        return f"{self.lesson}/{self.name}"


def template(
    title: str, *, exam: bool = False, needs: str | Sequence[str] = ()
) -> Callable[[Recipe], Template]:
    """Make a template of a function of a draw. One for an `exam` never appears in practice."""
    if not isinstance(title, str):
        raise TypeError('give the template a title: @template("Stretching a vector")')
    exercises = frozenset([needs] if isinstance(needs, str) else needs)
    return lambda recipe: Template(title, exam, recipe, exercises)
