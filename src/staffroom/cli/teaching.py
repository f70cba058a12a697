"""The instructor's commands."""

from pathlib import Path

import click

from staffroom.cli.progress import reporting
from staffroom.course.folder import Course
from staffroom.model.errors import StaffroomError


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@click.option(
    "--lesson", "lessons", multiple=True, metavar="A", help="Only this lesson, such as 02."
)
@click.option("--empty", is_flag=True, help="No lessons: a course for your own assignments.")
@click.option(
    "--from",
    "last",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    metavar="OLD",
    help="A new term of that course, without its students or dates.",
)
def init(folder: Path, lessons: tuple[str, ...], empty: bool, last: Path | None) -> None:
    """Make a course folder with every lesson, add lessons to one, or start a new term."""
    from staffroom.course.new_course import create_course

    if last and (empty or lessons):
        raise click.UsageError("--from copies the whole course, so leave out the other options.")
    if empty and lessons:
        raise click.UsageError("--empty copies no lesson, so leave out --lesson.")
    if last:
        _start_term(folder, last)
    elif names := create_course(folder, None if empty else lessons):
        click.echo(f"Copied {', '.join(names)}.")
    else:
        click.echo("Made a course with no lessons. Put each master in source/<name>/.")
    click.echo(f"Next: run `staffroom release` in {folder.resolve()}.")


def _start_term(folder: Path, last: Path) -> None:
    from staffroom.upkeep.new_term import start_term

    term = start_term(folder, last)
    click.echo(f"Copied {', '.join(term.assignments)}. Rubrics copied: {term.rubrics}.")
    for line in term.to_check:
        click.echo(f"Check: {line}")
    click.echo("course.toml has a new seed and no dates. `staffroom update` brings in our mends.")


@click.command()
@click.argument("assignments", nargs=-1)
@click.option("--check", is_flag=True, help="Run the gate and write nothing.")
@click.option("--force", is_flag=True, help="Run everything, even if no code has changed.")
def release(assignments: tuple[str, ...], check: bool, force: bool) -> None:
    """Write releases, solutions and gradebook entries, if the gate passes."""
    from staffroom.release.publish import release_all

    course, refused = Course.here(), []
    with reporting() as report:
        for verdict in release_all(course, course.sources(assignments), check, force, report):
            name = verdict.assignment
            if verdict.faults:
                refused.append(name)
                click.echo("\n  ".join([f"{name}: refused", *verdict.faults]), err=True)
                continue
            archive = course.shown(course.release_zip(name))
            done = "passes the gate" if check else f"released as {archive}"
            warnings = [f"warning: {warning}" for warning in verdict.warnings]
            tried = f"{verdict.points:g} points, tried on {verdict.answers_tried} other answers"
            click.echo("\n  ".join([f"{name}: {done} ({tried})", *warnings, *verdict.notes]))
    if refused:
        raise StaffroomError(
            f"Not released: {', '.join(refused)}. Any earlier release is as it was. "
            "Mend what is listed above, then run `staffroom release` again."
        )


@click.command()
@click.argument("assignment")
@click.option("-o", "--output", type=click.Path(dir_okay=False, path_type=Path), metavar="FILE")
def gradescope(assignment: str, output: Path | None) -> None:
    """Build a Gradescope autograder zip for a released assignment."""
    from staffroom.gradescope.package import write_autograder

    built = write_autograder(Course.here(), assignment, output)
    click.echo(
        f"Wrote {built.path}. Upload it to Gradescope with {built.points:g} autograder points, and "
        "keep it private: it holds the solutions and hidden tests."
    )
