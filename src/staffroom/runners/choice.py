"""Choose where students' code runs."""

from staffroom.course.folder import Course
from staffroom.model.progress import Report, silent
from staffroom.runners.local import LocalWorkers
from staffroom.runners.pool import Workers
from staffroom.sandbox.confine import Isolation, missing_support


def choose_workers(
    course: Course,
    *,
    jobs: int | None = None,
    no_sandbox: bool = False,
    container: bool = False,
    scheduler: str | None = None,
    report: Report = silent,
) -> Workers:
    """By default this machine's own sandbox, or a container where it has none."""
    isolation: Isolation = "none" if no_sandbox else "sandbox"
    if scheduler:
        from staffroom.runners.cluster import ClusterWorkers

        return ClusterWorkers(course, isolation, scheduler, report)
    if why := "`--container` asks for one" if container else not no_sandbox and missing_support():
        from staffroom.runners.container import ContainerWorkers

        return ContainerWorkers(course, why, jobs, report)
    return LocalWorkers(course, isolation, jobs)
