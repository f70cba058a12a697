"""One notebook's run. After a hang or a crash, a new child replays all but the offender."""

import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from lowrank.checks.workspace import Reply
from staffroom.course.files import write_tree
from staffroom.grading.outputs import Shown, read_shown
from staffroom.model.digests import Files
from staffroom.model.errors import Held, StaffroomError
from staffroom.model.limits import MEGABYTE, Limits
from staffroom.sandbox.launcher import Launcher
from staffroom.sandbox.supervisor import Child, Crashed, OutOfMemory, Stopped

MAX_RESTARTS = 100

T = TypeVar("T")


class Session:
    """Also the `Workspace` through which checks reach the student's functions."""

    def __init__(
        self, launcher: Launcher, files: Files, limits: Limits, setup: dict[str, Any]
    ) -> None:
        self._launcher, self._files, self._limits, self._setup = launcher, files, limits, setup
        self._child: Child | None = None
        self._history: list[dict[str, Any]] = []
        self._spent, self._restarts = 0.0, 0
        self._interruption: Exception | None = None

    def close(self) -> None:
        if self._child:
            self._child.close()
            self._spent += self._child.spent
            self._child = None
            shutil.rmtree(self._scratch, ignore_errors=True)

    def _running_child(self) -> Child:
        limits = self._limits
        spent = self._spent + (self._child.spent if self._child else 0)
        if spent > limits.submission_seconds or self._restarts > MAX_RESTARTS:
            raise Held(
                f"it ran for more than {limits.submission_seconds:g} s in all, or had to be "
                f"stopped {MAX_RESTARTS} times. Raise `submission_seconds` in course.toml, or "
                "ask for a notebook without the runaway cells."
            )
        if self._child:
            return self._child
        self._restarts += 1
        self._scratch = Path(tempfile.mkdtemp(dir=self._launcher.folder))
        write_tree(self._scratch, self._files)
        self._child = Child(self._launcher, self._scratch, limits, **self._setup)
        for request in self._history:
            try:
                self._child.begin(limits.cell_seconds)
                self._child.ask(**request)
            except Stopped as stop:
                stop.statement = self._child.statement
                if not _skip(request, stop):
                    self._history.remove(request)
                self.close()
                return self._running_child()
        return self._child

    def _attempt(self, seconds: float, action: Callable[[Child], T]) -> T:
        """A crash must happen twice to count: the first may have been the machine's doing."""
        for last_try in (False, True):
            child = self._running_child()
            child.begin(seconds)
            try:
                return action(child)
            except Stopped as stop:
                stop.statement = child.statement
                self.close()
                if last_try or not isinstance(stop, Crashed):
                    raise
        raise AssertionError("unreachable")

    def _run(self, request: dict[str, Any]) -> Shown:
        def run(child: Child) -> Shown:
            shown = read_shown(child.ask(**request))
            for error in shown.errors:
                self._check_resources(f"{error.name}: {error.text}")
            return shown

        shown = self._attempt(self._limits.cell_seconds, run)
        self._history.append(request)
        return shown

    def _check_resources(self, error: str) -> None:
        if "MemoryError" in error.partition(":")[0]:
            raise OutOfMemory(self._limits)
        if "[Errno 28]" in error and shutil.disk_usage(self._scratch).free < MEGABYTE:
            raise StaffroomError(
                f"The disk that holds {self._launcher.folder.parent} is full. Free some space, "
                "then run the command again."
            )

    def run_cell(self, source: str, role: str, reads: list[str]) -> Shown:
        """Run all of the cell that can be run."""
        request = {"do": "cell", "source": source, "role": role, "reads": reads, "skip": []}
        stops = []
        while True:
            try:
                shown = self._run(request)
                break
            except Stopped as stop:
                stops.append(str(stop))
                if not _skip(request, stop):
                    shown = Shown()
                    break
        shown.stops = stops
        return shown

    def run_test(self, compiled: list[bytes], reads: list[str]) -> Shown:
        """Run an nbgrader test in the child. Raises Stopped."""
        return self._run({"do": "test", "compiled": compiled, "reads": reads})

    def judge(self, test: Callable[[], T]) -> T:
        """Run a test that uses this session as its workspace. Raises Stopped."""

        def run(_: Child) -> T:
            self._interruption = None
            verdict = test()
            if self._interruption:
                raise self._interruption
            return verdict

        return self._attempt(self._limits.check_seconds, run)

    def fetch(self, name: str) -> Reply:
        return self._reply("fetch", name=name)

    def call(self, name: str, pickled_call: bytes) -> Reply:
        return self._reply("call", name=name, pickled_call=pickled_call)

    def _reply(self, do: str, **details: Any) -> Reply:
        """An interruption waits for `judge`, so that no `except` in a test can swallow it."""
        if self._child and not self._interruption:
            try:
                match self._child.ask(do, **details):
                    case ["value", value]:
                        return "value", value
                    case [str(kind), str() | None as detail]:
                        self._check_resources(detail or "")
                        return kind, detail and detail[:400]
                raise Crashed
            except (Stopped, StaffroomError) as stop:
                self._interruption = stop
        return "raised", "an interruption"


def _skip(request: dict[str, Any], stop: Stopped) -> bool:
    """Leave the offending statement out of a cell's request, if it is known."""
    if "skip" not in request or stop.statement is None or stop.statement in request["skip"]:
        return False
    request["skip"].append(stop.statement)
    return True
