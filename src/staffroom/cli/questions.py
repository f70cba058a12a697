"""The commands that work from question templates."""

from pathlib import Path
from string import ascii_lowercase
from typing import TYPE_CHECKING

import click

from staffroom.cli.progress import reporting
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


@click.command()
@click.argument("name")
@click.option(
    "--lesson", "lessons", multiple=True, metavar="A", help="Draw from this one.  [default: all]"
)
@click.option("--questions", "count", type=click.IntRange(1), metavar="N", help="[default: 8]")
@click.option("--exam", is_flag=True, help="Draw first from the templates that practice lacks.")
def quiz(name: str, lessons: tuple[str, ...], count: int | None, exam: bool) -> None:
    """Draw a quiz from the question templates, as a master in source/NAME/."""
    from staffroom.questions.quiz import write_quiz

    course = Course.here()
    made = write_quiz(course, name, lessons, count, exam)
    click.echo(f"Wrote {course.shown(made.path)}")
    for number, template in enumerate(made.templates, 1):
        kept = ", kept for exams" if template.exam else ""
        click.echo(f"  {number}. {template.title} ({template.lesson}{kept})")
    if exam and (seen := [str(n) for n, t in enumerate(made.templates, 1) if not t.exam]):
        click.echo(
            f"Students can practise these, with other numbers: {', '.join(seen)}. Their lessons "
            "keep no more for exams. To avoid that, ask for fewer questions, or write more."
        )
    click.echo(f"Next: edit it if you like, and run `staffroom release {name}`.")


@click.command()
@click.argument("name")
@click.option(
    "--roster",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="The LMS's grade file, or a list of students.  [default: the course's students]",
)
@click.option(
    "-o",
    "--output",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="[default: papers/NAME]",
)
@click.option(
    "--spares",
    type=click.IntRange(0, 2000),
    default=5,
    metavar="N",
    help="Papers with no name.  [default: 5]",
)
@click.option("--replace", is_flag=True, help="The papers that were printed before were not sat.")
def papers(name: str, roster: Path | None, output: Path | None, spares: int, replace: bool) -> None:
    """Write a released quiz as papers to print, with their key and a marking sheet."""
    from staffroom.papers import write_papers

    with reporting() as report:
        done = write_papers(Course.here(), name, roster, output, spares, replace, report)
    click.echo(f"{done.folder / 'papers.html'}: {done.named} named papers and {spares} spares")
    click.echo(f"{done.folder / 'key.html'}: their answers, for markers only")
    if done.sheets:
        for sheet in done.sheets.written:
            click.echo(f"{sheet.path}: {sheet.unmarked} of {sheet.answers} to mark")
        click.echo(
            f"Next: print the papers from a browser. Afterwards, fill in the sheet and run "
            f"`staffroom marks {done.assignment} {done.sheets.folder}`, or enter the marks in "
            f"`staffroom mark {done.assignment}`."
        )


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
