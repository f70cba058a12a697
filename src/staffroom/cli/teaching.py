"""The instructor's commands."""

from pathlib import Path

import click

from staffroom.course.folder import Course


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@click.option(
    "--lesson", "lessons", multiple=True, metavar="A", help="Only this lesson, such as 02."
)
def init(folder: Path, lessons: tuple[str, ...]) -> None:
    """Make a course folder with every lesson, or add lessons to one."""
    from staffroom.course.new_course import create_course

    names = create_course(folder, lessons)
    click.echo(f"Copied {', '.join(names)}.\nNext: run `staffroom release` in {folder.resolve()}.")


@click.command()
@click.argument("assignments", nargs=-1)
@click.option("--check", is_flag=True, help="Run the gate and write nothing.")
@click.option("--force", is_flag=True, help="Run the worked solutions even if they are current.")
def release(assignments: tuple[str, ...], check: bool, force: bool) -> None:
    """Write releases, solutions and gradebook entries, if the gate passes."""
    from staffroom.release.publish import release_all

    course = Course.here()
    release_all(course, course.sources(assignments), check_only=check, force=force)


@click.command()
@click.argument("assignment")
@click.option("-o", "--output", type=click.Path(dir_okay=False, path_type=Path), metavar="FILE")
def gradescope(assignment: str, output: Path | None) -> None:
    """Build a Gradescope autograder zip for a released assignment."""
    from staffroom.course.files import write_atomically
    from staffroom.gradebook import assignments, store
    from staffroom.gradescope.package import autograder_zip
    from staffroom.model.submission import Rules

    course = Course.here()
    with store.connect(course) as db:
        (master,) = assignments.released(db, [assignment])
    output = output or course.root / "gradescope" / f"{master.assignment}-autograder.zip"
    write_atomically(output, autograder_zip(course, Rules.of(course, master)))
    points = master.automatic_points
    click.echo(
        f"Wrote {output}. Upload it to Gradescope with {points:g} autograder points, and keep it "
        "private: it holds the solutions and hidden tests."
    )
