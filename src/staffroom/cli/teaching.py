"""The instructor's commands."""

import click

from staffroom.course import Course


@click.command()
@click.argument("assignments", nargs=-1)
@click.option("--check", is_flag=True, help="Run the gate and write nothing.")
@click.option("--force", is_flag=True, help="Run the worked solutions even if they are current.")
def release(assignments: tuple[str, ...], check: bool, force: bool) -> None:
    """Write releases, solutions and gradebook entries, if the gate passes."""
    from staffroom.release.publish import release_all

    course = Course.here()
    release_all(course, course.sources(assignments), check_only=check, force=force)
