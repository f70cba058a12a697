"""`practice.html`: draws made beforehand, and a script that marks them."""

import json
import re
from collections.abc import Mapping, Sequence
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
DRAWS = 100  # of each of a lesson's own templates
FEWEST_DRAWS = 20  # of one that is mixed in

Topic = dict[str, Any]  # a template's draws, as the page's script reads them

_TOPICS = re.compile(rb'<script id="topics" type="application/json">(.*)</script>')


def lesson_practice(course: Course, lesson: str) -> dict[str, bytes]:
    """The files for a lesson's release: none, if it has no template for practice."""
    if not read_templates(course, lesson).practice:
        return {}
    earlier = _built_on(course, lesson)
    last = course.release(lesson) / FILE
    if last.is_file() and _stamp(course, lesson, earlier).encode() in (page := last.read_bytes()):
        return {FILE: page}
    return {FILE: practice_page(course, lesson, earlier)}


def practice_page(course: Course, lesson: str, earlier: Sequence[str] = ()) -> bytes:
    """One page, which needs no other file. A few questions on `earlier` lessons are mixed in."""
    topics = [
        _topic(template, is_earlier=name != lesson)
        for name in (lesson, *earlier)
        for template in read_templates(course, name).practice
    ]
    return page_of(topics, lesson, stamp=_stamp(course, lesson, earlier))


def page_of(
    topics: Sequence[Topic], subject: str, links: Mapping[str, str] | None = None, stamp: str = ""
) -> bytes:
    """`links` are addresses, by their words."""
    title = f"Practice: {subject}"
    return render("practice", title=title, topics=topics, links=links, rule=RULE, stamp=stamp)


def topics_in(page: bytes) -> list[Topic]:
    """Those that `page_of` was given."""
    found = _TOPICS.search(page)
    return json.loads(found[1]) if found else []


def _built_on(course: Course, lesson: str) -> list[str]:
    """The course's lessons that its master's metadata names, and those that theirs do."""
    found, present = [lesson], course.sources()
    for name in found:
        for path in course.masters(name):
            with suppress(ValueError, LookupError, TypeError):  # its own release names the fault
                named = json.loads(path.read_bytes())["metadata"][LESSON_MARK]["builds_on"]
                found += [each for each in present if each in named and each not in found]
    return found[1:]


def _stamp(course: Course, lesson: str, earlier: Sequence[str]) -> str:
    """Of all that the page is made from, so that an unchanged one is not typeset again."""
    paths = (course.questions(name) for name in (lesson, *earlier))
    texts = (path.read_bytes() for path in paths if path.is_file())
    unskipped = (t.key for n in (lesson, *earlier) for t in read_templates(course, n).practice)
    return digest([_machinery(), RULE, lesson, *earlier, *texts, *unskipped])


@cache
def _machinery() -> str:
    package = Path(__file__).parents[1]
    return digest(digest_tree(read_tree(package / part)) for part in ("questions", "markup"))


def _topic(template: Template, is_earlier: bool) -> Topic:
    draws = distinct_draws(template, FEWEST_DRAWS if is_earlier else DRAWS, "practice")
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
