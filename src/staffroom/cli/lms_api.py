"""The commands that talk to Canvas or Moodle directly."""

import click

from staffroom.cli.lms import match_option, read_pairs, show_collection, show_notes
from staffroom.cli.progress import reporting
from staffroom.course.folder import Course

_column = click.option(
    "--column", metavar="TITLE", help="The assignment in the LMS, if its title differs."
)


@click.command()
@click.argument("assignment")
@_column
@match_option
def pull(assignment: str, column: str | None, pairs: tuple[str, ...]) -> None:
    """Fetch the roster and new work from Canvas or Moodle."""
    from staffroom.lms_api.pull import pull

    with reporting() as report:
        done = pull(Course.here(), assignment, column, read_pairs(pairs), report)
    show_collection(done, done.system)
    if failed := done.counts["failed"]:
        raise click.ClickException(f"{failed} not fetched. Run this again to try once more.")


@click.command()
@click.argument("assignment")
@click.option("--yes", is_flag=True, help="Send it. Without this, the changes are only shown.")
@_column
@click.option(
    "--scale/--no-scale", default=None, help="Convert to the LMS's maximum, or keep our points."
)
@click.option("--missing-zero", is_flag=True, help="Send 0 where nothing was handed in.")
def push(
    assignment: str, yes: bool, column: str | None, scale: bool | None, missing_zero: bool
) -> None:
    """Send final grades and feedback to Canvas or Moodle."""
    from staffroom.lms.fill import Choices
    from staffroom.lms_api.push import push

    with reporting() as report:
        choices = Choices(column, scale, missing_zero)
        done = push(Course.here(), assignment, choices, send=yes, report=report)
    changed = f"{done.changed} {'sent' if yes else 'to send'}"
    counted = f"{changed}, {done.unchanged} up to date, {done.left} left"
    show_notes(f"{done.assignment}: {done.where}: {counted}", done.notes, done.advice)
    if done.failed:
        raise click.ClickException(f"{done.failed} did not arrive, for the reasons above.")
    if done.changed and not yes:
        click.echo("Nothing was sent. Add --yes to send it.")
