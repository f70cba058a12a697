"""The grader's end of one child: send requests, and hold the child to its limits."""

import errno
import os
import selectors
import socket
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

import psutil

from staffroom.model.errors import StaffroomError
from staffroom.model.limits import MEGABYTE, Limits
from staffroom.sandbox import wire
from staffroom.sandbox.bookmark import Bookmark
from staffroom.sandbox.launcher import Launched
from staffroom.sandbox.messages import Exhausted, Request, RunCell, Setup
from staffroom.sandbox.proof import NOT_CONFINED

TICK_SECONDS = 0.1
MAX_SCRATCH_FILES = 10_000

R = TypeVar("R")


class Stopped(Exception):
    """The child must be replaced. The message completes "It ..."."""

    statement: int | None = None  # which of a cell's statements was running


class Crashed(Stopped):
    def __init__(self) -> None:
        super().__init__("crashed or exited Python")


class OutOfTime(Stopped):
    def __init__(self, seconds: float) -> None:
        super().__init__(f"ran for more than {seconds:g} s")


class OutOfMemory(Stopped):
    def __init__(self, limits: Limits) -> None:
        super().__init__(f"needed more than {limits.memory_mb:g} MB of memory")


class Child:
    """`spent` counts processor time and sleep, so a busy machine costs the student nothing."""

    def __init__(self, launched: Launched, limits: Limits, setup: Setup) -> None:
        self._pid, self._channel, self._end = launched
        self._scratch, self._limits = Path(setup.scratch), limits
        self._bookmark = Bookmark(self._scratch)
        self._unpacker = wire.Unpacker()
        self._selector = selectors.DefaultSelector()
        self._listener: Any = None
        self._alone, self._in_a_cell = True, False
        try:
            self._send_setup(setup)
        except (OSError, EOFError, psutil.Error) as error:
            self.close()
            raise StaffroomError(
                "A process for students' code would not start. Nothing is lost: check the free "
                "memory, then run the command again."
            ) from error

    def _send_setup(self, setup: Setup) -> None:
        self._channel.sendall(wire.pack(setup))
        if hasattr(socket, "recv_fds"):
            ready, descriptors, *_ = socket.recv_fds(self._channel, 1, 1)
        else:
            ready, descriptors = self._channel.recv(1), []
        if not ready:
            raise EOFError
        if ready == NOT_CONFINED:
            reason = self._channel.recv(2**12).decode(errors="replace")
            self.close()
            raise StaffroomError(
                f"The sandbox does not hold here: {reason}. So no student's code was run. Grade "
                "with `--container`, or on another Linux machine."
            )
        if descriptors:
            self._listener = open(descriptors[0], "rb", buffering=0)  # noqa: SIM115
            self._selector.register(self._listener, selectors.EVENT_READ)
        self._channel.setblocking(False)
        self._selector.register(self._channel, selectors.EVENT_READ)
        self._process = psutil.Process(self._pid)
        self._supplied = _usage(self._scratch)[0]
        self._processor = self._processor_seconds([self._process])
        self.spent = 0.0

    def close(self) -> None:
        self._end()
        self._bookmark.close()
        self._selector.close()
        self._channel.close()
        if self._listener:
            self._listener.close()

    def begin(self, seconds: float) -> None:
        """Allow this long for the requests that follow, or for each statement of a cell."""
        self._allowed, self._last_tick = seconds, time.monotonic()
        self._began: float | None = None  # read at the first tick, which most never see

    def ask(self, request: Request, kind: type[R]) -> R:
        """The child's reply, which must be of this kind."""
        self._in_a_cell = isinstance(request, RunCell)
        if self._in_a_cell:
            self._bookmark.clear()
        self._last_seen: int | None = None
        message = self._exchange(wire.pack(request))
        if isinstance(message, kind):
            return message
        raise OutOfMemory(self._limits) if isinstance(message, Exhausted) else Crashed

    @property
    def statement(self) -> int | None:
        """The last that the latest request began, if it runs a cell."""
        return self._bookmark.read() if self._in_a_cell else None

    def _exchange(self, request: bytes) -> object:
        unsent = memoryview(request)
        while True:
            if time.monotonic() - self._last_tick >= TICK_SECONDS:
                self._enforce_limits()
                self._last_tick = time.monotonic()
            try:
                if unsent:
                    with suppress(BlockingIOError):
                        unsent = unsent[self._channel.send(unsent) :]
                events = selectors.EVENT_READ | (selectors.EVENT_WRITE if unsent else 0)
                self._selector.modify(self._channel, events)
                for ready, event in self._selector.select(TICK_SECONDS):
                    if ready.fileobj is self._listener:
                        self._rule_on_system_call()
                    elif event & selectors.EVENT_READ:
                        self._unpacker.feed(self._channel.recv(2**18) or _closed())
                for message in self._unpacker:
                    return message
            except Exception as error:  # whatever the child sent or did, it is no reply
                raise Crashed from error

    def _family(self) -> list[psutil.Process]:
        """The child and all that it started. In the sandbox none can leave its process group."""
        if (self._listener and self._alone) or not hasattr(os, "getpgid"):
            return [self._process]
        family = []
        for pid in psutil.pids():
            with suppress(OSError, psutil.Error):
                if pid and os.getpgid(pid) == self._pid:
                    family.append(psutil.Process(pid))
        return family or [self._process]

    @staticmethod
    def _processor_seconds(family: list[psutil.Process]) -> float:
        return sum(sum(times[:4]) for times in _each(family, "cpu_times"))

    def _enforce_limits(self) -> None:
        family, limits = self._family(), self._limits
        states = set(_each(family, "status"))
        if states <= {psutil.STATUS_ZOMBIE}:
            raise Crashed
        busy = psutil.STATUS_RUNNING in states or states == {psutil.STATUS_DISK_SLEEP}
        before, self._processor = self._processor, self._processor_seconds(family)
        if psutil.WINDOWS:  # which calls a sleeping process running
            busy = self._processor > before
        self.spent += max(self._processor - before, 0 if busy else TICK_SECONDS)
        statement = self.statement
        if self._began is None or statement != self._last_seen:
            self._last_seen, self._began = statement, self.spent
        if self.spent - self._began > self._allowed or self.spent > limits.submission_seconds:
            raise OutOfTime(self._allowed)
        if not self._listener and _tasks(family) > limits.processes:
            raise Stopped(f"started more than {limits.processes:g} threads and processes")
        memory = _each(family, "memory_full_info" if len(family) > 1 else "memory_info")
        used = sum(getattr(m, "uss", m.rss - getattr(m, "shared", 0)) for m in memory)
        # One process meets its own address-space limit first, where the system has one.
        if used > limits.memory_mb * MEGABYTE * (1 if len(family) > 1 else 1.5):
            raise OutOfMemory(limits)
        size, count = _usage(self._scratch)
        if size - self._supplied > limits.files_mb * MEGABYTE or count > MAX_SCRATCH_FILES:
            raise Stopped(f"wrote more than {limits.files_mb:g} MB or {MAX_SCRATCH_FILES} files")

    def _rule_on_system_call(self) -> None:
        from staffroom.sandbox import seccomp_listener, syscalls

        with suppress(OSError):  # the caller may have died meanwhile
            question = seccomp_listener.receive(self._listener)
            if question.call in syscalls.starting_calls():
                self._alone = False
                refusal = errno.EAGAIN if _tasks(self._family()) >= self._limits.processes else 0
            else:
                refusal = 0 if self._is_family(question.first_argument) else errno.EPERM
            seccomp_listener.answer(self._listener, question, refusal)

    def _is_family(self, pid: int) -> bool:
        try:
            return pid < 2**31 and (pid == 0 or os.getpgid(pid) == self._pid)
        except OSError:
            return False


def _closed() -> bytes:
    raise EOFError


def _each(family: list[psutil.Process], fact: str) -> Iterator[Any]:
    for process in family:
        with suppress(psutil.Error):
            yield getattr(process, fact)()


def _tasks(family: list[psutil.Process]) -> int:
    return sum(_each(family, "num_threads"))


def _usage(folder: Path) -> tuple[int, int]:
    """Bytes and entries under a folder, counted no further than the limit."""
    size, count, pending = 0, 0, [str(folder)]
    while pending and count <= MAX_SCRATCH_FILES:
        with suppress(OSError), os.scandir(pending.pop()) as entries:
            for entry in entries:
                size, count = size + entry.stat(follow_symlinks=False).st_size, count + 1
                if entry.is_dir(follow_symlinks=False):
                    pending.append(entry.path)
    return size, count
