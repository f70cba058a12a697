"""The command that runs students' code."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import click

from staffroom.cli.progress import reporting
from staffroom.course.folder import Course

if TYPE_CHECKING:
    from staffroom.batch.autograde import Summary


@click.command()
@click.argument("assignments", nargs=-1)
@click.option("--student", "students", multiple=True, metavar="S", help="Only this student.")
@click.option("--jobs", type=click.IntRange(1), metavar="N", help="Workers [default: all cores].")
@click.option("--force", is_flag=True, help="Grade again even if nothing has changed.")
@click.option(
    "--no-sandbox",
    is_flag=True,
    help="Run students' code with your own access to files and the network. Unsafe.",
)
@click.option(
    "--container", is_flag=True, help="Grade in Docker or Podman [default: with no sandbox]."
)
@click.option("--scheduler", metavar="ADDRESS", help="Grade on this Dask cluster.")
def autograde(
    assignments: tuple[str, ...],
    students: tuple[str, ...],
    jobs: int | None,
    force: bool,
    no_sandbox: bool,
    container: bool,
    scheduler: str | None,
) -> None:
    """Grade submitted/ into autograded/ and gradebook.db."""
    from staffroom.batch.autograde import autograde
    from staffroom.runners.choice import choose_workers

    if container and (no_sandbox or scheduler):
        raise click.UsageError("--container goes with neither --no-sandbox nor --scheduler.")
    course = Course.here()
    with reporting("submission") as report:
        workers = choose_workers(
            course,
            jobs=jobs,
            no_sandbox=no_sandbox,
            container=container,
            scheduler=scheduler,
            report=report,
        )
        summaries = autograde(course, assignments, workers, students, force, report)
    for summary in summaries:
        click.echo("\n".join([_heading(summary), *sorted(_remarks(summary))]))
    click.echo("Next: `staffroom status` shows who is graded, waiting for marks or held.")


def _heading(summary: "Summary") -> str:
    noted = f" ({summary.with_notes} with repairs or notes)" if summary.with_notes else ""
    return (
        f"{summary.assignment}: {len(summary.changes)} graded{noted}, {len(summary.held)} held, "
        f"{summary.unchanged} unchanged"
    )


def _remarks(summary: "Summary") -> Iterator[str]:
    for student, reason in summary.held.items():
        yield f"  {student}: held: {reason}"
    for student, change in summary.changes.items():
        if change.before is not None and abs(change.before - change.after) > 1e-9:
            yield f"  {student}: score changed from {change.before:g} to {change.after:g}"
        for cell in change.overridden:
            yield f"  {student}: an override hides a new score: {cell}"
        for cell in change.to_recheck:
            yield f"  {student}: the answer changed after it was marked: {cell}"
