"""Fit the course's limits to Gradescope's machine, which by default has 768 MB and ten minutes."""

from dataclasses import replace
from pathlib import Path

import psutil

from staffroom.model.limits import MEGABYTE, Limits

WALL_SECONDS = 540
# These count processor time, of which that machine gives half a core.
_SUBMISSION_SECONDS, _STEP_SECONDS = 240, 60
_SPARE_MB, _LEAST_MB = 96, 128
_CGROUPS = Path("/sys/fs/cgroup")


def memory_bytes() -> int:
    """The tightest limit of this process's control groups, in either version's layout."""
    limits = [psutil.virtual_memory().total]
    for line in Path("/proc/self/cgroup").read_text().splitlines():
        group = Path(line.split(":", 2)[2])
        for folder in (str(each).lstrip("/") for each in (group, *group.parents)):
            files = (
                _CGROUPS / folder / "memory.max",
                _CGROUPS / "memory" / folder / "memory.limit_in_bytes",
            )
            texts = (file.read_text().strip() for file in files if file.exists())
            limits += [int(text) for text in texts if text.isdigit()]
    return min(limits)


def fitted(limits: Limits) -> Limits:
    """Call it once the grader is warm: students' code gets the memory that is then left."""
    grader = psutil.Process()
    used = sum(process.memory_info().rss for process in (grader, *grader.children()))
    left = max((memory_bytes() - used) // MEGABYTE - _SPARE_MB, _LEAST_MB)
    return replace(
        limits,
        memory_mb=min(limits.memory_mb, left),
        submission_seconds=min(limits.submission_seconds, _SUBMISSION_SECONDS),
        cell_seconds=min(limits.cell_seconds, _STEP_SECONDS),
        check_seconds=min(limits.check_seconds, _STEP_SECONDS),
    )
