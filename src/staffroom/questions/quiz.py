"""`staffroom quiz`: choose templates, and write a master from their draws."""

import re
import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path

from staffroom.course.files import write_atomically
from staffroom.course.folder import Course
from staffroom.course.seed import course_seed
from staffroom.model.errors import StaffroomError
from staffroom.questions.draw import Draw
from staffroom.questions.files import BadTemplates, lessons_with_templates, read_templates
from staffroom.questions.proof import distinct_draws, prove
from staffroom.questions.quiz_master import quiz_master
from staffroom.questions.template import Template

USUAL_QUESTIONS = 8
DRAWS = 100  # of each question
SECRET = ".staffroom/quiz-secret"


@dataclass(frozen=True)
class Quiz:
    path: Path
    templates: list[Template]


def write_quiz(
    course: Course, name: str, lessons: Sequence[str], count: int | None, exam: bool
) -> Quiz:
    """In one course, the same name, seed and templates give one master. No other is overwritten."""
    if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_-]{0,63}", name):
        raise StaffroomError(
            f"`{name}` will name folders and files, so use up to 64 letters, digits and hyphens, "
            "as in quiz-1."
        )
    keys = ("quiz", _secret(course), course_seed(course) or "", name)
    chosen = _choose(course, lessons_with_templates(course, lessons), count, exam, Draw(*keys))
    if faults := [fault for template in chosen for fault in prove(template)]:
        raise BadTemplates("\n  ".join(["No quiz was written. Mend these:", *faults]))
    content = quiz_master(name, [distinct_draws(each, DRAWS, *keys) for each in chosen], chosen)
    path = course.source(name) / f"{name}.ipynb"
    if any(master != path or master.read_bytes() != content for master in course.masters(name)):
        raise StaffroomError(
            f"{course.shown(path.parent)}/ already holds another master, so nothing was written. "
            "Choose another name or, if nobody has sat it, delete that folder."
        )
    write_atomically(path, content)
    return Quiz(path, chosen)


def _secret(course: Course) -> str:
    """The seed is in every zip and our templates are public, so they must not decide the draws."""
    path = course.root / SECRET
    if not path.is_file():
        write_atomically(path, secrets.token_hex(16).encode())
    return path.read_text("utf-8").strip()


def _choose(
    course: Course, lessons: list[str], count: int | None, exam: bool, draw: Draw
) -> list[Template]:
    """From each lesson in turn. An exam takes those for practice only to reach `count`."""
    queues = []
    for lesson in draw.shuffled(sorted(lessons)):
        file = read_templates(course, lesson)
        kept = [template for template in file.templates if exam and template.exam]
        practised = [] if exam and not count else file.practice
        queues.append(draw.shuffled(kept) + draw.shuffled(practised))
    in_turn = [template for turn in zip_longest(*queues) for template in turn if template]
    if exam and not count and not in_turn:
        raise StaffroomError(
            "These lessons keep no template for exams. Mark some with `exam=True`, or give "
            "--questions to draw from those that students can practise."
        )
    if not in_turn:
        raise StaffroomError(
            "There is no template to draw from. Write some in questions/<lesson>.py, "
            "or add a lesson with `staffroom init . --lesson 01`."
        )
    if count and count > len(in_turn):
        more = "name more lessons" if exam else "name more lessons, or add --exam"
        raise StaffroomError(
            f"These lessons have {len(in_turn)} templates to draw from, so not {count}. "
            f"Ask for fewer questions, {more}."
        )
    return sorted(in_turn[: count or USUAL_QUESTIONS], key=lambda template: template.lesson)
