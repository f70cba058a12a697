"""What one submission may use. `[limits]` in course.toml overrides any of these."""

from dataclasses import dataclass, replace

from staffroom.model.master import Master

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

    def for_master(self, master: Master) -> "Limits":
        """nbgrader's `Execute.timeout` takes the place of each time that is at its default."""
        usual = Limits()
        plain = any(cell.role == "test" and not cell.judged for _, cell in master.scored())
        if "timeout" not in master.settings and not plain:
            return self
        seconds = master.settings.get("timeout", usual.cell_seconds)
        if seconds is None or seconds <= 0:
            seconds = self.submission_seconds
        given = {"cell_seconds": seconds, "check_seconds": seconds}
        given["submission_seconds"] = max(usual.submission_seconds, 2 * seconds)
        return replace(self, **{n: given[n] for n in given if vars(self)[n] == vars(usual)[n]})
