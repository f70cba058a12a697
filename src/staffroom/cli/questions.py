"""The commands that work from question templates."""

from string import ascii_lowercase
from typing import TYPE_CHECKING

import click

from staffroom.course.folder import Course
from staffroom.model.errors import StaffroomError

if TYPE_CHECKING:
    from staffroom.questions.variant import Variant


@click.command()
@click.argument("lessons", nargs=-1)
@click.option("--show", default=0, type=click.IntRange(0, 200), metavar="N", help="Print N draws.")
@click.option("--blind", is_flag=True, help="Print only what a student is shown.")
def questions(lessons: tuple[str, ...], show: int, blind: bool) -> None:
    """Prove the question templates in questions/, as the gate does."""
    from staffroom.questions.files import lessons_with_templates, read_templates
    from staffroom.questions.proof import DRAWS, proof_draws, prove

    course, refused = Course.here(), []
    names = lessons_with_templates(course, lessons)
    templates = [each for name in names for each in read_templates(course, name).templates]
    if not templates:
        raise StaffroomError("There is no template. Write one in questions/<lesson>.py.")
    for template in templates:
        if faults := prove(template):
            refused.append(template.name)
            click.echo("\n".join(faults), err=True)
            continue
        use = "kept for exams" if template.exam else "for practice and quizzes"
        click.echo(f"{template.key}: holds on {DRAWS} draws ({use})")
        for variant in proof_draws(template, show or blind):
            _print(variant, blind)
    if refused:
        raise StaffroomError(f"Mend {', '.join(refused)}, as listed above.")


def _print(variant: "Variant", blind: bool) -> None:
    lines = [variant.prompt]
    for part in variant.parts:
        lines.append(f"- {part.label}")
        lines += (f"  ({a}) {text}" for a, text in zip(ascii_lowercase, part.options, strict=False))
        if not blind:
            lines.append(f"  answer: {part.answer.text}")
            lines += (f"  slip, {m.name}: {m.value.text}. {m.hint}" for m in part.mistakes)
    if not blind:
        lines.append(f"Working: {variant.working}")
    click.echo("\n".join(["", *lines]).replace("\n", "\n    ") + "\n")
