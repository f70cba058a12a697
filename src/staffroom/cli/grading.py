"""The command that runs students' code."""

import click

from staffroom.course.folder import Course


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
@click.option("--scheduler", metavar="ADDRESS", help="Grade on this Dask cluster.")
def autograde(
    assignments: tuple[str, ...],
    students: tuple[str, ...],
    jobs: int | None,
    force: bool,
    no_sandbox: bool,
    scheduler: str | None,
) -> None:
    """Grade submitted/ into autograded/ and gradebook.db."""
    from staffroom.results.autograde import autograde
    from staffroom.runners.cluster import ClusterWorkers
    from staffroom.runners.local import LocalWorkers
    from staffroom.runners.pool import Workers
    from staffroom.sandbox.confine import Isolation

    course = Course.here()
    isolation: Isolation = "none" if no_sandbox else "sandbox"
    workers: Workers = LocalWorkers(course, isolation, jobs)
    if scheduler:
        workers = ClusterWorkers(course, isolation, scheduler)
    autograde(course, assignments, workers, students=students, force=force)
