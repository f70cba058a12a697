"""What one submission may use. `[limits]` in course.toml overrides any of these."""

from dataclasses import dataclass

MEGABYTE = 2**20


@dataclass(frozen=True)
class Limits:
    """Times count processor time and sleep, never waiting for a busy processor."""

    cell_seconds: float = 30
    check_seconds: float = 10
    submission_seconds: float = 600
    memory_mb: float = 2048
    processes: float = 64
    files_mb: float = 256
    output_mb: float = 4
    notebook_mb: float = 64
