"""One notebook's run. After a hang or a crash, a new child replays all but the offender."""

import shutil
import tempfile
from collections import Counter, defaultdict
from collections.abc import Callable, Set
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TypeVar

from lowrank.checks.replies import CallsBack, Raised, Reply, Value
from lowrank.checks.runner import Failures
from staffroom.course.submitted import read_submission
from staffroom.grading.run.folder import Folder
from staffroom.grading.run.outputs import cell_run, test_run
from staffroom.grading.trace import CellRun, TestRun
from staffroom.model.errors import Held, StaffroomError
from staffroom.model.limits import MEGABYTE, Limits
from staffroom.sandbox.launcher import Launcher
from staffroom.sandbox.messages import (
    Answered,
    CallFunction,
    CellRole,
    Manner,
    Ran,
    Request,
    RunCell,
    RunTest,
    Setup,
    Unavailable,
)
from staffroom.sandbox.supervisor import Child, Crashed, OutOfMemory, OutOfTime, Stopped

MAX_RESTARTS = 100

T = TypeVar("T")
R = TypeVar("R", Ran, Answered)
Occasion = tuple[str, int]  # a cell's source or a test's id, and how often a pass has come to it


@dataclass
class Usage:
    """What all the passes over one notebook have used, and what not to wait for again."""

    seconds: float = 0
    restarts: int = 0
    stopped_statements: dict[Occasion, dict[int, str]] = field(
        default_factory=lambda: defaultdict(dict)
    )
    stopped_tests: dict[Occasion, OutOfTime] = field(default_factory=dict)
    returned: set[str] = field(default_factory=set)  # functions that a check has seen return


