"""One notebook's run. After a hang or a crash, a new child replays all but the offender."""

import shutil
import tempfile
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

from lowrank.checks.replies import Raised, Reply, Value
from lowrank.checks.runner import Failures
from staffroom.course.submitted import read_submission
from staffroom.grading.folder import Folder
from staffroom.grading.outputs import Shown, read_shown
from staffroom.model.errors import Held, StaffroomError
from staffroom.model.limits import MEGABYTE, Limits
from staffroom.sandbox.launcher import Launcher
from staffroom.sandbox.messages import (
    Answered,
    CallFunction,
    CellRole,
    Fetch,
    Guards,
    Lack,
    Ran,
    Request,
    RunCell,
    RunTest,
    Setup,
)
from staffroom.sandbox.supervisor import Child, Crashed, OutOfMemory, Stopped

MAX_RESTARTS = 100

T = TypeVar("T")
R = TypeVar("R", Ran, Answered)


@dataclass
class Account:
    """What all the runs of one notebook have used, and the statements not to wait for again."""

    seconds: float = 0
    restarts: int = 0
    stopped: dict[tuple[str, int], dict[int, str]] = field(
        default_factory=lambda: defaultdict(dict)
    )


class Session:
    """Also the `Workspace` through which checks reach the student's functions."""

    def __init__(
        self,
        launcher: Launcher,
        folder: Folder,
        limits: Limits,
        guards: Guards,
        account: Account,
        repairing: bool,
        heavy: bool,
    ) -> None:
        """`heavy` is whether the code imports libraries that are slow to load."""
        self._heavy = heavy
        self._launcher, self._folder, self.limits = launcher, folder, limits
        self._guards, self._account, self.repairing = guards, account, repairing
        self._child: Child | None = None
        self._history: list[RunCell | RunTest] = []
        self._times_run: Counter[str] = Counter()
        self._interruption: Exception | None = None
        self.lacks: list[Lack] = []  # each that a request met, in order
        self.failures: Failures = {}
        self.returned = False  # whether a call of the last test's came back with a value
        self._limit = 0.0
        self.mishap = False  # whether a repairing session would have gone otherwise
        self.wants_files = False  # whether to fill in `made`
        self.made: dict[str, bytes] = {}  # the files that it wrote beside the notebook

    def close(self) -> None:
        if self._child:
            self._child.close()
            self._account.seconds += self._child.spent
            self._child = None
            if self.wants_files:  # only now, when nothing can swap a file for a link
                self.made = self._folder.changes(read_submission(self._scratch, self.limits).files)
            shutil.rmtree(self._scratch, ignore_errors=True)

    def _running_child(self) -> Child:
        limits, account = self.limits, self._account
        spent = account.seconds + (self._child.spent if self._child else 0)
        if spent > limits.submission_seconds or account.restarts > MAX_RESTARTS:
            raise Held(
                f"it ran for more than {limits.submission_seconds:g} s in all, or had to be "
                f"stopped {MAX_RESTARTS} times",
                for_staff="Raise `submission_seconds` in course.toml, or ask for a notebook "
                "without the runaway cells.",
                for_student="Delete or mend the cells that run for a long time, check with "
                "Restart and Run All, and hand the notebook in again.",
            )
        if self._child:
            return self._child
        account.restarts += 1
        self._scratch = Path(tempfile.mkdtemp(dir=self._launcher.folder))
        self._folder.write(self._scratch)
        place = str(self._scratch), self._folder.home
        setup = Setup(*place, vars(limits), self._guards, self.repairing)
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

    def _attempt(
        self,
        action: Callable[[], T],
        seconds: float,
        allowance: Callable[[int], float] | None = None,
    ) -> T:
        """A crash must happen twice to count: the first may have been the machine's doing."""
        for last_try in (False, True):
            child = self._running_child()
            child.begin(seconds, allowance)
            try:
                return action()
            except Stopped as stop:
                stop.statement = child.statement
                self.close()
                if last_try or not isinstance(stop, Crashed):
                    raise
        raise AssertionError("unreachable")

    def _ask(self, request: Request, kind: type[R]) -> R:
        assert self._child
        reply: R = self._child.ask(request, kind)
        for error in reply.errors:
            if error.exhausted == "memory":
                raise OutOfMemory(self.limits)
            if error.exhausted == "disk" and shutil.disk_usage(self._scratch).free < MEGABYTE:
                raise StaffroomError(
                    f"The disk that holds {self._launcher.folder.parent} is full. Free some "
                    "space, then run the command again."
                )
        met: list[Lack | None] = [*(error.lack for error in reply.errors), reply.lack]
        self.lacks += filter(None, met)
        return reply

    def _run(self, request: RunCell | RunTest) -> Shown:
        ran = self._ask(request, Ran)
        shown = read_shown(ran)
        self.mishap |= ran.mishap
        self._history.append(request)
        return shown

    def run_cell(
        self, source: str, role: CellRole, reads: list[str], allowance: Callable[[int], float]
    ) -> Shown:
        """Run all of the cell that can be run. `allowance` gives each statement's seconds."""
        self._times_run[source] += 1
        stopped = self._account.stopped[source, self._times_run[source]]
        request = RunCell(source, role, reads, list(stopped))
        seconds = self.limits.cell_seconds
        while True:
            try:
                shown = self._attempt(lambda: self._run(request), seconds, allowance)
                break
            except Stopped as stop:
                stopped[-1 if stop.statement is None else stop.statement] = str(stop)
                if not _skip(request, stop):
                    shown = Shown()
                    break
        shown.stops = list(stopped.values())
        return shown

    def run_test(self, test: RunTest, seconds: float) -> Shown:
        """Run an nbgrader test in the child. Raises Stopped."""
        return self._attempt(lambda: self._run(test), seconds)

    def judge(self, test: Callable[[], T], wait: float, limit: float) -> T:
        """Run a test that uses this session as its workspace. Raises Stopped.

        It has `wait` seconds, and its whole `limit` once a call returns.
        """
        self.returned, self._limit = False, limit

        def run() -> T:
            self._interruption = None
            verdict = test()
            if self._interruption:
                raise self._interruption
            return verdict

        return self._attempt(run, wait)

    def fetch(self, name: str) -> Reply:
        return self._reply(Fetch(name))

    def call(self, name: str, pickled_call: bytes) -> Reply:
        reply = self._reply(CallFunction(name, pickled_call))
        if self._child and isinstance(reply, Value):
            self.returned = True
            self._child.extend(self._limit)
        return reply

    def _reply(self, request: Fetch | CallFunction) -> Reply:
        """An interruption waits for `judge`, so that no `except` in a test can swallow it."""
        if self._child and not self._interruption:
            try:
                return self._ask(request, Answered).reply
            except (Stopped, StaffroomError) as stop:
                self._interruption = stop
        return Raised("an interruption")


def _skip(request: RunCell | RunTest, stop: Stopped) -> bool:
    """Leave the offending statement out of a cell's request, if it is known."""
    if isinstance(request, RunTest) or stop.statement is None or stop.statement in request.skip:
        return False
    request.skip.append(stop.statement)
    return True
