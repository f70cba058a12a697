"""One draw of a template, as plain text and numbers, once NumPy has agreed with its answers."""

import inspect
import numbers
import traceback
from dataclasses import dataclass
from itertools import combinations
from string import ascii_lowercase
from typing import Any

import numpy as np

from lowrank.checks.rounding import tolerance
from staffroom.questions.draw import Draw, Unfit
from staffroom.questions.filling import as_read, fill, names_shown
from staffroom.questions.template import Choice, Number, Problem, Template

MAX_TRIES = 500


class Faulty(Exception):
    """A template is wrong. The message is for its author."""


@dataclass(frozen=True)
class Value:
    number: float  # for a choice, the option's index
    text: str  # such as 3/5, 1.414 or (b)


@dataclass(frozen=True)
class Mistake:
    name: str
    value: Value
    hint: str


@dataclass(frozen=True)
class Part:
    label: str
    options: tuple[str, ...]  # none for a number
    answer: Value
    mistakes: tuple[Mistake, ...]


@dataclass(frozen=True)
class Variant:
    prompt: str
    parts: tuple[Part, ...]
    working: str

    @property
    def asked(self) -> tuple[str, ...]:
        """All that a student is shown."""
        return (self.prompt, *(text for p in self.parts for text in (p.label, *p.options)))

    @property
    def texts(self) -> tuple[str, ...]:
        return (*self.asked, self.working, *(m.hint for p in self.parts for m in p.mistakes))


def draw_problem(template: Template, *keys: str) -> tuple[Problem, Variant]:
    """The same keys give the same numbers. A draw on which a slip cannot be told is passed over."""
    draw, reasons = Draw(template.name, *keys), []
    for _ in range(MAX_TRIES):
        try:
            problem = template.recipe(draw)
            return problem, _variant(problem)
        except Unfit as unfit:
            reasons.append(str(unfit))
        except Faulty:
            raise
        except Exception as error:
            raise Faulty(stopped(error, template.recipe.__code__.co_filename)) from error
    raise Faulty(f"none of {MAX_TRIES} draws will do: {max(reasons, key=reasons.count)}.")


def stopped(error: Exception, file: str) -> str:
    lines = [f.lineno for f in traceback.extract_tb(error.__traceback__) if f.filename == file]
    return f"{f'line {lines[-1]}' if lines else 'it'} stops with {type(error).__name__}: {error}"


def _variant(problem: Problem) -> Variant:
    if not isinstance(problem, Problem) or not problem.parts:
        raise Faulty("it must return a `Problem` with at least one `Number` or `Choice`.")
    parts = tuple(_part(part, problem) for part in problem.parts)
    variant = Variant(
        fill(problem.prompt, problem.values), parts, fill(problem.working, problem.values)
    )
    for written, part in zip(problem.parts, parts, strict=True):
        if fault := _disagreement(part, _recomputed(written, problem)):
            raise Faulty(f"for “{part.label}”, {fault} The prompt was: {variant.prompt}")
    return variant


def _part(part: Number | Choice, problem: Problem) -> Part:
    def filled(text: str) -> str:
        return fill(text, problem.values)

    options = tuple(map(filled, part.options)) if isinstance(part, Choice) else ()
    if len(set(options)) < len(options):
        raise Unfit("two options read the same")
    slips = [slip for slip in part.slips if slip.value is not None]
    answer = _value(part.answer, options)
    mistakes = [Mistake(s.name, _value(s.value, options), filled(s.hint)) for s in slips]
    for mistake in mistakes:
        if _confusable(mistake.value, answer):
            raise Unfit(f"the slip “{mistake.name}” gives the right answer")
    for one, other in combinations(mistakes, 2):
        if _confusable(one.value, other.value):
            raise Unfit(f"the slips “{one.name}” and “{other.name}” give the same answer")
    return Part(filled(part.label), options, answer, tuple(mistakes))


def _value(value: Any, options: tuple[str, ...]) -> Value:
    if options:
        if value not in range(len(options)):
            raise Faulty(f"{value!r} is not the index of an option, counted from 0.")
        return Value(int(value), f"({ascii_lowercase[int(value)]})")
    if not isinstance(value, numbers.Real) or not np.isfinite(float(value)):
        raise Faulty(f"an answer or a slip is {value!r}, and must be one finite number.")
    if isinstance(value, numbers.Rational):
        return Value(float(value), str(value))
    number = round(float(value), 12) + 0.0  # the sum has no minus zero
    return Value(number, f"{number:.4g}" if abs(number) < 1 else f"{round(number, 3):.15g}")


def _confusable(one: Value, other: Value) -> bool:
    """Whether one typed number could be taken for both."""
    return abs(one.number - other.number) <= tolerance(one.number) + tolerance(other.number)


def _recomputed(part: Number | Choice, problem: Problem) -> Any:
    options = part.options if isinstance(part, Choice) else ()
    shown = names_shown("\n".join([problem.prompt, part.label, *options]))
    wanted = inspect.signature(part.check).parameters
    if unseen := [
        *(name for name in wanted if name not in shown),
        *part.check.__code__.co_freevars,
    ]:
        raise Faulty(
            f"the check of “{part.label}” uses `{unseen[0]}`. It may use only its own parameters, "
            "each of which the student is shown as <<name>>."
        )
    if not wanted:
        raise Faulty(f"the check of “{part.label}” must work from values that the prompt shows.")
    return part.check(**{name: as_read(problem.values[name]) for name in wanted})


def _disagreement(part: Part, found: Any) -> str:
    if part.options:
        if np.shape(found) != (len(part.options),):
            return "the check must give one truth value for each option."
        true = [f"({ascii_lowercase[index]})" for index in np.flatnonzero(found)]
        if true != [part.answer.text]:
            those = " and ".join(true) or "none"
            return f"the answer is {part.answer.text}, but the check finds {those} true."
    elif np.ndim(found) or not np.isclose(found, part.answer.number, rtol=1e-6, atol=1e-7):
        return f"the answer is {part.answer.text}, but the check gives {found}."
    return ""