class Session:
    """Also the `Workspace` through which checks reach the student's functions."""

    def __init__(
        self,
        launcher: Launcher,
        heavy: bool,
        folder: Folder,
        limits: Limits,
        manner: Manner,
        usage: Usage,
    ) -> None:
        """`heavy` is whether the code imports libraries that are slow to load."""
        self._launcher, self._heavy, self._folder = launcher, heavy, folder
        self._limits, self._manner, self.usage = limits, manner, usage
        self._child: Child | None = None
        self._scratch: Path | None = None
        self._history: list[RunCell | RunTest] = []
        self._times_run: Counter[str] = Counter()
        self._interruption: Exception | None = None
        self._under_check: Set[str] = frozenset()
        self._mid_call = False  # whether the child waits on a function that a check lent it
        self.repairing = manner.repairing
        self.unavailable: list[Unavailable] = []  # each that a request met, in order
        self.failures: Failures = {}
        self.mishap = False  # whether a repairing session would have gone otherwise
        self.has_met_hidden_test = False  # so that the student's own messages may quote one

    def run_cell(self, source: str, role: CellRole, reads: list[str]) -> CellRun:
        """Run all of the cell that can be run."""
        stopped = self.usage.stopped_statements[self._occasion(source)]
        request = RunCell(source, role, reads, list(stopped))
        while True:
            try:
                ran = self._attempt(lambda: self._run(request, cell_run))
                break
            except Stopped as stop:
                stopped[-1 if stop.statement is None else stop.statement] = str(stop)
                if not _skip(request, stop):
                    ran = CellRun()
                    break
        ran.stops = list(stopped.values())
        return ran

    def run_test(self, name: str, test: RunTest) -> TestRun:
        """Run a plain test in the child. Raises Stopped."""
        return self._attempt_test(name, lambda: self._run(test, test_run))

    def run_check(self, name: str, functions: Set[str], check: Callable[[], T]) -> T:
        """Run a check of these functions, with this session as its workspace. Raises Stopped."""

        def uninterrupted() -> T:
            self._interruption, self._under_check, self._mid_call = None, functions, False
            result = check()
            if self._interruption:
                raise self._interruption
            return result

        return self._attempt_test(name, uninterrupted)

    def call(self, name: str, request: bytes) -> Reply:
        """An interruption waits for `run_check`, so that no `except` in a test can swallow it."""
        if self._interruption:
            return Raised("an interruption")
        seconds = None if self._mid_call else self._limits.check_seconds
        try:
            reply: Reply = self._ask(CallFunction(name, request), Answered, seconds).reply
        except (Stopped, Held, StaffroomError) as stop:
            self._interruption = stop
            return Raised("an interruption")
        self._mid_call = isinstance(reply, CallsBack)
        if isinstance(reply, Value) and name in self._under_check:
            self.usage.returned |= self._under_check
        if isinstance(reply, Raised) and reply.unworded and self.has_met_hidden_test:
            return replace(reply, description=reply.unworded)
        return reply

    def finish_with_files(self) -> dict[str, bytes]:
        """Those that the run wrote beside the notebook."""
        self._running_child()
        self._end_child()  # first, so that nothing can swap a file for a link
        assert self._scratch
        return self._folder.changes(read_submission(self._scratch, self._limits).files)

    def close(self) -> None:
        self._end_child()
        if scratch := self._scratch:
            self._scratch = None
            try:
                self._require_room(MEGABYTE)  # an answer may have caught its error
            finally:
                shutil.rmtree(scratch, ignore_errors=True)

    def _end_child(self) -> None:
        if self._child:
            self._child.close()
            self.usage.seconds += self._child.spent
            self._child = None

    def _occasion(self, name: str) -> Occasion:
        self._times_run[name] += 1
        return name, self._times_run[name]

    def _require_time(self) -> None:
        limits, usage = self._limits, self.usage
        spent = usage.seconds + (self._child.spent if self._child else 0)
        if spent > limits.submission_seconds or usage.restarts > MAX_RESTARTS:
            raise Held(
                f"it ran for more than {limits.submission_seconds:g} s in all, or had to be "
                f"stopped {MAX_RESTARTS} times",
                for_staff="Raise `submission_seconds` in course.toml, or ask for a notebook "
                "without the runaway cells.",
                for_student="Delete or mend the cells that run for a long time, check with "
                "Restart and Run All, and hand the notebook in again.",
            )

    def _running_child(self) -> Child:
        self._require_time()
        if self._child:
            return self._child
        limits = self._limits
        self.usage.restarts += 1
        self._scratch = Path(tempfile.mkdtemp(dir=self._launcher.folder))
        self._folder.write(self._scratch)
        setup = Setup(str(self._scratch), self._folder.home, vars(limits), self._manner)
        self._child = Child(self._launcher.spawn(self._heavy), limits, setup)
        for request in self._history:
            try:
                self._child.begin(limits.cell_seconds)
                self._child.ask(request, Ran)
            except Stopped as stop:
                stop.statement = self._child.statement
                if not _skip(request, stop):
                    self._history.remove(request)
                self.close()
                return self._running_child()
        return self._child

    def _attempt(self, action: Callable[[], T], crashed_before: bool = False) -> T:
        """A crash must happen twice to count: the first may have been the machine's doing."""
        child = self._running_child()
        try:
            return action()
        except Stopped as stop:
            stop.statement = child.statement
            self.close()
            self._require_time()
            if crashed_before or not isinstance(stop, Crashed):
                raise
        return self._attempt(action, crashed_before=True)

    def _attempt_test(self, name: str, action: Callable[[], T]) -> T:
        occasion = self._occasion(name)
        if occasion in self.usage.stopped_tests:
            raise self.usage.stopped_tests[occasion]
        try:
            return self._attempt(action)
        except OutOfTime as stop:
            self.usage.stopped_tests[occasion] = stop
            raise

    def _ask(self, request: Request, kind: type[R], seconds: float | None) -> R:
        """Without `seconds`, the last request's clock runs on."""
        child = self._running_child()
        if seconds is not None:
            child.begin(seconds)
        reply: R = child.ask(request, kind)
        if any(error.out_of_memory for error in reply.errors):
            raise OutOfMemory(self._limits)
        met = [*filter(None, [*(error.unavailable for error in reply.errors), reply.unavailable])]
        if any(each.kind == "disk" for each in met):
            self._require_room(self._limits.files_mb * MEGABYTE)
        self.unavailable += met
        return reply

    def _require_room(self, size: float) -> None:
        if shutil.disk_usage(self._launcher.folder).free < size:
            raise StaffroomError(
                f"The disk that holds {self._launcher.folder.parent} is full. Free some space, "
                "then run the command again."
            )

    def _run(self, request: RunCell | RunTest, read: Callable[[Ran], T]) -> T:
        ran = self._ask(request, Ran, self._limits.cell_seconds)
        result = read(ran)
        self.mishap |= ran.mishap
        self._history.append(request)
        return result


def _skip(request: RunCell | RunTest, stop: Stopped) -> bool:
    """Leave the offending statement out of a cell's request, if it is known."""
    if isinstance(request, RunTest) or stop.statement is None or stop.statement in request.skip:
        return False
    request.skip.append(stop.statement)
    return True
