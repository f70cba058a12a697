"""The notebook of a quiz. Students' cells hold the draws, and only hidden parts the answers."""

import inspect
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from string import ascii_lowercase
from typing import Any

from lowrank.checks.rounding import RULE
from staffroom.questions.filling import fill
from staffroom.questions.template import Problem, Template
from staffroom.questions.variant import Part, Value, Variant

POINTS = 2  # for each part, so that a marker can give one for the method

Cell = dict[str, Any]
Draws = Sequence[tuple[Problem, Variant]]

_GAP = re.compile(r"<<.*?>>", re.DOTALL)
_OPENING = """\
# {name}

**Points:** {points}. Work alone, with pencil and paper at hand.

1. Type your student id below, and choose **Run All** to see your questions.
2. Replace each `...` with your answer, such as `3 / 5`, `0.6` or, for a choice, `"b"`. {rule}
3. Choose **Run All** again: ✓ means only that an answer has the right form. Save the notebook, \
and hand it in."""
_SETUP = """\
# @title Set-up: run this cell first
# It needs the `lowrank` folder, from the same zip, beside this notebook.
import numpy as np  # noqa: F401

from lowrank.checks import check, quiz"""
_ID_PROMPT = """\
### Your student id

Your questions' numbers are drawn from your id. Type your own between the quotes, and leave it as \
it is: answers under any other id are not marked automatically."""
_ID = '### BEGIN SOLUTION\nstudent_id = "worked-example"\n### END SOLUTION'
_NUMBERS = """\
# @title Your question: run this cell
course_seed = "default"


@quiz.question(
    course_seed,
    {text},
)
def {question}():
    return [
{rows}
    ]


{question}.ask(student_id)"""
_TEST = """\
@check(says="is recorded; it is marked after you hand in")
def test_{answer}({answer}, student_id):
    {question}(student_id)
    quiz.read({answer}{options})


### BEGIN HIDDEN TESTS
key = quiz.Key(
    {question},
    [
{slips}
    ],
    [
{draws}
    ]{options},
)


@check
def test_{answer}_hidden({answer}, student_id):
    key.check({answer}, student_id)


### END HIDDEN TESTS"""


def quiz_master(name: str, questions: Sequence[Draws], templates: Sequence[Template]) -> bytes:
    cells = [
        _text("title", _OPENING.format(name=name, points=sum(map(_points, questions)), rule=RULE)),
        _code("setup", _SETUP),
        _text("student_id-prompt", _ID_PROMPT),
        _code("student_id", _ID, solution=True),
    ]
    for number, (draws, template) in enumerate(zip(questions, templates, strict=True), 1):
        cells += _question(number, template.title, draws)
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    notebook = {"cells": cells, "metadata": {"kernelspec": kernel}}
    return json.dumps(notebook | {"nbformat": 4, "nbformat_minor": 5}, indent=1).encode() + b"\n"


def _points(draws: Draws) -> int:
    return POINTS * len(draws[0][1].parts)


def _question(number: int, title: str, draws: Draws) -> Iterator[Cell]:
    question, answer = f"question_{number}", f"answer_{number}"
    by_part = list(zip(*(variant.parts for _, variant in draws), strict=True))
    names = [f"{answer}_part_{n}" for n in range(1, len(by_part) + 1)] if by_part[1:] else [answer]
    text, rows = _text_and_rows(draws)
    literal = f'r"""\n{text}\n"""' if '"""' not in text else repr(text)
    numbers = _NUMBERS.format(question=question, text=literal, rows=_lines(map(repr, rows)))
    solutions = [
        f"{name} = {question}.own(student_id, [{', '.join(map(_python, parts))}])"
        for name, parts in zip(names, by_part, strict=True)
    ]
    solution = "\n".join(["### BEGIN SOLUTION", *solutions, "### END SOLUTION"])
    yield _text(f"{answer}-prompt", f"### Question {number}: {title} ({_points(draws)} points)")
    yield _code(f"{answer}-numbers", numbers, may_raise=True)
    yield _code(answer, solution, solution=True)
    for name, parts in zip(names, by_part, strict=True):
        yield _code(f"{name}-hidden", _test(question, name, parts), points=POINTS, may_raise=True)


def _asked(prompt: str, parts: Sequence[Any]) -> str:
    """A question's whole text. The parts are a problem's or a variant's."""
    paragraphs = [inspect.cleandoc(prompt)]
    for number, part in enumerate(parts, 1):
        label = inspect.cleandoc(part.label)
        lead = f"**Part {number}.** " if parts[1:] else "" if "?" in label else "**To find:** "
        options = zip(ascii_lowercase, getattr(part, "options", ()), strict=False)
        paragraphs += [lead + label, *(f"({letter}) {option}" for letter, option in options)]
    return "\n\n".join(paragraphs)


def _text_and_rows(draws: Draws) -> tuple[str, list[tuple[str, ...]]]:
    """The wording once, with numbered gaps, unless it differs between the draws.

    A gap keeps nothing of its expression, which may tell how the answer was built.
    """
    text, *others = {_asked(problem.prompt, problem.parts) for problem, _ in draws}
    if others or "<%" in text or "<#" in text:
        return "<<1>>", [(_asked(variant.prompt, variant.parts),) for _, variant in draws]
    gaps = list(dict.fromkeys(_GAP.findall(text)))
    rows = [tuple(fill(gap, problem.values) for gap in gaps) for problem, _ in draws]
    return _GAP.sub(lambda gap: f"<<{gaps.index(gap[0]) + 1}>>", text), rows


def _test(question: str, answer: str, parts: Sequence[Part]) -> str:
    slips = list(dict.fromkeys((m.name, m.hint) for part in parts for m in part.mistakes))
    draws = [
        (_bare(p.answer), {slips.index((m.name, m.hint)): _bare(m.value) for m in p.mistakes})
        for p in parts
    ]
    letters = ascii_lowercase[: len(parts[0].options)]
    return _TEST.format(
        question=question,
        answer=answer,
        options=f', "{letters}"' if letters else "",
        slips=_lines(f"quiz.Slip{slip!r}" for slip in slips),
        draws=_lines(map(repr, draws)),
    )


def _bare(value: Value) -> str:
    return value.text.strip("()")


def _python(part: Part) -> str:
    return f'"{_bare(part.answer)}"' if part.options else part.answer.text


def _lines(items: Iterable[str]) -> str:
    return "\n".join(f"        {item}," for item in items)


def _text(cell_id: str, source: str) -> Cell:
    lines = source.splitlines(keepends=True)
    return {"cell_type": "markdown", "id": cell_id, "metadata": {}, "source": lines}


def _code(
    cell_id: str, source: str, *, solution: bool = False, points: int = 0, may_raise: bool = False
) -> Cell:
    marks = {"grade_id": cell_id, "schema_version": 3, "task": False, "grade": bool(points)}
    marks |= {"solution": solution, "locked": not solution} | ({"points": points} if points else {})
    metadata = {"nbgrader": marks} | ({"tags": ["raises-exception"]} if may_raise else {})
    code: Cell = {"cell_type": "code", "metadata": metadata, "outputs": [], "execution_count": None}
    return _text(cell_id, source) | code
