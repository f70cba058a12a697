"""Read `questions/<lesson>.py`."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from staffroom.course.folder import Course, choose
from staffroom.model.errors import StaffroomError
from staffroom.questions.template import Template
from staffroom.questions.variant import stopped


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
    """A lesson without a file has no templates."""
    path, names = course.questions(lesson), dict[str, Any](__name__=lesson)
    if not path.is_file():
        return TemplateFile(lesson, [])
    where = course.shown(path)
    try:
        exec(compile(path.read_bytes(), where, "exec"), names)
    except Exception as error:
        raise BadTemplates(f"{where}: {stopped(error, where)}") from error
    templates = [replace(t, lesson=lesson) for t in names.values() if isinstance(t, Template)]
    return TemplateFile(lesson, templates)
