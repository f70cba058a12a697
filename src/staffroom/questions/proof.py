"""What the gate asks of a template, over many draws."""

import re
from collections import Counter
from collections.abc import Iterator

from lowrank.checks.rounding import tolerance
from staffroom.course.folder import Course
from staffroom.markup.sanitise import text_of
from staffroom.questions.files import BadTemplates, read_templates
from staffroom.questions.template import Problem, Template
from staffroom.questions.typeset import block
from staffroom.questions.variant import Faulty, Part, Variant, draw_problem

DRAWS = 200
TYPESET = 10  # of the draws
MAX_NUMBER_SHARE = 0.1
MAX_CHOICE_EXCESS = 0.15  # over an even share: four standard errors, or more, in 200 draws


def proof_draws(template: Template, count: int = DRAWS) -> list[Variant]:
    return [draw_problem(template, "proof", str(number))[1] for number in range(count)]


def distinct_draws(template: Template, count: int, *keys: str) -> list[tuple[Problem, Variant]]:
    """For use: `count` that differ, or as many as turn up in twice as many tries."""
    found: dict[tuple[str, ...], tuple[Problem, Variant]] = {}
    try:
        for number in range(2 * count):
            problem, variant = draw_problem(template, *keys, str(number))
            found.setdefault(variant.asked, (problem, variant))
            if len(found) == count:
                break
    except Faulty as fault:
        raise BadTemplates(f"{_where(template)}: {fault}") from fault
    return list(found.values())


def _where(template: Template) -> str:
    return f"questions/{template.lesson}.py, `{template.name}`"


def lesson_faults(course: Course, lesson: str) -> list[str]:
    try:
        templates = read_templates(course, lesson).templates
    except BadTemplates as error:
        return [str(error)]
    return [fault for template in templates for fault in prove(template)]


def prove(template: Template) -> list[str]:
    """Its faults. Each draw is held to its check, and kept clear of its slips, as it is made."""
    try:
        faults = list(_faults(proof_draws(template)))
    except Faulty as fault:
        faults = [str(fault)]
    return [f"{_where(template)}: {fault}" for fault in faults]


def _faults(variants: list[Variant]) -> Iterator[str]:
    if len({tuple(len(part.options) for part in each.parts) for each in variants}) > 1:
        yield "every draw must have the same parts, each with as many options."
        return
    if not all(each.working for each in variants):
        yield "it needs its working."
    if not any(part.mistakes for each in variants for part in each.parts):
        yield "it needs at least one `Slip`."
    if len({each.asked for each in variants}) < 1 / MAX_NUMBER_SHARE:
        yield "its draws hardly differ. Draw from wider ranges."
    for parts in zip(*(each.parts for each in variants), strict=True):
        guess, wins, most = _best_guess(parts)
        if wins > most * len(parts):
            yield (
                f"for “{parts[0].label}”, {guess} is right in {wins} of {len(parts)} draws, "
                f"and the most allowed is {int(most * len(parts))}. Vary the answer more."
            )
    texts = (text for each in variants[:TYPESET] for text in each.texts)
    if garbled := next(filter(_is_garbled, texts), ""):
        yield (
            "some LaTeX is outside dollars or cannot be typeset, or a dollar sign marks no formula "
            f"(write a price as \\$10): {garbled}"
        )


def _is_garbled(text: str) -> bool:
    """Whether LaTeX is left over once it is typeset. An escaped dollar sign is meant to be."""
    return bool(re.search(r"[$\\]", text_of(block(text.replace(r"\$", "¤")))))


def _best_guess(parts: tuple[Part, ...]) -> tuple[str, int, float]:
    """The answer that is most often right, how often, and the share that is allowed."""
    guesses = Counter(part.answer.text for part in parts)
    if options := parts[0].options:
        guesses += Counter(f"“{part.options[int(part.answer.number)]}”" for part in parts)
        return *guesses.most_common(1)[0], 1 / len(options) + MAX_CHOICE_EXCESS
    windows = [(part.answer.number, tolerance(part.answer.number)) for part in parts]
    wins = {
        answer.text: sum(abs(answer.number - right) <= near for right, near in windows)
        for answer in dict.fromkeys(part.answer for part in parts)
    }
    return *Counter(wins).most_common(1)[0], MAX_NUMBER_SHARE
