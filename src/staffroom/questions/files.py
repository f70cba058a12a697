"""Read `questions/<lesson>.py`."""

import ast
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from staffroom.course.folder import Course, choose
from staffroom.course.sources import skipped
from staffroom.model.errors import StaffroomError
from staffroom.questions.template import Template
from staffroom.questions.variant import stopped

# Without an r before its quotes, Python reads the \t of \times as a tab.
_ESCAPES = dict(zip("\a\b\f\n\r\t\v", "abfnrtv", strict=True))


class BadTemplates(StaffroomError):
    """A file of templates cannot be used until its author mends it."""


@dataclass(frozen=True)
class TemplateFile:
    lesson: str
    templates: list[Template]

    @property
    def practice(self) -> list[Template]:
        return [template for template in self.templates if not template.exam]


def lessons_with_templates(course: Course, wanted: Sequence[str] = ()) -> list[str]:
    """Those that `wanted` names, or all of them."""
    files = course.questions("*").parent.glob("[!._]*.py")
    return choose(wanted, sorted(path.stem for path in files), "in questions/")


def read_templates(course: Course, lesson: str) -> TemplateFile:
    """A lesson without a file has no templates. One that needs a skipped exercise is left out."""
    path, names = course.questions(lesson), dict[str, Any](__name__=lesson)
    if not path.is_file():
        return TemplateFile(lesson, [])
    where = course.shown(path)
    try:
        exec(compile(path.read_bytes(), where, "exec"), names)
    except Exception as error:
        raise BadTemplates(f"{where}: {stopped(error, where)}") from error
    if lost := next(_lost_commands(path.read_bytes()), None):
        raise BadTemplates(f'{where}: {lost} Put an r before that text\'s quotes, as in r"...".')
    templates = [replace(t, lesson=lesson) for t in names.values() if isinstance(t, Template)]
    gone = _skipped_exercises(course, lesson)
    return TemplateFile(lesson, [each for each in templates if each.needs.isdisjoint(gone)])


def _skipped_exercises(course: Course, lesson: str) -> set[str]:
    if not (skip := skipped(course, lesson)):
        return set()
    from staffroom.course.needs import gone_with  # nbgrader is slow to import

    return gone_with(course, lesson, skip)


def _lost_commands(source: bytes) -> Iterator[str]:
    """LaTeX commands that Python has read as a control character and some letters."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            for control, rest in re.findall(f"([{''.join(_ESCAPES)}])([a-z]+)", node.value):
                command = f"\\{_ESCAPES[control]}{rest}"
                is_line_break = control == "\n" and "$" not in node.value
                if command.encode() in source and not is_line_break:
                    yield f"in line {node.lineno}, Python loses the start of `{command}`."
