"""Run a notebook's code from the top in a fresh Python process, and learn how it went."""

import inspect
import json
import os
import site
import subprocess
import sys
import sysconfig
import tempfile
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from lowrank.checks import advice, cell_text, history, kernel
from lowrank.checks.outcome import NotAttempted, Unfinished
from lowrank.checks.page import Page
from lowrank.student_ids import STUDENT_ID, plain_id

_UNDER_WAY = "LOWRANK_REHEARSAL"
_PACKAGE = Path(__file__).resolve().parents[1]


@dataclass
class Rehearsal:
    """How each check and cell went, and which of the student's own files the run needed."""

    states: dict[str, str] = field(default_factory=dict)
    problems: dict[str, str] = field(default_factory=dict)  # what the check of each name said
    values: dict[str, str] = field(default_factory=dict)  # the fingerprint of each answer
    student_id: str = ""
    errors: list[tuple[int, str]] = field(default_factory=list)  # in the student's own cells
    waits: list[tuple[int, str]] = field(default_factory=list)  # their cells that lacked a name
    files: list[str] = field(default_factory=list)
    stuck_at: int | None = None  # the cell that never ended
    timed_out: bool = False


def under_way() -> bool:
    """Whether this process is itself a rehearsal."""
    return _UNDER_WAY in os.environ


def rehearse(sources: list[str], folder: Path, seconds: float) -> Rehearsal:
    """Run these cells in `folder`, going on past errors, for at most `seconds` in all."""
    library = str(_PACKAGE.parent)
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


class _OwnFiles:
    """Watches for the modules and data that a run reads, less libraries and its own output."""

    def __init__(self, scratch: Path) -> None:
        self._folder, self._modules_before = Path.cwd(), set(sys.modules)
        installed = (sys.prefix, sys.base_prefix, site.getuserbase(), scratch, _PACKAGE)
        # An environment may lie in the notebook's folder, or the folder in an environment.
        places = (Path(place).resolve() for place in installed)
        self._installed = [place for place in places if not self._folder.is_relative_to(place)]
        self._installed += [Path(sysconfig.get_path(name)) for name in ("stdlib", "platstdlib")]
        self._read_first: dict[str, bool] = {}
        self._own: set[str] = set()
        sys.addaudithook(self._watch)

    def _watch(self, event: str, args: tuple[Any, ...]) -> None:
        if event == "open" and not isinstance(args[0], int):
            name = os.fsdecode(args[0])
            if not os.path.isabs(name) or name.startswith(f"{self._folder}{os.sep}"):
                self._read_first.setdefault(os.path.abspath(name), not args[2] & os.O_CREAT)

    def needed(self) -> list[str]:
        names = {name for name, read in self._read_first.copy().items() if read}
        modules = sys.modules.copy()
        for name in modules.keys() - self._modules_before:
            if isinstance(file := inspect.getattr_static(modules[name], "__file__", None), str):
                names.add(os.path.abspath(file))
        self._modules_before = set(modules)
        self._own |= {name for name in names if self._is_own(Path(name))}
        return sorted(self._own)

    def _is_own(self, path: Path) -> bool:
        return (
            not {"__pycache__", "site-packages", "dist-packages"} & set(path.parts)
            and path.is_file()
            and not any(path.resolve().is_relative_to(place) for place in self._installed)
        )


def perform() -> None:
    """The fresh process. It reports before each cell, so that a crash there loses nothing."""
    from IPython.core.interactiveshell import InteractiveShell

    class Shell(InteractiveShell):
        def enable_gui(self, gui: Any = None) -> None:
            """There are no windows to serve, but `%matplotlib inline` asks."""

    scratch = Path(os.environ[_UNDER_WAY])
    shell, so_far = Shell.instance(), Rehearsal()
    Page(shell, like_grader=True).install()
    own_files, variables = _OwnFiles(scratch), shell.user_ns

    def report(running: int | None) -> None:
        so_far.states, so_far.stuck_at = kernel.states(variables), running
        so_far.values = {name: history.fingerprint(variables.get(name)) for name in so_far.states}
        failed = [attempt for attempt in reversed(kernel.attempts.values()) if attempt.problem]
        so_far.problems = {name: str(a.problem) for a in failed for name in kernel.subjects(a)}
        so_far.student_id, so_far.files = plain_id(variables.get(STUDENT_ID)), own_files.needed()
        (scratch / "draft").write_text(json.dumps(asdict(so_far)))
        (scratch / "draft").replace(scratch / "report")

    for index, source in enumerate(json.loads((scratch / "cells").read_text())):
        report(index)
        result, cell = shell.run_cell(source), cell_text.read(source)
        error = result.error_before_exec or result.error_in_exec
        if error and not isinstance(error, Unfinished):
            waits = isinstance(advice.on_error(cell, error), NotAttempted)
            (so_far.waits if waits else so_far.errors).append((index, advice.describe(error)))
    report(None)
