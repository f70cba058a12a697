"""`practice.html`: draws made beforehand, and a script that marks them."""

import json
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from lowrank.checks.rounding import RULE, tolerance
from staffroom.course.files import read_tree
from staffroom.course.folder import Course
from staffroom.model.digests import digest, digest_tree
from staffroom.model.master import LESSON_MARK
from staffroom.questions.files import read_templates
from staffroom.questions.proof import distinct_draws
from staffroom.questions.template import Template
from staffroom.questions.typeset import block, inline, render
from staffroom.questions.variant import Part, Value, Variant

FILE = "practice.html"
DRAWS = 100  # of each template, shared out if a page has several lessons
FEWEST_DRAWS = 20


def lesson_practice(course: Course, lesson: str) -> dict[str, bytes]:
    """The files for a lesson's release: none, if it has no template for practice."""
    if not read_templates(course, lesson).practice:
        return {}
    earlier = _built_on(course, lesson)
    last = course.release(lesson) / FILE
    if last.is_file() and _stamp(course, [lesson], earlier).encode() in (page := last.read_bytes()):
        return {FILE: page}
    return {FILE: practice_page(course, [lesson], earlier)}


def practice_page(course: Course, lessons: Sequence[str], earlier: Sequence[str] = ()) -> bytes:
    """One page, which needs no other file. A few questions on `earlier` lessons are mixed in."""
    topics = [
        _topic(template, max(FEWEST_DRAWS, DRAWS // len(lessons)), is_earlier=lesson not in lessons)
        for lesson in dict.fromkeys([*lessons, *earlier])
        for template in read_templates(course, lesson).practice
    ]
    title = f"Practice: {lessons[0]}" if len(lessons) == 1 else "Practice"
    stamp = _stamp(course, lessons, earlier)
    return render("practice", title=title, topics=topics, rule=RULE, stamp=stamp)


def _built_on(course: Course, lesson: str) -> list[str]:
    """The course's lessons that its master's metadata names, and those that theirs do."""
    found, present = [lesson], course.sources()
    for name in found:
        for path in course.masters(name):
            with suppress(ValueError, LookupError, TypeError):  # its own release names the fault
                named = json.loads(path.read_bytes())["metadata"][LESSON_MARK]["builds_on"]
                found += [each for each in present if each in named and each not in found]
    return found[1:]


def _stamp(course: Course, lessons: Sequence[str], earlier: Sequence[str]) -> str:
    """Of all that the page is made from, so that an unchanged one is not typeset again."""
    paths = (course.questions(name) for name in (*lessons, *earlier))
    texts = (path.read_bytes() for path in paths if path.is_file())
    return digest([_machinery(), RULE, *lessons, "", *earlier, *texts])


@cache
def _machinery() -> str:
    package = Path(__file__).parents[1]
    return digest(digest_tree(read_tree(package / part)) for part in ("questions", "markup"))


def _topic(template: Template, count: int, is_earlier: bool) -> dict[str, Any]:
    draws = distinct_draws(template, FEWEST_DRAWS if is_earlier else count, "practice")
    return {
        "key": digest([template.key])[:12],
        "title": template.title,
        "lesson": template.lesson,
        "earlier": is_earlier,
        "draws": [_draw(variant) for _, variant in draws],
    }


def _draw(variant: Variant) -> dict[str, Any]:
    parts = list(map(_part, variant.parts))
    return {"prompt": block(variant.prompt), "parts": parts, "working": block(variant.working)}


def _part(part: Part) -> dict[str, Any]:
    return {
        "label": inline(part.label),
        "options": list(map(inline, part.options)),
        "answer": _window(part.answer) | {"text": part.answer.text},
        "slips": [
            _window(m.value) | {"name": m.name, "hint": inline(m.hint)} for m in part.mistakes
        ],
    }


def _window(value: Value) -> dict[str, Any]:
    return {"value": value.number, "within": tolerance(value.number)}
