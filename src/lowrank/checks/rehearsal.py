"""Run a notebook's code from the top in a fresh Python process, and learn how it went."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from lowrank.checks.outcome import NotAttempted, Unfinished
from lowrank.checks.runner import attempts

_UNDER_WAY = "LOWRANK_REHEARSAL"


@dataclass
class Rehearsal:
    """The state of each check, the cells that raised, and the cell that never ended, if any."""

    states: dict[str, str] = field(default_factory=dict)
    errors: list[tuple[int, str]] = field(default_factory=list)
    stuck_at: int | None = None
    timed_out: bool = False


def under_way() -> bool:
    """Whether this process is itself a rehearsal."""
    return _UNDER_WAY in os.environ


def states(variables: Mapping[str, Any]) -> dict[str, str]:
    """For each name checked in this process: "passed", "failed", "blank" or "changed" since."""
    found = {}
    for name, attempt in attempts.items():
        if attempt.answer is not variables.get(name):
            found[name] = "changed"
        elif isinstance(attempt.problem, NotAttempted):
            found[name] = "blank"
        else:
            found[name] = "failed" if attempt.problem else "passed"
    return found


def rehearse(sources: list[str], folder: Path, seconds: float) -> Rehearsal:
    """Run these cells in `folder`, going on past errors, for at most `seconds` in all."""
    library = str(Path(__file__).resolve().parents[2])
    start = f"import sys; sys.path.append({library!a}); import {__name__} as r; r.perform()"
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        Path(scratch, "cells").write_text(json.dumps(sources))
        settings = {_UNDER_WAY: scratch, "IPYTHONDIR": scratch, "MPLBACKEND": "agg"}
        try:
            subprocess.run(
                [sys.executable, "-c", start],
                cwd=folder,
                env={**os.environ, **settings, "PYTHONIOENCODING": "utf-8"},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                timeout=seconds,
            )
            timed_out = False
        except subprocess.TimeoutExpired:
            timed_out = True
        report = Path(scratch, "report")
        fields = json.loads(report.read_text()) if report.exists() else {"stuck_at": 0}
    return Rehearsal(**{**fields, "timed_out": timed_out})


def perform() -> None:
    """The fresh process. It reports before each cell, so that a crash there loses nothing."""
    from IPython.core.interactiveshell import InteractiveShell

    class Shell(InteractiveShell):
        def enable_gui(self, gui: Any = None) -> None:
            """There are no windows to serve, but `%matplotlib inline` asks."""

    scratch = Path(os.environ[_UNDER_WAY])
    shell, so_far = Shell.instance(), Rehearsal()

    def report(running: int | None) -> None:
        so_far.states, so_far.stuck_at = states(shell.user_ns), running
        (scratch / "draft").write_text(json.dumps(asdict(so_far)))
        (scratch / "draft").replace(scratch / "report")

    for index, source in enumerate(json.loads((scratch / "cells").read_text())):
        report(index)
        result = shell.run_cell(source)
        error = result.error_before_exec or result.error_in_exec
        if error and not isinstance(error, Unfinished):
            so_far.errors.append((index, f"{type(error).__name__}: {error}"))
    report(None)
